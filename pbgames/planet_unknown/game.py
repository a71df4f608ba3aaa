"""Planet Unknown: the game that `pbgames.load` returns."""

from typing import Any

import msgspec

from pbgames.core.actions import Readers
from pbgames.core.errors import Error
from pbgames.core.game import Game
from pbgames.planet_unknown import actions, patches, placing, positions, rounds, rovers, scoring
from pbgames.planet_unknown import tracks as track_rules
from pbgames.planet_unknown.bot import heuristic_bot
from pbgames.planet_unknown.components import components_of
from pbgames.planet_unknown.grid import Square
from pbgames.planet_unknown.options import PlanetUnknownOptions
from pbgames.planet_unknown.pack import PlanetUnknownPack
from pbgames.planet_unknown.state import Position
from pbgames.planet_unknown.terrain import Track, read_track
from pbgames.planet_unknown.tiles import Tile
from pbgames.planet_unknown.universal_coalition import FastRovers, IceMelting

TWO_PLAYER_OBJECTIVES = 3


class PlanetUnknown(Game):
    id = "planet-unknown"
    title = "Planet Unknown"
    package = "pbgames.planet_unknown"
    position_version = positions.VERSION
    options_type = PlanetUnknownOptions
    pack_type = PlanetUnknownPack
    action_kinds = actions.KINDS
    hooked = (
        placing.tile_refusal,
        patches.patch_refusal,
        track_rules.water_steps,
        track_rules.energy_tracks,
        rovers.track_movement,
        rovers.step_refusal,
        rounds.round_ends_game,
        *scoring.PARTS.values(),
    )
    bots = {"heuristic": heuristic_bot}  # noqa: RUF012 (a ClassVar of Game)

    options: PlanetUnknownOptions
    pack: PlanetUnknownPack

    def __init__(self, /, **settings: Any) -> None:
        super().__init__(**settings)
        players = self.options.players
        self.components = components_of(self.pack)
        self.civ_cards_per_rank = players + self.options.spare_civ_cards
        # The two seats that compete for each neighbour objective.
        self.rivals = (
            [(0, 1)] * TWO_PLAYER_OBJECTIVES
            if players == 2
            else [(seat, (seat + 1) % players) for seat in range(players)]
        )
        if len(self.pack.objectives) < len(self.rivals):
            raise Error(f"A game for {players} needs {len(self.rivals)} objectives in the pack.")
        if players not in self.pack.station.seats:
            raise Error(f"A game for {players} needs station.seats.{players} in the pack.")
        self.places: tuple[int, ...] = self.pack.station.seats[players]

    def initial_state(self) -> Position:
        return Position(self)

    def _state_from_dict(self, fields: dict[str, Any], version: int) -> Position:
        state = Position(self)
        positions.read(state, fields)
        return state

    def _readers(self) -> Readers:
        return {Square: Square.read, Tile: self.components.tile, Track: read_track}

    def _figures(self) -> dict[str, object]:
        techs = self.components.corporation.techs
        flips = self.options.flip_tiles
        return {
            **super()._figures(),
            **msgspec.structs.asdict(self.pack.medals),
            "civ_cards_per_rank": self.civ_cards_per_rank,
            "two_player_objectives": TWO_PLAYER_OBJECTIVES,
            "stack_size": len(self.components.station.stacks[0]),
            "flipping": "and may be flipped over" if flips else "but may not be flipped over",
            "fast_rovers": next((t for t in techs if isinstance(t, FastRovers)), FastRovers()),
            "ice_melting": next((t for t in techs if isinstance(t, IceMelting)), IceMelting()),
        }
