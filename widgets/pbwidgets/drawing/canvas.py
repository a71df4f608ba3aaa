"""A Bokeh plot that shows scenes, and reports what is clicked."""

import threading
import time
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, NamedTuple

from pbwidgets.drawing import palette
from pbwidgets.drawing.feed import Feed
from pbwidgets.drawing.scene import CAPTION_Y, HEIGHT, WIDTH, Layer, Scene
from pbwidgets.drawing.scripts import script
from pbwidgets.drawing.shapes import SHAPES, Outline, Point

# Seconds. A browser paints only between messages, so after a click the rest are held back a frame.
_HEAD_START = 0.025
_PARTS = ("library", "feed", "outlines", "camera", "painter", "cursor", "bubbles", "board")
_LOOK = {
    "width": WIDTH,
    "height": HEIGHT,
    "captionY": CAPTION_Y,
    "font": palette.FONT,
    "tiny": palette.TINY,
    "body": palette.BODY,
    "space": palette.SPACE,
    "text": palette.TEXT,
    "ink": palette.INK,
    "lit": palette.LIT,
    "pointed": palette.POINTED,
}


class Bubble(NamedTuple):
    """Words that show for a moment by the pointer. They show again if the `occasion` is new."""

    text: str
    tone: str  # "gain", "loss" or "answer".
    occasion: int


class BoardView(Feed):
    _esm = script(*(f"drawing/js/{part}.js" for part in _PARTS))


class Canvas:
    """Keys pressed over it, or within an enclosing `pb-keys` element, go to `on_key`."""

    def __init__(
        self,
        layers: Sequence[str],
        shapes: Mapping[str, Outline],
        on_click: Callable[[Hashable], None],
        on_key: Callable[[str], None],
        lock: threading.RLock,
    ) -> None:
        self.scene = Scene(layers)
        self.counts_every_click = False  # Otherwise a double click counts once.
        self.clicked_at: Point | None = None  # On the stage. A key gives no point.
        self._on_click, self._on_key = on_click, on_key
        self._is_answering = False
        self.view = BoardView(self._heard, lock)
        self.view.add_class("pb-board")
        self.view.feed({"look": [_LOOK], "shapes": {**SHAPES, **shapes}.items()})

    def show(self, scene: Scene) -> None:
        """What is seen goes first. What answers the pointer can wait until that is on its way."""
        self.scene = scene
        seen: dict[str, Sequence[object]] = {
            "layers": list(scene.layers),
            "map": [scene.map] if scene.map else [],
            "pointed": scene.pointed,
        }
        for name, layer in scene.layers.items():
            seen[f"stamps {name}"], seen[f"labels {name}"] = layer.stamps, layer.labels
        if self.view.feed(seen) and self._is_answering and self.view.is_watched:
            time.sleep(_HEAD_START)
        self.view.feed(
            {
                "spots": scene.spots,
                **_listed("previews", scene.previews),
                **_listed("map previews", scene.map_previews),
            }
        )

    def remark(self, bubbles: Sequence[Bubble]) -> None:
        self.view.feed({"bubbles": bubbles})

    def _heard(self, message: dict[str, Any]) -> None:
        self._is_answering = True
        if "key" in message:
            self._on_key(message["key"])
        elif self.counts_every_click or not message.get("again"):
            self.clicked_at = message.get("at")
            target = self.scene.target_named(message["click"])
            if target is not None:
                self._on_click(target)
        self._is_answering = False


def _listed(title: str, previews: Mapping[str, Layer]) -> dict[str, Sequence[object]]:
    """Previews have much in common, so each shape is listed once, and known by its number."""
    numbers: dict[object, int] = {}

    def numbered(things: Sequence[Any]) -> list[int]:
        return [numbers.setdefault(thing, len(numbers)) for thing in things]

    rows = [(name, numbered(each.stamps), numbered(each.labels)) for name, each in previews.items()]
    return {title: rows, f"parts of {title}": list(numbers)}
