"""One player's side of the table."""

from pbgames.planet_unknown.components.player_boards import PlayerBoards
from pbgames.planet_unknown.components.tiles import Tile
from pbgames.planet_unknown.position.effects import Effect

EXTRA_ROVERS = "extra rovers"


class Player(PlayerBoards):
    stored_patches: int = 0
    movement_due: int = 0  # Gained before the round's tile, to spend with it.
    later: tuple[Effect, ...] = ()  # Waiting for the round's civ step.
    unplaced: tuple[Tile, ...] = ()
    stuck: bool = False  # Neither tile fitted in this round.

    @property
    def extra_rovers(self) -> int:
        """How many mods have given, beyond the corporation's own."""
        given = self.memo.get(EXTRA_ROVERS, 0)
        return given if isinstance(given, int) else 0
