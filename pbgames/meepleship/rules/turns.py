"""The turn's decision: every action that an Enforcer may take."""

import math
from collections.abc import Sequence

from pbgames.authoring import Action, Decision, Move, Refusal, Task, count
from pbgames.meepleship.components.ship import EARTH
from pbgames.meepleship.position import actions as do
from pbgames.meepleship.position.state import Position
from pbgames.meepleship.rules import (
    cards,
    costs,
    dice,
    endings,
    escaping,
    fighting,
    moving,
    rounds,
    searching,
)


def _end(state: Position, seat: int, action: do.End) -> None:
    state.tell("turn.end", "ends the turn.", seat)
    state.pop()


MOVES: dict[type[Action], Move] = {
    do.Move: Move(moving.move, moving.why_not_move, moving.moves),
    do.Teleport: Move(moving.teleport, moving.teleport_refusal, moving.teleports),
    do.Fight: Move(fighting.fight, fighting.fight_refusal, fighting.fights),
    do.Search: Move(searching.search, searching.why_not_search),
    do.Activate: Move(escaping.activate, escaping.why_not_activate),
    do.Board: Move(escaping.board, escaping.why_not_board),
    do.Discard: Move(cards.discard, cards.discard_refusal),
    do.HyperAction: Move(cards.hyper_action, cards.hyper_action_refusal),
    do.Laser: Move(fighting.laser, fighting.laser_refusal),
    do.End: Move(_end),
}


class Turn(Decision[Position]):
    def waits(self, state: Position, task: Task) -> bool:
        if state.enforcers[task.seat].probed or (state.actions == 0 and self._spent(state, task)):
            return False
        return endings.goes_on(state, task)

    def _spent(self, state: Position, task: Task) -> bool:
        """With no actions left, a turn ends by itself unless a card or a new rule offers more."""
        if state.game.overrides or state.game.mods:
            return list(state._actions()) == [do.END]
        return "hyper-action" not in state.enforcer.cards

    def actions(self, state: Position, task: Task) -> Sequence[Action]:
        return super().actions(state, task) if state.game.overrides else _list_quickly(state)

    def refusal(self, state: Position, task: Task, action: Action) -> Refusal | None:
        return super().refusal(state, task, action) or costs.unaffordable(state, action)

    def untimely(self, state: Position, task: Task, action: Action) -> Refusal:
        if isinstance(action, do.Roll | do.Draw):
            return Refusal("play.chance", "No roll or draw is due.")
        too_late = Refusal("card.luck", "Luck is offered right after you roll.")
        return cards.lacks(state, "luck") or too_late

    def play(self, state: Position, task: Task, action: Action) -> None:
        rounds.count_decision(state)
        costs.pay(state, action)
        self.moves[type(action)].effect(state, task.seat, action)


def _list_quickly(state: Position) -> list[Action]:
    """The standard rules again, for speed. The conformance suite holds the two forms equal."""
    game, enforcer = state.game, state.enforcers[state.seat]
    ship, here, hand = game.ship, enforcer.area, enforcer.cards
    left = math.inf if state.whole_turn else state.actions or 0  # Nothing costs more than a turn.
    price = game.pack.costs
    listed: list[Action] = []
    if state.meeples[here]:
        if left >= price.fight:
            listed.append(do.FIGHT)
            if enforcer.set_backs and dice.bonus(state):
                listed.append(do.FIGHT_DISCARDING)
            if "laser" in hand:
                listed.append(do.LASER)
    elif here != EARTH:
        if left >= (price.leave_anti_gravity if here in ship.anti_gravity else price.move):
            for area, locks in ship.exits[here].items():
                if not (locks or area in ship.elevators) or not moving.move_refusal(state, area):
                    listed.append(moving.move_to(area))
        if here in ship.searchable and left >= price.search and searching.cards_left(state):
            listed.append(do.SEARCH)
        if (
            here in ship.timer_rooms
            and left >= price.activate
            and not escaping.activate_refusal(state)
        ):
            listed.append(do.ACTIVATE)
        if here == ship.bay and left >= price.board and not escaping.board_refusal(state):
            listed.append(do.BOARD)
        if enforcer.set_backs and left >= price.discard:
            listed.append(do.DISCARD)
    if "teleport" in hand and here != EARTH and left >= price.teleport:
        listed += [
            moving.teleport_to(area)
            for area in ship.exits[here]
            if not moving.occupied(state, area)
        ]
    if "hyper-action" in hand and state.actions is not None:
        listed.append(do.HYPER_ACTION)
    listed.append(do.END)
    return listed


def _prompt(state: Position, task: Task) -> str:
    if state.actions == 0:
        return "No actions are left. Play a card, or end your turn."
    left = "unlimited actions" if state.actions is None else count(state.actions, "action")
    if state.foes:
        return f"Fight {count(state.foes, 'Meeple')}, with {left}."
    return f"You are in {state.game.ship.titles[state.enforcer.area]}, with {left}."


STEPS = {"turn": Turn("turn.actions", _prompt, MOVES, stays=True)}
