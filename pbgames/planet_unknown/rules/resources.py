"""A tile's two resources, as they wait to be resolved."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import msgspec

from pbgames.core.play.actions import Action
from pbgames.core.rulebook.hooks import COUNT, Returns, hook
from pbgames.core.rulebook.rules import Refusal
from pbgames.core.words import series
from pbgames.planet_unknown.components.abilities import adjust
from pbgames.planet_unknown.components.grid import Square
from pbgames.planet_unknown.components.terrain import TRACKS, TrackName
from pbgames.planet_unknown.position.actions import Advance, UseEnergy
from pbgames.planet_unknown.position.effects import Effect
from pbgames.planet_unknown.rules.tracks import advance

if TYPE_CHECKING:
    from pbgames.planet_unknown.position.state import Position

_ENERGY_USES = tuple(UseEnergy(track) for track in TRACKS)
_SOME_TRACKS = Returns(
    "a list of track names",
    lambda _, answer: isinstance(answer, list | tuple) and all(t in TRACKS for t in answer),
)


@hook("water.ice", COUNT)
def water_steps(state: Position, seat: int, on_ice: bool) -> int:
    """How far a placed tile's water resource advances, before the corporation has its say."""
    return 1 if on_ice else 0


@hook("energy.area", _SOME_TRACKS)
def energy_tracks(state: Position, seat: int, square: Square) -> list[str]:
    """The tracks that the energy resource on `square` may advance."""
    tracks = state.players[seat].planet.energy_tracks(square)
    for ability in state.abilities(seat):
        tracks = ability.energy_tracks(tracks)
    return tracks


def _taken(state: Position) -> None:
    for ability in state.abilities():
        ability.resource_taken(state)


class Resource(Effect, frozen=True, tag="resource"):
    """A resource with a track. It is `placed` unless its tile fitted nowhere."""

    rule = "track.advance"
    answers = (Advance,)
    automatic = True
    from_tile = True
    track: TrackName
    steps: Annotated[int, msgspec.Meta(ge=1, le=9999)] = 1
    placed: bool = True

    def label(self, state: Position) -> str:
        return f"advance {self.track}" + (f" by {self.steps}" if self.steps > 1 else "")

    def choices(self, state: Position) -> Sequence[Action]:
        return [Advance(self.track)]

    def possible(self, state: Position) -> bool:
        return True

    def concerns(self, action: Action) -> bool:
        return type(action) is Advance and action.track == self.track and not action.card

    def refusal(self, state: Position, action: Advance) -> None:
        return None

    def resolve(self, state: Position, action: Advance) -> None:
        if self.from_tile:
            _taken(state)
        if self.track == "water" and self.placed:
            # Techs are asked only now, since the tile's other resource may have unlocked one.
            steps = adjust(state, self.steps, lambda ability, n: ability.water_steps(n))
            advance(state, self.track, "water.ice", steps)
        else:
            advance(state, self.track, self.rule, self.steps)


class Energy(Effect, frozen=True, tag="energy"):
    """An energy resource, with the square of its icon."""

    rule = "energy.area"
    answers = (UseEnergy,)
    from_tile = True
    square: Square

    def offered(self, state: Position) -> list[str]:
        return energy_tracks(state, state.seat, self.square)

    def label(self, state: Position) -> str:
        return "use energy"

    def choices(self, state: Position) -> Sequence[Action]:
        offered = self.offered(state)
        return [action for action in _ENERGY_USES if action.track in offered]

    def possible(self, state: Position) -> bool:
        return bool(self.offered(state))

    def refusal(self, state: Position, action: UseEnergy) -> Refusal | None:
        offered = self.offered(state)
        if action.track in offered:
            return None
        can = f"It can advance {series(offered, 'or') or 'nothing'}."
        for ability in state.abilities():
            if not ability.energy_tracks([action.track]):
                return Refusal(ability.rule, f"Your energy never advances {action.track}. {can}")
        return Refusal(self.rule, f"This energy area does not reach {action.track}. {can}")

    def resolve(self, state: Position, action: UseEnergy) -> None:
        _taken(state)
        advance(state, action.track, self.rule)
