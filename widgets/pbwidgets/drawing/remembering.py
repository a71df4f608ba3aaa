"""Most of a picture is the same from one click to the next, so its parts are drawn only once."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

from pbwidgets.drawing.scene import Layer

Draw = TypeVar("Draw", bound=Callable[..., None])


def remembered(most: int) -> Callable[[Draw], Draw]:
    """For a function that draws on its first argument, and depends only on the rest.

    What it draws takes no notice of that layer's `turned` or `moving`.
    """

    def decorate(draw: Draw) -> Draw:
        @functools.lru_cache(most)
        def drawn(*details: Any) -> Layer:
            draw(part := Layer(), *details)
            return part

        @functools.wraps(draw)
        def paste(layer: Layer, *details: Any) -> None:
            layer.paste(drawn(*details))

        return cast(Draw, paste)

    return decorate
