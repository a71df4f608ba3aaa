"""The small records that a position holds."""

from typing import NamedTuple

from pbgames.authoring import CHANCE, Record
from pbgames.living_planet.components.pack import Face


class Task(NamedTuple):
    step: str
    seat: int = CHANCE
    at: str = ""  # A site or a hexagon.
    what: str = ""  # A unit, a kind of unit or a cataclysm.
    number: int = 0


class Draft(Record, frozen=True):
    first: int = 0
    picks: tuple[str, ...] = ()
    dice: tuple[Face, ...] = ()  # In the order of COLOURS, as far as they have been rolled.
    spent: tuple[int, ...] = ()  # The seats that have used their Fate Control token.

    def seat(self, players: int, marker: int | None = None) -> int:
        """Who places the next marker, or placed an earlier one."""
        return (self.first + (len(self.picks) if marker is None else marker)) % players


class Bid(Record, frozen=True):
    seat: int
    amount: int
    ruling: str


class Law(Record, frozen=True):
    """The bids of the auction under way, and the winning bid of each earlier one."""

    bids: tuple[Bid, ...] = ()
    rulings: tuple[Bid, ...] = ()

    @property
    def proposals(self) -> list[str]:
        return list(dict.fromkeys(bid.ruling for bid in self.bids))

    @property
    def least(self) -> int:
        return self.bids[-1].amount + 1 if self.bids else 1


class Fame(Record, frozen=True):
    """Who has claimed the Achievement, and the lots sold in the latest Trade, as proof."""

    holder: int | None = None
    seller: int | None = None
    sold: tuple[tuple[str, int], ...] = ()
