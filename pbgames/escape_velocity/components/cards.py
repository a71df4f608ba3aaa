"""The action cards, and the ids of the cards in a deck."""

import functools
from collections import Counter
from collections.abc import Iterable

ACTION_CARDS = {
    "influence": "Influence",
    "survey": "Survey & Mine",
    "research": "Research",
    "build": "Build",
    "launch": "Launch",
}
# A stage of the round goes by its card's id or by one of these, so no new card may take one.
STAGES = ("bid", "issue", "choose", "pay", "answer", "move", "extract", "over")


def in_notation(card: str) -> tuple[int, str]:
    """A key to sort by: the book's cards by their numbers, then new ones by their ids."""
    return (
        (list(ACTION_CARDS).index(card), "") if card in ACTION_CARDS else (len(ACTION_CARDS), card)
    )


def numbered(names: Iterable[str]) -> tuple[str, ...]:
    """A deck in no order. Each copy has an id of its own, such as "booster/2", for keyed luck."""
    copies = Counter(names)
    return tuple(f"{name}/{n + 1}" for name in sorted(copies) for n in range(copies[name]))


@functools.lru_cache(4096)
def face(card: str) -> str:
    return card.partition("/")[0]
