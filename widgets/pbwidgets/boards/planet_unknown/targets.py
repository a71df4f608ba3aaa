"""What can be clicked on the board, besides actions themselves."""

from typing import Any, NamedTuple

from pbwidgets.boards.pointing import Target


class OnRivalBoard(Target):
    """A target on the board of seat `number`, whose eyes the screen does not have."""

    def __str__(self) -> str:
        # A click travels by this name, so it must differ from that of one's own square.
        return f"rival {self.number} {self.kind} {self.which}"


class Owner(NamedTuple):
    """Whose boards are being drawn, and whether that is the seat at the screen."""

    seat: int
    is_viewer: bool = True

    def target(self, kind: str, which: Any) -> Target:
        return Target(kind, which) if self.is_viewer else OnRivalBoard(kind, which, "", self.seat)


class ModPlace(NamedTuple):
    """A whole track, or a tile in the station. It lies under other spots, for mods to light."""

    which: object
    seat: int | None = None

    def __str__(self) -> str:
        return f"whole {self.which}"
