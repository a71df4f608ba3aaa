"""A review on the screen: its findings, each with a game to open, then charts and tables."""

import functools
from typing import Any

import ipywidgets as w

from pbgames import Match
from pbgames.playtest import Finding, Review
from pbwidgets.drawing.bridge import BokehView
from pbwidgets.keeping.named import NamedFiles, typed_path
from pbwidgets.playtest import review_page, tables
from pbwidgets.playtest.base import Bench
from pbwidgets.table.guarded import LOCK
from pbwidgets.table.parts import Tabs, button, set_visible, styled


class ReviewView(Bench):
    """What a review shows as the last line of a cell."""

    def __init__(self, review: Review) -> None:
        super().__init__(None)
        self.review = review
        self._named = NamedFiles(self._question.ask)
        self._opened: Finding | None = None
        self._buttons: dict[Finding, Any] = {}
        ranks = {finding: at for at, finding in enumerate(review.findings, 1)}
        self._rows = {f: self._row(f, ranks.get(f)) for f in (*review.findings, *review.notes)}
        self._list = styled(w.VBox(), "pb-verdicts")
        self._notes = w.HTML(f"<h4>{review_page.NOTES}</h4>")
        chart = BokehView(review_page.charts(review), LOCK)
        self._pages = {
            "Charts": styled(w.Box([chart]), "pb-charts"),
            "Tables": styled(w.HTML(review_page.sheets(review)), "pb-scroll"),
            "Save": self._save_page(),
        }
        self._tabs = Tabs(self._guard(lambda _: None))
        self._tabs.show(list(self._pages) if review._reviewed.tables else ["Save"])
        self._foot = w.VBox()
        self.children = [
            self._shell,
            styled(w.HTML(tables.summary(review._opening())), "pb-summary"),
            self._list,
            styled(w.HTML(tables.summary(review._closing())), "pb-summary"),
            self._tabs.widget,
            *self._pages.values(),
            self._foot,
        ]
        self._asked: Finding | None = None  # Messages are shown beside the button that caused them.
        self._begin()

    def __repr__(self) -> str:
        return self.review.summary

    def _row(self, finding: Finding, rank: int | None) -> Any:
        press = self._guard(functools.partial(self._open, finding))
        self._buttons[finding] = button("Show a game", press, "play", "Open a game that shows it")
        card = w.HTML(review_page.card(finding, rank))
        return styled(w.HBox([card, self._buttons[finding]]), "pb-verdict-row")

    def _open(self, finding: Finding) -> None:
        def seat(match: Match) -> None:
            def seated() -> None:
                self._opened = finding
                if match.node.to_act is None:  # The table shows its score sheet in a note's place.
                    self._say(match.node.note)

            self._seat(match, None, seated)

        self._asked = finding
        self._say("Playing that game again from its seed…")
        self._in_the_background(finding.match, seat)

    def _save_page(self) -> Any:
        self._name = w.Text(f"{self.review._reviewed.setting.game}-review")
        save = button("Save the review", self._guard(lambda: self._write(".json")), "save")
        export = button("Export a page", self._guard(lambda: self._write(".html")), "file-code-o")
        return styled(w.HBox([w.HTML("File name"), self._name, save, export]), "pb-bar")

    def _write(self, suffix: str) -> None:
        self._asked = None
        path = typed_path(self._name.value, suffix)

        def write() -> None:
            if suffix == ".html":
                review_page.export(self.review, path)
                self._say(f"Saved {path}. It opens in any browser, with no Python or internet.")
            else:
                self.review.save(path)
                self._say(f"Saved {path}. pbgames.playtest.open_review({str(path)!r}) opens it.")

        self._named.write(path, write)

    def _draw(self) -> None:
        messages, listed = [self._question.widget, self._message, self._trouble], []
        for finding, row in self._rows.items():
            listed += [self._notes] if self.review.notes[:1] == [finding] else []
            listed += [row, *(messages if finding is self._asked else [])]
            listed += [self._seated] if finding is self._opened else []
            self._buttons[finding].disabled = self._busy
        self._list.children = listed
        self._foot.children = [] if self._asked else messages
        for name, page in self._pages.items():
            set_visible(page, name == self._tabs.chosen)
        self._message.value = self._notice
