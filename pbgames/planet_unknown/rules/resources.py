"""A tile's two resources, as they wait to be resolved."""

from collections.abc import Sequence
from typing import cast

from pbgames.core.play.actions import Action
from pbgames.core.rulebook.hooks import COUNT, Returns, hook
from pbgames.core.rulebook.rules import Refusal
from pbgames.core.words import series
from pbgames.planet_unknown.components.grid import Square
from pbgames.planet_unknown.components.terrain import TRACKS
from pbgames.planet_unknown.position.actions import Advance, UseEnergy
from pbgames.planet_unknown.position.effects import Energy, Resource, WellWater
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules import triggers
from pbgames.planet_unknown.rules.abilities import adjust
from pbgames.planet_unknown.rules.resolvers import RESOLVERS, Resolver, resolves
from pbgames.planet_unknown.rules.tracks import advance

_ADVANCES = {track: Advance(track) for track in TRACKS}
_ENERGY_USES = {track: UseEnergy(track) for track in TRACKS}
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
    for ability in state.abilities(seat) if state.answered.energy_tracks else ():
        tracks = ability.energy_tracks(tracks)
    return tracks


@resolves(Resource, WellWater)
class ResourceResolver(Resolver[Resource]):
    def choices(self, state: Position, effect: Resource) -> Sequence[Action]:
        return [_ADVANCES[effect.track]]

    def possible(self, state: Position, effect: Resource) -> bool:
        return True

    def refusal(self, state: Position, effect: Resource, action: Advance) -> None:
        return None

    def resolve(self, state: Position, effect: Resource, action: Advance) -> None:
        if effect.from_tile and state.answered.resource_taken:
            triggers.resource_taken.fire(state.abilities(), state)
        if effect.track == "water" and effect.placed:
            # Techs are asked only now, since the tile's other resource may have unlocked one.
            steps = adjust(state, effect.steps, lambda ability, n: ability.water_steps(n))
            advance(state, effect.track, "water.ice", steps)
        else:
            advance(state, effect.track, effect.rule, effect.steps)


@resolves(Energy)
class EnergyResolver(Resolver[Energy]):
    def offered(self, state: Position, effect: Energy) -> list[str]:
        ask = energy_tracks if state.game.overrides else energy_tracks.standard
        return ask(state, state.seat, effect.square)

    def choices(self, state: Position, effect: Energy) -> Sequence[Action]:
        offered = self.offered(state, effect)
        return [action for track, action in _ENERGY_USES.items() if track in offered]

    def possible(self, state: Position, effect: Energy) -> bool:
        return bool(self.offered(state, effect))

    def refusal(self, state: Position, effect: Energy, action: UseEnergy) -> Refusal | None:
        offered = self.offered(state, effect)
        if action.track in offered:
            return None
        can = f"It can advance {series(offered, 'or') or 'nothing'}."
        for ability in state.abilities():
            if not ability.energy_tracks([action.track]):
                return Refusal(ability.rule, f"Your energy never advances {action.track}. {can}")
        return Refusal(effect.rule, f"This energy area does not reach {action.track}. {can}")

    def resolve(self, state: Position, effect: Energy, action: UseEnergy) -> None:
        if state.answered.resource_taken:
            triggers.resource_taken.fire(state.abilities(), state)
        advance(state, action.track, effect.rule)


def energy_offer(state: Position, energy: Energy) -> list[str]:
    return cast("EnergyResolver", RESOLVERS[type(energy)]).offered(state, energy)
