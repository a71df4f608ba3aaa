"""A search's result on the screen: the verdict, the targets as charts, and all that was tried."""

import math
from collections import defaultdict
from html import escape
from typing import Any

import ipywidgets as w
from bokeh.models.annotations.geometry import BoxAnnotation

from pbgames.core.words import capital
from pbgames.playtest import Estimate, Tuning
from pbgames.playtest.settings import spelt
from pbgames.playtest.summaries import label_of
from pbgames.playtest.tuning.targets import Result
from pbwidgets.drawing import palette
from pbwidgets.drawing.bridge import BokehView
from pbwidgets.playtest import plots, tables
from pbwidgets.playtest.base import Bench
from pbwidgets.playtest.view import ReportView
from pbwidgets.table.guarded import LOCK
from pbwidgets.table.parts import Tabs, set_visible, styled

_MOST_SETTINGS = 50


class TuningView(Bench):
    """What `tune` and `find_planets` show as the last line of a cell."""

    def __init__(self, tuning: Tuning) -> None:
        super().__init__(None)
        self.tuning = tuning
        self._pages = {"Settings tried": styled(w.HTML(_settings(tuning)), "pb-scroll")}
        if tuning.report.games:
            chart = BokehView(_charts(tuning), LOCK)
            report = ReportView(tuning.report)
            report.errors = self.errors
            charts = styled(w.Box([chart]), "pb-charts")
            self._pages = {"Targets": charts, **self._pages, "Full report": report}
        self._tabs = Tabs(self._guard(lambda _: None))
        self._tabs.show(list(self._pages))
        summary = styled(w.HTML(tables.summary(tuning._lines())), "pb-summary")
        pages = self._pages.values()
        self.children = [self._shell, summary, self._tabs.widget, *pages, self._trouble]
        self._begin()

    def __repr__(self) -> str:
        return self.tuning.summary

    def _draw(self) -> None:
        for name, page in self._pages.items():
            set_visible(page, name == self._tabs.chosen)


def _charts(tuning: Tuning) -> Any:
    """One for each target, with its range as a band."""
    reports = {", ".join(dict.fromkeys(tuning.report._results.bots)): tuning.report}
    drawn = []
    for target in tuning._targets:
        found: dict[str, dict[str, Estimate]] = defaultdict(dict)
        wanted: Result | None = None
        for bots, report in (reports | tuning.by_skill).items():
            for result in tuning._results_of(report, [target]):
                if result.found.games:
                    found[bots][label_of(report, result.name)], wanted = result.found, result
        if wanted:
            drawn.append(_chart(f"{capital(target.name)}, against {wanted.wanted}", found, wanted))
    return plots.laid_out([], drawn)


def _chart(title: str, found: dict[str, dict[str, Estimate]], wanted: Result) -> Any:
    labels = list(dict.fromkeys(label for own in found.values() for label in own))
    series = {bots: [own.get(label) for label in labels] for bots, own in found.items()}
    plot = plots.intervals(title, labels, series)
    ends = {"left": wanted.low, "right": wanted.high}
    closed: Any = {side: end for side, end in ends.items() if math.isfinite(end)}
    plot.add_layout(BoxAnnotation(**closed, fill_color=palette.TEXT, fill_alpha=0.13))
    plot.vspan(x=list(closed.values()), line_color=palette.MUTED)  # This keeps them in sight.
    return plot


def _settings(tuning: Tuning) -> str:
    trials = tuning._trials[:_MOST_SETTINGS]
    first, *levers = tuning.values
    names = list(dict.fromkeys(result.name for trial in trials for result in trial.results))
    rows = []
    for trial in trials:
        found = {result.name: result.found for result in trial.results}
        texts = [*(spelt(trial.values[name]) for name in levers), str(len(trial.rows))]
        cells = [f"<td>{escape(text)}</td>" for text in texts]
        cells += [tables.cell(found.get(name)) for name in names]
        rows.append((escape(spelt(trial.values[first])), cells))
    heads = [first, *levers, "Games", *(label_of(tuning.report, name) for name in names)]
    about = "The chosen setting, then the likeliest. Luck flatters the best of these figures."
    return f'<p class="pb-help">{about}</p>{tables.sheet(heads, rows)}'
