"""Closing a widget with all that it is made of.

ipywidgets holds every open widget for good, and closing a box leaves its children open. Their
callbacks would then keep a whole match in memory.
"""

from collections.abc import Iterator

import ipywidgets as w


def close_parts(whole: object) -> None:
    """Close every widget that `whole` holds, whether or not it is on show."""
    for widget in list(_widgets_in(whole, {id(whole)})):
        widget.close()
        widget.unobserve_all()  # A box that was thrown away may still hold it.


def close_all(*widgets: object) -> None:
    close_parts(widgets)


def _widgets_in(holder: object, seen: set[int]) -> Iterator[w.Widget]:
    for part in _parts(holder):
        if id(part) not in seen:
            seen.add(id(part))
            if isinstance(part, w.Widget):
                yield part
            yield from _widgets_in(part, seen)


def _parts(holder: object) -> list[object]:
    if isinstance(holder, dict):
        return list(holder.values())
    if isinstance(holder, list | tuple):
        return list(holder)
    # A scene holds thousands of shapes, and no widget.
    module = type(holder).__module__
    ours = module.startswith("pbwidgets.") and module != "pbwidgets.drawing.scene"
    if ours or isinstance(holder, w.Widget):
        return list(getattr(holder, "__dict__", {}).values())
    return []
