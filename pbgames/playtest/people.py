"""People's games beside the bots': which bot plays most like them, and how sure that is."""

import math
import textwrap
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from html import escape
from statistics import NormalDist, fmean, pvariance
from typing import Any, Unpack

from pbgames.bots.roster import LADDER, bot_names
from pbgames.core.errors import Error
from pbgames.core.play.game import Game
from pbgames.core.words import count, series
from pbgames.playtest.experiments import check_games, simulate
from pbgames.playtest.played import Played, Reader
from pbgames.playtest.running import How
from pbgames.playtest.statistics import FEW_GAMES, Estimate, mean_of, share_of

GAMES = 100  # For each bot, at each number of players.
PEOPLE = "people"
_SHARES = ("first seat wins", "team wins")
_TELLING = ("score", "rounds", "team wins")  # Those by which a bot is matched.
_ODDS = 20  # A bot is ruled out if the closest makes these games so many times as likely.
_WIDTH = 96
_CLEAR = 3  # Standard errors.
_Readings = dict[int, list[float]]  # By the number of players.


def _margin(game: Played) -> float | None:
    ranked = sorted(game.scores or ())
    return ranked[-1] - ranked[-2] if len(ranked) > 1 else None


def _measures(is_a_team: bool) -> dict[str, Callable[[Played], float | None]]:
    common: dict[str, Callable[[Played], float | None]] = {
        "score": lambda g: fmean(g.scores[seat] for seat in g.people) if g.scores else None,
        "rounds": lambda g: g.rounds,
    }
    if is_a_team:
        return {"team wins": lambda g: None if g.winners is None else bool(g.winners), **common}
    return {
        **common,
        "winning margin": _margin,
        "first seat wins": lambda g: (0 in g.winners) / len(g.winners) if g.winners else None,
    }


class People:
    """`figures[measure]` has an `Estimate` for "people" and for each bot.

    `closest` names the bot that plays most like them, and `possible` all that cannot be ruled out.
    """

    def __init__(
        self,
        game: Game,
        played: Sequence[Played],
        bots: Mapping[str, Sequence[Played]],
        remarks: Sequence[str],
        seed: int,
    ) -> None:
        self.games = len(played)
        self._game, self._played, self._remarks, self._seed = game, played, remarks, seed
        self._bot_games = min(map(len, bots.values()))
        teams = {game.variant(players=n).initial_state().cooperative for n in _counts(played)}
        if len(teams) > 1:
            raise Error("Solo games are won another way, so report on them apart from the rest.")
        self._readings: dict[str, dict[str, _Readings]] = {}
        for name, measure in _measures(teams.pop()).items():
            found = {who: _read(games, measure) for who, games in {PEOPLE: played, **bots}.items()}
            if found[PEOPLE] and all(found[PEOPLE].keys() <= own.keys() for own in found.values()):
                self._readings[name] = found
        self.figures = {name: _figures(name, found) for name, found in self._readings.items()}
        fits = {bot: self._fit(bot) for bot in bots}
        ranked = sorted(bots, key=lambda bot: -fits[bot])
        self.possible = tuple(b for b in ranked if fits[ranked[0]] - fits[b] < math.log(_ODDS))
        self.closest = ranked[0] if self._readings.keys() & set(_TELLING) else None

    def _fit(self, bot: str) -> float:
        """The log of how likely the people's results are, if they play as this bot does."""
        total = 0.0
        for name in (name for name in _TELLING if name in self._readings):
            for players, values in self._readings[name][PEOPLE].items():
                own = self._readings[name][bot][players]
                if name in _SHARES:
                    chance = (sum(own) + 1) / (len(own) + 2)
                    total += sum(math.log(chance if won else 1 - chance) for won in values)
                else:
                    # Student's curve with five degrees, so that one freak game does not decide it.
                    spread = _spread(own)
                    gaps = ((value - fmean(own)) / spread for value in values)
                    total -= sum(3 * math.log1p(gap * gap / 5) + math.log(spread) for gap in gaps)
        return total

    @property
    def summary(self) -> str:
        """The findings in plain words, and the figures."""
        rows = self._table()
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        table = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
        above, below = (
            [textwrap.fill(line, _WIDTH, subsequent_indent="  ") for line in lines]
            for lines in (self._findings(), self._footnotes())
        )
        return "\n".join([*above, "", *table, "", *below])

    def __repr__(self) -> str:
        return self.summary

    def _repr_html_(self) -> str:
        def row(texts: Sequence[str], tag: str) -> str:
            return f"<tr>{''.join(f'<{tag}>{escape(text)}</{tag}>' for text in texts)}</tr>"

        head, *body = self._table()
        first, *findings = map(escape, self._findings())
        notes = "<br>".join(map(escape, self._footnotes()))
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><p><b>{first}</b></p>'
            f"{''.join(f'<p>{line}</p>' for line in findings)}"
            f"<table><thead>{row(head, 'th')}</thead>{''.join(row(x, 'td') for x in body)}</table>"
            f"<p><small>{notes}</small></p></div>"
        )

    def _table(self) -> list[list[str]]:
        who = list(next(iter(self.figures.values()), {}))
        rows = [[name, *map(str, found.values())] for name, found in self.figures.items()]
        return [["measure", *who], *rows]

    def _findings(self) -> list[str]:
        games = count(self.games, "game")
        return [f"{self._game.title}: {games} by people.", self._likeness(), self._how_little()]

    def _likeness(self) -> str:
        if not self.closest:
            return "To say which bot plays most like this group, write down scores or rounds."
        text = f"The {self.closest} bot plays most like this group"
        rivals = self.possible[1:]
        text += f", but these games cannot tell it from {series(rivals, 'or')}." if rivals else "."
        if self._bot_games < FEW_GAMES:
            text += f" That is a guess, from only {count(self._bot_games, 'game')} by each bot."
        if unlike := [name for name in _TELLING if name in self.figures and self._differs(name)]:
            text += f" Even so, the group clearly differs from it in {series(unlike)}."
        return text

    def _differs(self, name: str) -> bool:
        people, bot = self.figures[name][PEOPLE], self.figures[name][str(self.closest)]
        error = math.hypot(
            self._usual_spread(name) / math.sqrt(people.games), (bot.high - bot.low) / 4
        )
        is_apart = not people.low <= bot.estimate <= people.high
        return is_apart and abs(people.estimate - bot.estimate) > _CLEAR * error

    def _usual_spread(self, name: str) -> float:
        return fmean(map(_spread, self._readings[name][str(self.closest)].values()))

    def _how_little(self) -> str:
        z = NormalDist().inv_cdf
        parts = ["That is few." if self.games < FEW_GAMES else ""]
        if self.closest and "score" in self.figures:
            reach = (
                z(0.975)
                * self._usual_spread("score")
                / math.sqrt(self.figures["score"][PEOPLE].games)
            )
            parts.append(f"Luck alone can move the mean score of so many games by {reach:.1f}.")
        for name in (name for name in _SHARES if name in self.figures):
            share = self.figures[name][PEOPLE]
            usual = 0.5 if name == "team wins" else fmean(1 / game.players for game in self._played)
            needed = round((z(0.975) + z(0.8)) ** 2 * usual * (1 - usual) / 0.1**2, -1)
            parts.append(
                f"How often the {name} could be anything from {share.low:.0%} to {share.high:.0%}. "
                f"A shift of 10 points takes about {needed:.0f} games to show."
            )
        return " ".join(filter(None, parts))

    def _footnotes(self) -> list[str]:
        basis = (
            f"Brackets are 95% intervals. Each bot finished {self._bot_games} games or more on "
            f"seed {self._seed}, weighted to this group's numbers of players. A bot is matched by "
            "its results, and not by its moves."
        )
        mixed = sum(len(game.people) < game.players for game in self._played)
        against = [f"Bots had seats in {count(mixed, 'game')}. Their scores are left out."] * bool(
            mixed
        )
        notes = [f"Game {n}: {game.notes}" for n, game in enumerate(self._played, 1) if game.notes]
        return [basis, *against, *self._remarks, *notes]


