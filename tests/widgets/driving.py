"""Working a table from Python, through the same events that the browser sends."""

import base64
import gzip
import json
import re

import ipywidgets as w

from pbwidgets import Table
from pbwidgets.table.log import Log


def table_for(state_or_match, seats=None, **settings):
    match = state_or_match
    if not hasattr(match, "node"):
        match = match.game.new_match(seed=1, start=match)
    table = Table(match, seats, pace=0, **settings)
    table.wait()
    return table


def spots(table):
    return table._canvas.scene.spots


def lit(table):
    return [spot.name for spot in spots(table) if spot.lit]


def tap(table, name, again=False):
    """`again` is the second half of a double click."""
    assert name in [spot.name for spot in spots(table)], f"There is no spot {name!r}."
    hear(table._canvas.view, click=name, again=again)
    table.wait()


def hear(widget, **message):
    widget._handle_custom_msg(message, [])


def visible(widget):
    if widget.layout.display != "none":
        yield widget
        for child in getattr(widget, "children", ()):
            yield from visible(child)


def buttons(table):
    return {b.tooltip: b for b in visible(table) if isinstance(b, w.Button) and not b.disabled}


def press(table, label, wait=True):
    found = buttons(table)
    (found.get(label) or next(b for b in found.values() if b.description == label)).click()
    if wait:
        table.wait()


def html(table):
    parts = list(visible(table))
    log = (json.loads(row) for part in parts if isinstance(part, Log) for row in part.lists["rows"])
    return "".join(part.value for part in parts if isinstance(part, w.HTML)) + "".join(log)


def fed(feed):
    """All that the browser holds of a board or a log."""
    return "".join(item.decode() for items in feed.lists.values() for item in items)


def everything_shown(table):
    """All that is sent to the browser, whether or not it is in sight."""
    return html(table) + fed(table._canvas.view)


def offers(widget):
    """What the button that resumes kept work says of it."""
    return [name for name in buttons(widget) if name.startswith("Resume")]


def shown(widget, kind):
    return [part for part in visible(widget) if type(part) is kind]


def exported(path):
    """The data of an exported page."""
    packed = re.search(r'atob\("([^"]+)"', path.read_text("utf-8"))[1]
    return json.loads(gzip.decompress(base64.b64decode(packed)))
