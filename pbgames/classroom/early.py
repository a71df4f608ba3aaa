"""Choosing at once.

An engine takes simultaneous choices seat by seat, and seals them. A later seat need not wait for
that: proxies choose for those before it, and what it then chooses is held until its turn comes.
What the seat sees is the same whatever the others chose, so the proxies mislead nobody.
"""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from pbgames.core.errors import IllegalAction
from pbgames.core.machine.position import Position
from pbgames.core.machine.twists import Twist
from pbgames.core.matches.history import Node
from pbgames.core.play.actions import Action
from pbgames.core.play.chance import CHANCE
from pbgames.core.play.events import Event
from pbgames.core.play.state import State

_MOST_PROXY_STEPS = 500


class Ahead(NamedTuple):
    """Where a seat's early moves have led. The node is no part of the match."""

    node: Node
    goes_on: bool


def is_sealed(state: State) -> bool:
    """Whether the decision that is due is one that everyone takes at once."""
    sealed = (secret for secret in state.game.secrets if secret.sealed)
    return state.to_act is not None and any(s.made(state) == (state.to_act,) for s in sealed)


def have_begun(node: Node) -> set[int]:
    """The seats whose turn has come in the simultaneous choice that is under way, if one is."""
    seats = set()
    if any(secret.sealed for secret in node._state.game.secrets):
        for step in reversed(node.path()):
            if step.to_act is not None and is_sealed(step._state):
                seats.add(step.to_act)
            if unseals(step.events):
                break
    return seats


def reveals_nothing(node: Node) -> bool:
    """Whether a step was a sealed choice that showed its maker nothing new."""
    is_choice = node.parent is not None and is_sealed(node.parent._state)
    return is_choice and not (node.luck or unseals(node.events) or _is_a_look(node))


def ahead(node: Node, seat: int, moves: Sequence[Action]) -> Ahead | None:
    """None if the seat has nothing to choose early, or one of these moves is not legal."""
    if not (begun := have_begun(node)) or seat in begun or node.to_act == seat:
        return None
    if (state := _after_proxies(node.state, seat)) is None:
        return None
    found = Ahead(Node(node, None, (), (), state, is_kept=False), goes_on=True)
    for move in moves:
        try:
            found = onward(found.node, move) if found.goes_on else found
        except IllegalAction:
            return None
    return found


def onward(node: Node, move: Action) -> Ahead:
    """No luck is drawn and nothing is unsealed, since the real turn may bring something else."""
    seat, state = node.to_act, node.state
    last_sealed = _LastSealed(node.state)
    twists = getattr(state, "twists", ())
    if isinstance(state, Position):
        state.twists = (*twists, last_sealed)
    events = state.apply(move)
    is_over = unseals(events)
    if is_over:
        state, events = last_sealed.state, events[: last_sealed.told]
    if isinstance(state, Position):
        state.twists = twists
    own = tuple(event for event in events if event.seat == seat)
    step = Node(node, move, (), own, state, is_kept=False)
    if _is_a_look(step) and not is_over:
        return Ahead(Node(node, move, (), (), node.state, is_kept=False), goes_on=False)
    return Ahead(step, goes_on=not is_over and state.to_act == seat)


def _after_proxies(state: State, seat: int) -> State | None:
    rng = Random(0)
    for _ in range(_MOST_PROXY_STEPS):
        if state.to_act is None:
            return None
        if state.to_act == seat:
            return state if is_sealed(state) else None
        is_luck = state.to_act == CHANCE
        action = state.random_outcome(rng) if is_luck else rng.choice(state.legal_actions())
        events = state.apply(action)
        # A mod may roll for the seat as its turn begins, and only the real roll will do.
        if unseals(events) or (is_luck and any(event.seat == seat for event in events)):
            return None
    return None


def unseals(events: Sequence[Event]) -> bool:
    return any(event.unseals for event in events)


def _is_a_look(node: Node) -> bool:
    """Whether a move shows its maker cards, from which an earlier seat may have taken one."""
    assert node.parent
    if node.to_act != node.parent.to_act:
        return False
    is_told = any(event.audience is not None and not event.sealed for event in node.events)
    return is_told or node._state.private_decision


class _LastSealed(Twist[Any]):
    """Keeps the position as it stands just before the choices come to light."""

    def __init__(self, state: State) -> None:
        self.state, self.told = state, 0

    def watch(self, state: Any) -> None:
        if not unseals(state._events):
            self.state, self.told = state.copy(), len(state._events)
