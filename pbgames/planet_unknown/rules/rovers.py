"""Rovers: deploying them, and moving them."""

import functools
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from pbgames.core.play.actions import Action
from pbgames.core.rulebook.hooks import COUNT, REFUSAL, hook
from pbgames.core.rulebook.rules import Refusal
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.abilities import Ability
from pbgames.planet_unknown.components.grid import Square
from pbgames.planet_unknown.position.actions import Deploy, Jump, Move, Teleport
from pbgames.planet_unknown.position.effects import DeployRover
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules import collecting, triggers
from pbgames.planet_unknown.rules.abilities import adjust, credit, inactive
from pbgames.planet_unknown.rules.resolvers import Resolver, resolves

_SHARED = Refusal("rover.share", "Two rovers never share a square.")
_NO_MOVEMENT = Refusal("rover.movement", "You have no movement. It comes from the rover track.")


@hook("rover.movement", COUNT)
def track_movement(state: Position, seat: int, printed: int) -> int:
    """The movement that a space of the rover track gives, before techs."""
    return printed


@hook("rover.move", REFUSAL)
def step_refusal(state: Position, seat: int, origin: Square, target: Square) -> Refusal | None:
    """Why one movement cannot take the rover on `origin` to the vacant square `target`."""
    planet, here, there = state.players[seat].planet, grid.bit(origin), grid.bit(target)
    refusal = Refusal("rover.move", "That square is more than one step from the rover.")
    reach = grid.neighbours(here)
    for ability in state.abilities(seat):
        before, reach = reach, ability.reach(planet, here, reach)
        if there & before & ~reach:
            refusal = Refusal(ability.rule, f"A rover cannot cross from {origin} to {target}.")
    return _barred(state, seat, target) if reach & there else refusal


def _barred(state: Position, seat: int, target: Square) -> Refusal | None:
    for ability in state.abilities(seat):
        if ability.barred(state.players[seat].planet) & grid.bit(target):
            return Refusal(ability.rule, f"No rover may enter {target} now.")
    return None


def gain_movement(state: Position, printed: int) -> None:
    player = state.players[state.seat]
    steps = track_movement(state, state.seat, printed)
    steps = adjust(state, steps, lambda ability, n: ability.movement(player, n))
    state.movement += steps
    state.tell("rover.movement", f"gains {steps} movement.", state.seat)


def enterable(state: Position) -> int:
    """The squares that have no rover, and are not barred to one."""
    planet = state.player.planet
    squares = planet.board.squares & ~planet.rovers
    for ability in state.abilities():
        squares &= ~ability.barred(planet)
    return squares


def steps(state: Position, origins: int) -> Iterator[tuple[Square, int]]:
    """Each of the squares `origins`, with those to which one step may take a rover from there."""
    planet, abilities = state.player.planet, state.abilities()
    vacant, unbarred = planet.board.squares & ~planet.rovers, enterable(state)
    overridden = step_refusal.overridden(state)
    for origin in grid.squares_of(origins):
        if overridden:
            free = (
                t for t in grid.squares_of(vacant) if not step_refusal(state, state.seat, origin, t)
            )
            yield origin, grid.mask_of(free)
            continue
        reach = grid.neighbours(here := grid.bit(origin))
        for ability in abilities:
            reach = ability.reach(planet, here, reach)
        yield origin, reach & unbarred


def _drives_plainly(state: Position) -> bool:
    """Whether a rover may step onto any vacant square beside it."""
    obstacles = state.answered.reach or state.answered.barred
    return not obstacles and step_refusal.rule not in state.game.overrides


def moves(state: Position) -> Sequence[Action]:
    if not state.movement:
        return ()
    planet = state.players[state.seat].planet
    if _drives_plainly(state):
        return _plain_moves(planet.rovers, planet.board.squares)
    return [move for origin, to in steps(state, planet.rovers) for move in _moves_to(origin, to)]


@functools.lru_cache(4096)
def _plain_moves(rovers: int, squares: int) -> tuple[Move, ...]:
    found: tuple[Move, ...] = ()
    for origin in grid.squares_of(rovers):
        found += _moves_to(origin, grid.neighbours(grid.bit(origin)) & squares & ~rovers)
    return found


@functools.lru_cache(4096)
def _moves_to(origin: Square, targets: int) -> tuple[Move, ...]:
    return tuple([Move(origin, target) for target in grid.squares_of(targets)])


def move_refusal(state: Position, move: Move) -> Refusal | None:
    if not state.movement:
        return _NO_MOVEMENT
    return _no_trip(state, move) or step_refusal(state, state.seat, move.origin, move.target)


def jump_refusal(state: Position, trip: Jump | Teleport) -> Refusal | None:
    return _no_trip(state, trip) or _barred(state, state.seat, trip.target)


