"""The locations, one to a row: market, colony, survey box, and the mat's warehouse and orbit."""

from collections import Counter

from pbgames.core.words import count
from pbgames.escape_velocity.components.places import ASTEROIDS, BODY_OF, DESTINATION_OF, THE
from pbgames.escape_velocity.rules import claims, influence
from pbwidgets.boards.escape_velocity import art
from pbwidgets.boards.escape_velocity.painter import Painter
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Box

AREA = Box(488, 62, 466, 228)
# Each column's left edge and width.
_COLUMNS = {
    "location": (488, 86),
    "market": (577, 114),
    "colony": (695, 75),
    "survey": (773, 70),
    "warehouse": (846, 70),
    "orbit": (919, 35),
}


def _cell(column: str, row: Box) -> Box:
    left, width = _COLUMNS[column]
    return Box(left, row.top, width, row.height)


def draw(paint: Painter) -> None:
    layer, game = paint.scene["places"], paint.game
    for column, (left, width) in _COLUMNS.items():
        colour = p.SEATS[paint.seat] if column in ("warehouse", "orbit") else p.MUTED
        title = "location, EV" if column == "location" else column
        layer.text(title, left + width / 2, AREA.top - 8, p.SMALL - 0.5, colour)
    rows = dict(zip(game.locations, AREA.split(1, len(game.locations), 2), strict=True))
    for location, row in rows.items():
        _name(paint, location, _cell("location", row))
        _cubes(paint, "survey", location, paint.state.survey[location], _cell("survey", row))
        if location in game.sites(paint.player.claim):
            stored = paint.player.warehouses.get(location, ())
            _cubes(paint, "warehouse", location, stored, _cell("warehouse", row))
            if BODY_OF[location] == location:
                aloft = paint.player.orbits.get(location, ())
                _cubes(paint, "orbit", location, aloft, _cell("orbit", row))
        if location not in ASTEROIDS[1:]:
            _ladder(paint, "market", DESTINATION_OF[location], _cell("market", row))
            _ladder(paint, "colony", DESTINATION_OF[location], _cell("colony", row))
    note = rows[ASTEROIDS[1]]
    layer.text("All asteroids share this market and colony", 673, note.top + 6, 9, p.MUTED)
    layer.text("colonists", 732, rows["earth"].y - 5, 9, p.MUTED)
    layer.text("leave from here", 732, rows["earth"].y + 5, 9, p.MUTED)
    _waiting(paint, Box(577, note.top + 17, 193, AREA.bottom - note.top - 17))


def _name(paint: Painter, location: str, box: Box) -> None:
    layer, state = paint.scene["places"], paint.state
    entry = paint.game.pack.destinations[DESTINATION_OF[location]]
    ev, holder = entry.ev, claims.owner(state, location)
    layer.box(box, p.PANEL, radius=4)
    art.world(layer, location, box.left + 11, box.y, 14)
    layer.text(location.title(), box.left + 22, box.y + 0.5, p.SMALL, align="left", bold=True)
    layer.text(str(ev), box.right - 7, box.y + 0.5, p.SMALL, p.MUTED)
    tip = f"{location.title()}: escape velocity {ev}{art.ours(entry)}."
    if holder is not None:
        art.badge(layer, holder + 1, box.right - 19, box.y, p.SEATS[holder], 12)
        tip += f" Claimed by {state.names[holder]}."
    for seat, player in enumerate(state.players):
        for design, site in player.equipment:
            if site == location:
                tip += f"\n{state.names[seat]}: {paint.game.name_of(design)}"
    paint.spot(box, Target("location", location), tip)


