"""The locations, one to a row: market, colony, survey box, and the mat's warehouse and orbit."""

from collections import Counter

from pbgames.escape_velocity.components.places import ASTEROIDS, BODY_OF, DESTINATION_OF
from pbgames.escape_velocity.position.pieces import Cubes
from pbgames.escape_velocity.rules import claims, influence
from pbwidgets.boards.escape_velocity import art, words
from pbwidgets.boards.escape_velocity.layout import LOCATIONS
from pbwidgets.boards.escape_velocity.painter import Painter
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Box

# Each column's left edge and width.
_COLUMNS = {
    "location": (426, 90),
    "market": (518, 82),
    "colony": (602, 50),
    "waiting": (654, 48),
    "survey": (704, 106),
    "warehouse": (812, 104),
    "orbit": (918, 38),
}
_HEADINGS = {"location": 468, "EV": 508, "buy": 534, "sell": 575, "ticket": 627, "waiting": 678}
_CUBE = 18


def _cell(column: str, row: Box) -> Box:
    left, width = _COLUMNS[column]
    return Box(left, row.top, width, row.height)


def draw(paint: Painter) -> None:
    layer, game, y = paint.scene["places"], paint.game, LOCATIONS.top - 7.5
    for title, x in (*_HEADINGS.items(), ("survey box", 757)):
        layer.text(title, x, y, p.SMALL, p.MUTED)
    for title in ("warehouse", "orbit"):
        layer.text(title, _cell(title, LOCATIONS).x, y, p.SMALL, p.SEATS[paint.seat])
    cells = LOCATIONS.split(1, len(game.locations), 1)
    rows = {
        name: Box(*(round(n, 1) for n in row))
        for name, row in zip(game.locations, cells, strict=True)
    }
    for location, row in rows.items():
        _name(paint, location, _cell("location", row))
        _cubes(paint, "survey", location, paint.state.survey[location], _cell("survey", row))
        if location in game.sites(paint.player.claim):
            _stores(paint, location, row)
        if location not in ASTEROIDS[1:]:
            destination = DESTINATION_OF[location]
            _market(paint, destination, _cell("market", row))
            if game.pack.destinations[destination].tickets:
                _colony(paint, destination, _cell("colony", row))
                _waiting(paint, destination, _cell("waiting", row))
    top = rows[ASTEROIDS[1]].top
    layer.text("The asteroids share the Belt's prices", 610, top + 6, p.TINY, p.MUTED)
    _upkeep(paint, Box(518, top + 15, 184, LOCATIONS.bottom - top - 15))


def _name(paint: Painter, location: str, box: Box) -> None:
    layer, state = paint.scene["places"], paint.state
    entry = paint.game.pack.destinations[DESTINATION_OF[location]]
    ev, holder = entry.ev, claims.owner(state, location)
    layer.box(box, p.PANEL, radius=4)
    art.world(layer, location, box.left + 10, box.y, 14)
    layer.text(location.title(), box.left + 20, box.y + 0.5, p.SMALL + 1, align="left", bold=True)
    layer.text(str(ev), box.right - 7, box.y + 0.5, p.SMALL, p.MUTED)
    tip = f"{location.title()}: escape velocity {ev}{art.ours(entry)}."
    if holder is not None:
        art.badge(layer, holder + 1, box.right - 20, box.y, p.SEATS[holder])
        tip += f" Claimed by {state.names[holder]}."
    for seat, player in enumerate(state.players):
        for design, site in player.equipment:
            if site == location:
                tip += f"\n{state.names[seat]}: {paint.game.name_of(design)}"
    paint.spot(box, Target("location", location), location.title(), tip)


def _gauge(paint: Painter, kind: str, destination: str, box: Box) -> None:
    """A mark for each space: thick where it is covered, and a gold bead for a subsidy."""
    layer, colour = paint.scene["places"], art.COLOURS[destination]
    values, covered = words.ladder(paint.state, kind, destination)
    layer.box(box, p.mix(p.PANEL, colour, 0.14), radius=4)
    pitch, y = (box.width - 6) / len(values), box.bottom - 3.5
    for rung in range(1, len(values) + 1):
        x = box.left + 3 + pitch * (rung - 0.5)
        if influence.on(paint.state, kind, destination, rung):
            layer.stamp("disc", x, y, 5, p.GOLD)
        else:
            fill, height = (colour, 4) if rung <= covered else (p.LINE, 1.5)
            layer.stamp("box", x, y, pitch - 1.5, fill, height=height)
    tip = words.ladder_tip(paint.state, kind, destination)
    paint.scene.spot(box, tip=tip, title=f"{destination.title()} {kind}")


def _next_price(paint: Painter, kind: str, destination: str, box: Box, title: str) -> None:
    layer, (values, covered) = paint.scene["places"], words.ladder(paint.state, kind, destination)
    y = box.y - 2
    if covered == len(values):
        layer.text("full", box.x, y, p.SMALL, p.MUTED)
        return
    subsidy = influence.on(paint.state, kind, destination, covered + 1)
    x = box.x - 9 if subsidy else box.x
    layer.text(f"${values[covered]}", x, y, p.SMALL + 1, art.COLOURS[destination], bold=True)
    if subsidy:
        art.subsidy(layer, subsidy, box.right - 11, y)
    tip = words.ladder_tip(paint.state, kind, destination)
    paint.spot(box, Target(kind, destination, "", covered + 1), title, tip)


