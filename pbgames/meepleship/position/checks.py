"""A position as plain data, and the checks on one that is read back."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Annotated, Any, Literal

import msgspec

from pbgames.core.data.records import Record, checked
from pbgames.core.errors import Error, unknown
from pbgames.core.play.chance import CHANCE
from pbgames.meepleship.components.pack import CARDS, Card
from pbgames.meepleship.components.ship import EARTH, FACES
from pbgames.meepleship.rules import fighting, invasion, legality
from pbgames.meepleship.rules.dice import Throw

if TYPE_CHECKING:
    from pbgames.meepleship.position.state import Position

VERSION = 1
_Count = Annotated[int, msgspec.Meta(ge=0, le=999_999)]


class _Enforcer(Record, frozen=True):
    area: str
    tech: _Count
    cards: tuple[Literal["hyper-action", "luck", "laser", "teleport"], ...]
    set_backs: _Count
    timers: tuple[str, ...]
    probed: bool


class Data(Record, frozen=True):
    """Its fields are the position's own, under the same names."""

    round: Annotated[int, msgspec.Meta(ge=1)]
    seat: _Count
    taken: _Count
    ending: Literal["end.team", "end.aliens", "end.cap"] | None
    enforcers: list[_Enforcer]
    meeples: dict[str, _Count]
    caches: dict[str, _Count]
    mars: _Count
    saucers: _Count
    invaders: _Count
    deck: dict[Card, _Count]
    discards: dict[Card, _Count]
    actions: _Count | None
    lasers: _Count
    gave_up_bonus: bool
    due: Literal["meeples", "fight", "search"] | None
    seen: int | None
    rerolled: bool
    rolls: Annotated[tuple[Throw, ...], msgspec.Meta(max_length=fighting.ROLLS_SHOWN)]
    drawn: Card | None


def write(state: Position) -> dict[str, Any]:
    fields = {name: getattr(state, name) for name in Data.__struct_fields__}
    # Through JSON, which turns every tuple into a list.
    return msgspec.json.decode(msgspec.json.encode(fields), type=dict[str, Any])


def read(state: Position, fields: dict[str, Any]) -> None:
    """Make a fresh position into the one that `fields` describe."""
    from pbgames.meepleship.position.state import Enforcer

    data, game = checked(fields, Data), state.game
    _check_places(state, data)
    no_meeples = state.meeples
    for name in data.__struct_fields__:
        setattr(state, name, getattr(data, name))
    state.enforcers = [
        Enforcer(e.area, e.tech, tuple(sorted(e.cards)), e.set_backs, e.timers, e.probed)
        for e in data.enforcers
    ]
    state.meeples = no_meeples | data.meeples
    state.caches = {area: tech for area, tech in data.caches.items() if tech}
    state.deck = {card: data.deck.get(card, 0) for card in CARDS}
    state.discards = {card: data.discards.get(card, 0) for card in CARDS}
    # A position may come from a variant whose turns are of the other kind.
    if (data.actions is None) != (game.actions_per_turn is None):
        state.actions = game.actions_per_turn
    _check_pieces(state)
    _check_cards(state)
    _check_turn(state)
    if state.ending:
        state.to_act = None
    else:
        state.to_act = CHANCE if state.due and state.seen is None else state.seat


def _check_places(state: Position, data: Data) -> None:
    players, areas = len(state.enforcers), state.game.ship.areas
    if len(data.enforcers) != players:
        raise Error(f"It has {len(data.enforcers)} Enforcers, and this game is for {players}.")
    for seat in (data.seat, *(roll.seat for roll in data.rolls)):
        state.game.check_seat(seat)
    anywhere = [*data.meeples, *(enforcer.area for enforcer in data.enforcers)]
    aboard = [*data.caches, *(room for enforcer in data.enforcers for room in enforcer.timers)]
    for area in (*aboard, *(place for place in anywhere if place != EARTH)):
        if area not in areas:
            raise Error(unknown("area", area, areas))
    for face in (data.seen, *(roll.face for roll in data.rolls)):
        if face is not None and face not in FACES:
            raise Error(unknown("face of the die", face, FACES))


def _check_pieces(state: Position) -> None:
    game, track = state.game, state.game.pack.invasion
    if state.mars >= track.mars:
        raise Error(f"Mars holds at most {track.mars - 1}: one more sets off a Red Alert.")
    if state.saucers >= track.saucers:
        raise Error(f"At most {track.saucers - 1} Saucers are filled: one more sends a wave.")
    if not legality.move_refusal.overridden(state):
        for area, crowd in Counter(enforcer.area for enforcer in state.enforcers).items():
            if crowd > 1 and area in game.ship.elevators:
                raise Error(f"{crowd} Enforcers are in elevator {area}, which holds one.")
    if not legality.activate_refusal.overridden(state):
        rooms = [room for enforcer in state.enforcers for room in enforcer.timers]
        for room in rooms:
            if room not in game.ship.timer_rooms:
                raise Error(f"No timer can go in {room}.")
            if rooms.count(room) > 1:
                raise Error(f"There is more than one timer in {game.ship.titles[room]}.")
        if any(len(enforcer.timers) > game.timers_each for enforcer in state.enforcers):
            raise Error(f"An Enforcer has set more timers than the {game.timers_each} they own.")


def _check_cards(state: Position) -> None:
    held = Counter(card for enforcer in state.enforcers for card in enforcer.cards)
    held["set-back"] = sum(enforcer.set_backs for enforcer in state.enforcers)
    for card in CARDS:
        found = state.deck[card] + state.discards[card] + held[card]
        if found != (copies := state.game.pack.deck.copies.get(card, 0)):
            raise Error(
                f"The deck, the discards and the Enforcers have {found} {card} cards between "
                f"them, and the pack has {copies}."
            )


def _check_turn(state: Position) -> None:
    if state.ending:
        return
    rolling = state.due in ("meeples", "fight")
    problems = {
        "A card is due, but the deck is empty.": (
            state.due == "search" and not any(state.deck.values())
        ),
        "A Fight roll is due, but no Meeples are there.": state.due == "fight" and not state.foes,
        "There is no Meeple Roll on Earth.": state.due == "meeples"
        and state.enforcer.area == EARTH,
        "A roll can be seen or rerolled only while it is due.": (
            (state.seen is not None or state.rerolled) and not rolling
        ),
        "Only an Enforcer who holds Luck, and has not rerolled, can be weighing a roll.": (
            state.seen is not None and (state.rerolled or "luck" not in state.enforcer.cards)
        ),
        "A Probed Enforcer stands up before acting.": state.enforcer.probed,
        "An Enforcer stands on a clear Earth, so the game is already won.": (
            state.landed and not state.meeples[EARTH]
        ),
        "Enough invaders have reached Earth that the game is already lost.": (
            invasion.aliens_win(state)
        ),
    }
    for problem, found in problems.items():
        if found:
            raise Error(problem)
