"""Scores over the current line, as a chart whose points lead to their steps."""

import weakref
from collections.abc import Callable
from typing import Any

import ipywidgets as w
from bokeh import events
from bokeh.models import ColumnDataSource, HoverTool
from bokeh.models.annotations.geometry import Span

from pbgames import Node
from pbwidgets import markup
from pbwidgets.drawing import palette
from pbwidgets.drawing.bridge import BokehView
from pbwidgets.drawing.charts import chart
from pbwidgets.table.guarded import LOCK
from pbwidgets.table.host import Host
from pbwidgets.table.pages import Page
from pbwidgets.table.parts import Guard, styled


class ScoreChart(Page):
    def __init__(self, host: Callable[[], Host], guard: Guard) -> None:
        self._host = host
        self._known: weakref.WeakKeyDictionary[Node, dict[object, tuple[int, ...]]]
        self._known = weakref.WeakKeyDictionary()
        self._drawn: object = None
        self._curves = ColumnDataSource(data={"xs": [], "ys": [], "colour": []})
        self._ends = ColumnDataSource(data={"x": [], "y": [], "colour": [], "seat": []})
        self._steps = ColumnDataSource(data={"x": [], "top": [], "bottom": [], "tip": []})
        self._here = Span(location=0, dimension="height", line_color=palette.GOLD, line_width=2)
        plot = self.plot = chart("Step", "Score", height=260)
        plot.multi_line("xs", "ys", source=self._curves, line_color="colour", line_width=2.5)
        plot.scatter("x", "y", source=self._ends, size=17, color="colour")
        ink = {"text_color": palette.INK, "text_font_size": "11px", "text_font_style": "bold"}
        centred = {"text_align": "center", "text_baseline": "middle"}
        plot.text("x", "y", "seat", source=self._ends, **ink, **centred)
        bands = plot.vbar("x", 1, "bottom", "top", source=self._steps, alpha=0, hover_alpha=0.2)
        tip = '<div style="white-space: pre-line">@tip</div>'
        plot.add_tools(HoverTool(renderers=[bands], tooltips=tip, point_policy="follow_mouse"))
        plot.add_layout(self._here)
        for kind in (events.Tap, events.DoubleTap, events.PressUp):
            plot.on_event(kind, _as_callback(guard(self._jump)))
        self._legend = w.HTML()
        view = styled(BokehView(plot, LOCK), "pb-chart")
        self.widget = w.VBox([self._legend, view])

    def show(self) -> None:
        host = self._host()
        line, names = host.match.line(), host.match.names
        self._here.location = host.match.node.depth
        knower = "all" if host.open else host.knower
        if self._drawn == (line[-1], knower):
            return
        self._drawn = line[-1], knower
        scores = [self._scores(node, knower) for node in line]
        steps, seats = list(range(len(line))), range(len(names))
        colours = list(palette.SEATS[: len(names)])
        self._curves.data = {
            "xs": [steps] * len(names),
            "ys": [[each[seat] for each in scores] for seat in seats],
            "colour": colours,
        }
        self._ends.data = {
            "x": [steps[-1]] * len(names),
            "y": list(scores[-1]),
            "colour": colours,
            "seat": [str(seat + 1) for seat in seats],
        }
        self._steps.data = {
            "x": steps,
            "top": [max(map(max, scores)) + 1] * len(line),
            "bottom": [min(0, *map(min, scores))] * len(line),
            "tip": [_tip(node, names, each) for node, each in zip(line, scores, strict=True)],
        }
        key = " &nbsp; ".join(markup.seat_name(seat, names[seat]) for seat in seats)
        partly = "" if host.open else ", as far as this screen may know it"
        about = f"The score if the game stopped there{partly}. Click the chart to go to a step."
        self._legend.value = f'{key} &nbsp; <span class="pb-source">{about}</span>'

    def _scores(self, node: Node, knower: Any) -> tuple[int, ...]:
        known = self._known.setdefault(node, {})
        if knower not in known:
            known[knower] = (node.state if knower == "all" else node.state.view(knower)).scores()
        return known[knower]

    def _jump(self, event: Any) -> None:
        host = self._host()
        line = host.match.line()
        host.goto(line[max(0, min(round(event.x), len(line) - 1))])


def _as_callback(guarded: Callable[..., None]) -> Callable[[Any], None]:
    """Bokeh insists on a signature of one argument."""
    return lambda event: guarded(event)


def _tip(node: Node, names: tuple[str, ...], scores: tuple[int, ...]) -> str:
    each = (f"{name}: {score}" for name, score in zip(names, scores, strict=True))
    return "\n".join([f"Round {node.round}, step {node.depth}", *each])
