"""One bot against another, with the seats rotated on the same luck."""

import dataclasses
import math
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Unpack

from pbgames.bots.playing import seat_bots
from pbgames.core.errors import Error
from pbgames.core.play.game import Bot, Game
from pbgames.core.words import count
from pbgames.playtest import summaries
from pbgames.playtest.experiments import check_games
from pbgames.playtest.measures import lead, win_share
from pbgames.playtest.parcels import Seating
from pbgames.playtest.questions import questions_in
from pbgames.playtest.records import Results, Run
from pbgames.playtest.reports import Problem, Report
from pbgames.playtest.rows import Row
from pbgames.playtest.running import Asking, games_and_seed, names_of, session
from pbgames.playtest.settings import book_of, setting_of
from pbgames.playtest.statistics import Estimate, mean_of, share_of
from pbgames.playtest.summaries import Line


class Duel:
    """`wins` and `lead` are the first bot's. `reports` has one for each seat that it took."""

    def __init__(self, reports: Sequence[Report], names: Sequence[str]) -> None:
        self.reports, self._names = tuple(reports), names
        # The games of one seed are alike, so each seed counts once in the intervals.
        seeds = zip(*(report._rows for report in reports), strict=True)
        whole = [rows for rows in seeds if all(row.scores for row in rows)]
        self.games = len(whole) * len(reports)
        self.wins = _over(self.games, share_of([by_seat(win_share, rows) for rows in whole]))
        self.lead = _over(self.games, mean_of([by_seat(lead, rows) for rows in whole]))

    @property
    def cancelled(self) -> bool:
        return self.reports[0].cancelled

    @property
    def problems(self) -> list[Problem]:
        return [problem for report in self.reports for problem in report.problems]

    @property
    def summary(self) -> str:
        return summaries.as_text(self._lines())

    def _lines(self) -> list[Line]:
        (first, second), report, wins = self._names, self.reports[0], self.wins
        even, results = 1 / len(self.reports), report._results
        verdict = "Neither is clearly stronger."
        if self.lead.low > 0:
            verdict = "It scores clearly more, but these games cannot show that it wins more."
        if wins.low > even or wins.high < even:
            verdict = f"So {first if wins.low > even else second} is the stronger."
        changed = summaries.some(report._setting.changes)
        rules = f"{report._setting.title}{f', with {changed}' if changed else ''}"
        lines = [
            Line("title", f"{rules}: {first} against {second}."),
            Line("finding", f"Wins for {first}: {wins}, where {even:.0%} is even. {verdict}"),
            Line("finding", f"Its lead over the best rival: {self.lead}."),
        ]
        if troubled := [problem for problem in self.problems if problem.status != "unfinished"]:
            text = f"{count(len(troubled), 'game')} went wrong, and each such seed is left out."
            lines.append(Line("warning", f"{text} The first: {troubled[0]}"))
        if results.stopped:
            lines.append(Line("warning", f"It stopped early, since {results.stopped}."))
        basis = f"From {count(self.games, 'game')}, each seed from every seat, with seed "
        basis += f"{results.seed}. Intervals are 95%.{summaries.ours(self.reports)}"
        return [*lines, Line("basis", basis)]

    def __repr__(self) -> str:
        return self.summary


def duel(game: Game, first: str | Bot, second: str | Bot, /, **how: Unpack[Asking]) -> Duel:
    """Let `first` play from each seat in turn, with `second` in all the others.

    `games` is the total, rounded up to a whole number for each seat. The rest is as for `simulate`.
    """
    check_games(game)
    games, seed = games_and_seed(how, Asking)
    questions = questions_in(how)
    setting = questions.put_to(game, setting_of(game, game.title, book_of(game)))
    if setting.cooperative:
        why = "all win or lose together" if game.options.players > 1 else "there is no rival"
        raise Error(f"Here {why}, so there is no duel. Simulate each bot instead.")
    tables = rotations(game, first, second)
    seeds = math.ceil(games / len(tables))
    seatings = [Seating(game, seat_bots(game, bots), questions) for bots in tables]
    with session(how, seeds) as playing:
        played = playing.play(seatings, seed, seeds)
    reports = []
    for seat, bots in enumerate(tables):
        run = Run(setting, [rows[seat] for rows in played])
        results = Results(
            kind="simulation",
            seed=seed,
            asked=seeds,
            bots=names_of(bots),
            stopped=playing.stopped,
            runs=[run],
        )
        reports.append(Report(results, 0, game, bots))
    return Duel(reports, names_of([first, second]))


def rotations(game: Game, first: str | Bot, second: str | Bot) -> list[list[str | Bot]]:
    seats = range(game.options.players)
    return [[first if seat == own else second for seat in seats] for own in seats]


def by_seat(measure: Callable[[Row, int], float], rows: Sequence[Row]) -> float:
    """The mean over one seed's games, in the nth of which the bot took the nth seat."""
    return fmean(measure(row, seat) for seat, row in enumerate(rows))


def _over(games: int, estimate: Estimate) -> Estimate:
    return dataclasses.replace(estimate, games=games)
