"""The Influence card, and subsidies."""

import functools
import itertools

from pbgames.authoring import Action, Refusal
from pbgames.escape_velocity.components.box import Box
from pbgames.escape_velocity.components.places import DESTINATIONS, a
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position.pieces import Subsidy, minus, plus
from pbgames.escape_velocity.position.state import Position
from pbgames.escape_velocity.rules.abilities import ability


def income(state: Position, seat: int) -> int:
    return state.game.options.influence_income + ability(state, seat, "influence_bonus", None)


def begin(state: Position, seat: int) -> None:
    dollars = income(state, seat)
    state.players[seat].cash += dollars
    state.tell("influence.income", f"takes ${dollars}.", seat)
    if state.order[0] == seat:
        state.turn.claimable = state.game.asteroids
    else:
        state.order = (seat, *(other for other in state.order if other != seat))
        state.tell("influence.order", "moves to the front of the turn order.", seat)


@functools.lru_cache(16)
def _spots(game: Box) -> dict[str, tuple[Action, list[Action], list[Action]]]:
    """By destination: the subsidy on a colonist, and those on its colony and its market."""
    entries = game.pack.destinations
    return {
        name: (
            do.Subsidize(name, "colonist"),
            [do.Subsidize(name, "colony", rung + 1) for rung in range(len(entries[name].tickets))],
            [do.Subsidize(name, "market", rung + 1) for rung in range(len(entries[name].market))],
        )
        for name in DESTINATIONS
    }


def _subsidies(state: Position) -> list[Action]:
    """The same as `subsidy_refusal`, for every spot at once."""
    if state.turn.opened or state.subsidy_fund < state.game.pack.money.subsidy:
        return []
    found: list[Action] = []
    taken = state.subsidies
    for name, (colonist, colony, market) in _spots(state.game).items():
        if (waiting := state.waiting[name]) and waiting > taken.count(("colonist", name, 0)):
            found.append(colonist)
        found += colony[state.colonies[name] :]
        found += market[state.markets[name] :]
    if covered := {do.Subsidize(name, spot, rung) for spot, name, rung in taken if rung}:
        return list(itertools.filterfalse(covered.__contains__, found))
    return found


def actions(state: Position, seat: int) -> list[Action]:
    found = _subsidies(state)
    if not state._unbanned(seat, found):
        found.append(do.DONE)
    if state.game.options.influence_colonist and not state.turn.opened:
        found += [do.Recruit(name) for name in DESTINATIONS if state.supply[name]]
    return found


def unfinished(state: Position, seat: int) -> Refusal | None:
    if state._unbanned(seat, _subsidies(state)):
        return Refusal("influence.subsidy", "Place the subsidy before you end your turn.")
    return None


def subsidy_refusal(state: Position, seat: int, action: do.Subsidize) -> Refusal | None:
    name, spot, rung = action.destination, action.spot, action.rung
    taken = state.subsidies.count((spot, name, rung))
    if state.turn.opened:
        return Refusal("influence.subsidy", "You have already had this turn's subsidy step.")
    if state.subsidy_fund < state.game.pack.money.subsidy:
        return Refusal("influence.fund", "The subsidy fund is empty until the next Upkeep.")
    if spot == "colonist":
        if rung:
            return Refusal("influence.subsidy", "A colonist has no space number.")
        if state.waiting[name] <= taken:
            reason = f"No {name.title()} colonist without a subsidy is waiting."
            return Refusal("influence.subsidy", reason)
        return None
    if rung not in state.open_spaces(spot, name):
        return Refusal("influence.subsidy", f"That is no empty space of the {name.title()} {spot}.")
    return Refusal("influence.subsidy", "That space already has a subsidy.") if taken else None


def subsidize(state: Position, seat: int, action: do.Subsidize) -> None:
    name, spot, dollars = action.destination, action.spot, state.game.pack.money.subsidy
    state.turn.opened = True
    state.subsidy_fund -= dollars
    state.subsidies = plus(state.subsidies, Subsidy(spot, name, action.rung))
    where = f"space {action.rung} of the {name.title()} {spot}" if action.rung else a(name, spot)
    state.tell("influence.subsidy", f"puts a ${dollars} subsidy on {where}.", seat)


def on(state: Position, spot: str, destination: str, rung: int = 0) -> int:
    """The dollars that lie on a spot."""
    return state.game.pack.money.subsidy if (spot, destination, rung) in state.subsidies else 0


def collect(state: Position, seat: int, subsidy: Subsidy) -> None:
    if subsidy in state.subsidies:
        dollars = state.game.pack.money.subsidy
        state.subsidies = minus(state.subsidies, subsidy)
        state.players[seat].cash += dollars
        state.tell("influence.collect", f"collects the ${dollars} subsidy.", seat)


def recruit_refusal(state: Position, seat: int, action: do.Recruit) -> Refusal | None:
    if not state.game.options.influence_colonist:
        return Refusal("variant.colonist", "This game is played without recruiting.")
    if state.turn.opened:
        return Refusal("variant.colonist", "You have already had this turn's subsidy step.")
    if not state.supply[action.destination]:
        name = action.destination.title()
        return Refusal("variant.colonist", f"The supply has no {name} colonist.")
    return None


def recruit(state: Position, seat: int, action: do.Recruit) -> None:
    state.turn.opened = True
    state.supply[action.destination] -= 1
    state.waiting[action.destination] += 1
    state.tell("variant.colonist", f"puts out {a(action.destination, 'colonist')}.", seat)
