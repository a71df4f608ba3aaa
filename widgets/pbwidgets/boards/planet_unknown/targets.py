"""What can be clicked on the board, besides actions themselves."""

from typing import NamedTuple

from pbwidgets.boards.pointing import Target


class OnRivalBoard(Target):
    """A target on the board of anyone who is not acting at this screen.

    For a square, `number` is that seat.
    """

    def __str__(self) -> str:
        return str(Target(self.kind, self.which))


class ModPlace(NamedTuple):
    """A whole track, or a tile in the station. It lies under other spots, for mods to light."""

    which: object
    seat: int | None = None

    def __str__(self) -> str:
        return f"whole {self.which}"