def _no_trip(state: Position, trip: Move | Jump | Teleport) -> Refusal | None:
    """What stops a rover however it travels."""
    planet = state.player.planet
    if not planet.rovers & grid.bit(trip.origin):
        return Refusal("rover.move", f"You have no rover at {trip.origin}.")
    if not planet.board.squares & grid.bit(trip.target):
        return Refusal("rover.move", "A rover cannot leave the planet.")
    if trip.target == trip.origin:
        return Refusal("rover.move", f"That rover is at {trip.origin} already.")
    return _SHARED if planet.rovers & grid.bit(trip.target) else None


def move(state: Position, action: Move) -> None:
    seat, here = state.seat, grid.bit(action.origin)
    text = f"{state.names[seat]}'s rover drives to {grid.NAMES[action.target]}."
    state.tell("rover.move", text, about=seat)
    special = state.answered.reach or state.answered.free_squares
    cost = _cost_of_step(state, here, grid.bit(action.target)) if special else 1
    state.movement -= cost
    arrive(state, action.target, here)


def _cost_of_step(state: Position, here: int, there: int) -> int:
    """Any ability that allows the step, or pays for it, is credited."""
    planet, cost, reach = state.player.planet, 1, grid.neighbours(here)
    for ability in state.abilities():
        if there & ability.reach(planet, here, reach) & ~reach:
            credit(state, ability)
        if there & triggers.free_squares(ability, state):
            cost = 0
            credit(state, ability)
            triggers.free_step_taken(ability, state)
    return cost


def teleports(state: Position, ability: Ability) -> list[Teleport]:
    origins = grid.squares_of(state.player.planet.rovers) if state.movement else ()
    trips = (
        Teleport(origin, target)
        for origin in origins
        for target in grid.squares_of(triggers.teleports(ability, state, grid.bit(origin)))
    )
    return [trip for trip in trips if jump_refusal(state, trip) is None]


def teleport_refusal(state: Position, trip: Teleport) -> Refusal | None:
    if refusal := jump_refusal(state, trip) if state.movement else _NO_MOVEMENT:
        return refusal
    if _teleporter(state, trip):
        return None
    for tech in state.player.corporation.techs:
        if type(tech) in triggers.teleports.answers:
            reason = "No tech of yours can take that rover there now."
            return inactive(state, tech) or Refusal(tech.rule, reason)
    return Refusal("rover.move", "A rover teleports only by a tech, and you have none for it.")


def _teleporter(state: Position, trip: Teleport) -> Ability | None:
    here, there = grid.bit(trip.origin), grid.bit(trip.target)
    return next((a for a in state.abilities() if triggers.teleports(a, state, here) & there), None)


def teleport(state: Position, trip: Teleport) -> None:
    ability = _teleporter(state, trip)
    assert ability
    state.movement -= 1
    state.tell(ability.rule, f"{state.name}'s rover teleports to {trip.target}.", about=state.seat)
    triggers.teleported(ability, state)
    arrive(state, trip.target, leaving=grid.bit(trip.origin))


def arrive(state: Position, square: Square, leaving: int = 0) -> None:
    """A rover comes to a square, with anything that it carries, and collects what is there."""
    player, here = state.players[state.seat], grid.bit(square)
    planet = player.planet
    abilities = state.abilities() if state.answered.rover_arrived else ()
    loaded = planet.loaded ^ leaving | here if planet.loaded & leaving else planet.loaded
    player.planet = replace(planet, rovers=planet.rovers & ~leaving | here, loaded=loaded)
    if planet.meteorites & here and not any(a.carries_meteorites for a in abilities):
        collecting.collect(state, "meteorite", square, "rover.collect")
    if planet.lifepods & here:
        collecting.collect(state, "lifepod", square, "rover.collect")
    if abilities:
        triggers.rover_arrived.fire(abilities, state, square)


@resolves(DeployRover)
class DeployRoverResolver(Resolver[DeployRover]):
    def choices(self, state: Position, effect: DeployRover) -> Sequence[Action]:
        return list(map(Deploy, grid.squares_of(_open_squares(state))))

    def possible(self, state: Position, effect: DeployRover) -> bool:
        return bool(_open_squares(state))

    def refusal(self, state: Position, effect: DeployRover, action: Deploy) -> Refusal | None:
        here = grid.bit(action.square)
        if not state.player.reserve_rovers:
            return Refusal(effect.rule, "You have no rover left in reserve.")
        if not here & _last_tile(state):
            return Refusal(effect.rule, "A new rover starts on the last tile that you placed.")
        return _SHARED if here & state.player.planet.rovers else None

    def resolve(self, state: Position, effect: DeployRover, action: Deploy) -> None:
        state.player.reserve_rovers -= 1
        state.tell(effect.rule, f"deploys a rover at {action.square}.", state.seat)
        arrive(state, action.square)


def _last_tile(state: Position) -> int:
    planet = state.player.planet
    return planet.tiles[-1].mask & ~planet.patches if planet.tiles else 0


def _open_squares(state: Position) -> int:
    player = state.player
    return _last_tile(state) & ~player.planet.rovers if player.reserve_rovers else 0
