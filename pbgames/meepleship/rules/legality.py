"""What an Enforcer may do, what it costs, and why not.

The hooks hold what a designer may permit or forbid. What cannot be done at all, such as playing a
card that is not held, is checked outside them.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from pbgames.core.errors import unknown
from pbgames.core.play.actions import Action
from pbgames.core.rulebook.hooks import COUNT, REFUSAL, hook
from pbgames.core.rulebook.rules import Refusal
from pbgames.core.words import count, series
from pbgames.meepleship.components.pack import CARD_NAMES, Card
from pbgames.meepleship.components.ship import EARTH
from pbgames.meepleship.position import actions as do
from pbgames.meepleship.rules import dice, moving

if TYPE_CHECKING:
    from pbgames.meepleship.position.state import Position

FIGHT, FIGHT_DISCARDING = do.Fight(), do.Fight(discarding=True)
SEARCH, ACTIVATE, BOARD, DISCARD = do.Search(), do.Activate(), do.Board(), do.Discard()
HYPER_ACTION, LASER, END = do.HyperAction(), do.Laser(), do.End()
ON_LUCK = (do.Keep(), do.Reroll())
_PLAIN = (FIGHT, FIGHT_DISCARDING, SEARCH, ACTIVATE, BOARD, DISCARD, HYPER_ACTION, LASER)


def listed_cost(state: Position, action: Action) -> int:
    game = state.game
    if type(action) is do.Move and state.enforcer.area in game.ship.anti_gravity:
        return game.pack.costs.leave_anti_gravity
    return game.costs.get(type(action), 0)


@hook("turn.cost", COUNT)
def cost(state: Position, action: Action) -> int:
    """The actions that `action` uses up."""
    listed, most = listed_cost(state, action), state.game.actions_per_turn
    return listed if most is None or listed <= most else most


def legal_actions(state: Position) -> Sequence[Action]:
    if state.seen is not None:
        return ON_LUCK
    game = state.game
    if game.overrides:
        every = (*game.moves.values(), *game.teleports.values(), *_PLAIN)
        return [*(action for action in every if refusal(state, action) is None), END]
    return _list_quickly(state)


def _list_quickly(state: Position) -> list[Action]:
    """The standard rules again, for speed. The conformance suite holds the two forms equal."""
    game, enforcer = state.game, state.enforcers[state.seat]
    ship, here, cards = game.ship, enforcer.area, enforcer.cards
    left = math.inf if state.whole_turn else state.actions or 0  # Nothing costs more than a turn.
    costs = game.pack.costs
    listed: list[Action] = []
    if state.meeples[here]:
        if left >= costs.fight:
            listed.append(FIGHT)
            if enforcer.set_backs and dice.bonus(state):
                listed.append(FIGHT_DISCARDING)
            if "laser" in cards:
                listed.append(LASER)
    elif here != EARTH:
        if left >= (costs.leave_anti_gravity if here in ship.anti_gravity else costs.move):
            for area, locks in ship.exits[here].items():
                if not (locks or area in ship.elevators) or not move_refusal(state, area):
                    listed.append(game.moves[area])
        if here in ship.searchable and left >= costs.search and _cards_left(state):
            listed.append(SEARCH)
        if here in ship.timer_rooms and left >= costs.activate and not activate_refusal(state):
            listed.append(ACTIVATE)
        if here == ship.bay and left >= costs.board and not board_refusal(state):
            listed.append(BOARD)
        if enforcer.set_backs and left >= costs.discard:
            listed.append(DISCARD)
    if "teleport" in cards and here != EARTH and left >= costs.teleport:
        listed += [game.teleports[area] for area in ship.exits[here] if not _occupied(state, area)]
    if "hyper-action" in cards and state.actions is not None:
        listed.append(HYPER_ACTION)
    listed.append(END)
    return listed


def refusal(state: Position, action: Action) -> Refusal | None:
    if state.seen is not None:
        return None if action in ON_LUCK else Refusal("card.luck", "First keep the roll or reroll.")
    return _CHECKS[type(action)](state, action) or _unaffordable(state, action)


def _unaffordable(state: Position, action: Action) -> Refusal | None:
    if state.actions is None or type(action) not in state.game.costs:
        return None
    if (needed := cost(state, action)) <= state.actions:
        return None
    if not state.actions:
        return Refusal("turn.actions", "You have no actions left this turn.")
    floating = type(action) is do.Move and state.enforcer.area in state.game.ship.anti_gravity
    return Refusal(
        "move.anti-gravity" if floating else "turn.cost",
        f"That takes {needed} actions, and you have {state.actions} left.",
    )


def _surrounded(state: Position) -> Refusal | None:
    if foes := state.foes:
        return Refusal("fight.first", f"First destroy the {count(foes, 'Meeple')} here.")
    return None


def _occupied(state: Position, area: str) -> Refusal | None:
    if area in state.game.ship.elevators:
        for name, enforcer in zip(state.names, state.enforcers, strict=True):
            if enforcer.area == area:
                return Refusal("move.elevator", f"{name} is in that elevator.")
    return None


def _far(state: Position, area: str, rule: str) -> Refusal | None:
    ship, here = state.game.ship, state.enforcer.area
    if area in ship.exits[here]:
        return None
    ways = series((ship.titles[way] for way in ship.exits[here]), "or")
    return Refusal(rule, f"From {ship.titles[here]}, one step leads only to {ways}.")


@hook("move.adjacent", REFUSAL)
def move_refusal(state: Position, area: str) -> Refusal | None:
    """Why the acting Enforcer may not Move to this other area of the ship."""
    if found := _surrounded(state) or _far(state, area, "move.adjacent") or _occupied(state, area):
        return found
    price, tech = moving.toll(state, area), state.enforcer.tech
    if price > tech and not moving.trapped(state):
        return Refusal("move.lock", f"The lock takes {price} Tech, and you have {tech}.")
    return None


@hook("search.area", REFUSAL)
def search_refusal(state: Position) -> Refusal | None:
    """Why the acting Enforcer may not Search where they are."""
    ship, here = state.game.ship, state.enforcer.area
    if here not in ship.searchable:
        return Refusal("search.area", f"There is no Search symbol in {ship.titles[here]}.")
    return _surrounded(state)


@hook("activate.room", REFUSAL)
def activate_refusal(state: Position) -> Refusal | None:
    """Why the acting Enforcer may not Activate a timer where they are."""
    ship, here = state.game.ship, state.enforcer.area
    if here not in ship.timer_rooms:
        rooms = series((ship.titles[room] for room in ship.timer_rooms), "or")
        return Refusal("activate.room", f"A timer can go only in {rooms}.")
    if any(here in enforcer.timers for enforcer in state.enforcers):
        return Refusal("activate.room", f"There is already a timer in {ship.titles[here]}.")
    if len(state.enforcer.timers) >= state.game.timers_each:
        return Refusal("activate.own", "You have no timer left to set.")
    return _surrounded(state)


@hook("board.saucer", REFUSAL)
def board_refusal(state: Position) -> Refusal | None:
    """Why the acting Enforcer may not Board a Saucer."""
    game, enforcer = state.game, state.enforcer
    if enforcer.area != game.ship.bay:
        return Refusal("board.saucer", f"The Saucers are in {game.ship.titles[game.ship.bay]}.")
    if found := _surrounded(state):
        return found
    if enforcer.tech < (needed := game.options.tech_to_board):
        return Refusal("board.tech", f"You need {needed} Tech, and have {enforcer.tech}.")
    seats = zip(state.names, state.enforcers, strict=True)
    if not (owing := [name for name, other in seats if len(other.timers) < game.timers_each]):
        return None
    if len(state.enforcers) == 1:
        done = f"{len(enforcer.timers)} of your {game.timers_each}"
        return Refusal("solo.timers", f"You have set {done} timers.")
    return Refusal("board.timers", f"{series(owing)} must still Activate a timer.")


def _on_earth(state: Position) -> Refusal | None:
    if state.enforcer.area == EARTH:
        return Refusal("earth.stay", "You have left the ship for good. Fight for Earth.")
    return None


def _nowhere(state: Position, area: str, rule: str) -> Refusal | None:
    if found := _on_earth(state):
        return found
    if area == EARTH:
        return Refusal("board.saucer", "Only a Saucer goes to Earth.")
    if area not in state.game.ship.areas:
        return Refusal(rule, unknown("area", area, state.game.ship.areas))
    return Refusal(rule, "You are there already.") if area == state.enforcer.area else None


def _lacks(state: Position, card: Card) -> Refusal | None:
    if card in state.enforcer.cards:
        return None
    return Refusal(f"card.{card}", f"You hold no {CARD_NAMES[card]} card.")


def _cards_left(state: Position) -> bool:
    return any(state.deck.values()) or any(state.discards.values())


def _move(state: Position, action: do.Move) -> Refusal | None:
    return _nowhere(state, action.area, "move.adjacent") or move_refusal(state, action.area)


def _teleport(state: Position, action: do.Teleport) -> Refusal | None:
    return (
        _lacks(state, "teleport")
        or _nowhere(state, action.area, "card.teleport")
        or _far(state, action.area, "card.teleport")
        or _occupied(state, action.area)
    )


def _fight(state: Position, action: do.Fight) -> Refusal | None:
    if not state.foes:
        if state.saucers and state.enforcer.area == state.game.ship.bay:
            return Refusal("fight.target", "Meeples in Saucers cannot be fought.")
        return Refusal("fight.target", "There are no Meeples here.")
    if action.discarding and not state.enforcer.set_backs:
        return Refusal("set-back.fight", "You have no Set-Back.")
    if action.discarding and not dice.bonus(state):
        return Refusal("set-back.fight", "You have no Fight bonus to give up.")
    return None


def _search(state: Position, _: do.Search) -> Refusal | None:
    if found := _on_earth(state) or search_refusal(state):
        return found
    return None if _cards_left(state) else Refusal("search.empty", "No cards are left to draw.")


def _discard(state: Position, _: do.Discard) -> Refusal | None:
    if not state.enforcer.set_backs:
        return Refusal("set-back.discard", "You have no Set-Back.")
    return _surrounded(state)


def _hyper_action(state: Position, _: do.HyperAction) -> Refusal | None:
    if state.actions is None:
        return Refusal("solo.actions", "Your actions are unlimited already.")
    return _lacks(state, "hyper-action")


def _laser(state: Position, _: do.Laser) -> Refusal | None:
    if found := _lacks(state, "laser"):
        return found
    if refusal(state, FIGHT):
        return Refusal("card.laser", "Play it just before a Fight, and you cannot Fight now.")
    return None


def _no_roll(state: Position, _: Action) -> Refusal | None:
    return _lacks(state, "luck") or Refusal("card.luck", "Luck is offered right after you roll.")


def _not_due(state: Position, _: Action) -> Refusal:
    return Refusal("play.chance", "No roll or draw is due.")


_CHECKS: dict[type[Action], Callable[[Position, Any], Refusal | None]] = {
    do.Move: _move,
    do.Teleport: _teleport,
    do.Fight: _fight,
    do.Search: _search,
    do.Activate: lambda state, _: _on_earth(state) or activate_refusal(state),
    do.Board: lambda state, _: _on_earth(state) or board_refusal(state),
    do.Discard: _discard,
    do.HyperAction: _hyper_action,
    do.Laser: _laser,
    do.Reroll: _no_roll,
    do.Keep: _no_roll,
    do.End: lambda state, _: None,
    do.Roll: _not_due,
    do.Draw: _not_due,
}
