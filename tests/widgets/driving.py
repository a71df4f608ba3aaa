"""Working a table from Python, through the same events that the browser sends."""

import base64
import gzip
import json
import re

import ipywidgets as w
from bokeh.events import Tap

from pbwidgets import Table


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


def tap(table, name, kind=Tap):
    area = next(spot.area for spot in reversed(spots(table)) if spot.name == name)
    corners = table._canvas._shapes[area.shape][0]
    u, v = (sum(axis) / len(corners) for axis in zip(*corners, strict=True))
    at = complex(area.x, area.y) + complex(u * area.width, v * area.height) * 1j ** (
        area.angle / 1.5707963
    )
    canvas = table._canvas
    canvas.view.document.callbacks.trigger_event(kind(canvas.plot, x=at.real, y=at.imag))
    table.wait()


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
    return "".join(part.value for part in visible(table) if isinstance(part, w.HTML))


def everything_shown(table):
    """All that is sent to the browser, whether or not it is in sight."""
    return html(table) + "".join(table._canvas._wire.data["drawing"])


def offers(widget):
    """What the button that resumes kept work says of it."""
    return [name for name in buttons(widget) if name.startswith("Resume")]


def shown(widget, kind):
    return [part for part in visible(widget) if type(part) is kind]


def exported(path):
    """The data of an exported page."""
    packed = re.search(r'atob\("([^"]+)"', path.read_text("utf-8"))[1]
    return json.loads(gzip.decompress(base64.b64decode(packed)))
