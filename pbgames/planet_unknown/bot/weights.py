"""The weights of Planet Unknown's bots. A worth or a cost is in medals."""

from pbgames.core.judging.strategy import Weights
from pbgames.planet_unknown.components.terrain import TRACKS


class PlanetUnknownWeights(Weights, frozen=True):
    # What things are worth.
    boost: float = 1.0
    patch: float = 1.4
    movement: float = 0.3
    rover: float = 3.0
    tech: float = 1.5
    civ_card: float = 1.5
    civ_rank: float = 0.6  # Added for each rank of the card.
    meteorite: float = 0.4  # Collecting one, apart from the lines that it frees.
    neighbour: float = 1.0  # A neighbour objective, as a share of its medals.
    private: float = 1.0  # Likewise.
    # Placing.
    square: float = 0.3
    hurry: float = 0.3  # Added to that, by how far the planet is behind.
    open_side: float = 0.22  # For each side that faces bare ground: snug fits have few.
    hole: float = 1.6  # For walling in a square that only a patch can fill.
    line: float = 0.8  # Completing one, as a share of its medals.
    blockage: float = 0.6  # The share of its lines that a meteorite stands to spoil.
    spoilt_ice: float = 0.12
    dry_water: float = 0.3  # For water that misses the ice, besides its lost step.
    crushed_lifepod: float = 0.7  # As a share of its worth.
    crushed_rover: float = 1.5  # Likewise.
    distance: float = 0.7  # The share of a prize that is left for each step to it.
    spite: float = 0.0  # How much a rival's tile counts against its own, at the station.

    plans: float = 0.0  # A switch: it forecasts the rest of the game. The rest are for that alone.
    # How long the game will last.
    tile_size: float = 3.6
    large_tile: float = 4.3  # The squares that it could cover each round, if it hurried.
    waste: float = 5.0  # The squares that no tile will cover.
    # Tracks.
    forced: float = 0.22  # How often in a round a tracker advances, wanted or not.
    offered: float = 0.6  # How often it could, in place of something else.
    forgone: float = 1.4  # What that something is worth, on average.
    freedom: float = 1.5  # The tech that frees placement.
    storage: float = 2.8  # The tech that stores patches.
    civ_step: float = 0.08  # Added to each step of that track.
    water_step: float = 0.0
    biomass_step: float = 0.0
    rover_step: float = 0.0
    tech_step: float = 0.0
    # Lines.
    lines: float = 1.15  # How far it trusts its odds of completing them.
    clustering: float = 0.8  # Lower if bare squares end up in the same lines.
    dead_end: float = 0.9  # The chance that a tile covers one, beside that of other squares.
    pocket: float = 0.55  # Likewise, for two squares that are walled in.
    patch_rate: float = 0.14  # Patches to come, each round.
    hole_rate: float = 0.4  # The share of the wasted squares that will need one.
    # Rovers.
    sweep: float = 1.15  # Scales the chance that a meteorite is collected in the end.
    crater: float = 0.3  # The cost of a new meteorite, besides its lines.
    remote: float = 0.93  # The share of that chance that is left for each step from a rover.
    rescue: float = 1.1  # Scales a lifepod as a prize, since tiles will soon cover it.
    later: float = 0.6  # The share of a prize that cannot be reached in this turn.
    parked: float = 0.2  # The cost of stopping on bare ground, in the way of tiles.
    urge: float = 0.1  # How far movement gains from the meteorites that are waiting.
    # Objectives.
    doubt: float = 1.0  # How far a neighbour's lead may yet move.
    block_rate: float = 0.27  # Tiles that will suit a block, each round.
    area_rate: float = 0.35  # Likewise, an area.
    delay: float = 0.91  # The share of an objective that is left for each tile that it needs.
    top: float = 1.0  # Scales an objective for the top of a track.
    frontier: float = 0.4  # What each bare square beside an area adds to its size.
    # The station.
    finish: float = 3.0  # For ending the game while ahead.
    next_tile: float = 0.7  # Where it turns by itself: the share of the next round's best fit.
    stuck: float = 1.4  # And the cost, for each round lost, if neither of its tiles would fit.

    spreads = {  # noqa: RUF012 (a ClassVar of Weights)
        "plans": 0,
        "spite": 0.1,
        "tile_size": 0.15,
        "large_tile": 0.15,
        "distance": 0.03,
        "remote": 0.02,
        "delay": 0.015,
        "dead_end": 0.04,
        "later": 0.06,
        **{f"{track}_step": 0.06 for track in TRACKS},
    }

    def spread(self, name: str) -> float:
        """Half the usual: with so many weights, moving them all that far costs several medals."""
        return super().spread(name) / (1 if name in self.spreads else 2)


HEURISTIC = PlanetUnknownWeights()
