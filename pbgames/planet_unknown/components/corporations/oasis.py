"""Oasis Ultd.: a long water track that winds through the other four."""

from pbgames.core.errors import Error
from pbgames.planet_unknown.components.abilities import Ability, RoundMovement, Small
from pbgames.planet_unknown.components.corporation import Charter, Corporation
from pbgames.planet_unknown.components.planet import Planet, water_on_ice
from pbgames.planet_unknown.components.player_boards import PlayerBoards
from pbgames.planet_unknown.components.spaces import Spot
from pbgames.planet_unknown.components.terrain import TrackName
from pbgames.planet_unknown.components.tiles import Place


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

    def _held(self, player: PlayerBoards, spot: Spot) -> bool:
        twin = self.twin(spot)
        return twin is not None and player.tracks[twin.track] == twin.step

    def ahead(self, player: PlayerBoards, tracker: str) -> list[Spot]:
        for step in range(player.tracks[tracker] + 1, player.corporation.top[tracker] + 1):
            if not self._held(player, Spot(tracker, step)):
                return [Spot(tracker, step)]
            if not player.has(Leapfrog):
                break
        return []

    def enabler(self, player: PlayerBoards, tracker: str, spot: Spot) -> Ability | None:
        return Leapfrog() if spot.step > player.tracks[tracker] + 1 else None

    def behind(self, player: PlayerBoards, tracker: str) -> Spot | None:
        below = super().behind(player, tracker)
        return None if below is None or self._held(player, below) else below

    def resource_steps(self, planet: Planet, place: Place, resource: str, steps: int) -> int:
        return steps * max(1, water_on_ice(planet, place)) if resource == "water" else steps

    def check(self, player: PlayerBoards) -> None:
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

    def round_movement(self, player: PlayerBoards) -> int:
        return self.each * (player.planet.rovers & player.planet.squares_with("water")).bit_count()


class Wells(Ability, frozen=True, tag="wells"):
    rule = "tech.wells"


class Irrigation(Ability, frozen=True, tag="irrigation"):
    rule = "tech.irrigation"


class Hydropower(Ability, frozen=True, tag="hydropower"):
    rule = "tech.hydropower"
