"""Where on the board a line of the log happened. Spots are found by their titles."""

import re

from pbgames import Event
from pbgames.core.words import capital
from pbgames.escape_velocity.components.places import DESTINATION_OF, DESTINATIONS
from pbgames.escape_velocity.position.state import Position
from pbwidgets.drawing.scene import Scene, Spot

_NAMES = "|".join(name.title() for name in dict.fromkeys((*DESTINATION_OF, *DESTINATIONS)))
# A cube's colour is no place.
_PLACE = re.compile(rf"\b({_NAMES})\b(?! cube)")
_SHUTTLE = re.compile(r"\bshuttle (\d)")
_RUNG = re.compile(r"space \d of the (\w+ \w+)")

# By rule, or by its chapter: the titles of what it touches. A line's last place fills them in.
_TITLES = {
    "survey": ["{place} survey box"],
    "setup.survey": ["{place} survey box"],
    "mine": ["{place} survey box", "{place} warehouse"],
    "market": ["{destination} market"],
    "production.consume": ["{destination} market"],
    "production.cards": ["Next production"],
    "colonist": ["{destination} colony"],
    "launch.ticket": ["Waiting {destination} colonists"],
    "upkeep.colonists": ["Waiting {destination} colonists"],
    "variant.colonist": ["Waiting {destination} colonists"],
    "influence.subsidy": ["Waiting {destination} colonists"],
    "influence.fund": ["Subsidy fund"],
    "cargo.unload": ["{place} warehouse"],
    "cargo.orbit": ["{place} orbit"],
    "move": ["Orbit round {place}"],
    "research.drive": ["Drive"],
    "stock.sell": ["Shares"],
}
_ONLY_THE_SEAT = ("round", "deal", "setup.companies", "setup.order", "score", "build.licence")


def spots_named(state: Position, event: Event, scene: Scene) -> list[Spot]:
    who = "" if event.seat is None else state.names[event.seat]
    text = event.text.removeprefix(who)  # A player may be called Mars.
    is_personal = event.rule in _ONLY_THE_SEAT or event.rule.partition(".")[0] in _ONLY_THE_SEAT
    wanted = (
        set() if is_personal else {*_places(state, event.rule, text), *_cards(state, event, text)}
    )
    wanted |= {f"Shuttle {number}" for number in _SHUTTLE.findall(text) if not is_personal}
    found = {
        (spot.title, spot.area.x, spot.area.y): spot for spot in scene.spots if spot.title in wanted
    }
    if found:
        return list(found.values())
    title = "Research page" if event.rule == "upkeep.equipment" else who
    return [
        spot
        for spot in scene.spots
        if title and spot.title == title and spot.name.startswith(("seat", "page"))
    ]


def _places(state: Position, rule: str, text: str) -> list[str]:
    if rung := _RUNG.search(text):
        return [capital(rung[0]), rung[1]]
    if "ring" in text:
        spaces = [name for name in state.game.space_names.values() if f" {name}" in text]
        if spaces:
            return list(map(capital, spaces))
    titles = _TITLES.get(rule) or _TITLES.get(rule.partition(".")[0]) or ["{place}"]
    places = _PLACE.findall(text)
    return [
        title.format(place=place, destination=DESTINATION_OF.get(place.lower(), place).title())
        for title in titles
        for place in (places if rule == "move.assist" else places[-1:] or [""])
        if place or "{" not in title
    ]


def _cards(state: Position, event: Event, text: str) -> list[str]:
    """A card is looked for where the line left it, and not wherever its twin may lie."""
    pack = state.game.pack
    if event.rule == "research.drive":
        return [drive.name for drive in pack.drives.values() if drive.name in text]
    if event.seat is None:
        where = "face up"
    elif event.rule.startswith("research"):
        where = "in hand"
    else:
        where = "discarded" if text.startswith(" pays with") else "in play"
    return [f"{card.name} {where}" for card in pack.equipment.values() if card.name in text]
