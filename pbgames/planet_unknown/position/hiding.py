"""What a seat may not know: the others' turns in this round, and face-down cards."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING

from msgspec.structs import replace

from pbgames.planet_unknown.components import event_deck
from pbgames.planet_unknown.position import civ_hiding as civ_secrets
from pbgames.planet_unknown.rules import objectives as goals
from pbgames.planet_unknown.rules import rounds, turn
from pbgames.planet_unknown.rules.civ import UNKNOWN

if TYPE_CHECKING:
    from pbgames.planet_unknown.position.state import Position


def blank(state: Position, seat: int | None) -> None:
    civ_secrets.blank(state, seat)
    face_up = ("shared", "private") if state.ending else ("shared",)
    state.goals = tuple(
        goal if goal.seat == seat or goal.place in face_up else replace(goal, card=UNKNOWN)
        for goal in state.goals
    )
    if state.next_event and seat not in state.peekers:
        state.next_event = UNKNOWN
    if state.before is None:
        return
    players, station = state.before
    for other, player in enumerate(players):
        if other != seat:
            state.players[other] = player.copy()
    for slot in () if seat is None else station.slots(state.depot(seat)):
        station = station.with_stack(slot, state.station.stacks[slot])
    state.station = station
    if state.seat != seat:
        state.pool, state.movement = [], 0


def fill(state: Position, seat: int | None, rng: Random) -> None:
    civ_secrets.fill(state, rng)
    unseen = goals.undrawn(state)
    rng.shuffle(unseen)
    state.goals = tuple(g if g.card else replace(g, card=unseen.pop()) for g in state.goals)
    if state.next_event == UNKNOWN:
        draw = event_deck.draw(state)
        state.next_event = rng.choices(draw.actions, draw.weights)[0].card  # type: ignore[attr-defined]
    if state.before is None:
        return
    # Those who are ready get a random turn. One who is still at it starts afresh.
    acting, pool, movement = state.seat, state.pool, state.movement
    other = state.commander
    while other != acting:
        if other != seat:
            rounds.begin_turn(state, other)
            while turn.settle(state):
                turn.play(state, rng.choice(turn.legal_actions(state)))
        other = (other + 1) % len(state.players)
    state.seat, state.pool, state.movement, state.engaged = acting, pool, movement, True
    if acting != seat:
        rounds.begin_turn(state, acting)
