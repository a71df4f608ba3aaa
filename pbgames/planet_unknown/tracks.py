"""Resources and tracks: advancing, claiming a space, water, energy and synergy boosts."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pbgames.core.actions import Action
from pbgames.core.errors import Error
from pbgames.core.hooks import COUNT, Returns, hook
from pbgames.core.rules import Refusal
from pbgames.core.words import series
from pbgames.planet_unknown.abilities import adjust
from pbgames.planet_unknown.actions import Advance, Boost, UseEnergy
from pbgames.planet_unknown.effects import Effect
from pbgames.planet_unknown.grid import Square
from pbgames.planet_unknown.patches import PlacePatch
from pbgames.planet_unknown.rovers import DeployRover, gain_movement
from pbgames.planet_unknown.terrain import TRACKS, read_track

if TYPE_CHECKING:
    from pbgames.planet_unknown.state import Position

_BOOSTS = tuple(Boost(track) for track in TRACKS)
_SOME_TRACKS = Returns(
    "a list of track names",
    lambda _, answer: isinstance(answer, list | tuple) and all(t in TRACKS for t in answer),
)


@hook("water.ice", COUNT)
def water_steps(state: Position, seat: int, on_ice: bool) -> int:
    """How far a placed tile's water resource advances, before techs."""
    return 1 if on_ice else 0


@hook("energy.area", _SOME_TRACKS)
def energy_tracks(state: Position, seat: int, square: Square) -> list[str]:
    """The tracks that the energy resource on `square` may advance."""
    return state.players[seat].planet.energy_tracks(square)


def advance(state: Position, track: str, rule: str, *, synergy: bool = True) -> None:
    """One step up a track, claiming the space. `rule` is what gave the step."""
    player, name = state.player, state.name
    step = player.tracks[track]
    spaces = player.corporation.tracks[track]
    if player.at_top(track):
        if spaces[step].movement:
            state.tell("rover.top", f"{name}'s {track} tracker is at the top, and pays out again.")
            gain_movement(state, spaces[step].movement)
        else:
            state.tell("track.top", f"{name}'s {track} tracker is at the top: the step is lost.")
        return
    player.tracks[track] = step = step + 1
    space = spaces[step]
    state.tell(rule, f"{name} {_HOW.get(rule, 'advances')} {track} to step {step}.")
    if space.tech:
        tech = state.game.rules[player.corporation.techs[space.tech - 1].rule]
        state.tell("tech.unlock", f"{name} unlocks tech level {space.tech}, {tech.title}.")
    if space.civ:
        player.milestones += (space.civ,)
        state.tell("civ.milestone", f"{name} earns a civ card of rank {space.civ}.")
    if space.patch:
        state.pool.append(PlacePatch())
        state.tell("patch.gain", f"{name} gains a biomass patch.")
    if space.rover:
        state.pool.append(DeployRover())
    if space.movement:
        gain_movement(state, space.movement)
    if space.synergy and synergy:
        state.pool.append(Synergy())
        state.tell("track.synergy", f"{name} gains a synergy boost.")


_HOW = {"energy.area": "uses energy to advance", "track.synergy": "boosts"}


def stuck_at_top(state: Position, track: str) -> Refusal | None:
    """Why a free choice of tracker cannot fall on this one."""
    player = state.player
    if player.at_top(track) and not player.corporation.tracks[track][-1].movement:
        return Refusal("track.top", f"The {track} tracker is at the top. Choose one that can move.")
    return None


class Resource(Effect, frozen=True, tag="resource"):
    """A tile's resource. `water` holds its steps if it is water that was placed."""

    rule = "track.advance"
    answers = (Advance,)
    automatic = True
    track: str
    water: int = 0

    def label(self, state: Position) -> str:
        return f"advance {self.track}"

    def choices(self, state: Position) -> Sequence[Action]:
        return [Advance(self.track)]

    def possible(self, state: Position) -> bool:
        return True

    def concerns(self, action: Action) -> bool:
        return type(action) is Advance and action.track == self.track and not action.card

    def refusal(self, state: Position, action: Advance) -> None:
        return None

    def resolve(self, state: Position, action: Advance) -> None:
        # Techs are asked only now, since the tile's other resource may have unlocked one.
        steps = adjust(state, self.water, lambda a, n: a.water_steps(state, n)) if self.water else 1
        for _ in range(steps):
            advance(state, self.track, "water.ice" if self.water else self.rule)

    def check(self, state: Position) -> None:
        if self.track != read_track(self.track) or not 0 <= self.water <= 999:
            raise Error(f"The pending resource {self.track!r} makes no sense.")


class Energy(Effect, frozen=True, tag="energy"):
    """A tile's energy resource, with the square of its icon."""

    rule = "energy.area"
    answers = (UseEnergy,)
    square: Square

    def label(self, state: Position) -> str:
        return "use energy"

    def choices(self, state: Position) -> Sequence[Action]:
        offered = energy_tracks(state, state.seat, self.square)
        return [UseEnergy(track) for track in TRACKS if track in offered]

    def possible(self, state: Position) -> bool:
        return bool(energy_tracks(state, state.seat, self.square))

    def refusal(self, state: Position, action: UseEnergy) -> Refusal | None:
        offered = energy_tracks(state, state.seat, self.square)
        if action.track in offered:
            return None
        return Refusal(
            self.rule,
            f"This energy area does not reach {action.track}. "
            f"It can advance {series(offered, 'or') or 'nothing'}.",
        )

    def resolve(self, state: Position, action: UseEnergy) -> None:
        advance(state, action.track, self.rule)


class Synergy(Effect, frozen=True, tag="synergy"):
    rule = "track.synergy"
    answers = (Boost,)

    def label(self, state: Position) -> str:
        return "boost a tracker"

    def candidates(self, state: Position) -> Sequence[Action]:
        return _BOOSTS

    def refusal(self, state: Position, action: Boost) -> Refusal | None:
        return stuck_at_top(state, action.track)

    def resolve(self, state: Position, action: Boost) -> None:
        advance(state, action.track, self.rule)
