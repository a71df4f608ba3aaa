"""The choices that civ cards leave a player to make."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from pbgames.core.errors import Error
from pbgames.core.play.actions import Action
from pbgames.core.rulebook.rules import Refusal
from pbgames.core.words import count
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.abilities import Small
from pbgames.planet_unknown.components.terrain import TRACKS
from pbgames.planet_unknown.position.actions import Advance, Clear, Jump
from pbgames.planet_unknown.position.effects import Effect
from pbgames.planet_unknown.rules import rovers, tracks

if TYPE_CHECKING:
    from pbgames.planet_unknown.position.state import Position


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
        return tracks.cannot_advance(state, action.track)

    def resolve(self, state: Position, action: Advance) -> None:
        if self.trackers > 1:
            used = (*self.used, action.track)
            state.pool.append(replace(self, trackers=self.trackers - 1, used=used))
        tracks.advance(state, action.track, self.rule, self.steps)

    def check(self, state: Position) -> None:
        if self.card not in state.game.pack.civ_cards or not 0 < self.steps < 100:
            raise Error(f"The pending advance of civ card {self.card} makes no sense.")


class CatchUp(Effect, frozen=True, tag="catch-up"):
    """Trackers below `step` climb to it. They can block each other, so the order is chosen."""

    rule = "card.catch-up"
    answers = (Advance,)
    card: int
    step: Small
    used: tuple[str, ...] = ()

    def behind(self, state: Position) -> dict[str, int]:
        """The step that each tracker has still to climb to."""
        player = state.player
        charter, top = player.corporation.charter, player.corporation.top
        goals = {t: min(charter.level_with(t, self.step), top[t]) for t in TRACKS}
        return {t: s for t, s in goals.items() if player.tracks[t] < s and t not in self.used}

    def label(self, state: Position) -> str:
        return f"raise a tracker to step {self.step}"

    def candidates(self, state: Position) -> Sequence[Action]:
        return [Advance(track, self.card) for track in TRACKS]

    def concerns(self, action: Action) -> bool:
        return type(action) is Advance and action.card == self.card

    def refusal(self, state: Position, action: Advance) -> Refusal | None:
        if action.track in self.behind(state):
            return None
        return Refusal(self.rule, f"The {action.track} tracker has no more to gain from this card.")

    def resolve(self, state: Position, action: Advance) -> None:
        rest = replace(self, used=(*self.used, action.track))
        self.climb(state, action.track)
        if rest.behind(state):
            state.pool.append(rest)

    def climb(self, state: Position, tracker: str) -> None:
        goal = self.behind(state)[tracker]
        steps = goal - state.player.tracks[tracker]
        tracks.advance(state, tracker, self.rule, steps, "no-synergy", until=goal)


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
        return rovers.jump_refusal(state, action)

    def resolve(self, state: Position, action: Jump) -> None:
        state.tell(self.rule, f"{state.name}'s rover jumps to {action.target}.")
        rovers.arrive(state, action.target, grid.bit(action.origin))


class ClearLine(Effect, frozen=True, tag="clear-line"):
    rule = "card.clear-line"
    answers = (Clear,)

    def label(self, state: Position) -> str:
        return "clear a row or column"

    def candidates(self, state: Position) -> Sequence[Action]:
        return [Clear(line.label.lower()) for line in state.player.planet.board.lines]

    def refusal(self, state: Position, action: Clear) -> Refusal | None:
        if not state.player.planet.count_meteorites():
            return Refusal(self.rule, "There is no meteorite on your planet.")
        if all(line.label.lower() != action.line for line in state.player.planet.board.lines):
            return Refusal(self.rule, "Name a row by its number, or a column by its letter.")
        return None

    def resolve(self, state: Position, action: Clear) -> None:
        planet = state.player.planet
        line = next(line for line in planet.board.lines if line.label.lower() == action.line)
        rest = ~line.squares
        cleared = replace(planet, meteorites=planet.meteorites & rest, loaded=planet.loaded & rest)
        hit = count(planet.count_meteorites() - cleared.count_meteorites(), "meteorite")
        state.tell(self.rule, f"{state.name} destroys {hit} in {line}.")
        state.player.planet = cleared
