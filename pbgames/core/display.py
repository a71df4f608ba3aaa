"""Letting a position or a match show itself in a notebook."""

import importlib


def shown(thing: object) -> str:
    """HTML for `thing`. The screen is loaded by name, and only when a notebook asks."""
    html: str = importlib.import_module("pbwidgets.stills").html_of(thing)
    return html
