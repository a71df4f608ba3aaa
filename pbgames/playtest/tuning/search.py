"""The search itself: Optuna looks widely, and then the likeliest settings race each other.

Every setting plays the same seeds, so that luck does not choose between them.
"""

import contextlib
import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from pbgames.bots.playing import Bots, seat_bots
from pbgames.core.errors import Error
from pbgames.core.play.chance import stable_hash
from pbgames.core.play.game import Game
from pbgames.playtest.levers import label_of
from pbgames.playtest.parcels import Seating
from pbgames.playtest.questions import Questions
from pbgames.playtest.rows import Row
from pbgames.playtest.running import Session
from pbgames.playtest.settings import setting_of
from pbgames.playtest.tuning.space import Point, Space
from pbgames.playtest.tuning.targets import Result, Target, check_measured, results_of

_WIDE = 0.45  # The share of the games that Optuna has.
_FEWEST_EACH = 10
_TO_CHECK = 60  # Games, after which a target that has not been measured is taken for a slip.
_AT_ONCE = 4  # Settings that are played together, so that workers have enough to do.
_THRIFT = 0.15  # What Optuna is charged for each unit of change, beside the miss.
_SURE_ENOUGH = 0.85
_FAIR = 0.25
_IN_THE_RUNNING = 0.15  # Of the best chance.
_TROUBLE, _UNPLAYABLE = 10, 1000


class Trial:
    """One setting, with the games that it has played."""

    def __init__(self, point: Point, seating: Seating, space: Space, given: Game) -> None:
        self.point, self.seating = point, seating
        self.values, self.change = space.values(point), space.change(point)
        self.changed = space.changed(point)
        self.setting = setting_of(seating.game, label_of(self.values), given)
        self.rows: list[Row] = []
        self.results: list[Result] = []
        self.miss = math.inf
        self.chance = 0.0  # That it will meet every target when it is confirmed.

    def judge(self, targets: Sequence[Target], fresh: int) -> None:
        """A game that stalls or fails counts against a setting, whatever the targets."""
        self.results = results_of(targets, self.setting, self.rows)
        troubled = sum(not row.scores for row in self.rows) / len(self.rows)
        self.miss = sum(result.miss for result in self.results) + _TROUBLE * troubled
        self.chance = 0 if troubled else math.prod(each.chance(fresh) for each in self.results)


