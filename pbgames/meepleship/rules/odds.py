"""The exact chance of clearing an area. It asks the rules in force, overrides included."""

import heapq
from collections import defaultdict

from pbgames.authoring import Action, Error
from pbgames.core.errors import IllegalAction
from pbgames.core.play.state import State
from pbgames.meepleship.components.ship import FACES
from pbgames.meepleship.position import actions as do
from pbgames.meepleship.position.state import Position
from pbgames.meepleship.rules import costs, dice, turns


def clearing_chance(state: State, action: Action | str = "fight") -> float:
    """The chance that the acting Enforcer clears their area this turn, starting with `action`.

    That is a fight, a move, a teleport or boarding, and must be legal. Every action left then goes
    on Fights, and no further card is played. An area where no Meeple appears counts as cleared.
    """
    if not isinstance(state, Position):
        raise Error(f"Expected a position of Meepleship from Mars, not {state!r}.")
    if not isinstance(action, Action):
        action = state.game.parse_action(action)
    if refusal := state.why_not(action):
        raise IllegalAction(refusal.rule, refusal.reason)
    if not isinstance(action, do.Move | do.Teleport | do.Fight | do.Board):
        raise Error(f"The odds are for fight, move, teleport or board, not '{action}'.")
    scratch = _scratch(state)
    if not isinstance(action, do.Fight):  # Fights are paid for as the odds are followed.
        costs.pay(scratch, action)
    turns.MOVES[type(action)].effect(scratch, scratch.seat, action)
    return _fight_on(scratch, arriving=scratch.due == "meeples")


def chance_on_a_fresh_turn(state: Position, area: str) -> float:
    """The same for the acting Enforcer, were they to enter `area` with a turn's first move."""
    scratch, game = _scratch(state), state.game
    scratch.lasers, scratch.gave_up_bonus, scratch.actions = 0, False, game.actions_per_turn
    if scratch.actions is not None:
        ways = sorted(game.ship.exits[area], key=game.ship.anti_gravity.__contains__)
        scratch.enforcer.area = ways[0] if ways else area
        scratch.actions = max(0, scratch.actions - costs.cost(scratch, do.Move(area)))
    scratch.enforcer.area = area
    return _fight_on(scratch, arriving=area in game.ship.rolls)


def chance_after(state: Position, roll: int) -> float:
    """The same, once the roll that is due has shown `roll`."""
    scratch, throw = _scratch(state), dice.throw(state, roll)
    change = throw.meeples if throw.kind == "meeples" else -throw.meeples
    scratch.meeples[scratch.enforcer.area] = max(0, scratch.foes + change)
    return 0.0 if throw.special == "probed" and scratch.foes else _fight_on(scratch)


def chance_on_reroll(state: Position) -> float:
    return sum(chance_after(state, face) for face in FACES) / len(FACES)


def _scratch(state: Position) -> Position:
    scratch = state.copy()
    scratch._events, scratch.seen = [], None
    return scratch


def _fight_on(state: Position, *, arriving: bool = False) -> float:
    """Follow the odds down through every (Meeples, actions) that Fights can lead to."""
    area, limited = state.enforcer.area, state.actions is not None
    rolls = [dice.arriving(state, f) for f in FACES] if arriving else [0]
    odds: defaultdict[tuple[int, int], float] = defaultdict(float)
    for arrived in rolls:
        odds[state.foes + arrived, state.actions or 0] += 1 / len(rolls)
    # Neither number ever grows, so taking the greatest first finishes each before it is needed.
    waiting = sorted((-meeples, -actions) for meeples, actions in odds)
    cleared = 0.0
    while waiting:
        meeples, actions = (-number for number in heapq.heappop(waiting))
        share = odds[meeples, actions]
        if not meeples:
            cleared += share
            continue
        state.meeples[area], state.actions = meeples, actions if limited else None
        left = actions - costs.cost(state, do.FIGHT) if limited else 0
        if left < 0:
            continue
        state.actions = left if limited else None
        remains = [
            (max(0, meeples - dice.destroyed(state, face)), dice.probes(state, face))
            for face in FACES
        ]
        onward = [(remain, left) for remain, probed in remains if not (probed and remain)]
        # A free roll that changes nothing is simply rolled again.
        decisive = len(FACES) - onward.count((meeples, actions))
        for after in onward:
            if after != (meeples, actions):
                if after not in odds:
                    heapq.heappush(waiting, (-after[0], -after[1]))
                odds[after] += share / decisive
    return round(cleared, 14)  # Or 0.46 would print as 0.46000000000000024.
