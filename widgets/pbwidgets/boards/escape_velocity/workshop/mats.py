"""The boards that lie beside the map: one for each destination, and the track of drives."""

from collections.abc import Sequence
from typing import Any

from pbgames.core.data.records import converted
from pbgames.core.words import count
from pbgames.escape_velocity.components.orbits import Drive
from pbgames.escape_velocity.components.pack import DriveEntry
from pbgames.escape_velocity.components.places import DESTINATIONS
from pbwidgets.boards.edits import Data
from pbwidgets.boards.escape_velocity import art, words
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.card_faces import write
from pbwidgets.drawing.scene import STAGE, Box, Layer

_MAT, _TRACK = Box(130, 16, 700, 488), Box(20, 60, 920, 400)
_DRIVE = Box(STAGE.x - 100, 130, 200, 250)
_RUNGS = 8


def draw_destination(layer: Layer, game: Any, name: str, entry: Data) -> Box:
    inner = _MAT.inset(20)
    layer.box(_MAT, p.SPACE, art.COLOURS[name], stroke=2, radius=14)
    art.world(layer, name, inner.left + 30, inner.top + 28, 58)
    layer.text(name.title(), inner.left + 74, inner.top + 28, 42, align="left", bold=True)
    layer.text(
        f"EV {entry['ev']}", inner.right, inner.top + 16, 34, p.GOLD, align="right", bold=True
    )
    stock = [count(entry["cubes"], "cube"), count(entry["planet_cards"], "planet card")]
    stock += [count(len(entry["tickets"]), "colonist")] if entry["tickets"] else []
    layer.text(", ".join(stock), inner.right, inner.top + 48, p.LARGE, p.MUTED, align="right")
    market, colony, survey = (Box(inner.left, top, inner.width, 76) for top in (134, 248, 362))
    _draw_ladder(layer, name, "Market: what each sale pays", entry["market"], market)
    if entry["tickets"]:
        _draw_ladder(layer, name, "Colony: each ticket", entry["tickets"], colony)
    elif name == "earth":
        _draw_boxes(layer, "Colonists waiting", [d for d in DESTINATIONS if d != name], colony)
    survey = survey._replace(height=inner.bottom - survey.top)
    if name == "belt":
        _draw_boxes(layer, "Survey boxes and claims", game.asteroids, survey)
    else:
        _draw_boxes(layer, "Survey box", [name], survey)
    return _MAT.inset(-1)


def _head(layer: Layer, text: str, box: Box) -> None:
    layer.text(text, box.left, box.top - 15, 18, p.MUTED, align="left")


def _draw_ladder(layer: Layer, name: str, heading: str, values: Sequence[int], box: Box) -> None:
    _head(layer, heading, box)
    for value, cell in zip(values, box.split(_RUNGS, gap=7), strict=False):
        art.rung(layer, name, cell, art.COLOURS[name])
        size = 30 if value < 100 else 26
        layer.text(f"${value}", cell.x, cell.y, size, art.COLOURS[name], bold=True)


def _draw_boxes(layer: Layer, heading: str, places: Sequence[str], box: Box) -> None:
    _head(layer, heading, box)
    for place, cell in zip(places, box.split(len(places), gap=7), strict=True):
        layer.box(cell, p.PANEL, p.LINE)
        art.world(layer, place, cell.left + 16, cell.top + 16, 18)
        layer.text(place.title(), cell.left + 31, cell.top + 17, p.LARGE, align="left")


def draw_drive(layer: Layer, game: Any, pack: Data, key: str, box: Box = _DRIVE) -> Box:
    entry = converted(pack["drives"][key], DriveEntry)
    tow = pack["track"]["tow"] if game.options.fusion_tow else 0
    limits = words.limits_of(Drive(entry.move, entry.slow_beyond_mars, entry.earth_gap, tow))
    inner = box.inset(10)
    layer.box(box, p.PANEL, p.LINE, stroke=2, radius=10)
    write(layer, entry.name, inner._replace(height=56), 23, p.TEXT, bold=True)
    lines = [(count(entry.move, "step"), 24, p.GOLD), *((limit, 16, p.MUTED) for limit in limits)]
    for row, (text, size, colour) in enumerate(lines):
        y = inner.top + 74 + 23 * row
        layer.text(text, inner.left, y, size, colour, align="left", room=inner.width)
    berth = Box(inner.left, inner.top + 136, inner.width, inner.height - 136)
    layer.box(berth, p.RAISED)
    if key == pack["track"]["start"]:
        layer.text("Start", berth.x, berth.y, 22, p.GOLD, bold=True)
    else:
        layer.stamp("shuttle", berth.x, berth.y, 40, p.LINE, height=44)
    return box


def draw_track(layer: Layer, game: Any, pack: Data) -> Box:
    inner, keys = _TRACK.inset(16), pack["track"]["drives"]
    layer.box(_TRACK, p.SPACE, p.LINE, stroke=2, radius=14)
    layer.text("Drives", inner.left, inner.top + 14, 28, align="left", bold=True)
    row = Box(inner.left, inner.top + 38, inner.width, 236)
    for key, cell in zip(keys, row.split(len(keys), gap=8), strict=True):
        draw_drive(layer, game, pack, key, cell)
    limits = {"move.sail": "slow_beyond_mars", "move.fusion": "earth_gap"}
    rules = [r for r, limit in limits.items() if any(pack["drives"][k].get(limit) for k in keys)]
    foot = Box(inner.left, row.bottom + 10, inner.width, inner.bottom - row.bottom - 10)
    for rule, box in zip(rules, foot.split(len(rules) or 1, gap=24), strict=False):
        write(layer, game.rules[rule].text, box, p.LARGE, p.MUTED)
    return _TRACK.inset(-1)
