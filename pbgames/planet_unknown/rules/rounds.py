"""The order of play: the station, an event, tiles, civ cards; and at last the end of the game."""

import functools
import operator
from typing import cast

from pbgames import authoring
from pbgames.authoring import Automatic, Decision, Steps, Task, moments
from pbgames.core.play.actions import Action
from pbgames.core.rulebook.hooks import RULE_ID, hook
from pbgames.core.rulebook.rules import Refusal
from pbgames.core.words import count, series
from pbgames.planet_unknown.components.station import DEPOTS, turn_told
from pbgames.planet_unknown.position.actions import Turn
from pbgames.planet_unknown.position.effects import PickObjective, PlacePatch, TakeTile
from pbgames.planet_unknown.position.player import Player
from pbgames.planet_unknown.position.state import Phase, Position
from pbgames.planet_unknown.rules import (
    corporations,  # noqa: F401 (they register their rules)
    dealing,
    events,
    triggers,
    turn,
)
from pbgames.planet_unknown.rules.civ_cards import play_card

TURNS = tuple(Turn(position) for position in range(DEPOTS))
_END_SET_UP = Task("end set-up")
_SET_UP = (*dealing.SET_UP, _END_SET_UP)
_BEGIN_ROUND = [Task("begin round", seat) for seat in range(DEPOTS)]
_STATION = [Task("station", seat) for seat in range(DEPOTS)]
_CLOCKWORK = Task("clockwork")
_REVEAL_EVENT = Task("reveal event")
_BEGIN_TILES = Task("begin phase", what="tiles")
_ROUND_END = (Task(moments.ROUND_END), Task("end round"))
_LATER = operator.attrgetter("later")


@hook("end.round", RULE_ID)
def round_ends_game(state: Position) -> str | None:
    """The rule by which the round just played was the last, or None to play on."""
    for player in state.players:
        if player.stuck:
            return "end.no-fit"
    if state.station.has_empty_depot():
        return "end.depot"
    return "end.events" if state.events and not state.events_left else None


class StationChoice(Decision[Position]):
    def untimely(self, state: Position, task: Task, action: Action) -> Refusal:
        return Refusal(self.rule, "First the commander turns the station, or leaves it as it is.")


def _station_refusal(state: Position, seat: int, action: Turn) -> Refusal | None:
    if action in TURNS:
        return None
    return Refusal("round.station", f"The station's positions are 0 to {DEPOTS - 1}.")


def _turn_station(state: Position, seat: int, action: Turn) -> None:
    state.tell("round.station", turn_told(state.station.position, action.position), seat)
    _set_station(state, action.position)


def _turn_by_itself(state: Position, task: Task) -> None:
    state.tell("round.clockwork", "The station turns one depot clockwise.")
    _set_station(state, (state.station.position - 1) % DEPOTS)


def _set_station(state: Position, position: int) -> None:
    state.station = state.station.turned_to(position)
    if state.events_left:
        state.phase = "event"
        state.push(dealing.NEXT_EVENT, _REVEAL_EVENT)
    else:
        state.push(_BEGIN_TILES)
    if state.twists:  # The phase tells a file that the station has been turned.
        state.phase = "event"
        state.push(dealing.TURN_UP)


def _reveal_event(state: Position, task: Task) -> None:
    assert state.next_event
    number, state.next_event, state.peekers = state.next_event, None, ()
    state.events += (number,)
    state.event = card = state.game.pack.events[number]
    left = count(state.events_left, "card")
    state.tell("event.deck", f"An event is revealed, leaving {left}.")
    state.tell(card.rule, f"Event {number}, {card.colour}: {card.text}")
    state.push(Task("begin phase", what="event"))


def _end_set_up(state: Position, task: Task) -> None:
    in_hand = any(card.place == "hand" for card in state.drawn_objectives)
    state.push(Task("begin phase", what="objectives" if in_hand else "prepare"))


def _begin_round(state: Position, task: Task) -> None:
    state.phase = "station"
    state.seat = state.commander = task.seat
    text = f"Round {state.round} begins, with {state.names[state.seat]} as commander."
    state.tell("round.commander", text, about=state.seat)
    for seat, player in enumerate(state.players):
        player.stuck = False
        for tech in player.techs if player.corporation.has_round_movement else ():
            if movement := tech.round_movement(player):
                player.movement_due += movement
                state.tell(tech.rule, f"has {movement} movement for this round.", seat)
    state.push(_CLOCKWORK if state.game.clockwork else _STATION[task.seat])
    if state.twists:
        state.push(Task(moments.ROUND_START), dealing.TURN_UP)


def _begin_phase(state: Position, task: Task) -> None:
    """Each seat now takes a turn, clockwise from the commander."""
    state.phase = cast("Phase", task.what)
    if state.phase == "tiles":
        state.before = (tuple(map(Player.copy, state.players)), state.station)
    state.agenda = _turns(state.clockwise(), state.phase, bool(state.twists)) + state.agenda


@functools.cache
def _turns(seats: tuple[int, ...], phase: Phase, has_twists: bool) -> tuple[Task, ...]:
    """The tasks of a phase in which these seats take their turns.

    Only twists need the moments of a tile's turn, or can uncover a stack between two turns.
    """
    tasks = []
    for seat in seats:
        tasks.append(Task("begin turn", seat))
        effects = Task("effects", seat)
        if not has_twists:
            tasks.append(effects)
        elif phase == "tiles":
            tasks += [Task(moments.TURN_START, seat), effects, Task(moments.TURN_END, seat)]
        else:
            tasks += [dealing.TURN_UP, effects]
    return (*tasks, Task("end phase"))


