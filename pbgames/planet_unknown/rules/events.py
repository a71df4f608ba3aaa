"""The choices that events leave a player to make."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from pbgames.core.play.actions import Action
from pbgames.core.play.chance import Chance, Deck
from pbgames.core.play.events import Event
from pbgames.core.rulebook.rules import Refusal
from pbgames.core.words import series
from pbgames.planet_unknown.components import event_deck, grid
from pbgames.planet_unknown.components.abilities import Small, credit
from pbgames.planet_unknown.components.station import DEPOTS
from pbgames.planet_unknown.components.terrain import TrackName
from pbgames.planet_unknown.position.actions import Advance, Choose, DealEvent, Land, Turn
from pbgames.planet_unknown.position.effects import Effect, Question
from pbgames.planet_unknown.rules import tracks

if TYPE_CHECKING:
    from pbgames.planet_unknown.position.state import Position

_DECLINE = Choose("decline")


class Rise(Effect, frozen=True, tag="event-advance"):
    rule = "event.advance"
    answers = (Advance,)
    trackers: tuple[TrackName, ...]
    steps: Small
    claims: bool

    def label(self, state: Position) -> str:
        return f"advance {series(self.trackers, 'or')} by {self.steps}"

    def candidates(self, state: Position) -> Sequence[Action]:
        return [Advance(tracker) for tracker in self.trackers]

    def concerns(self, action: Action) -> bool:
        return type(action) is Advance and not action.card

    def refusal(self, state: Position, action: Advance) -> Refusal | None:
        if action.track not in self.trackers:
            return Refusal(self.rule, f"This event advances {series(self.trackers, 'or')}.")
        return tracks.cannot_advance(state, action.track)

    def resolve(self, state: Position, action: Advance) -> None:
        claims: tracks.Claims = "all" if self.claims else "nothing"
        tracks.advance(state, action.track, self.rule, self.steps, claims)


class LandMeteorite(Effect, frozen=True, tag="land-meteorite"):
    rule = "event.meteorite"
    answers = (Land, Choose)

    def label(self, state: Position) -> str:
        return "land a meteorite"

    def candidates(self, state: Position) -> Sequence[Action]:
        squares = grid.squares_of(_empty_craters(state))
        return [*map(Land, squares), _DECLINE] if squares else []

    def refusal(self, state: Position, action: Land | Choose) -> Refusal | None:
        if isinstance(action, Choose):
            shielded = any(ability.declines_meteorites for ability in state.abilities())
            if action == _DECLINE and shielded and _empty_craters(state):
                return None
        elif grid.bit(action.square) & _empty_craters(state):
            return None
        return Refusal(self.rule, "It must land on a tile's meteor square that has no meteorite.")

    def resolve(self, state: Position, action: Land | Choose) -> None:
        if isinstance(action, Choose):
            credit(state, next(a for a in state.abilities() if a.declines_meteorites))
            return
        planet, here = state.player.planet, grid.bit(action.square)
        crushed = ", destroying the rover" if planet.rovers & here else ""
        state.tell(self.rule, f"A meteorite lands at {action.square} for {state.name}{crushed}.")
        planet = planet.without("rover", here)
        state.player.planet = replace(planet, meteorites=planet.meteorites | here)


def _empty_craters(state: Position) -> int:
    planet = state.player.planet
    craters = sum({place.face.meteor << place.shift for place in planet.tiles})
    return craters & ~planet.meteorites & ~planet.patches


class BoostOrPeek(Question, frozen=True, tag="boost-or-peek"):
    rule = "event.boost"

    def label(self, state: Position) -> str:
        return "take a synergy boost, or look at the next event"

    def options(self, state: Position) -> dict[str, str]:
        peek = {"peek": "Look at the next event"} if event_deck.cards_left(state) else {}
        return {"boost": "Take the boost", **peek}

    def answer(self, state: Position, option: str) -> None:
        if option == "boost":
            tracks.gain_boosts(state)
        elif state.next_event is None:
            state.pool.append(Peek())
        else:
            _show_next_event(state)


class Peek(Effect, frozen=True, tag="peek"):
    rule = "event.boost"
    urgent = True

    def label(self, state: Position) -> str:
        return "look at the next event"

    def draw(self, state: Position) -> Chance | None:
        return event_deck.draw(state) if event_deck.cards_left(state) else None

    def resolve(self, state: Position, action: DealEvent) -> None:
        state.next_event = action.card
        _show_next_event(state)


def _show_next_event(state: Position) -> None:
    assert state.next_event
    state.peekers += (state.seat,)
    text = f"{state.name} sees the next event: {state.game.pack.events[state.next_event].text}"
    cover = f"{state.name} looks at the next event."
    state.record(Event("event.boost", text, state.seat, (state.seat,), cover))


class TurnStation(Effect, frozen=True, tag="turn-station"):
    rule = "event.station"
    answers = (Turn,)

    def label(self, state: Position) -> str:
        return "turn the station"

    def candidates(self, state: Position) -> Sequence[Action]:
        return list(map(Turn, range(DEPOTS)))

    def refusal(self, state: Position, action: Turn) -> Refusal | None:
        if action.position in range(DEPOTS):
            return None
        return Refusal(self.rule, f"The station's positions are 0 to {DEPOTS - 1}.")

    def resolve(self, state: Position, action: Turn) -> None:
        state.station = replace(state.station, position=action.position)
        state.tell(self.rule, f"{state.name} turns the station to position {action.position}.")


class ScrapStack(Question, frozen=True, tag="scrap-stack"):
    """Skipped if one stack is empty already, since it would end the game by itself."""

    rule = "event.scrap"

    def label(self, state: Position) -> str:
        return "give up a stack of tiles"

    def options(self, state: Position) -> dict[str, str]:
        sizes = [tile.size for tile in state.tiles(state.seat)]
        return {size: f"Give up the {size} tiles" for size in sizes} if len(sizes) == 2 else {}

    def answer(self, state: Position, option: str) -> None:
        station = state.station
        slot = station.slots(state.depot(state.seat))[option == "large"]
        gone = (*station.scrapped, *station.stacks[slot].top, *station.stacks[slot].middle)
        state.station = replace(station.with_stack(slot, Deck()), scrapped=gone)
        state.tell(self.rule, f"{state.name} gives up the stack of {option} tiles.")
