"""The cards in an Enforcer's hand, Hyper-Action, and being rid of a Set-Back."""

from pbgames.authoring import Refusal
from pbgames.meepleship.components.pack import CARD_NAMES, Collected
from pbgames.meepleship.position import actions as do
from pbgames.meepleship.position.state import Position
from pbgames.meepleship.rules.refusals import surrounded


def lacks(state: Position, card: Collected) -> Refusal | None:
    if card in state.enforcer.cards:
        return None
    return Refusal(f"card.{card}", f"You hold no {CARD_NAMES[card]} card.")


def spend(state: Position, card: Collected) -> None:
    give_up(state, state.seat, card)


def hold(state: Position, seat: int, card: str) -> None:
    enforcer = state.enforcers[seat]
    if card == "set-back":
        enforcer.set_backs += 1
    else:
        enforcer.cards = tuple(sorted((*enforcer.cards, card)))


def give_up(state: Position, seat: int, card: str) -> None:
    enforcer = state.enforcers[seat]
    if card == "set-back":
        enforcer.set_backs -= 1
    else:
        at = enforcer.cards.index(card)
        enforcer.cards = enforcer.cards[:at] + enforcer.cards[at + 1 :]
    to_discards(state, card)


def to_discards(state: Position, card: str) -> None:
    state.discards = {**state.discards, card: state.discards[card] + 1}


def drop_set_back(state: Position) -> None:
    give_up(state, state.seat, "set-back")


def discard_refusal(state: Position, seat: int, action: do.Discard) -> Refusal | None:
    if not state.enforcer.set_backs:
        return Refusal("set-back.discard", "You have no Set-Back.")
    return surrounded(state)


def discard(state: Position, seat: int, action: do.Discard) -> None:
    drop_set_back(state)
    state.tell("set-back.discard", "takes the time to discard a Set-Back.", seat)


def hyper_action_refusal(state: Position, seat: int, action: do.HyperAction) -> Refusal | None:
    if state.actions is None:
        return Refusal("solo.actions", "Your actions are unlimited already.")
    return lacks(state, "hyper-action")


def hyper_action(state: Position, seat: int, action: do.HyperAction) -> None:
    assert state.actions is not None
    spend(state, "hyper-action")
    state.actions += 1
    state.tell("card.hyper-action", "plays Hyper-Action for one more action.", seat)
