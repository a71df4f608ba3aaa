"""Flux Industries: only the newest tech works, and it works on the track with the token."""

from msgspec.structs import replace

from pbgames.core.errors import Error
from pbgames.planet_unknown.components.abilities import Ability, Power, RoundMovement, Small
from pbgames.planet_unknown.components.civ_cards import RANKS
from pbgames.planet_unknown.components.corporation import Charter
from pbgames.planet_unknown.components.player_boards import PlayerBoards
from pbgames.planet_unknown.components.spaces import Space, Spot
from pbgames.planet_unknown.components.terrain import TRACKS


def flux_track(player: PlayerBoards) -> str:
    return str(player.memo.get("flux", TRACKS[0]))


class Flux(Charter, frozen=True, tag="flux"):
    rule = "corporation.flux"

    def working(self, levels: tuple[int, ...]) -> tuple[int, ...]:
        return levels[-1:]

    def put(self, player: PlayerBoards, tracker: str, spot: Spot) -> None:
        if tracker == "tech" and spot.step < player.tracks[tracker]:
            # A once-a-game level that was passed is lost, even if the tracker falls back to it.
            for level in self.unlocked(player)[:-1]:
                tech = player.corporation.techs[level - 1]
                if isinstance(tech, Power) and tech.once == "game":
                    player.remember(f"used {tech.tag}", 0)
        super().put(player, tracker, spot)

    def check(self, player: PlayerBoards) -> None:
        if flux_track(player) not in TRACKS:
            raise Error(f"The flux token must be on a track, not {flux_track(player)!r}.")


class FluxDrive(RoundMovement, frozen=True, tag="flux-drive"):
    rule = "tech.flux-drive"
    each: Small = 2

    def round_movement(self, player: PlayerBoards) -> int:
        planet = player.planet
        return self.each * (planet.rovers & planet.squares_with(flux_track(player))).bit_count()


class FluxLeap(Power, frozen=True, tag="flux-leap"):
    rule = "tech.flux-leap"
    once = "game"


class FluxUpgrade(Ability, frozen=True, tag="flux-upgrade"):
    rule = "tech.flux-upgrade"

    def benefits(self, player: PlayerBoards, track: str, space: Space) -> Space:
        match track if track == flux_track(player) else None:
            case "civ" if space.civ:
                return replace(space, civ=min(space.civ + 1, RANKS[-1]))
            case "water":
                return replace(space, synergy=space.synergy * 2)
            case "biomass":
                return replace(space, patch=space.patch * 2)
        return space

    def movement(self, player: PlayerBoards, steps: int) -> int:
        return steps + 1 if flux_track(player) == "rover" else steps


class FluxSalvage(Ability, frozen=True, tag="flux-salvage"):
    rule = "tech.flux-salvage"


class FluxEngine(Power, frozen=True, tag="flux-engine"):
    rule = "tech.flux-engine"
    once = "round"
