"""Every space of every market and colony: the page on which subsidies are placed."""

from pbgames.escape_velocity.components.places import DESTINATIONS
from pbgames.escape_velocity.rules import influence
from pbwidgets.boards.escape_velocity import art, words
from pbwidgets.boards.escape_velocity.layout import PAGE
from pbwidgets.boards.escape_velocity.painter import Painter
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Box

_MARKET, _COLONY, _SUPPLY = (496, 240), (744, 160), (912, 44)  # Left edge and width.


def draw(paint: Painter) -> None:
    layer, y = paint.scene["page"], PAGE.top + 8
    layer.text("Market: what each sale pays", _MARKET[0], y, p.SMALL, p.MUTED, align="left")
    layer.text("Colony: each ticket", _COLONY[0], y, p.SMALL, p.MUTED, align="left")
    layer.text("To come", PAGE.right, y, p.SMALL, p.MUTED, align="right")
    for index, name in enumerate(DESTINATIONS):
        row = Box(PAGE.left, PAGE.top + 18 + 33.5 * index, PAGE.width, 31)
        art.world(layer, name, row.left + 9, row.y, 14)
        layer.text(name.title(), row.left + 19, row.y, p.SMALL + 1, align="left", bold=True)
        _ladder(paint, "market", name, row._replace(left=_MARKET[0], width=_MARKET[1]))
        if paint.game.pack.destinations[name].tickets:
            _ladder(paint, "colony", name, row._replace(left=_COLONY[0], width=_COLONY[1]))
            _supply(paint, name, row._replace(left=_SUPPLY[0], width=_SUPPLY[1]))


def _ladder(paint: Painter, kind: str, destination: str, box: Box) -> None:
    layer, state, colour = paint.scene["page"], paint.state, art.COLOURS[destination]
    values, covered = words.ladder(state, kind, destination)
    pitch = box.width // max(len(values), 5)
    ours = art.ours(paint.game.pack.destinations[destination])
    for rung, value in enumerate(values, 1):
        cell = Box(box.left + pitch * (rung - 1), box.top, pitch - 2, box.height)
        subsidy = influence.on(state, kind, destination, rung)
        art.rung(layer, destination, cell)
        if rung <= covered:
            piece = art.cube if kind == "market" else art.colonist
            piece(layer, destination, cell.x, cell.y)
        else:
            text = f"${value}" if pitch >= 28 and value < 100 else str(value)
            layer.text(text, cell.x, cell.y + (7 if subsidy else 0.5), p.SMALL + 1, colour)
        if subsidy:
            art.subsidy(layer, subsidy, cell.x, cell.top + 8)
        title = f"Space {rung} of the {destination.title()} {kind}"
        tip = f"${value}{ours}" + (f", and a ${subsidy} subsidy" if subsidy else "")
        paint.spot(cell, Target(kind, destination, "", rung), title, tip)


def _supply(paint: Painter, destination: str, box: Box) -> None:
    layer, state = paint.scene["page"], paint.state
    layer.box(box, p.PANEL, radius=4)
    art.colonist(layer, destination, box.left + 14, box.y)
    layer.text(str(state.supply[destination]), box.right - 11, box.y + 1, p.SMALL + 1, bold=True)
    title, tip = f"{destination.title()} colonists to come", words.waiting(state, destination)
    if paint.game.options.influence_colonist:
        paint.spot(box, Target("supply", "", destination), title, tip)
    else:
        paint.scene.spot(box, tip=tip, title=title)