def compare_people(game: Game, played: Any, /, **how: Unpack[How]) -> People:
    """Put people's games beside the bots' games under the same rules.

    `played` is a CSV or .xlsx sheet, saved matches or their folder, or a list of matches, files or
    rows as dicts. `bots` lists the built-in bots to try. `games` is for each of them.
    """
    check_games(game)
    reader = Reader(game)
    if not (games := list(reader.games_in(played))):
        raise Error(" ".join(["There is no finished game to report on.", *reader.remarks]))
    named: Any = how.pop("bots", None) or [b for b in ("random", *LADDER) if b in bot_names(game)]
    how.setdefault("games", GAMES)
    bots = {}
    for bot in [named] if isinstance(named, str) else named:
        bots[str(bot)] = _played_by(game, _counts(games), {**how, "bots": bot})
    if never := [bot for bot, own in bots.items() if _counts(own) != _counts(games)]:
        reader.remarks.append(f"Left out, for want of finished games: {series(never)}.")
    if not (bots := {bot: own for bot, own in bots.items() if bot not in never}):
        raise Error("No bot finished a game under these rules. Is the option max_rounds too low?")
    return People(game, games, bots, reader.remarks, how.get("seed", 1))


def _played_by(game: Game, counts: Sequence[int], how: Any) -> list[Played]:
    found = []
    for players in counts:
        report = simulate(game.variant(players=players), **how)
        if report.cancelled:
            raise KeyboardInterrupt
        rows = (row for row in report._rows if row.status == "finished")
        found += [Played(players, r.scores, r.winners, r.rounds, (*range(players),)) for r in rows]
    return found


def _counts(games: Sequence[Played]) -> list[int]:
    return sorted({game.players for game in games})


def _read(games: Sequence[Played], measure: Callable[[Played], float | None]) -> _Readings:
    found: _Readings = {}
    for game in games:
        if (value := measure(game)) is not None:
            found.setdefault(game.players, []).append(float(value))
    return found


def _spread(values: Sequence[float]) -> float:
    """Results are whole numbers, so even a bot that never varies is allowed some."""
    return math.sqrt(pvariance(values) + 0.25)


def _figures(name: str, found: Mapping[str, _Readings]) -> dict[str, Estimate]:
    estimate = share_of if name in _SHARES else mean_of
    mix = Counter({players: len(values) for players, values in found[PEOPLE].items()})
    figures = {PEOPLE: estimate([value for own in found[PEOPLE].values() for value in own])}
    for bot in list(found)[1:]:
        parts = [(mix[n] / mix.total(), estimate(found[bot][n])) for n in mix]
        mean = sum(weight * part.estimate for weight, part in parts)
        below = math.hypot(*(weight * (part.estimate - part.low) for weight, part in parts))
        above = math.hypot(*(weight * (part.high - part.estimate) for weight, part in parts))
        games = sum(part.games for _, part in parts)
        figures[bot] = Estimate(mean, mean - below, mean + above, games, name in _SHARES)
    return figures
