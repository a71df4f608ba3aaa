"""Refitting a bot's weights to a variant, by self-play under an evolution strategy (CMA-ES)."""

import dataclasses
import math
from collections.abc import Sequence
from statistics import fmean
from typing import Any, Unpack

from msgspec.structs import replace

from pbgames.bots import weighted
from pbgames.bots.playing import seat_bots
from pbgames.bots.weighted import WeightedBot, strategy_of
from pbgames.core.errors import Error
from pbgames.core.judging.strategy import Weights
from pbgames.core.play.chance import stable_hash
from pbgames.core.play.game import Bot, Game
from pbgames.core.words import count
from pbgames.playtest import summaries
from pbgames.playtest.duels import by_seat, rotations
from pbgames.playtest.experiments import check_games
from pbgames.playtest.measures import lead, win_share
from pbgames.playtest.parcels import Seating
from pbgames.playtest.rows import Row
from pbgames.playtest.running import Playing, Session, games_and_seed, session
from pbgames.playtest.statistics import ALPHA, Difference, difference_of
from pbgames.playtest.summaries import Line

GAMES = 2000
_CHECKING = 0.2  # The share of the games that is kept to measure the gain.
_GAMES_EACH = 4  # That a bot is judged on.
_FEWEST_BOTS = 12
_DIGITS = 4


def train(game: Game, /, *, start: str | Bot = "expert", **how: Unpack[Playing]) -> WeightedBot:
    """A bot whose weights suit this variant. Its `summary` says what it gained on fresh seeds.

    `start` is "expert", "heuristic", "untrained" or a trained bot. `games` (2000) is the whole
    budget, and the rest is as for `simulate`. If it gains nothing, it keeps its first weights.
    """
    check_games(game)
    games, seed = games_and_seed(how, Playing, GAMES)
    trainer = _Trainer(game, _first_weights(game, start), games)
    with session(how, trainer.games, "game") as playing:
        trained = trainer.fit(playing, seed)
        gain = trainer.gain(playing, trained, seed)
    is_kept = bool(gain.games) and gain.estimate <= 0
    rival = f"the {start} bot" if isinstance(start, str) else "the bot that it began as"
    lines = [Line("text", _verdict(gain, rival, is_kept))]
    if playing.stopped:
        lines.append(Line("warning", f"It stopped early, since {playing.stopped}."))
    if trainer.troubles:
        text = f"{count(len(trainer.troubles), 'game')} went wrong, and counted as lost."
        lines.append(Line("warning", f"{text} The first: {trainer.troubles[0]}"))
    if trainer.is_team and trainer.played and not trainer.has_won:
        lines.append(Line("warning", "No bot won a game, so there was little to learn from."))
    basis = f"From {count(trainer.played, 'game')} of {game!r} with seed {seed}."
    if gain.games:
        basis += f" The gain is from {count(gain.games, 'fresh seed')}, with its 95% interval."
    summary = summaries.as_text([*lines, Line("basis", basis)])
    bot = WeightedBot(game.id, trainer.first if is_kept else trained, summary)
    bot.gain = gain
    return bot


def _first_weights(game: Game, start: object) -> Weights:
    guess = strategy_of(game).guess
    if isinstance(start, WeightedBot):
        start._check_plays(game)
        return start._weights
    if start == "expert":
        return weighted.expert(game.package)._weights
    if start in ("heuristic", "untrained"):
        return guess if start == "untrained" else type(guess)()
    raise Error(
        'start must be "expert", "heuristic", "untrained", or a bot that was trained for '
        f"{game.title}, not {start!r:.60}."
    )


def _verdict(gain: Difference, rival: str, is_kept: bool) -> str:
    if not gain.games:
        return "Its gain was not measured."
    change = f"against {rival}, its share of wins changes by {gain}"
    if is_kept:
        return f"Training found no gain: {change}. So it keeps its first weights."
    if gain.p > ALPHA:
        return f"Training found no clear gain: {change}. More games may find one."
    return f"Training made it stronger: {change}."


