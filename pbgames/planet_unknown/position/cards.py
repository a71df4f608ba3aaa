"""What has been done with civ cards and objective cards."""

from typing import Literal, TypeAlias

from pbgames.authoring import Record
from pbgames.planet_unknown.components.civ_cards import Rank

UNKNOWN = 0  # In a view, the number of any card that the seat cannot name.
Pile: TypeAlias = Literal["hand", "private", "shared", "gone"]


class Handling(Record, frozen=True, omit_defaults=True):
    """One thing done with a deck since the deal. Together they say who knows what.

    A seat looks at a whole deck, glimpses one card of it, or keeps one; events add and lose
    cards. In a view, the seat's own looks list what it `saw`.
    """

    what: Literal["look", "glimpse", "keep", "add", "lose"]
    rank: Rank
    seat: int | None = None
    card: int = UNKNOWN
    saw: tuple[int, ...] = ()


class DrawnObjective(Record, frozen=True):
    """A card that `seat` drew. A "shared" one is face up, and all players compete for it."""

    seat: int
    card: int
    place: Pile
