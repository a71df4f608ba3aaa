"""The places on the board that a line of the log speaks of."""

import re
from collections.abc import Iterable

from pbgames import Event
from pbgames.living_planet.components.pack import COLOURS
from pbgames.living_planet.components.pieces import unit_title
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import naming
from pbwidgets.boards.living_planet import words
from pbwidgets.drawing.scene import Scene, Spot

_ON_DICE = ("turn.dice", "turn.neutral", "turn.rolled", "turn.order", "turn.reveal", "leader.die")
_ON_MARKET = ("market.", "trade.", "building.", "turn.exhaustion", "leader.double")


def spots_named(state: Position, event: Event, scene: Scene) -> list[Spot]:
    """The most exact that it names: a place on the map, a unit, a price, a die, or its seat."""
    seat = event.seat
    who = "" if seat is None else state.names[seat]
    text = event.text.removeprefix(who)
    if places := _places(state, text, seat):
        return [spot for spot in scene.spots if spot.on_map and spot.title in places]
    titles: list[str] = []
    if seat is not None:
        units = {unit_title(name): name for name in state.units[seat]}
        named, _ = _found(text, [*units, *(f"Motorized {title}" for title in units)])
        titles = [words.unit(state, seat, units[title]) for title in named if title in units]
    if not titles and (event.rule.startswith(_ON_MARKET) or seat is None):
        titles, _ = _found(text, map(str.title, state.prices))
    if event.rule in _ON_DICE:
        colours, _ = _found(text, COLOURS)
        titles = [f"{colour} die" for colour in colours or COLOURS]
    wanted = titles or ([who] if who else [])
    return [spot for spot in scene.spots if spot.title in wanted]


def _places(state: Position, text: str, seat: int | None) -> list[str]:
    """Of twin buildings, the seat's own is meant. One that has gone leaves its hexagon."""
    exact = {site: naming.site_title(state, site) for site in state.planet.sites}
    places, text = _found(text, exact.values())
    loose, text = _found(text, map(state.title, state.buildings))
    for title in loose:
        twins = [site for site in state.buildings if state.title(site) == title]
        own = [site for site in twins if seat is not None and state.owner(site) == seat]
        places += [exact[site] for site in own or twins]
    return places + _found(text, map(state.title, state.planet.tiles))[0]


def _found(text: str, titles: Iterable[str]) -> tuple[list[str], str]:
    """The titles that a text holds, and the text without them. A longer one hides a shorter."""
    found = []
    for title in sorted({title for title in titles if title in text}, key=len, reverse=True):
        text, times = re.subn(rf"(?<![\w-]){re.escape(title)}(?!\w)", "", text)
        found += [title] * bool(times)
    return found, text
