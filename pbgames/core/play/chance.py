"""Chance as a player, and the keyed luck that plays for it."""

import bisect
import hashlib
import itertools
from collections.abc import Iterable, Sequence
from typing import Final, Generic, Self, TypeVar

import msgspec
from msgspec.structs import replace

from pbgames.core.play.actions import Action

CHANCE: Final = -1
T = TypeVar("T")


class Chance(msgspec.Struct, frozen=True):
    """A roll or a draw that is due. `key` names its purpose.

    A roll may have `weights`. A draw from a deck gives the deck's `shuffle` number and one
    action for each card, so copies of a card need ids of their own.
    """

    key: str
    actions: Sequence[Action]
    weights: Sequence[float] | None = None
    shuffle: int | None = None

    def outcomes(self) -> list[tuple[Action, float]]:
        if self.weights is None:
            return list(zip(self.actions, itertools.repeat(1 / len(self.actions))))
        total = sum(self.weights)
        return [(a, weight / total) for a, weight in zip(self.actions, self.weights, strict=True)]

    def pick(self, seed: int, earlier: int) -> Action:
        """The outcome under `seed`, after `earlier` outcomes with the same key.

        Nothing else bears on it, so undo repeats a roll and two variants see the same luck.
        """
        if self.shuffle is not None:
            return min(self.actions, key=lambda a: stable_hash(seed, self.key, self.shuffle, a))
        bounds = list(itertools.accumulate(self.weights or [1] * len(self.actions)))
        point = stable_hash(seed, self.key, earlier) / 2**64 * bounds[-1]
        return self.actions[bisect.bisect(bounds, point, hi=len(bounds) - 1)]


def stable_hash(*parts: object) -> int:
    """64 bits that are the same in every process and every release."""
    text = "\x1f".join(map(str, parts))
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest())


class Deck(msgspec.Struct, Generic[T], frozen=True):
    """Cards with a known top, a middle in no order, and an ordered bottom.

    The middle's order is never stored, so nobody can read it: chance settles it card by card.
    """

    middle: tuple[T, ...] = ()
    top: tuple[T, ...] = ()
    bottom: tuple[T, ...] = ()
    shuffle: int = 0

    def __len__(self) -> int:
        return len(self.top) + len(self.middle) + len(self.bottom)

    @property
    def next_cards(self) -> tuple[T, ...]:
        """The cards that the next draw could give."""
        return self.top[:1] or self.middle or self.bottom[:1]

    def without(self, card: T) -> Self:
        """The deck once `card`, one of `next_cards`, is drawn."""
        if self.top:
            return replace(self, top=self.top[1:])
        if self.middle:
            at = self.middle.index(card)
            return replace(self, middle=self.middle[:at] + self.middle[at + 1 :])
        return replace(self, bottom=self.bottom[1:])

    def with_top(self, card: T) -> Self:
        """The deck once `card`, one of `next_cards`, is seen to be on top."""
        if self.top:
            return self
        if not self.middle:
            return type(self)((), (card,), self.bottom[1:], self.shuffle)
        rest = list(self.middle)
        rest.remove(card)
        return type(self)(tuple(rest), (card,), self.bottom, self.shuffle)

    def with_bottom(self, cards: Iterable[T]) -> Self:
        return replace(self, bottom=(*self.bottom, *cards))

    def shuffled_with(self, cards: Iterable[T]) -> Self:
        """The deck after a shuffle. Sorting by text wipes the order that the cards had."""
        everything = sorted((*self.top, *self.middle, *self.bottom, *cards), key=str)
        return replace(self, middle=tuple(everything), top=(), bottom=(), shuffle=self.shuffle + 1)
