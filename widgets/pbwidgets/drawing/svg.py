"""A scene as a still picture, for places where a live board would be too much."""

import math
from collections.abc import Mapping
from html import escape

from msgspec.structs import replace

from pbwidgets.drawing import palette
from pbwidgets.drawing.scene import Box, Label, Layer, Map, Scene, Stamp
from pbwidgets.drawing.shapes import SHAPES, Outline

_ANCHORS = {"left": "start", "center": "middle", "right": "end"}


def svg(scene: Scene, shapes: Mapping[str, Outline], view: Box, width: float | str) -> str:
    body = "".join(part for layer in still_layers(scene) for part in elements(layer, shapes))
    return framed(body, view, width)


def still_layers(scene: Scene) -> list[Layer]:
    """The layers as they lie on the stage. Nobody can pan a still, so its map is shown whole."""
    on_map = scene.map.layers if scene.map else ()
    return [
        _fitted(layer, scene.map) if scene.map and name in on_map else layer
        for name, layer in scene.layers.items()
    ]


def _fitted(layer: Layer, map: Map) -> Layer:
    window, extent, fitted = map.window, map.extent, Layer()
    zoom = min(window.width / extent.width, window.height / extent.height, map.largest)

    def place(thing: Stamp | Label) -> dict[str, float]:
        x, y = window.x + (thing.x - extent.x) * zoom, window.y + (thing.y - extent.y) * zoom
        return {"x": round(x, 2), "y": round(y, 2)}

    for stamp in layer.stamps:
        lengths = ("width", "height", "stroke", "radius")
        scaled = {length: getattr(stamp, length) * zoom for length in lengths}
        fitted.stamps.append(replace(stamp, **place(stamp), **scaled))
    fitted.labels = [replace(each, **place(each), size=each.size * zoom) for each in layer.labels]
    return fitted


def elements(layer: Layer, shapes: Mapping[str, Outline]) -> list[str]:
    shapes = {**SHAPES, **shapes}
    return [*(_stamp(stamp, shapes) for stamp in layer.stamps), *map(_label, layer.labels)]


def framed(body: str, view: Box, width: float | str) -> str:
    style = f"background: {palette.SPACE}; border-radius: 6px; font-family: {palette.FONT}"
    style += "; stroke-linejoin: round"
    box = " ".join(map(str, view))
    return f'<svg width="{width}" viewBox="{box}" style="{escape(style)}">{body}</svg>'


def _stamp(s: Stamp, shapes: Mapping[str, Outline]) -> str:
    paint = (
        f'fill="{s.fill or "none"}" stroke="{s.line or "none"}" stroke-width="{s.stroke:.1f}" '
        f'transform="translate({s.x} {s.y}) rotate({math.degrees(s.angle):.1f})"'
    )
    if s.shape == "box" or s.radius:
        size = f'width="{s.width:.1f}" height="{s.height:.1f}" rx="{s.radius:.1f}"'
        return f'<rect x="{-s.width / 2:.1f}" y="{-s.height / 2:.1f}" {size} {paint}/>'
    parts = (
        " ".join(f"{u * s.width:.1f},{v * s.height:.1f}" for u, v in p) for p in shapes[s.shape]
    )
    return f'<path d="{"".join(f"M{part}Z" for part in parts)}" {paint}/>'


def _label(label: Label) -> str:
    return (
        f'<text x="{label.x}" y="{label.y}" font-size="{label.size:.1f}" fill="{label.colour}" '
        f'font-weight="{"bold" if label.bold else "normal"}" text-anchor="{_ANCHORS[label.align]}" '
        f'dominant-baseline="central">{escape(label.text)}</text>'
    )
