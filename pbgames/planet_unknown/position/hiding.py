"""What a seat may not know: the others' turns in this round, and face-down cards."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING

from msgspec.structs import replace

from pbgames.planet_unknown.position import civ_hiding
from pbgames.planet_unknown.position.cards import UNKNOWN
from pbgames.planet_unknown.position.event_draws import next_event_draw

if TYPE_CHECKING:
    from pbgames.planet_unknown.position.state import Position


def blank(state: Position, seat: int | None) -> None:
    civ_hiding.blank(state, seat)
    face_up = ("shared", "private") if state.ending else ("shared",)
    state.drawn_objectives = tuple(
        drawn if drawn.seat == seat or drawn.place in face_up else replace(drawn, card=UNKNOWN)
        for drawn in state.drawn_objectives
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
        if discarded := [t for t in station.stacks[slot].top if t in state.station.scrapped]:
            station = station.with_scrapped(discarded)
        station = station.with_stack(slot, state.station.stacks[slot])
    state.station = station
    if state.seat != seat:
        state.pool, state.movement, state.engaged = [], 0, True


def fill(state: Position, seat: int | None, rng: Random) -> None:
    civ_hiding.fill(state, rng)
    unseen = state.undrawn_objectives()
    rng.shuffle(unseen)
    state.drawn_objectives = tuple(
        g if g.card else replace(g, card=unseen.pop()) for g in state.drawn_objectives
    )
    if state.next_event == UNKNOWN:
        draw = next_event_draw(state)
        state.next_event = rng.choices(draw.actions, draw.weights)[0].card  # type: ignore[attr-defined]
    if state.before is not None:
        state.game.imagine_turns(state, seat, rng)


def without_face_down_cards(state: Position) -> Position:
    """A copy that scores only what everyone can see."""
    state, cards = state.copy(), state.game.pack.civ_cards
    state.civ_log = tuple(h for h in state.civ_log if h.card and not cards[h.card].end_game)
    state.drawn_objectives = tuple(d for d in state.drawn_objectives if d.place == "shared")
    return state