def _market(paint: Painter, destination: str, box: Box) -> None:
    _gauge(paint, "market", destination, box)
    values, covered = words.ladder(paint.state, "market", destination)
    buying, name = box._replace(width=32), destination.title()
    if covered:
        paint.scene["places"].text(f"${values[covered - 1]}", buying.x, box.y - 2, p.SMALL)
        tip = words.ladder_tip(paint.state, "market", destination)
        paint.spot(buying, Target("market", destination, "", covered), f"{name} buying price", tip)
    selling = Box(buying.right, box.top, box.width - buying.width, box.height)
    _next_price(paint, "market", destination, selling, f"{name} selling price")


def _colony(paint: Painter, destination: str, box: Box) -> None:
    _gauge(paint, "colony", destination, box)
    _next_price(paint, "colony", destination, box, f"{destination.title()} ticket")


def _waiting(paint: Painter, destination: str, box: Box) -> None:
    layer, state = paint.scene["places"], paint.state
    title, tip = f"Waiting {destination.title()} colonists", words.waiting(state, destination)
    layer.box(box, p.PANEL, radius=4)
    if not (waiting := state.waiting[destination]):
        paint.scene.spot(box, tip=tip, title=title)
        return
    art.colonist(layer, destination, box.left + 11, box.y)
    layer.text(str(waiting), box.left + 25, box.y + 1, p.SMALL + 1, bold=True)
    if subsidy := influence.on(state, "colonist", destination):
        art.subsidy(layer, subsidy, box.right - 9, box.y)
    paint.spot(box, Target("waiting", "", destination), title, tip)


def _stores(paint: Painter, location: str, row: Box) -> None:
    stored, aloft = paint.player.warehouses.get(location, ()), paint.player.orbits.get(location, ())
    warehouse, orbit = _cell("warehouse", row), _cell("orbit", row)
    # A crowded orbit takes the room that its warehouse can spare.
    wanted = _CUBE * len(set(aloft)) + 2 - orbit.width
    lent = max(min(wanted, warehouse.width - _CUBE * max(len(set(stored)), 1) - 2), 0)
    _cubes(paint, "warehouse", location, stored, warehouse._replace(width=warehouse.width - lent))
    if BODY_OF[location] == location:
        orbit = orbit._replace(left=orbit.left - lent, width=orbit.width + lent)
        _cubes(paint, "orbit", location, aloft, orbit)


def stacks(cubes: Cubes, room: float) -> list[tuple[str, int]]:
    """Cubes lie side by side while they fit, and then in a counted stack for each colour."""
    return (
        [(cube, 1) for cube in cubes] if len(cubes) * _CUBE <= room else [*Counter(cubes).items()]
    )


def _cubes(paint: Painter, kind: str, place: str, cubes: Cubes, box: Box) -> None:
    layer, own = paint.scene["places"], kind != "survey"
    layer.box(box, p.mix(p.PANEL, p.SEATS[paint.seat], 0.1) if own else p.PANEL, radius=4)
    title = f"{place.title()} {kind}{'' if own else ' box'}"
    tip = f"{title}: {words.cubes(cubes)}."
    paint.spot(box, Target(kind, place), title, tip, own=own)
    piles = stacks(cubes, box.width - 2)
    width = min(_CUBE, round((box.width - 2) / max(len(piles), 1), 1))
    for index, (cube, copies) in enumerate(piles):
        cell = Box(box.left + 1 + index * width, box.top, width, box.height)
        art.cube(layer, cube, cell.x, cell.y, copies, width - 1)
        name = f"{cube.title()} cube, {title}"
        paint.spot(cell, Target(kind, place, cube), name, tip, own=own)


def _upkeep(paint: Painter, box: Box) -> None:
    layer, state, rules = paint.scene["places"], paint.state, paint.game.rules
    fund = box._replace(width=52)
    production = Box(fund.right + 2, box.top, box.width - fund.width - 2, box.height)
    layer.box(fund, p.PANEL, radius=4)
    layer.text("Subsidy", fund.x, fund.top + 9, p.SMALL, p.MUTED)
    layer.text("fund", fund.x, fund.top + 21, p.SMALL, p.MUTED)
    layer.text(f"${state.subsidy_fund}", fund.x, fund.top + 39, p.LARGE, p.GOLD, bold=True)
    paint.scene.spot(fund, tip=rules["influence.fund"].text, title="Subsidy fund")
    layer.box(production, p.PANEL, radius=4)
    layer.text("Next production", production.x, box.top + 9, p.SMALL, p.MUTED)
    for index, card in enumerate(state.planet_cards):
        x, y = production.left + 10 + 64 * (index % 2), box.top + 27 + 16 * (index // 2)
        art.world(layer, card, x, y, 12)
        layer.text(card.title(), x + 9, y + 0.5, p.SMALL, align="left", bold=True)
    paint.scene.spot(production, tip=rules["production.cards"].text, title="Next production")
