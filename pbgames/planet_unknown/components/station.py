"""The space station: six depots on a ring, each with a stack of large and of small tiles."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import msgspec

from pbgames.core.play.chance import Deck
from pbgames.planet_unknown.components.tiles import Tile

DEPOTS = 6
_TURNS = (
    *("all the way round", "1 depot clockwise", "2 depots clockwise"),
    *("half-way round", "2 depots anticlockwise", "1 depot anticlockwise"),
)


def turn_in_words(start: int, end: int) -> str:
    """How the station goes from one position to another."""
    return _TURNS[(start - end) % DEPOTS]


def turn_told(start: int, end: int) -> str:
    """The same for the log, after a player's name."""
    if start == end:
        return "leaves the station as it is."
    return f"turns the station {turn_in_words(start, end)}."


class Station(msgspec.Struct, frozen=True, gc=False):
    """`stacks` holds the outer ring's six, then the inner ring's, each clockwise.

    `offset` is how far the inner ring sits from the outer: None until it is set up.
    """

    stacks: tuple[Deck[Tile], ...]
    offset: int | None = None
    position: int = 0
    scrapped: tuple[Tile, ...] = ()
    covered: tuple[int, ...] = ()  # The slots of the stacks whose top tile has yet to be seen.

    @staticmethod
    def of(
        stacks: Sequence[Deck[Tile]],
        offset: int | None = None,
        position: int = 0,
        scrapped: Iterable[Tile] = (),
    ) -> Station:
        covered = [slot for slot, stack in enumerate(stacks) if stack.middle and not stack.top]
        return Station(tuple(stacks), offset, position, tuple(scrapped), tuple(covered))

    def depot_at(self, place: int, position: int | None = None) -> int:
        """The depot that faces one of the six places round the station."""
        return (place + (self.position if position is None else position)) % DEPOTS

    def slots(self, depot: int) -> tuple[int, int]:
        """Which stacks a depot holds: its small one, then its large one."""
        return DEPOTS + (depot + (self.offset or 0)) % DEPOTS, depot

    def tops(self, depot: int) -> list[Tile]:
        small = DEPOTS + (depot + (self.offset or 0)) % DEPOTS  # As in `slots`, without the call.
        return [*self.stacks[small].top, *self.stacks[depot].top]

    def has_empty_depot(self) -> bool:
        for depot in range(DEPOTS):
            large = self.stacks[depot]
            if not (large.top or large.middle or self.stacks[self.slots(depot)[0]]):
                return True
        return False

    def turned_to(self, position: int) -> Station:
        return Station(self.stacks, self.offset, position, self.scrapped, self.covered)

    def with_stack(self, slot: int, stack: Deck[Tile]) -> Station:
        stacks = (*self.stacks[:slot], stack, *self.stacks[slot + 1 :])
        return Station.of(stacks, self.offset, self.position, self.scrapped)

    def with_scrapped(self, tiles: Iterable[Tile]) -> Station:
        return msgspec.structs.replace(self, scrapped=(*self.scrapped, *tiles))

    def without(self, slot: int) -> Station:
        """Less the top tile of a stack."""
        stacks, below = list(self.stacks), self.stacks[slot].middle
        stacks[slot] = Deck(below)
        covered = tuple(sorted((*self.covered, slot))) if below else self.covered
        return Station(tuple(stacks), self.offset, self.position, self.scrapped, covered)

    def turned_up(self, tile: Tile) -> Station:
        """With this tile on top of the first covered stack."""
        stacks, slot = list(self.stacks), self.covered[0]
        tiles = stacks[slot].middle
        at = tiles.index(tile)
        stacks[slot] = Deck(tiles[:at] + tiles[at + 1 :], (tile,))
        return Station(tuple(stacks), self.offset, self.position, self.scrapped, self.covered[1:])
