"""A report on the screen: its summary, then charts, tables, and any of its games."""

from collections import Counter
from typing import Any

import ipywidgets as w

from pbgames.playtest import Report, Sweep
from pbgames.playtest.reports import Findings
from pbgames.playtest.summaries import label_of
from pbwidgets.drawing.bridge import BokehView
from pbwidgets.keeping.named import NamedFiles, typed_path
from pbwidgets.playtest import charts, tables
from pbwidgets.playtest.base import Bench
from pbwidgets.table.guarded import LOCK
from pbwidgets.table.parts import Tabs, button, set_visible, styled

_MOST_PROBLEMS = 20


class ReportView(Bench):
    """What a report, a comparison or a sweep shows as the last line of a cell."""

    def __init__(self, findings: Findings) -> None:
        super().__init__(None)
        self.findings = findings
        self._named = NamedFiles(self._question.ask)
        self._charts = styled(w.Box(), "pb-charts")
        self._measure = self._measure_menu()
        self._texts = {name: styled(w.HTML(), "pb-scroll") for name in ("Measures", "Rules")}
        self._pages = {
            "Charts": w.VBox([self._measure, self._charts]),
            **self._texts,
            "Games": self._games_page(),
            "Save": self._save_page(),
        }
        self._tabs = Tabs(self._guard(lambda _: None))
        self._tabs.show(list(self._pages))
        summary = styled(w.HTML(tables.summary(findings._lines())), "pb-summary")
        rest = (
            [self._tabs.widget, self._question.widget, *self._pages.values(), self._message]
            if findings.games
            else []
        )
        self.children = [self._shell, summary, *rest, self._trouble]
        if findings.games:
            self._chart()
        self._begin()

    def __repr__(self) -> str:
        return self.findings.summary

    def _measure_menu(self) -> Any:
        findings, menu = self.findings, w.Dropdown(description="Measure")
        set_visible(menu, isinstance(findings, Sweep))
        if isinstance(findings, Sweep) and findings.games:
            names = dict.fromkeys(n for report in findings._reports for n in report.measures)
            clear = Counter(
                name for each in findings.differences.values() for name in each if each[name].clear
            )
            curves = [(f"{name}, by round", name) for name in findings.base._setting.curves]
            menu.options = [*((label_of(findings.base, name), name) for name in names), *curves]
            menu.value = next((name for name in names if clear[name]), next(iter(names)))
            menu.observe(self._guard(self._chart), "value")
        return menu

    def _chart(self, _: object = None) -> None:
        for view in self._charts.children:
            view.close()
        page = charts.page(self.findings, self._measure.value)
        self._charts.children = [BokehView(page, LOCK)]

    def _games_page(self) -> Any:
        reports = self.findings._reports
        self._variant = w.Dropdown(options=[(report.label, report) for report in reports])
        self._number = w.IntText(description="Game")
        self._pick = w.Dropdown()
        self._variant.value = next((r for r in reports if r.problems), reports[-1])
        self._list_games()
        self._variant.observe(self._guard(self._list_games), "value")
        self._pick.observe(self._guard(self._picked), "value")
        set_visible(self._variant, len(reports) > 1)
        self._open = button("Open on the table", self._guard(self._open_game), "play")
        controls = w.HBox([self._variant, self._pick, self._number, self._open])
        return w.VBox([styled(controls, "pb-bar", "pb-pick"), self._seated])

    def _list_games(self, _: object = None) -> None:
        self._pick.options = _notable(self._variant.value)
        self._pick.index = 0 if self._pick.options else None
        self._picked()

    def _picked(self, _: object = None) -> None:
        self._number.value = self._pick.value or 0

    def _open_game(self) -> None:
        report, number = self._variant.value, self._number.value
        self._say(f"Playing game {number} again from its seed…")
        self._in_the_background(lambda: report.match(number), self._seat)

    def _save_page(self) -> Any:
        self._name = w.Text(f"{self.findings._reports[0]._setting.game}-playtest")
        save = button("Save the results", self._guard(lambda: self._write(".json")), "save")
        export = button("Export CSV", self._guard(lambda: self._write(".csv")), "table")
        return styled(w.HBox([w.HTML("File name"), self._name, save, export]), "pb-bar")

    def _write(self, suffix: str) -> None:
        path = typed_path(self._name.value, suffix)

        def write() -> None:
            (self.findings.to_csv if suffix == ".csv" else self.findings.save)(path)
            again = f" In a cell, pbgames.playtest.open_report({str(path)!r}) opens it."
            self._say(f"Saved {path}.{again}" if suffix == ".json" else f"Saved {path}.")

        self._named.write(path, write)

    def _draw(self) -> None:
        tab = self._tabs.chosen
        if tab in self._texts and not self._texts[tab].value:
            table = tables.measures if tab == "Measures" else tables.rules
            self._texts[tab].value = table(self.findings)
        for name, page in self._pages.items():
            set_visible(page, name == tab)
        self._open.disabled = self._busy
        self._message.value = self._notice


def _notable(report: Report) -> list[tuple[str, int]]:
    """The games that a designer would look at first."""
    picks = [
        (f"Game {problem.number}: {problem.status} in round {problem.round}", problem.number)
        for problem in report.problems[:_MOST_PROBLEMS]
    ]
    extremes = {
        "rounds": ("The longest", "The shortest"),
        "margin": ("The widest margin", "The closest"),
        "score": ("The highest scores", "The lowest scores"),
    }
    for name, (most, least) in extremes.items():
        values = report._columns[name].values if name in report._columns else []
        if known := [(value, at) for at, value in enumerate(values) if value is not None]:
            picks += [(most, max(known)[1]), (least, min(known)[1])]
    return picks
