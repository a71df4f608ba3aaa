"""The order of play: the station turns, tiles are placed, civ cards are chosen; then the end."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from pbgames.core.actions import Action
from pbgames.core.chance import CHANCE
from pbgames.core.events import Event
from pbgames.core.hooks import RULE_ID, hook
from pbgames.core.rules import Refusal
from pbgames.core.words import count, series
from pbgames.planet_unknown import dealing, scoring, turn
from pbgames.planet_unknown.actions import Turn
from pbgames.planet_unknown.patches import PlacePatch
from pbgames.planet_unknown.placing import TakeTile
from pbgames.planet_unknown.station import DEPOTS

if TYPE_CHECKING:
    from pbgames.planet_unknown.state import Position

TURNS = tuple(Turn(position) for position in range(DEPOTS))


@hook("end.round", RULE_ID)
def round_ends_game(state: Position) -> str | None:
    """The rule by which the round just played was the last, or None to play on."""
    if any(player.stuck for player in state.players):
        return "end.no-fit"
    return "end.depot" if state.station.empty_depots() else None


def station_refusal(action: Action) -> Refusal | None:
    if action in TURNS:
        return None
    if isinstance(action, Turn):
        return Refusal("round.station", f"The station's positions are 0 to {DEPOTS - 1}.")
    return Refusal("round.station", "First the commander turns the station, or leaves it as it is.")


def turn_station(state: Position, action: Turn) -> None:
    moved = action.position != state.station.position
    verb = "turns the station to" if moved else "leaves the station in"
    state.tell("round.station", f"{state.name} {verb} position {action.position}.")
    state.station = replace(state.station, position=action.position)
    state.phase = "tiles"
    state.before = (tuple(player.copy() for player in state.players), state.station)
    begin_turn(state, state.commander)


def carry_on(state: Position) -> None:
    """Play on until chance or a player must act."""
    while not dealing.is_due(state):
        if state.phase == "setup":
            _begin_round(state, commander=0)
        elif state.phase == "station" or turn.settle(state):
            state.to_act = state.seat
            return
        else:
            _end_turn(state)
            if state.phase == "over":
                state.to_act = None
                return
    state.to_act = CHANCE


def begin_turn(state: Position, seat: int) -> None:
    state.seat = seat
    if state.phase == "tiles":
        state.pool = [TakeTile()]
    elif state.phase == "final":
        player = state.player
        state.pool = [PlacePatch()] * player.stored_patches
        player.stored_patches = 0
        for number, card in state.cards(seat).items():
            if card.end_game:
                card.play(state, number)


def _begin_round(state: Position, commander: int) -> None:
    state.round += state.phase != "setup"
    state.phase = "station"
    state.seat = state.commander = commander
    for player in state.players:
        player.stuck = False
    state.tell("round.commander", f"Round {state.round} begins, with {state.name} as commander.")


def _end_turn(state: Position) -> None:
    following = (state.seat + 1) % len(state.players)
    if following != state.commander:
        if state.phase == "tiles":
            text = f"{state.name} is ready."
            state.record(Event("round.together", text, state.seat))
        begin_turn(state, following)
    elif state.phase == "tiles":
        state.phase, state.before, state.seat = "civ", None, following
        state.record(Event("round.together", "Everyone shows what they did.", unseals=True))
    elif state.phase == "civ":
        _end_round(state)
    else:
        _finish(state)


def _end_round(state: Position) -> None:
    state.ending = round_ends_game(state)
    if state.ending is None and state.round < state.game.options.max_rounds:
        _begin_round(state, (state.commander + 1) % len(state.players))
        return
    if state.ending is not None:
        state.record(Event("end.round", f"Round {state.round} was the last."))
    state.ending = state.ending or "end.cap"
    state.record(Event(state.ending, _ending_text(state, state.ending)))
    state.phase = "final"
    for seat, player in enumerate(state.players):
        held = [card.name for card in state.cards(seat).values() if card.end_game]
        if player.stored_patches:
            held.append(count(player.stored_patches, "stored patch", "stored patches"))
        if held:
            state.record(
                Event("end.final", f"{state.names[seat]} brings out {series(held)}.", seat)
            )
    begin_turn(state, state.commander)


def _ending_text(state: Position, rule: str) -> str:
    stuck = [name for name, p in zip(state.names, state.players, strict=True) if p.stuck]
    if stuck and rule == "end.no-fit":
        return f"The game ends: {series(stuck)} could not place a tile."
    return f"The game ends: {state.game.rules[rule].title.lower()}."


def _finish(state: Position) -> None:
    state.phase = "over"
    scoring.narrate(state)
