"""Letting a position, a match or a report show itself in a notebook."""

import functools
from importlib import metadata
from typing import Any

GROUP = "pbgames.screen"


@functools.cache
def screen(name: str) -> Any:
    """What a screen's package offers under this entry point. It is loaded only when asked for."""
    return next((point.load() for point in metadata.entry_points(group=GROUP, name=name)), None)


def shown(thing: object) -> str | None:
    """HTML for a position or a match. With no screen, a notebook prints its text instead."""
    draw = screen("picture")
    return draw(thing) if draw else None