def _ladder(paint: Painter, kind: str, destination: str, box: Box) -> None:
    layer, state = paint.scene["places"], paint.state
    entry, colour = paint.game.pack.destinations[destination], art.COLOURS[destination]
    values, covered = (
        (entry.market, state.markets) if kind == "market" else (entry.tickets, state.colonies)
    )
    for rung, (value, cell) in enumerate(
        zip(values, box.split(max(len(values), 5), gap=1), strict=False), 1
    ):
        subsidy = influence.on(state, kind, destination, rung)
        layer.box(cell, p.mix(p.PANEL, colour, 0.17), radius=3 if kind == "market" else 8)
        if rung <= covered[destination]:
            piece = art.cube if kind == "market" else art.colonist
            piece(layer, destination, cell.x, cell.y, cell.width - 1.5)
        else:
            size = min(p.SMALL, 0.75 * cell.width)
            layer.text(str(value), cell.x, cell.y + (4.5 if subsidy else 0.5), size, colour)
        if subsidy:
            _subsidy(paint, subsidy, cell.x, cell.top + 5)
        noun = "price" if kind == "market" else "ticket"
        tip = f"{destination.title()} {kind}, space {rung}: {noun} ${value}{art.ours(entry)}."
        if subsidy:
            tip += f" Subsidy ${subsidy}."
        beyond = rung not in (covered[destination], covered[destination] + 1)
        paint.spot(
            cell,
            Target(kind, destination, "", rung),
            tip,
            glow=paint.pointer.subsidizing
            or (not beyond and (kind == "market" or rung > covered[destination])),
        )


def _subsidy(paint: Painter, dollars: int, x: float, y: float) -> None:
    layer = paint.scene["places"]
    layer.stamp("box", x, y, 16, p.GOLD, height=10, radius=4)
    layer.text(f"+{dollars}", x, y + 0.5, 9, p.INK, bold=True)


def _cubes(paint: Painter, kind: str, place: str, cubes: tuple[str, ...], box: Box) -> None:
    """Cubes lie side by side while they fit, and then in a counted stack for each colour."""
    layer, own = paint.scene["places"], kind != "survey"
    layer.box(box, p.mix(p.PANEL, p.SEATS[paint.seat], 0.1) if own else p.PANEL, radius=4)
    where = f"{kind.title()}{'' if own else ' box'}, {THE[place]}"
    paint.spot(box, Target(kind, place), f"{where}: {count(len(cubes), 'cube')}.", own=own)
    stacks = (
        [(cube, 1) for cube in cubes] if len(cubes) * 17 <= box.width else [*Counter(cubes).items()]
    )
    width = min(17, (box.width - 2) / max(len(stacks), 1))
    for index, (cube, copies) in enumerate(stacks):
        cell = Box(box.left + 1 + index * width, box.top + 1, width, box.height - 2)
        y, size = (cell.y - 3.5, 13) if copies > 1 else (cell.y, 15)  # Room for the number.
        art.cube(layer, cube, cell.x, y, min(width - 1, size))
        if copies > 1:
            layer.text(f"x{copies}", cell.x, cell.bottom - 3, 8.5)
        tip = f"{where}: {count(cubes.count(cube), cube.title() + ' cube')}."
        paint.spot(cell, Target(kind, place, cube), tip, own=own)


def _waiting(paint: Painter, box: Box) -> None:
    layer, state = paint.scene["places"], paint.state
    layer.box(box, p.PANEL)
    layer.text("Waiting on Earth", box.x, box.top + 9, p.SMALL - 0.5, p.MUTED)
    names = [name for name, entry in paint.game.pack.destinations.items() if entry.tickets]
    cells = Box(box.left + 3, box.top + 18, box.width - 6, box.height - 21).split(5, gap=2)
    for name, cell in zip(names, cells, strict=False):
        if waiting := state.waiting[name]:
            art.colonist(layer, name, cell.x - 5, cell.y, 20)
            layer.text(str(waiting), cell.right - 6, cell.y + 7, p.SMALL + 1, bold=True)
            if subsidy := influence.on(state, "colonist", name):
                _subsidy(paint, subsidy, cell.right - 8, cell.top + 7)
            tip = (
                f"{count(waiting, 'colonist')} for {THE[name]}; {state.supply[name]} still to come."
            )
            paint.spot(cell, Target("waiting", "", name), tip)
        else:
            layer.stamp("colonist", cell.x - 5, cell.y, 20, None, p.LINE, height=22)
