"""Where on the board a line of the log happened, and where a hinted move is clicked."""

import re

from msgspec.structs import replace

from pbgames import Action, Event
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.terrain import TRACKS
from pbgames.planet_unknown.position import actions as do
from pbgames.planet_unknown.position.state import Position
from pbwidgets.boards.planet_unknown import cards, station
from pbwidgets.boards.planet_unknown.hand import Hand, square_of
from pbwidgets.boards.planet_unknown.targets import Owner
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing.scene import Scene, Spot

_SQUARE = re.compile(r"\b(?:at|to|on|from) ([A-P][0-9]{1,2})\b")
_LINE = re.compile(r"\b(?:row [0-9]+|column [A-P])\b")
_TRACK = re.compile(rf"\b({'|'.join(TRACKS)}) (?:to step|step|track|does not advance)")
# These rules' lines do not name the track that they come from.
_FROM_TRACK = {
    "civ.milestone": "civ",
    "patch.gain": "biomass",
    "rover.movement": "rover",
    "track.either": "biomass",
}
_STATION = ("round.station", "round.clockwork", "station.stacks", "setup.station")
_RING = 7  # How much wider a ring is than its spot.


def of_move(scene: Scene, hand: Hand, action: Action) -> list[Spot]:
    """The place whose click plays it, once it has been taken up. A button has none."""
    targets: list[object] = [action]
    if square := square_of(action):
        targets.append(Target("square", square))
    elif isinstance(action, do.Take):
        targets.append(Target("tile", action.tile))
    elif isinstance(action, do.Use):
        targets += [Target("task", i) for i, task in enumerate(hand.tasks) if task.action == action]
    elif track := getattr(action, "track", None) or getattr(action, "option", None):
        targets.append(Target("track", track))
    for name in map(str, targets):
        if found := [spot for spot in scene.spots if spot.lit and spot.name == name]:
            return found[:1]
    return []


def of_table(scene: Scene, state: Position, event: Event) -> list[Spot]:
    """For a line about what lies between the players: the station, the event or an objective."""
    if event.rule in _STATION or (event.rule == "event.station" and event.seat is not None):
        return _titled(scene, station.TITLE)
    if event.seat is None and event.rule.startswith("event."):
        current = f"Event {state.events[-1]}," if state.events else "Event"
        is_past = event.text.startswith("Event") and not event.text.startswith(current)
        return [] if is_past else _titled(scene, cards.EVENT_TITLE)
    named = [spot for spot in scene.spots if spot.title and f"{spot.title}: " in event.text]
    return [spot for spot in named if cards.is_objective(spot)]


def of_seat(scene: Scene, state: Position, event: Event, owner: Owner, alone: bool) -> list[Spot]:
    """For a line about a seat whose boards are on show, `alone` or with everyone's."""
    # What follows a colon is a card's text, which may mention any track.
    text = event.text.removeprefix(state.names[owner.seat]).partition(": ")[0]
    if squares := _squares(state, owner.seat, event.rule, text):
        found = _named(scene, *(owner.target("square", square) for square in squares))
        return found if len(found) == 1 else list(map(_flush, found))
    tracks = _TRACK.findall(text) or [_FROM_TRACK.get(event.rule)]
    if track := tracks[-1]:
        return _titled(scene, f"{track} track") or _named(scene, owner.target("track", track))
    if not alone:
        return []
    if line := _LINE.search(text):
        return _titled(scene, line[0])
    rules = [state.game.rules[tech.rule] for tech in state.players[owner.seat].corporation.techs]
    spoken = [r for r in rules if r.id == event.rule or text.endswith(f"the tech {r.title}.")]
    return _titled(scene, spoken[0].title) if spoken else []


def _squares(state: Position, seat: int, rule: str, text: str) -> list[object]:
    """A placement is written by one square, and covers several."""
    named = _SQUARE.findall(text)
    for place in reversed(state.players[seat].planet.tiles) if rule == "tile.place" else ():
        if str(place.square) in named and place.tile.title in text:
            return [*grid.squares_of(place.mask)]
    return named[-1:]


def _flush(spot: Spot) -> Spot:
    """So that the rings of neighbouring squares meet along their sides."""
    area = spot.area
    return replace(spot, area=replace(area, width=area.width - _RING, height=area.height - _RING))


def _named(scene: Scene, *targets: Target) -> list[Spot]:
    names = set(map(str, targets))
    return [spot for spot in scene.spots if spot.name in names]


def _titled(scene: Scene, title: str) -> list[Spot]:
    return [spot for spot in scene.spots if spot.title == title][:1]
