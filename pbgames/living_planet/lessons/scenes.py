"""Small positions for the exercises. Red is the learner, and Blue the other corporation."""

from collections.abc import Mapping, Sequence
from typing import Any

from pbgames.living_planet.components.box import Box
from pbgames.living_planet.components.pack import FACES
from pbgames.living_planet.components.pieces import Unit
from pbgames.living_planet.components.planet import Cell
from pbgames.living_planet.components.references import built_in
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import bank
from pbgames.living_planet.rules.arranging import agenda_from

RED, BLUE = 0, 1
PACK = built_in()
RED_LAST = (1, 2, 3, 0)
# Each hexagon's place, and how many sixths it is turned.
MAP = {"b01": (1, 0, 0), "b17": (0, 1, 0), "b18": (-1, 1, 3)}
_SPACEPORTS = ("red spaceport 0 start-2.1", "blue spaceport 0 start-2.2")
_SEATS = {"red": RED, "blue": BLUE}


def scene(
    game: Box,
    *buildings: str,
    hexagons: Mapping[str, tuple[int, int, int]] = MAP,
    units: Mapping[str, str] | None = None,
    red: Mapping[str, int] | None = None,
    blue: Mapping[str, int] | None = None,
    dice: Sequence[int] = (),
    phase: str = "actions",
    more: Mapping[str, Any] | None = None,
) -> Position:
    """By default, Red's Action phase in turn 2, with Blue as Leader and Red's die first.

    A building is "owner kind number site". `units` says where Red's stand, `red` and `blue` are
    all that the screens hold, and `more` is as for `edited`.
    """
    state = Position(game)
    for name, (q, r, sixths) in hexagons.items():
        state.hex_deck = state.hex_deck.without(name)
        state.put_hexagon(name, Cell(q, r), sixths)
    for owner, kind, number, site in map(str.split, (*_SPACEPORTS, *buildings)):
        state.put_building(site, kind, int(number))
        if owner in _SEATS:
            state.put_chip(site, _SEATS[owner])
    for name, place in (units or {"scientist1": "start-2.1"}).items():
        hexagon, inside, _ = place.partition(".")
        state.put_unit(RED, name, Unit(hexagon, place if inside else None))
    state.put_unit(BLUE, "scientist1", Unit("start-2", "start-2.2"))
    for seat, goods in enumerate((red, blue)):
        for good, held in (goods or {}).items():
            bank.take(state, seat, good, held)
    state.agenda = agenda_from(state, RED, RED if phase == "actions" else phase)
    changes: dict[str, Any] = {"round": 2, "phase": phase, "leader": BLUE, **(more or {})}
    if dice:
        changes["dice"] = list(dice)
        changes["hands"] = [_hand(die, changes["round"]) for die in dice]
    if phase == "actions":
        changes.setdefault("order", [0, 1, 2, 3])
        changes["resolved"] = changes["order"].index(RED)
    return state.edited(changes)


def _hand(die: int, turn: int) -> Sequence[int]:
    """The cards that are left once this turn's has been played."""
    return [card for card in FACES if card != die][(turn - 1) % len(FACES) :] or FACES


def actions_over(state: Position) -> bool:
    return state.phase != "actions" or state.colour != RED


def controls(state: Position, kind: str) -> bool:
    return any(state.buildings[s].kind == kind for s, seat in state.control.items() if seat == RED)


def wins(state: Position) -> bool:
    mine, theirs = state.scores()
    return state.to_act is None and mine > theirs
