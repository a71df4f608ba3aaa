"""The Enforcers, and the rolls that lie on the table."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from pbgames.authoring import Record, count

Count: TypeAlias = Annotated[int, Meta(ge=0, le=999_999)]
Terms: TypeAlias = tuple[tuple[int, str], ...]  # What is added to a roll, and why.


class Enforcer(Struct, forbid_unknown_fields=True):
    area: str  # An area's id, or "earth".
    tech: Count
    cards: tuple[str, ...]  # Unspent, and sorted.
    set_backs: Count
    timers: tuple[str, ...]  # The rooms that hold them.
    probed: bool

    def holds(self, card: str) -> int:
        return self.set_backs if card == "set-back" else self.cards.count(card)


class Throw(Record, frozen=True):
    """One roll with its sum. `meeples` is how many it brings, or is able to destroy."""

    seat: int
    kind: Literal["meeples", "fight"]
    face: int
    terms: Terms
    meeples: int
    special: Literal["", "probed", "slaughter", "override"] = ""

    def __str__(self) -> str:
        meeples = count(self.meeples, "Meeple")
        if self.special == "probed":
            return f"a natural {self.face}: Probed"
        if self.special == "slaughter":
            return "a natural 00: Slaughter"
        terms = "".join(f" {'+' if n > 0 else '-'} {abs(n)} {why}" for n, why in self.terms if n)
        return f"{self.face}{terms}: {meeples}{', by an override' if self.special else ''}"
