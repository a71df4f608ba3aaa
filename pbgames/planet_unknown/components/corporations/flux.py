"""Flux Industries: only the newest tech works, and it works on the track with the token."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from pbgames.core.errors import Error
from pbgames.planet_unknown.components.abilities import Ability, Power, RoundMovement, Small
from pbgames.planet_unknown.components.corporation import Charter
from pbgames.planet_unknown.components.spaces import Space, Spot
from pbgames.planet_unknown.components.terrain import TRACKS
from pbgames.planet_unknown.position.actions import Place
from pbgames.planet_unknown.position.effects import Question
from pbgames.planet_unknown.position.player import Player
from pbgames.planet_unknown.rules import collecting, tracks
from pbgames.planet_unknown.rules.civ import RANKS

if TYPE_CHECKING:
    from pbgames.planet_unknown.position.state import Position


def flux_track(player: Player) -> str:
    return str(player.memo.get("flux", TRACKS[0]))


class Flux(Charter, frozen=True, tag="flux"):
    rule = "corporation.flux"

    def working(self, levels: tuple[int, ...]) -> tuple[int, ...]:
        return levels[-1:]

    def put(self, player: Player, tracker: str, spot: Spot) -> None:
        if tracker == "tech" and spot.step < player.tracks[tracker]:
            # A once-a-game level that was passed is lost, even if the tracker falls back to it.
            for level in self.unlocked(player)[:-1]:
                tech = player.corporation.techs[level - 1]
                if isinstance(tech, Power) and tech.once == "game":
                    player.remember(f"used {tech.tag}", 0)
        super().put(player, tracker, spot)

    def prepare(self, state: Position) -> None:
        state.pool.append(PutToken())

    def start_tech(self, state: Position, tech: Ability) -> None:
        """It waits until the token has been moved: see `PutToken`."""

    def claimed(self, state: Position, space: Space) -> None:
        if space.tech:
            state.pool.append(PutToken())

    def check(self, player: Player) -> None:
        if flux_track(player) not in TRACKS:
            raise Error(f"The flux token must be on a track, not {flux_track(player)!r}.")


class PutToken(Question, frozen=True, tag="flux-token"):
    rule = "corporation.flux"

    def label(self, state: Position) -> str:
        return "choose the track for your flux token"

    def options(self, state: Position) -> dict[str, str]:
        return {track: f"Put the flux token on {track}" for track in TRACKS}

    def answer(self, state: Position, option: str) -> None:
        state.player.remember("flux", option)
        state.tell(self.rule, f"{state.name} puts the flux token on the {option} track.")
        # One advance may pass several levels. Each has a move of the token, the lowest first.
        corporation = state.player.corporation
        levels, waiting = corporation.charter.unlocked(state.player), state.pool.count(self)
        if waiting < len(levels):
            corporation.techs[levels[-1 - waiting] - 1].gained(state)


class FluxDrive(RoundMovement, frozen=True, tag="flux-drive"):
    rule = "tech.flux-drive"
    each: Small = 2

    def round_movement(self, player: Player) -> int:
        planet = player.planet
        return self.each * (planet.rovers & planet.squares_with(flux_track(player))).bit_count()


class FluxLeap(Power, frozen=True, tag="flux-leap"):
    rule = "tech.flux-leap"
    once = "game"

    def ready(self, state: Position) -> bool:
        return self._steps(state.player) > 0

    def work(self, state: Position) -> None:
        tracks.advance(state, flux_track(state.player), self.rule, self._steps(state.player))

    def _steps(self, player: Player) -> int:
        track = flux_track(player)
        above = player.corporation.tracks[track][player.tracks[track] + 1 :]
        return next((steps for steps, space in enumerate(above, 1) if space.milestone), 0)


class FluxUpgrade(Ability, frozen=True, tag="flux-upgrade"):
    rule = "tech.flux-upgrade"

    def benefits(self, player: Player, track: str, space: Space) -> Space:
        match track if track == flux_track(player) else None:
            case "civ" if space.civ:
                return replace(space, civ=min(space.civ + 1, RANKS[-1]))
            case "water":
                return replace(space, synergy=space.synergy * 2)
            case "biomass":
                return replace(space, patch=space.patch * 2)
        return space

    def movement(self, player: Player, steps: int) -> int:
        return steps + (flux_track(player) == "rover")


class FluxSalvage(Ability, frozen=True, tag="flux-salvage"):
    rule = "tech.flux-salvage"

    def tile_placed(self, state: Position, place: Place) -> None:
        if flux_track(state.player) in place.tile.resources:
            state.pool.append(collecting.Remove(self.rule, "meteorite", kept=True))


class FluxEngine(Power, frozen=True, tag="flux-engine"):
    rule = "tech.flux-engine"
    once = "round"

    def ready(self, state: Position) -> bool:
        return tracks.cannot_advance(state, flux_track(state.player)) is None

    def work(self, state: Position) -> None:
        tracks.advance(state, flux_track(state.player), self.rule)
