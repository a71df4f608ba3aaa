"""The choices that civ cards leave a player to make."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from pbgames.core.actions import Action
from pbgames.core.errors import Error
from pbgames.core.rules import Refusal
from pbgames.core.words import count
from pbgames.planet_unknown import grid, rovers, tracks
from pbgames.planet_unknown.actions import Advance, Clear, Collect, Destroy, Jump
from pbgames.planet_unknown.effects import Effect
from pbgames.planet_unknown.terrain import TRACKS

if TYPE_CHECKING:
    from pbgames.planet_unknown.state import Position


class CardAdvance(Effect, frozen=True, tag="card-advance"):
    """So many more `trackers`, none of those `used`, by so many `steps` each."""

    rule = "card.advance"
    answers = (Advance,)
    card: int
    trackers: int
    steps: int
    used: tuple[str, ...] = ()

    def label(self, state: Position) -> str:
        return f"advance {count(self.trackers, 'tracker')} by {self.steps}"

    def candidates(self, state: Position) -> Sequence[Action]:
        return [Advance(track, self.card) for track in TRACKS]

    def concerns(self, action: Action) -> bool:
        return type(action) is Advance and action.card == self.card

    def refusal(self, state: Position, action: Advance) -> Refusal | None:
        if action.track in self.used:
            reason = f"This card has already advanced {action.track}. Choose another tracker."
            return Refusal(self.rule, reason)
        return tracks.stuck_at_top(state, action.track)

    def resolve(self, state: Position, action: Advance) -> None:
        if self.trackers > 1:
            used = (*self.used, action.track)
            state.pool.append(replace(self, trackers=self.trackers - 1, used=used))
        for _ in range(self.steps):
            tracks.advance(state, action.track, self.rule)

    def check(self, state: Position) -> None:
        if self.card not in state.game.pack.civ_cards or not 0 < self.steps < 100:
            raise Error(f"The pending advance of civ card {self.card} makes no sense.")


class CollectLifepod(Effect, frozen=True, tag="collect-lifepod"):
    rule = "card.collect-lifepods"
    answers = (Collect,)

    def label(self, state: Position) -> str:
        return "collect a lifepod"

    def candidates(self, state: Position) -> Sequence[Action]:
        return [Collect(square) for square in grid.squares_of(state.player.planet.lifepods)]

    def refusal(self, state: Position, action: Collect) -> Refusal | None:
        if state.player.planet.lifepods & grid.bit(action.square):
            return None
        return Refusal(self.rule, f"There is no lifepod at {action.square}.")

    def resolve(self, state: Position, action: Collect) -> None:
        player = state.player
        left = player.planet.lifepods & ~grid.bit(action.square)
        player.planet = replace(player.planet, lifepods=left)
        player.lifepods += 1
        state.tell(self.rule, f"{state.name} collects the lifepod at {action.square}.")


class JumpRover(Effect, frozen=True, tag="jump"):
    rule = "card.jump"
    answers = (Jump,)

    def label(self, state: Position) -> str:
        return "jump with a rover"

    def candidates(self, state: Position) -> Sequence[Action]:
        planet = state.player.planet
        targets = grid.squares_of(planet.board.squares)
        return [Jump(origin, t) for origin in grid.squares_of(planet.rovers) for t in targets]

    def refusal(self, state: Position, action: Jump) -> Refusal | None:
        return rovers.trip_refusal(state, action)

    def resolve(self, state: Position, action: Jump) -> None:
        state.tell(self.rule, f"{state.name}'s rover jumps to {action.target}.")
        rovers.arrive(state, action.target, leaving=grid.bit(action.origin))


class ClearLine(Effect, frozen=True, tag="clear-line"):
    rule = "card.clear-line"
    answers = (Clear,)

    def label(self, state: Position) -> str:
        return "clear a row or column"

    def candidates(self, state: Position) -> Sequence[Action]:
        return [Clear(line.label.lower()) for line in state.player.planet.board.lines]

    def refusal(self, state: Position, action: Clear) -> Refusal | None:
        if not state.player.planet.meteorites:
            return Refusal(self.rule, "There is no meteorite on your planet.")
        if all(line.label.lower() != action.line for line in state.player.planet.board.lines):
            return Refusal(self.rule, "Name a row by its number, or a column by its letter.")
        return None

    def resolve(self, state: Position, action: Clear) -> None:
        planet = state.player.planet
        line = next(line for line in planet.board.lines if line.label.lower() == action.line)
        hit = count((planet.meteorites & line.squares).bit_count(), "meteorite")
        state.tell(self.rule, f"{state.name} destroys {hit} in {line}.")
        _destroy_meteorites(state, line.squares)


class DestroyMeteorite(Effect, frozen=True, tag="destroy-meteorite"):
    rule = "card.destroy-meteorites"
    answers = (Destroy,)

    def label(self, state: Position) -> str:
        return "destroy a meteorite"

    def candidates(self, state: Position) -> Sequence[Action]:
        return [Destroy(square) for square in grid.squares_of(state.player.planet.meteorites)]

    def refusal(self, state: Position, action: Destroy) -> Refusal | None:
        if state.player.planet.meteorites & grid.bit(action.square):
            return None
        return Refusal(self.rule, f"There is no meteorite at {action.square}.")

    def resolve(self, state: Position, action: Destroy) -> None:
        state.tell(self.rule, f"{state.name} destroys the meteorite at {action.square}.")
        _destroy_meteorites(state, grid.bit(action.square))


def _destroy_meteorites(state: Position, squares: int) -> None:
    planet = state.player.planet
    state.player.planet = replace(planet, meteorites=planet.meteorites & ~squares)