class _Trainer:
    def __init__(self, game: Game, first: Weights, games: int) -> None:
        self.game, self.first = game, first
        self.names = [name for name in first.to_dict() if first.spread(name)]
        self.is_team = game.initial_state().cooperative
        self.tables = 1 if self.is_team else game.options.players  # Games of one bot on one seed.
        self.seeds = math.ceil(_GAMES_EACH / self.tables)
        each = self.seeds * self.tables
        checked_each = 2 if self.is_team else self.tables
        self.checks = max(1, int(games * _CHECKING) // checked_each)
        bots = (games - self.checks * checked_each) // each
        if bots < _FEWEST_BOTS:
            fewest = math.ceil(_FEWEST_BOTS * each / (1 - _CHECKING))
            raise Error(f"Training needs at least {fewest} games here, not {games}.")
        # Where luck is most of a result, large generations of bots that are judged roughly find
        # more than small ones that are judged well.
        self.generations = round(math.sqrt(bots) / 2)
        self.population = bots // self.generations
        self.games = self.generations * self.population * each + self.checks * checked_each
        self.played = 0
        self.has_won = False
        self.troubles: list[str] = []

    def fit(self, playing: Session, seed: int) -> Weights:
        """The bots of a generation meet the same rival, their own mean, on luck of their own.

        On shared luck, those who play alike would tie, and the luckiest eccentric would come first.
        """
        import numpy
        from cmaes import CMA

        origin = numpy.zeros(len(self.names))
        search = CMA(origin, 1.0, seed=stable_hash(seed) % 2**32, population_size=self.population)
        means = [origin]
        for generation in range(self.generations):
            points = [search.ask() for _ in range(self.population)]
            rival = self._weights_at(means[-1])
            seatings = [s for at in points for s in self._seatings(self._weights_at(at), rival)]
            luck, seeds = stable_hash(seed, "fit", generation), self.seeds * self.population
            merits = self._merits(self._play(playing, seatings, luck, seeds, self.tables))
            if playing.stopped:
                break
            search.tell([(at, -fmean(merits[n :: len(points)])) for n, at in enumerate(points)])
            means.append(search.mean.copy())
        # Luck jostles the mean, so its last few places together are nearer the best.
        return self._weights_at(numpy.mean(means[-max(1, len(means) // 3) :], axis=0))

    def gain(self, playing: Session, trained: Weights, seed: int) -> Difference:
        seatings = self._seatings(trained, self.first)
        if self.is_team:
            seatings += self._seatings(self.first, self.first)
        luck = stable_hash(seed, "check")
        played = self._play(playing, seatings, luck, self.checks, len(seatings))
        if self.is_team:
            changes = [float(bool(new.winners) - bool(old.winners)) for new, old in played]
        else:
            changes = [by_seat(win_share, rows) - 1 / self.tables for rows in played]
        gain = difference_of(changes, share=True)
        return dataclasses.replace(gain, clear=gain.p <= ALPHA)

    def _weights_at(self, point: Any) -> Weights:
        first = self.first
        moved = {
            name: round(getattr(first, name) + float(by) * first.spread(name), _DIGITS)
            for name, by in zip(self.names, point, strict=True)
        }
        return replace(first, **moved)

    def _seatings(self, own: Weights, rival: Weights) -> list[Seating]:
        game = self.game
        one, other = WeightedBot(game.id, own), WeightedBot(game.id, rival)
        tables: list[Any] = [one] if self.is_team else rotations(game, one, other)
        return [Seating(game, seat_bots(game, bots)) for bots in tables]

    def _play(
        self, playing: Session, seatings: Sequence[Seating], seed: int, seeds: int, together: int
    ) -> list[list[Row]]:
        played = playing.play(seatings, seed, seeds, together)
        self.played += len(played) * together
        self.has_won |= any(row.winners for rows in played for row in rows)
        self.troubles += [row.trouble for rows in played for row in rows if row.trouble]
        return played

    def _merits(self, played: Sequence[Sequence[Row]]) -> list[float]:
        """Of the bot that played each seed. Between rivals, the lead says more than a win does."""
        if self.is_team:
            point = strategy_of(self.game).point
            return [bool(row.winners) + point * fmean(row.scores or [0]) for (row,) in played]
        scored = [row.scores for rows in played for row in rows if row.scores]
        worst = -max((max(scores) - min(scores) for scores in scored), default=0)

        def margin(row: Row, seat: int) -> float:
            return lead(row, seat) if row.scores else worst

        return [by_seat(margin, rows) for rows in played]
