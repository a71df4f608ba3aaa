"""The options of Planet Unknown."""

import dataclasses

from pbgames.core.options import Options, option


@dataclasses.dataclass(frozen=True, kw_only=True)
class PlanetUnknownOptions(Options):
    players: int = option(2, range(2, 7), "How many play.", "setup.station")
    flip_tiles: bool = option(
        True, (True, False), "Tiles may be flipped as well as turned.", "tile.orientation"
    )
    spare_civ_cards: int = option(
        1, range(-1, 8), "Civ cards in each rank, beyond one for each player.", "setup.civ"
    )
    meteorites_per_set: int = option(
        3, range(1, 11), "Collected meteorites that make one scoring set.", "score.meteorites"
    )
    max_rounds: int = option(
        100, range(1, 1001), "Stop an unfinished game after this round.", "end.cap"
    )
