"""The chapter on skill against luck: how the ladder of bots fares against the ordinary one."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from pbgames.bots.roster import LADDER, bot_names, get_bot
from pbgames.core.words import series
from pbgames.playtest.reviewing import evidence
from pbgames.playtest.reviewing.records import Example, Figure, Item
from pbgames.playtest.reviewing.study import Player, Study
from pbgames.playtest.reviewing.watching import Seen
from pbgames.playtest.statistics import Estimate, share_of

T = TypeVar("T")

EACH = 0.08  # Games of each bot, as a share of the ordinary ones.
_RUNGS = ("random", *LADDER)
_LITTLE = 0.15  # An edge in wins that is surely less than this is little reward for skill.


class _Rung(NamedTuple):
    """One bot's games, each with its seat. In a team it has them all."""

    name: str
    games: list[tuple[Seen, int]]
    wins: list[float]

    @property
    def found(self) -> Estimate:
        return share_of(self.wins)


def look(study: Study) -> None:
    game, first = study.game, study.first.name
    players = {
        name: Player(name, get_bot(game, name)) for name in _RUNGS if name in bot_names(game)
    }
    players[study.second.name] = study.second
    rungs = [_played(study, player) for name, player in players.items() if name != first]
    if not (rungs := [rung for rung in rungs if len(rung.wins) > 1]):
        return
    about = "A team of each bot." if study.is_team else f"One seat against {first} bots."
    items = [Item(rung.name, Figure.of(rung.found)) for rung in rungs]
    study.chart("Skill", about, "Wins", items, even=study.even.estimate)
    lower = _RUNGS[: _RUNGS.index(first)] if first in _RUNGS else ()
    careless = [rung for rung in rungs if rung.name in lower]
    tests = {at: evidence.p_beyond(rung.wins, study.even, 1) for at, rung in enumerate(careless)}
    if upsets := evidence.clear(tests):
        _report_upset(study, careless.pop(upsets[0]), careless)
    else:
        _report_ladder(study, rungs)


def _played(study: Study, player: Player) -> _Rung:
    usual, seats = study.seating(study.first), len(study.seats)
    tables = [_seated(study, player.bot, study.first.bot, seat) for seat in study.seats]
    seatings = [usual._replace(bots=bots) for bots in tables]
    played = study.play((seatings[number % seats], number) for number in range(study.part(EACH)))
    games = [(seen, number % seats) for number, seen in enumerate(played) if seen.row.scores]
    return _Rung(player.name, games, [study.wins(seen.row, seat) for seen, seat in games])


def _seated(study: Study, own: T, usual: T, seat: int) -> tuple[T, ...]:
    return tuple(own if study.is_team or at == seat else usual for at in study.seats)


def _example(study: Study, rung: _Rung) -> Example:
    won = rung.found.estimate > study.even.estimate
    alike = (game for game, wins in zip(rung.games, rung.wins, strict=True) if bool(wins) == won)
    seen, seat = next(alike, rung.games[0])
    who = "Every seat" if study.is_team else study.names[seat]
    bots = _seated(study, rung.name, study.first.name, seat)
    return study.example(seen, f"{who} is the {rung.name} bot.", bots=bots)


def _report_upset(study: Study, rung: _Rung, others: Sequence[_Rung]) -> None:
    found, even = rung.found, study.even.estimate
    text = (
        f"Careless play pays. The {rung.name} bot wins {found} of games, where the "
        f"{study.first.name} bot wins {even:.0%}. The rules may reward what that bot avoids."
    )
    second = others[0].found if others else None
    study.add(
        "careless play",
        rung.name,
        text,
        found,
        _example(study, rung),
        # It is a symptom, and should come after its cause.
        size=evidence.size_of_wins(evidence.nearest(found, even), even) / 2,
        second=second,
        agrees=evidence.agreement(found, second, even),
    )


def _report_ladder(study: Study, rungs: Sequence[_Rung]) -> None:
    even, first = study.even.estimate, study.first.name
    tests = {rung.name: evidence.p_of_share(rung.wins, even) for rung in rungs}
    if differing := evidence.clear(tests):
        verdict = "Skill counts."
    elif even in (0, 1) and all(rung.found.estimate == even for rung in rungs):
        verdict = f"Skill cannot show, since every bot always {'wins' if even else 'loses'}."
    elif all(even - _LITTLE < each.found.low < each.found.high < even + _LITTLE for each in rungs):
        verdict = "Luck decides: skill makes little difference, as far as bots can show."
    else:
        verdict = "Luck may decide: no bot did clearly better or worse than another."
    where = "In every seat" if study.is_team else f"Against {first} bots"
    shares = series(f"the {rung.name} bot wins {rung.found}" for rung in rungs)
    furthest, *others = sorted(rungs, key=lambda rung: tests[rung.name])
    usual = f"The {first} bot wins {even:.0%}" if study.is_team else f"{even:.0%} is even"
    study.add(
        "skill" if differing or even in (0, 1) else "luck",
        furthest.name,
        f"{verdict} {where}, {shares}. {usual}.",
        furthest.found,
        _example(study, furthest),
        is_fault=False,
        second=others[0].found if others else None,
        agrees=True if others and len(differing) != 1 else None,
    )