def begin_turn(state: Position, task: Task) -> None:
    seat = task.seat
    state.seat, state.pool, state.movement = seat, [], 0
    state.engaged = state.phase in ("tiles", "final")
    state.sealing = state.phase == "tiles"
    player = state.players[seat]
    match state.phase:
        case "tiles":
            state.pool.append(TakeTile())
            state.movement, player.movement_due = player.movement_due, 0
        case "event":
            assert state.event
            events.strike(state, state.event)
        case "objectives" if state.game.solo:
            state.pool.append(PickObjective("setup.private", "hand", "gone", "private"))
        case "objectives":
            state.pool.append(PickObjective("setup.private", "hand", "private", "gone"))
        case "prepare":
            boards = f"{player.planet.board.name} with {player.corporation.name}"
            state.tell("setup.boards", f"develops {boards.removesuffix('.')}.", state.seat)
            triggers.prepare.fire(state.abilities(), state)
        case "final":
            state.pool += [PlacePatch(stored=True)] * player.stored_patches
            player.stored_patches = 0
            for number, card in state.cards(seat).items():
                if card.end_game:
                    play_card(state, number)


def _end_phase(state: Position, task: Task) -> None:
    state.engaged = False
    match state.phase:
        case "tiles":
            state.before, state.sealing = None, False
            text = "The tile is down." if state.game.solo else "Everyone shows what they did."
            state.tell("round.together", text, unseals=True)
            state.phase, state.seat = "civ", state.commander
            if state.twists:
                state.push(*_turns(state.clockwise(), "civ", True))
            elif any(map(_LATER, state.players)):
                state.push(dealing.TURN_UP, *_turns(state.clockwise(), "civ", False))
            else:  # In most rounds nobody has earned a card.
                state.push(dealing.TURN_UP, _ROUND_END[1])
        case "objectives":
            state.phase, state.seat = "setup", state.commander
            state.push(*_SET_UP)
        case "prepare":
            state.push(Task(moments.GAME_START), _BEGIN_ROUND[0])
        case "event":
            state.push(_BEGIN_TILES)
        case "civ":
            state.push(*_ROUND_END)


def _end_round(state: Position, task: Task) -> None:
    by_mod = state.ending  # It has been told.
    state.ending = by_mod or round_ends_game(state)
    state.event = None
    for player in state.players:
        player.awake = None
    if state.ending is None and state.round < state.game.options.max_rounds:
        state.round += 1
        state.push(_BEGIN_ROUND[(state.commander + 1) % len(state.players)])
        return
    if state.ending is not None:
        state.tell("end.round", f"Round {state.round} was the last.")
    state.ending = state.ending or "end.cap"
    if not by_mod:
        state.tell(state.ending, _ending_text(state, state.ending))
    for seat, player in enumerate(state.players):
        held = [card.name for card in state.cards(seat).values() if card.end_game]
        if player.stored_patches:
            held.append(count(player.stored_patches, "stored patch", "stored patches"))
        if held:
            state.tell("end.final", f"brings out {series(held)}.", seat)
    state.push(Task("begin phase", what="final"))


def _ending_text(state: Position, rule: str) -> str:
    stuck = [name for name, p in zip(state.names, state.players, strict=True) if p.stuck]
    if stuck and rule == "end.no-fit":
        return f"The game ends: {series(stuck)} could not place a tile."
    return f"The game ends: {state.game.rules[rule].title.lower()}."


def take_up(state: Position) -> None:
    """Work out the fields that follow from the others."""
    state.answered = triggers.questions_answered(state)
    state.agenda, state.sealing = _agenda_of(state), state.phase == "tiles"


def _agenda_of(state: Position) -> tuple[Task, ...]:
    """What is still to be done. It follows from the phase and the seat, so no file holds it."""
    seat, phase = state.seat, state.phase
    draws: tuple[Task, ...] = (dealing.TURN_UP, dealing.FOR_AN_EFFECT)
    rest: tuple[Task, ...] = ()
    if phase == "setup":
        draws, rest = dealing.SET_UP, (_END_SET_UP,)
    elif phase == "station":
        by_itself = state.twists and state.game.clockwork and state.station.covered
        rest = (_CLOCKWORK if by_itself else _STATION[seat],)
    elif phase == "event" and state.event is None and not state.events_left:
        draws, rest = (dealing.TURN_UP,), (_BEGIN_TILES,)
    elif phase == "event" and state.event is None:
        draws, rest = (dealing.TURN_UP, dealing.NEXT_EVENT), (_REVEAL_EVENT,)
    elif phase != "over":
        turns = _turns(state.clockwise(seat), phase, bool(state.twists))
        rest = turns[turns.index(Task("effects", seat)) :]
    if phase == "tiles":
        return rest
    due = [task for task in draws if dealing.DEALS[task.step].waits(state, task)]
    if not due and rest == (_REVEAL_EVENT,):
        return (Task("effects", seat), *rest)  # Only an edit stops here, and "done" goes on.
    return (*draws[draws.index(due[0]) :], *rest) if due else rest


STEPS = Steps(
    dealing.DEALS,
    {
        "end set-up": Automatic(_end_set_up),
        "begin round": Automatic(_begin_round),
        "station": StationChoice(
            "round.station",
            "Turn the station, to choose the depot that faces you.",
            {Turn: authoring.Move(_turn_station, _station_refusal, lambda state, seat: TURNS)},
            listing=lambda state, seat: TURNS,
        ),
        "clockwork": Automatic(_turn_by_itself),
        "reveal event": Automatic(_reveal_event),
        "begin phase": Automatic(_begin_phase),
        "begin turn": Automatic(begin_turn),
        "effects": turn.EFFECTS,
        "end phase": Automatic(_end_phase),
        "end round": Automatic(_end_round),
    },
)
