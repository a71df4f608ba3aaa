"""Moving cubes between warehouses, orbits and shuttles."""

import functools
from collections.abc import Sequence

from msgspec.structs import replace

from pbgames.authoring import Action, Refusal
from pbgames.escape_velocity.components.places import BELOW, BODY_OF, THE, a
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position.pieces import Shuttle, minus, plus, stocked, unstocked
from pbgames.escape_velocity.position.state import Position
from pbgames.escape_velocity.rules.abilities import ability
from pbgames.escape_velocity.rules.claims import needs_claim


def capacity(state: Position, seat: int) -> int:
    return state.game.options.cargo_limit + ability(state, seat, "extra_cargo", None)


def room_refusal(state: Position, seat: int, number: int) -> Refusal | None:
    if state.players[seat].shuttles[number - 1].cargo >= (most := capacity(state, seat)):
        return Refusal("launch.capacity", f"Shuttle {number} is full: it holds {most} cargo.")
    return None


def store_refusal(state: Position, seat: int, location: str) -> Refusal | None:
    """Why the seat's warehouse at a location cannot take another cube."""
    if len(state.players[seat].warehouses.get(location, ())) >= state.game.options.warehouse_limit:
        return Refusal("cargo.warehouse", f"Your warehouse on {THE[location]} is full.")
    return needs_claim(state, seat, location, "store cubes")


def served(state: Position, shuttle: Shuttle) -> tuple[str, ...]:
    """The locations that a shuttle can put its cargo down on."""
    if shuttle.surface:
        return (shuttle.surface,)
    body = state.body_at(shuttle.space)
    return BELOW[body] if body else ()


def away_refusal(
    state: Position, seat: int, number: int, location: str, rule: str
) -> Refusal | None:
    if location not in served(state, state.players[seat].shuttles[number - 1]):
        return Refusal(rule, f"Shuttle {number} is neither on {THE[location]} nor above it.")
    return None


@functools.lru_cache(4096)
def _loads(cubes: tuple[str, ...], number: int) -> tuple[Action, ...]:
    return tuple(do.Load(cube, number) for cube in dict.fromkeys(cubes))


def loads(state: Position, seat: int, number: int, cubes: tuple[str, ...]) -> Sequence[Action]:
    return () if room_refusal(state, seat, number) else _loads(cubes, number)


@functools.lru_cache(4096)
def _unloads(cubes: tuple[str, ...], number: int, stores: tuple[str, ...]) -> tuple[Action, ...]:
    return tuple(do.Unload(cube, number, s) for cube in dict.fromkeys(cubes) for s in stores)


def unloads(state: Position, seat: int, number: int, below: tuple[str, ...]) -> Sequence[Action]:
    shuttle = state.players[seat].shuttles[number - 1]
    stores: tuple[str, ...] = ()
    for location in below:
        if not store_refusal(state, seat, location):
            stores += (location,)
    if shuttle.space and not needs_claim(state, seat, below[0], "store cubes"):
        stores += ("orbit",)
    return _unloads(shuttle.cubes, number, stores)


def drops(state: Position, seat: int) -> list[Action]:
    return [
        do.Drop(cube, location)
        for body, cubes in sorted(state.players[seat].orbits.items())
        for location in BELOW[body]
        if not store_refusal(state, seat, location)
        for cube in dict.fromkeys(cubes)
    ]


def load_refusal(state: Position, seat: int, action: do.Load) -> Refusal | None:
    player, number, cube = state.players[seat], action.shuttle, action.cube.title()
    shuttle = player.shuttles[number - 1]
    if shuttle.surface:
        if state.task.what != "launch":
            return Refusal("launch.load", "A landed shuttle is loaded only during your Launch.")
        if action.cube not in player.warehouses.get(shuttle.surface, ()):
            where = f"Shuttle {number} is on {THE[shuttle.surface]}"
            return Refusal("launch.load", f"{where}, where your warehouse has no {cube} cube.")
    elif action.cube not in player.orbits.get(state.body_at(shuttle.space) or "", ()):
        reason = f"You have no {cube} cube in orbit where shuttle {number} is."
        return Refusal("cargo.orbit", reason)
    return room_refusal(state, seat, number)


def load(state: Position, seat: int, action: do.Load) -> None:
    player, number, cube = state.players[seat], action.shuttle, action.cube
    shuttle = player.shuttles[number - 1]
    if shuttle.surface:
        player.warehouses = unstocked(player.warehouses, shuttle.surface, cube)
    else:
        player.orbits = unstocked(player.orbits, served(state, shuttle)[0], cube)
    player.put(number, replace(shuttle, cubes=plus(shuttle.cubes, cube)))
    rule = "launch.load" if shuttle.surface else "cargo.orbit"
    state.tell(rule, f"loads {a(cube, 'cube')} on shuttle {number}.", seat)


def unload_refusal(state: Position, seat: int, action: do.Unload) -> Refusal | None:
    number, store = action.shuttle, action.store
    shuttle = state.players[seat].shuttles[number - 1]
    if action.cube not in shuttle.cubes:
        return Refusal("cargo.unload", f"Shuttle {number} carries no {action.cube.title()} cube.")
    if store != "orbit":
        away = away_refusal(state, seat, number, store, "cargo.unload")
        return away or store_refusal(state, seat, store)
    if not (body := state.body_at(shuttle.space)):
        return Refusal("cargo.orbit", f"Shuttle {number} is not in orbit.")
    return needs_claim(state, seat, body, "store cubes")


def unload(state: Position, seat: int, action: do.Unload) -> None:
    player, number, cube = state.players[seat], action.shuttle, action.cube
    shuttle = player.shuttles[number - 1]
    player.put(number, replace(shuttle, cubes=minus(shuttle.cubes, cube)))
    if action.store == "orbit":
        body = served(state, shuttle)[0]
        player.orbits = stocked(player.orbits, body, cube)
        state.tell("cargo.orbit", f"leaves {a(cube, 'cube')} in orbit round {THE[body]}.", seat)
    else:
        player.warehouses = stocked(player.warehouses, action.store, cube)
        state.tell("cargo.unload", f"unloads {a(cube, 'cube')} on {THE[action.store]}.", seat)


def drop_refusal(state: Position, seat: int, action: do.Drop) -> Refusal | None:
    if action.cube not in state.players[seat].orbits.get(BODY_OF[action.location], ()):
        cube = f"{action.cube.title()} cube"
        return Refusal("cargo.unload", f"You have no {cube} in orbit above {THE[action.location]}.")
    return store_refusal(state, seat, action.location)


def drop(state: Position, seat: int, action: do.Drop) -> None:
    player, cube, location = state.players[seat], action.cube, action.location
    player.orbits = unstocked(player.orbits, BODY_OF[location], cube)
    player.warehouses = stocked(player.warehouses, location, cube)
    state.tell("cargo.unload", f"sends {a(cube, 'cube')} down to {THE[location]}.", seat)
