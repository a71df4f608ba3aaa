"""The space station: six depots on a ring, each with a stack of large and of small tiles."""

from __future__ import annotations

import msgspec
from msgspec.structs import replace

from pbgames.core.play.chance import Deck
from pbgames.planet_unknown.components.tiles import Tile

DEPOTS = 6


class Station(msgspec.Struct, frozen=True):
    """`stacks` holds the outer ring's six, then the inner ring's, each clockwise.

    `offset` is how far the inner ring sits from the outer: None until it is set up.
    """

    stacks: tuple[Deck[Tile], ...]
    offset: int | None = None
    position: int = 0
    scrapped: tuple[Tile, ...] = ()

    def depot_at(self, place: int, position: int | None = None) -> int:
        """The depot that faces one of the six places round the station."""
        return (place + (self.position if position is None else position)) % DEPOTS

    def slots(self, depot: int) -> tuple[int, int]:
        """Which stacks a depot holds: its small one, then its large one."""
        return DEPOTS + (depot + (self.offset or 0)) % DEPOTS, depot

    def tops(self, depot: int) -> list[Tile]:
        small, large = self.slots(depot)
        return [*self.stacks[small].top, *self.stacks[large].top]

    def empty_depots(self) -> list[int]:
        stacks, empty = self.stacks, []
        for depot in range(DEPOTS):
            if not (stacks[depot].top or stacks[depot].middle or stacks[self.slots(depot)[0]]):
                empty.append(depot)
        return empty

    def covered_tiles(self) -> tuple[Tile, ...]:
        """Those of the first stack whose top tile has yet to be seen."""
        for stack in self.stacks:
            if not stack.top and stack.middle:
                return stack.middle
        return ()

    def with_stack(self, slot: int, stack: Deck[Tile]) -> Station:
        stacks = list(self.stacks)
        stacks[slot] = stack
        return replace(self, stacks=tuple(stacks))

    def without(self, depot: int, tile: Tile) -> Station:
        slot = self.slots(depot)[tile.size == "large"]
        return self.with_stack(slot, self.stacks[slot].without(tile))
