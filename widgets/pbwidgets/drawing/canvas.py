"""A Bokeh figure that shows scenes, and reports what is clicked."""

import threading
from collections.abc import Callable, Hashable, Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec
from bokeh import events
from bokeh.core.properties import value
from bokeh.models import ColumnDataSource, CustomJS, HoverTool, Plot, Range1d
from bokeh.models.glyphs import Patches, Text

from pbwidgets.drawing import palette
from pbwidgets.drawing.bridge import BokehView
from pbwidgets.drawing.scene import CAPTION_Y, HEIGHT, WIDTH, Scene
from pbwidgets.drawing.shapes import SHAPES, Outline

_PAINT = Path(__file__).with_name("paint.js").read_text("utf-8")
# Bokeh escapes @tip, so a player's name stays text.
_TOOLTIP = '<div style="max-width: 260px; white-space: pre-line; font-size: 12px">@tip</div>'


class Canvas:
    """Scenes travel as a row of JSON for each layer, and paint.js expands them into glyphs.

    Sending every polygon's corners would be some twenty times the data for each move.
    """

    def __init__(
        self,
        layers: Sequence[str],
        shapes: Mapping[str, Outline],
        on_click: Callable[[Hashable], None],
        on_key: Callable[[str], None],
        lock: threading.RLock,
    ) -> None:
        self.scene = Scene(layers)
        self._shapes = {**SHAPES, **shapes}
        self._on_click = on_click
        self._clicked: Hashable = None
        self.counts_every_click = False  # Otherwise a double click counts once.
        self._wire = ColumnDataSource(data={"drawing": _encode(self.scene)})
        self.plot = _blank_plot()
        self._connect_painter(len(layers))
        # Bokeh reports a quick second click as a double tap, and a slow one as a press.
        for kind in (events.Tap, events.DoubleTap, events.PressUp):
            self.plot.on_event(kind, self._pointed)
        self.view = BokehView(self.plot, on_key, lock)
        self.view.add_class("pb-board")
        self.view.document.js_on_event(events.DocumentReady, self._painter)

    def show(self, scene: Scene) -> None:
        with self.view.batch():
            self.scene = scene
            rows = zip(_encode(scene), self._wire.data["drawing"], strict=True)
            if changed := [(index, new) for index, (new, old) in enumerate(rows) if new != old]:
                self._wire.patch({"drawing": changed})

    def _pointed(self, event: Any) -> None:
        target = self.scene.target_at(event.x, event.y, self._shapes)
        repeated = isinstance(event, events.DoubleTap) and target == self._clicked
        self._clicked = target
        if target is not None and (self.counts_every_click or not repeated):
            self._on_click(target)

    def _connect_painter(self, layers: int) -> None:
        plot = self.plot
        polygons, labels = [], []
        for _ in range(layers + 1):
            polygons.append(_source("xs", "ys", "fill", "line", "stroke"))
            labels.append(_source("text", "x", "y", "size", "colour", "align", "style"))
            plot.add_glyph(polygons[-1], _polygon_glyph())
            plot.add_glyph(labels[-1], _label_glyph())
        tips = _source("xs", "ys", "tip")
        unseen = plot.add_glyph(tips, Patches(xs="xs", ys="ys", fill_alpha=0, line_color=None))
        plot.add_tools(
            HoverTool(renderers=[unseen], tooltips=_TOOLTIP, point_policy="follow_mouse", limit=1)
        )
        args = {
            "plot": plot,
            "wire": self._wire,
            "polygons": polygons,
            "labels": labels,
            "tips": tips,
            "shapes": msgspec.json.encode(self._shapes).decode(),
            "caption": [WIDTH / 2, CAPTION_Y, palette.BODY, palette.TEXT, "center", False],
        }
        call = f"paint({{{', '.join(args)}}}, cb_obj)"
        self._painter = CustomJS(args=args, code=f"{_PAINT}\n{call}", module=False)
        self._wire.js_on_change("patching", self._painter)
        plot.js_on_change("inner_width", self._painter)
        plot.js_on_event(events.MouseMove, self._painter)
        plot.js_on_event(events.MouseLeave, self._painter)


def _encode(scene: Scene) -> list[str]:
    layers = [(layer.stamps, layer.labels) for layer in scene.layers.values()]
    previews = {name: (layer.stamps, layer.labels) for name, layer in scene.previews.items()}
    return [msgspec.json.encode(row).decode() for row in (*layers, (scene.spots, previews))]


def _source(*columns: str) -> ColumnDataSource:
    return ColumnDataSource(data={column: [] for column in columns}, syncable=False)


def _blank_plot() -> Plot:
    return Plot(
        x_range=Range1d(start=0, end=WIDTH),
        y_range=Range1d(start=HEIGHT, end=0),
        sizing_mode="scale_width",
        width=WIDTH,
        height=HEIGHT,
        min_border=0,
        toolbar_location=None,
        background_fill_color=palette.SPACE,
        border_fill_color=palette.SPACE,
        outline_line_color=None,
    )


def _polygon_glyph() -> Patches:
    return Patches(
        xs="xs",
        ys="ys",
        fill_color="fill",
        line_color="line",
        line_width="stroke",
        line_join="round",
    )


def _label_glyph() -> Text:
    return Text(
        x="x",
        y="y",
        text="text",
        text_font=value(palette.FONT),
        text_font_size="size",
        text_color="colour",
        text_align="align",
        text_font_style="style",
        text_baseline="middle",
    )
