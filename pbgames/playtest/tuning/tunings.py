"""`tune`, and what it returns."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Unpack

from pbgames.bots.playing import Bots, seat_bots, usual_bot
from pbgames.bots.roster import bot_names
from pbgames.core.display import screen
from pbgames.core.errors import Error, Named
from pbgames.core.play.game import Game
from pbgames.core.words import count, series
from pbgames.playtest import summaries
from pbgames.playtest.experiments import check_games
from pbgames.playtest.parcels import Seating
from pbgames.playtest.questions import questions_in
from pbgames.playtest.records import Results, Run
from pbgames.playtest.reports import Report
from pbgames.playtest.running import How, Session, games_and_seed, names_of, session
from pbgames.playtest.settings import setting_of
from pbgames.playtest.statistics import FEW_GAMES
from pbgames.playtest.summaries import Line
from pbgames.playtest.tuning.search import Search, Trial
from pbgames.playtest.tuning.space import Space
from pbgames.playtest.tuning.targets import Result, Target, results_of, targets_in

if TYPE_CHECKING:
    import pandas

GAMES, FEWEST_GAMES = 4000, 40
# Shares of the budget. There is enough to confirm a second setting, should the first miss.
_CONFIRMING, _EACH_SKILL = 0.14, 0.04
_SKILLS = ("novice", "expert")
_MOST_LISTED = 8
_HAIR = 0.1  # A miss so small that rounding may hide it.


class _BySkill(Named[Report]):
    kind = "bot"


class Tuning:
    """`best` is the game that came nearest, `values` its settings, and `met` whether it will do.

    `report` is on fresh seeds, and `by_skill` has the same for novices and for experts.
    """

    def __init__(
        self,
        targets: Sequence[Target],
        trials: Sequence[Trial],
        chosen: tuple[Trial, Report],
        missed: tuple[Trial, Report] | None,
        by_skill: Mapping[str, Report],
        stopped: str,
    ) -> None:
        best, report = chosen
        self.best, self.values, self.report = best.seating.game, best.values, report
        self.by_skill: dict[str, Report] = _BySkill(by_skill)
        self.cancelled = bool(stopped)
        self._targets, self._stopped, self._chosen = targets, stopped, best
        self._trials = sorted(trials, key=lambda t: (t is not best, -t.chance, t.miss, t.change))
        self._about: list[Line] = []  # What the chosen values mean, where that is not plain.
        self._results, self._missed = self._results_of(report), missed
        self.met = _meets(targets, report)

    @property
    def games(self) -> int:
        """How many were played in all."""
        searched = sum(len(trial.rows) for trial in self._trials)
        reports = [self.report, *self.by_skill.values(), *(self._missed or ())[1:]]
        return searched + sum(report.games for report in reports)

    @property
    def summary(self) -> str:
        return summaries.as_text(self._lines())

    def frame(self) -> pandas.DataFrame:
        """Each setting that was tried, the best first, with what the search measured of it."""
        import pandas

        return pandas.DataFrame(
            trial.values
            | {"games": len(trial.rows)}
            | {result.name: result.found.estimate for result in trial.results}
            for trial in self._trials
        )

    def _results_of(self, report: Report, targets: Sequence[Target] = ()) -> list[Result]:
        return results_of(targets or self._targets, report._setting, report._rows)

    def _lines(self) -> list[Line]:
        setting = self.report._setting
        lines = [Line("title", f"{setting.title}: {self._verdict()}")]
        lines += self._about
        if self.report.games:
            lines.append(Line("text", f"In {count(self.report.games, 'game')} on fresh seeds:"))
            lines += [Line("finding", text) for text in self._said(self._results)]
        for name, report in self.by_skill.items():
            if report.games:
                lines.append(Line("text", f"With {name} bots, in {count(report.games, 'game')}:"))
                lines += [Line("finding", text) for text in self._said(self._results_of(report))]
        if self._missed and not self._missed[1].cancelled:
            other = series(self._missed[0].changed) or "the given rules"
            lines.append(Line("text", f"Also tried on those seeds, and missed: {other}."))
        if self.met and not all(result.is_sure for result in self._results):
            text = "An interval reaches outside its target, so more games might show a near miss."
            lines.append(Line("warning", text))
        is_near = all(each.is_possible for each in self._results) and not self.report.cancelled
        if is_near and not all(each.is_met for each in self._results):
            text = "Every interval reaches its target, so the miss may be luck. Try more games."
            lines.append(Line("text", text))
        if 0 < self.report.games < FEW_GAMES:
            lines.append(Line("warning", "So few games give only rough verdicts. Give it more."))
        if problems := [each for each in self.report.problems if each.status != "unfinished"]:
            lines.append(Line("warning", f"Some games went wrong. The first: {problems[0]}"))
        if self._stopped:
            lines.append(Line("warning", f"It stopped early, since {self._stopped}."))
        results = self.report._results
        bots = series(dict.fromkeys(results.bots))
        basis = (
            f"From {count(len(self._trials), 'setting')} and {count(self.games, 'game')}, by "
            f"{bots} bots, with seed {results.seed}. Intervals are 95%."
        )
        return [*lines, Line("basis", basis + summaries.ours([self.report]))]

    def _verdict(self) -> str:
        changed = series(self._chosen.changed)
        if self.met:
            return (
                f"{changed} meets the targets."
                if changed
                else "the rules meet the targets as they are."
            )
        if self.report.cancelled:
            return (
                f"nothing was confirmed. The best setting so far is {changed or 'the given one'}."
            )
        return f"no setting met the targets. The nearest is {changed or 'the given one'}."

    def _said(self, results: Sequence[Result]) -> Iterable[str]:
        """Of a large group, those that miss come first."""
        shown = sorted(results, key=lambda each: each.is_met) if results[_MOST_LISTED:] else results
        for result in shown[:_MOST_LISTED]:
            verdict = "met" if result.is_met else "just missed" if result.miss < _HAIR else "missed"
            name = summaries.label_of(self.report, result.name)
            yield f"{name}: {result.found}. The target of {result.wanted} is {verdict}."
        if rest := shown[_MOST_LISTED:]:
            yield f"Of {len(rest)} more, {sum(result.is_met for result in rest)} are met."

    def __repr__(self) -> str:
        return self.summary

    def _repr_mimebundle_(self, **asked: Any) -> Any:
        view = screen("tuning")
        return view(self)._repr_mimebundle_(**asked) if view else None


def tune(
    game: Game,
    values: Mapping[str, Iterable[Any]],
    /,
    targets: Mapping[str, Any] | None = None,
    **how: Unpack[How],
) -> Tuning:
    """Search these options and pack values for the smallest change that meets the targets.

    As in `tune(game, {"invasion.mars": range(4, 9)}, targets={"team wins": 0.6})`. A target is a
    number or a range. `games` (4000) is the whole budget, and the rest is as for `simulate`.
    """
    check_games(game)
    games, seed = games_and_seed(how, How, GAMES)
    if games < FEWEST_GAMES:
        raise Error(f"A search needs at least {FEWEST_GAMES} games, not {games}.")
    bots, questions = how.get("bots", usual_bot(game)), questions_in(how)
    seat_bots(game, bots)
    wanted = targets_in(targets, game, questions.put_to(game, setting_of(game, game.title, game)))
    # A mixed group is itself the question, so no other bots are tried in its place.
    names = set(names_of(bots))
    skills = [name for name in _SKILLS if name in bot_names(game) and name not in names]
    skills = skills if len(names) == 1 else []
    confirming, each_skill = round(games * _CONFIRMING), round(games * _EACH_SKILL)
    searching = games - 2 * confirming - each_skill * len(skills)
    search = Search(game, Space(game, values), wanted, bots, questions, searching, confirming)
    how.setdefault("workers", -1)
    with session(how, games, "game") as playing:
        search.run(playing, seed)
        if not search.trials:
            why = f"It stopped, since {playing.stopped}," if playing.stopped else search.refusal
            raise Error(f"No setting could be tried. {why.rstrip(',')}")
        playing.skip_to(searching)
        best, missed = search.best(), None
        report = _confirmed(playing, best, bots, confirming, seed)
        if not (_meets(wanted, report) or playing.stopped) and (other := search.next_best(best)):
            missed = other, _confirmed(playing, other, bots, confirming, seed)
            if _meets(wanted, missed[1]):
                (best, report), missed = missed, (best, report)
        playing.skip_to(searching + 2 * confirming)
        by_skill = {name: _confirmed(playing, best, name, each_skill, seed) for name in skills}
    return Tuning(wanted, search.trials, (best, report), missed, by_skill, playing.stopped)


def _meets(targets: Sequence[Target], report: Report) -> bool:
    is_whole = not report.cancelled and all(row.scores for row in report._rows)
    return is_whole and all(r.is_met for r in results_of(targets, report._setting, report._rows))


def _confirmed(playing: Session, best: Trial, bots: Bots, games: int, seed: int) -> Report:
    """The games that `simulate` would play with this seed. The search saw none of them."""
    game, _, brief = best.seating
    played = playing.play([Seating(game, seat_bots(game, bots), brief)], seed, games)
    results = Results(
        kind="simulation",
        seed=seed,
        asked=games,
        bots=names_of(bots),
        stopped=playing.stopped if len(played) < games else "",
        runs=[Run(best.setting, [row for (row,) in played])],
    )
    return Report(results, 0, game, bots)