class Search:
    def __init__(
        self,
        game: Game,
        space: Space,
        targets: Sequence[Target],
        bots: Bots,
        questions: Questions,
        games: int,
        fresh: int,
    ) -> None:
        self._game, self._space, self._targets = game, space, targets
        self._bots, self._questions = bots, questions
        self._left, self._fresh = games, fresh
        self._wide = min(space.size, 12 + 8 * len(space.levers))
        if len(space.levers) == 1 and not space.levers[0].is_ordered:
            self._wide = space.size  # One value says nothing about the next.
        self._wide = max(1, min(self._wide, int(games * _WIDE) // _FEWEST_EACH))
        self._each = max(_FEWEST_EACH, int(games * _WIDE) // self._wide)
        self._trials: dict[Point, Trial | None] = {}  # None where the values do not go together.
        self._is_checked = False
        self.refusal = ""  # Why the first such setting cannot be played.

    @property
    def trials(self) -> list[Trial]:
        return [trial for trial in self._trials.values() if trial and trial.rows]

    def run(self, session: Session, seed: int) -> None:
        luck = stable_hash(seed, "search")
        if self._each > _TO_CHECK:
            self._play(session, luck, self._made([self._space.nearest]), _TO_CHECK)
        self._look_widely(session, luck)
        while self.trials and self._left >= self._each and not session.stopped:
            self._play(session, luck, self._contenders())

    def best(self) -> Trial:
        """The smallest change that very likely meets the targets, or else the likeliest setting.

        Where all are hopeless, it is the one that misses by least.
        """
        trials = self.trials
        top = max(trial.chance for trial in trials)
        if top < 1e-3:
            return min(trials, key=lambda trial: (trial.miss, trial.change))
        likely = [trial for trial in trials if trial.chance >= _SURE_ENOUGH * top]
        return min(likely, key=lambda trial: (trial.change, -trial.chance))

    def next_best(self, missed: Trial) -> Trial | None:
        """The safest other setting, if it has a fair chance."""
        others = [trial for trial in self.trials if trial is not missed and trial.chance > _FAIR]
        return max(others, key=lambda trial: trial.chance, default=None)

    def _look_widely(self, session: Session, luck: int) -> None:
        space = self._space
        if space.size <= self._wide:
            points = itertools.product(*(range(len(lever.values)) for lever in space.levers))
            self._play(session, luck, self._made(sorted(points, key=space.change)))
            return
        with _study(luck) as study:
            first = list(dict.fromkeys([space.nearest, *space.alone()]))
            for point in first[: max(1, self._wide // 2)]:
                study.enqueue_trial(dict(zip(_names(space), point, strict=True)))
            # It may ask for a setting again, which costs no games.
            for _ in range(2 * self._wide):
                if len(self.trials) >= self._wide or self._left < self._each or session.stopped:
                    break
                asked = [study.ask(_distributions(space)) for _ in range(_AT_ONCE)]
                points_asked = [
                    tuple(each.params[name] for name in _names(space)) for each in asked
                ]
                self._play(
                    session, luck, [t for t in self._made(points_asked) if len(t.rows) < self._each]
                )
                for each, point in zip(asked, points_asked, strict=True):
                    study.tell(each, self._loss(self._trials[point]))

    def _loss(self, trial: Trial | None) -> float:
        return trial.miss + _THRIFT * trial.change if trial and trial.rows else _UNPLAYABLE

    def _contenders(self) -> list[Trial]:
        """The best so far, its least known rivals, and any near it that are yet to be tried."""
        best, space = self.best(), self._space
        near = sorted(space.smaller(best.point), key=space.change)
        near += space.beside(best.point) if best.chance < _SURE_ENOUGH else []
        fresh = self._made([*self._untried(near), *self._untried(self._simpler(best))])
        top = max(trial.chance for trial in self.trials)
        rivals = [
            trial
            for trial in self.trials
            if trial is not best
            and trial.chance >= _IN_THE_RUNNING * top
            and (trial.change < best.change or best.chance < _SURE_ENOUGH)
        ]
        rivals.sort(key=lambda trial: (-trial.chance / math.sqrt(len(trial.rows)), trial.miss))
        return [best, *fresh, *rivals[: _AT_ONCE - 1 - len(fresh)]]

    def _simpler(self, best: Trial) -> Iterator[Point]:
        """Round the settings that change fewer things than the best, and miss by least."""
        fewer = [trial for trial in self.trials if len(trial.changed) < len(best.changed)]
        for trial in sorted(fewer, key=lambda trial: trial.miss)[:_AT_ONCE]:
            for point in (*self._space.smaller(trial.point), *self._space.beside(trial.point)):
                if self._space.change(point) < best.change:
                    yield point

    def _untried(self, points: Iterable[Point]) -> list[Point]:
        """The first that is, if any."""
        return list(itertools.islice((each for each in points if each not in self._trials), 1))

    def _made(self, points: Iterable[Point]) -> list[Trial]:
        made = []
        for point in dict.fromkeys(points):
            if point not in self._trials:
                self._trials[point] = self._trial_at(point)
            made.append(self._trials[point])
        return [trial for trial in made if trial]

    def _trial_at(self, point: Point) -> Trial | None:
        try:
            game = self._space.game(point)
            seating = Seating(game, seat_bots(game, self._bots), self._questions)
            trial = Trial(point, seating, self._space, self._game)
            trial.setting = self._questions.put_to(game, trial.setting)
        except Error as error:
            self.refusal = self.refusal or f"{label_of(self._space.values(point))}: {error}"
            return None
        return trial

    def _play(self, session: Session, luck: int, trials: Sequence[Trial], each: int = 0) -> None:
        """Each plays its next few seeds, while the budget lasts."""
        each = each or self._each
        trials = trials[: self._left // each]
        turns = [(trial, len(trial.rows) + more) for trial in trials for more in range(each)]
        self._left -= len(turns)
        rows = session.play_each([(trial.seating, number) for trial, number in turns], luck)
        for (trial, _), row in zip(turns, rows, strict=False):
            trial.rows.append(row)
        for trial in (trial for trial in trials if trial.rows):
            trial.judge(self._targets, self._fresh)
        if not self._is_checked and sum(len(trial.rows) for trial in self.trials) >= _TO_CHECK:
            self._is_checked = True
            so_far = [row for trial in self.trials for row in trial.rows]
            check_measured(self._targets, self.trials[0].setting, so_far)


def _names(space: Space) -> list[str]:
    return [lever.name for lever in space.levers]


def _distributions(space: Space) -> dict[str, Any]:
    from optuna.distributions import CategoricalDistribution, IntDistribution

    return {
        lever.name: IntDistribution(0, len(lever.values) - 1)
        if lever.is_ordered
        else CategoricalDistribution(range(len(lever.values)))
        for lever in space.levers
    }


@contextlib.contextmanager
def _study(seed: int) -> Iterator[Any]:
    import optuna

    verbosity = optuna.logging.get_verbosity()
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    try:
        yield optuna.create_study(sampler=optuna.samplers.TPESampler(seed=seed % 2**32))
    finally:
        optuna.logging.set_verbosity(verbosity)
