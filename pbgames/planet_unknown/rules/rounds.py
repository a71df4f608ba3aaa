"""The order of play: the station, an event, tiles, civ cards; and at last the end of the game."""

from __future__ import annotations

import operator
from typing import TYPE_CHECKING, Literal, TypeAlias

from msgspec.structs import replace

from pbgames.core.play.actions import Action
from pbgames.core.play.chance import CHANCE
from pbgames.core.play.events import Event
from pbgames.core.rulebook.hooks import RULE_ID, hook
from pbgames.core.rulebook.rules import Refusal
from pbgames.core.words import count, series
from pbgames.planet_unknown.components import event_deck
from pbgames.planet_unknown.components.station import DEPOTS
from pbgames.planet_unknown.position.actions import Turn
from pbgames.planet_unknown.position.player import Player
from pbgames.planet_unknown.rules import dealing, scoring, turn
from pbgames.planet_unknown.rules import objectives as goals
from pbgames.planet_unknown.rules.patches import PlacePatch
from pbgames.planet_unknown.rules.placing import TakeTile

if TYPE_CHECKING:
    from pbgames.planet_unknown.position.state import Position

Phase: TypeAlias = Literal[
    "setup", "objectives", "prepare", "station", "event", "tiles", "civ", "final", "over"
]
TURNS = tuple(Turn(position) for position in range(DEPOTS))


@hook("end.round", RULE_ID)
def round_ends_game(state: Position) -> str | None:
    """The rule by which the round just played was the last, or None to play on."""
    for player in state.players:
        if player.stuck:
            return "end.no-fit"
    if state.station.empty_depots():
        return "end.depot"
    return "end.events" if state.events and not event_deck.cards_left(state) else None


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
    _set_station(state, action.position)


def _set_station(state: Position, position: int) -> None:
    state.station = replace(state.station, position=position)
    if event_deck.cards_left(state):
        state.phase = "event"
    else:
        _begin_phase(state, "tiles")


def carry_on(state: Position) -> None:
    """Play on until chance or a player must act."""
    while state.phase == "tiles":  # Most steps are taken here, and none waits for chance.
        if turn.settle(state):
            state.due, state.to_act = None, state.seat
            return
        _end_turn(state)
    while not (due := dealing.due(state)) and state.phase != "over":
        if state.phase == "civ" and not (state.pool or state.engaged or _waiting(state)):
            state.movement = 0
            _end_round(state)
        elif state.phase == "setup":
            in_hand = any(goal.place == "hand" for goal in state.goals)
            _begin_phase(state, "objectives" if in_hand else "prepare")
        elif state.phase == "event" and state.event is None:
            _reveal_event(state)
        elif state.phase == "station" or turn.settle(state):
            due = None if state.phase in ("station", "tiles") else dealing.due(state)
            break
        else:
            _end_turn(state)
    state.due = due
    state.to_act = CHANCE if due else None if state.phase == "over" else state.seat


def _waiting(state: Position) -> bool:
    """Whether anyone has something left for the civ step. In most rounds nobody has."""
    return any(map(operator.attrgetter("later"), state.players))


def _begin_phase(state: Position, phase: Phase) -> None:
    """Each seat now takes a turn, clockwise from the commander."""
    state.phase = phase
    if phase == "tiles":
        state.before = (tuple(map(Player.copy, state.players)), state.station)
    begin_turn(state, state.commander)


def begin_turn(state: Position, seat: int) -> None:
    state.seat, state.pool, state.movement = seat, [], 0
    state.engaged = state.phase in ("tiles", "final")
    player = state.player
    match state.phase:
        case "tiles":
            state.pool.append(TakeTile())
            state.movement, player.movement_due = player.movement_due, 0
        case "event":
            assert state.event
            state.event.strike(state)
        case "objectives" if state.game.solo:
            state.pool.append(goals.PickObjective("setup.private", "hand", "gone", "private"))
        case "objectives":
            state.pool.append(goals.PickObjective("setup.private", "hand", "private", "gone"))
        case "prepare":
            boards = f"{player.planet.board.name} with {player.corporation.name}"
            state.tell("setup.boards", f"{state.name} develops {boards}.")
            for ability in state.abilities():
                ability.prepare(state)
        case "final":
            state.pool += [PlacePatch(stored=True)] * player.stored_patches
            player.stored_patches = 0
            for number, card in state.cards(seat).items():
                if card.end_game:
                    card.play(state, number)


def _end_turn(state: Position) -> None:
    players = state.players
    following = (state.seat + 1) % len(players)
    while state.phase == "civ" and following != state.commander and not players[following].later:
        following = (following + 1) % len(players)
    if following != state.commander:
        if state.phase == "tiles":
            state.record(Event("round.together", f"{state.name} is ready.", state.seat))
        begin_turn(state, following)
        return
    state.engaged = False
    match state.phase:
        case "objectives":
            state.phase, state.seat = "setup", state.commander
        case "prepare":
            _begin_round(state, commander=0)
        case "event":
            _begin_phase(state, "tiles")
        case "tiles":
            state.before = None
            text = "The tile is down." if state.game.solo else "Everyone shows what they did."
            state.record(Event("round.together", text, unseals=True))
            _begin_phase(state, "civ")
        case "civ":
            _end_round(state)
        case _:
            state.phase = "over"
            scoring.narrate(state)


def _begin_round(state: Position, commander: int) -> None:
    state.phase = "station"
    state.seat = state.commander = commander
    state.tell("round.commander", f"Round {state.round} begins, with {state.name} as commander.")
    for seat, player in enumerate(state.players):
        player.stuck = False
        for tech in player.techs:
            if movement := tech.round_movement(player):
                player.movement_due += movement
                text = f"{state.names[seat]} has {movement} movement for this round."
                state.record(Event(tech.rule, text, seat))
    if state.game.clockwork:
        state.record(Event("round.clockwork", "The station turns one depot clockwise."))
        _set_station(state, (state.station.position - 1) % DEPOTS)


def _reveal_event(state: Position) -> None:
    assert state.next_event
    number, state.next_event, state.peekers = state.next_event, None, ()
    state.events += (number,)
    state.event = card = state.game.pack.events[number]
    left = count(event_deck.cards_left(state), "card")
    state.record(Event("event.deck", f"An event is revealed, leaving {left}."))
    state.record(Event(card.rule, f"Event {number}, {card.colour}: {card.text}"))
    _begin_phase(state, "event")


def _end_round(state: Position) -> None:
    state.ending = round_ends_game(state)
    state.event = None
    for player in state.players:
        player.awake = None
    if state.ending is None and state.round < state.game.options.max_rounds:
        state.round += 1
        _begin_round(state, (state.commander + 1) % len(state.players))
        return
    if state.ending is not None:
        state.record(Event("end.round", f"Round {state.round} was the last."))
    state.ending = state.ending or "end.cap"
    state.record(Event(state.ending, _ending_text(state, state.ending)))
    for seat, (name, player) in enumerate(zip(state.names, state.players, strict=True)):
        held = [card.name for card in state.cards(seat).values() if card.end_game]
        if player.stored_patches:
            held.append(count(player.stored_patches, "stored patch", "stored patches"))
        if held:
            state.record(Event("end.final", f"{name} brings out {series(held)}.", seat))
    _begin_phase(state, "final")


def _ending_text(state: Position, rule: str) -> str:
    stuck = [name for name, p in zip(state.names, state.players, strict=True) if p.stuck]
    if stuck and rule == "end.no-fit":
        return f"The game ends: {series(stuck)} could not place a tile."
    return f"The game ends: {state.game.rules[rule].title.lower()}."
