"""The tabs under the timeline. Each is built when first opened, and drawn only while it is."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

import ipywidgets as w

from pbgames import Action
from pbwidgets.explore.advice import Advice
from pbwidgets.explore.comparison import Comparison
from pbwidgets.explore.scores import ScoreChart
from pbwidgets.table.host import Host
from pbwidgets.table.parts import Guard, Tabs

_ADVICE = "What is good here?"


class Tool(Protocol):
    widget: Any

    def show(self) -> None: ...


class Tools:
    def __init__(
        self,
        host: Callable[[], Host],
        guard: Guard,
        reports: Any,
        play: Callable[[Sequence[Action]], None],
    ) -> None:
        self._reports = reports
        self._makers: dict[str, Callable[[], Tool]] = {
            "Scores": lambda: ScoreChart(host, guard),
            "Compare lines": lambda: Comparison(host, guard),
            _ADVICE: lambda: Advice(host, guard, play),
        }
        self._made: dict[str, Tool] = {}
        self._tabs = Tabs(guard(lambda _: None))
        self._tabs.show(["Seats and log", *self._makers])
        self.widget = w.VBox([self._tabs.widget, reports])

    def show(self) -> None:
        name, page = self._tabs.chosen, self._reports
        if name in self._makers:
            if name not in self._made:
                self._made[name] = self._makers[name]()
            self._made[name].show()
            page = self._made[name].widget
        self.widget.children = (self._tabs.widget, page)

    def stop(self) -> None:
        if isinstance(advice := self._made.get(_ADVICE), Advice):
            advice.stop()
