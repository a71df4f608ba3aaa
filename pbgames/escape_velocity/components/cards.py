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


def numbered(names: Iterable[str]) -> tuple[str, ...]:
    """A deck in no order. Each copy has an id of its own, such as "booster/2", for keyed luck."""
    copies = Counter(names)
    return tuple(f"{name}/{n + 1}" for name in sorted(copies) for n in range(copies[name]))


@functools.lru_cache(4096)
def face(card: str) -> str:
    return card.partition("/")[0]
