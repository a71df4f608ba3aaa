"""Oasis Ultd.: a long water track that winds through the other four."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pbgames.core.errors import Error
from pbgames.planet_unknown.components.abilities import Ability, RoundMovement, Small, credit
from pbgames.planet_unknown.components.corporation import Charter, Corporation
from pbgames.planet_unknown.components.planet import Planet
from pbgames.planet_unknown.components.spaces import Spot
from pbgames.planet_unknown.components.terrain import TrackName
from pbgames.planet_unknown.position.actions import Place
from pbgames.planet_unknown.position.player import Player
from pbgames.planet_unknown.rules import tracks
from pbgames.planet_unknown.rules.placing import water_on_ice
from pbgames.planet_unknown.rules.resources import Resource

if TYPE_CHECKING:
    from pbgames.planet_unknown.position.state import Position


class Oasis(Charter, frozen=True, tag="oasis"):
    """`shared` lists each water step that lies on another track, with that track and its step."""

    rule = "corporation.oasis"
    collides = True
    shared: tuple[tuple[Small, TrackName, Small], ...] = ()

    def twin(self, spot: Spot) -> Spot | None:
        """The same space, as a step of the other track that runs through it."""
        for water, track, step in self.shared:
            if spot == ("water", water):
                return Spot(track, step)
            if spot == (track, step):
                return Spot("water", water)
        return None

    def _held(self, player: Player, spot: Spot) -> bool:
        twin = self.twin(spot)
        return twin is not None and player.tracks[twin.track] == twin.step

    def ahead(self, player: Player, tracker: str) -> list[Spot]:
        for step in range(player.tracks[tracker] + 1, player.corporation.top[tracker] + 1):
            if not self._held(player, Spot(tracker, step)):
                return [Spot(tracker, step)]
            if not player.has(Leapfrog):
                break
        return []

    def enabler(self, player: Player, tracker: str, spot: Spot) -> Ability | None:
        return Leapfrog() if spot.step > player.tracks[tracker] + 1 else None

    def behind(self, player: Player, tracker: str) -> Spot | None:
        below = super().behind(player, tracker)
        return None if below is None or self._held(player, below) else below

    def resource_steps(self, planet: Planet, place: Place, resource: str, steps: int) -> int:
        return steps * max(1, water_on_ice(planet, place)) if resource == "water" else steps

    def check(self, player: Player) -> None:
        if self._held(player, water := Spot("water", player.tracks["water"])):
            raise Error(f"Water step {water.step} is a shared space, and holds one tracker only.")

    def check_board(self, corporation: Corporation) -> None:
        for water, track, step in self.shared:
            if not (0 < water <= corporation.top["water"] and 0 < step <= corporation.top[track]):
                raise Error(
                    f"Water step {water} and {track} step {step} must both be on the tracks."
                )


class Leapfrog(Ability, frozen=True, tag="leapfrog"):
    rule = "tech.leapfrog"


class Ferries(RoundMovement, frozen=True, tag="ferries"):
    rule = "tech.ferries"
    each: Small = 1

    def round_movement(self, player: Player) -> int:
        return self.each * (player.planet.rovers & player.planet.squares_with("water")).bit_count()


class WellWater(Resource, frozen=True, tag="well-water"):
    """A water advance that is not one of the tile's own two."""

    from_tile = False


class Wells(Ability, frozen=True, tag="wells"):
    rule = "tech.wells"

    def tile_placed(self, state: Position, place: Place) -> None:
        if not place.mask & state.player.planet.board.ice:
            credit(state, self)
            state.pool.append(WellWater("water", placed=False))


class Irrigation(Ability, frozen=True, tag="irrigation"):
    rule = "tech.irrigation"

    def tile_placed(self, state: Position, place: Place) -> None:
        if "water" in place.tile.resources:
            credit(state, self)
            tracks.gain_patches(state)


class Hydropower(Ability, frozen=True, tag="hydropower"):
    rule = "tech.hydropower"

    def tile_placed(self, state: Position, place: Place) -> None:
        if "water" in place.tile.resources:
            credit(state, self)
            tracks.gain_boosts(state)
