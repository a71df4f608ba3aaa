"""What a seat's cubes and Factories will fetch, when each card allows one Trade."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from pbgames.living_planet.bot.weights import LivingPlanetWeights
from pbgames.living_planet.components.pack import FACES

_UNLIMITED = 12  # What a Warehouse allows, in effect.
_ROLLS = 4, 3, 5, 2, 6, 1  # However many of these are taken, they are about average.


class Line(NamedTuple):
    """A seat's business in one resource."""

    stock: float
    flow: float  # What its Factories make each turn.
    price: float  # What a cube is expected to fetch.
    room: float  # The cubes that it can hope to get from the pool.


class Hand(NamedTuple):
    cards: tuple[int, ...]  # The highest first.
    turns: float  # Of production, in time to be sold with them.


class Business(NamedTuple):
    lines: dict[str, Line]
    hands: tuple[Hand, ...]
    outpost: bool
    warehouse: bool

    def changed(self, resource: str, stock: float = 0, flow: float = 0, price: float = 0) -> Self:
        old = self.lines[resource]
        line = Line(old.stock + stock, old.flow + flow, old.price + price, old.room)
        return type(self)({**self.lines, resource: line}, *self[1:])

    def revenue(self, weights: LivingPlanetWeights) -> float:
        """Less the actions that it takes. The highest card sells the best lot, and so on."""
        lines = [line for line in self.lines.values() if line.stock > 0 or line.flow > 0]
        if not lines:
            return 0
        left, prices = [line.stock for line in lines], [line.price for line in lines]
        flows = [_about_least(line.flow, weights.turnover * line.room, 0.2) for line in lines]
        total, indices = 0.0, range(len(lines))
        blur, effort, slump = weights.blur, weights.effort, weights.slump
        for cards, turns in self.hands:
            for i in indices:
                left[i] += flows[i] * turns
            for card in cards:
                limit, lift = _UNLIMITED if self.warehouse else card, weights.lift * card
                if self.outpost:
                    lots = _mixed(left, prices, limit, blur)
                else:
                    best, lots = 0.0, []
                    for i in indices:
                        if (held := left[i]) > 0:
                            number = _about_least(held, limit, blur)
                            if (takings := number * (prices[i] + lift)) > best:
                                best, lots = takings, [(i, number)]
                gain = -effort
                for i, number in lots:
                    gain += number * (prices[i] + lift)
                if gain <= 0:
                    break
                total += gain
                for i, number in lots:
                    left[i] -= number
                    prices[i] -= slump if number > 2 else slump * number / 2
        return total


def _about_least(one: float, other: float, blur: float) -> float:
    """The lesser of two uncertain amounts: a little less than either, where they are close."""
    if one > other:
        one, other = other, one
    return one * (1 - blur * one / other) if one > 0 else 0


def _mixed(
    left: Sequence[float], prices: Sequence[float], limit: float, blur: float
) -> list[tuple[int, float]]:
    """With the Outpost, the dearest types fill the die."""
    lots, room = [], _about_least(sum(left), limit, blur)
    for i in sorted(range(len(left)), key=prices.__getitem__, reverse=True):
        if room <= 0:
            break
        lots.append((i, number := min(left[i], room)))
        room -= number
    return lots


def hands_to_come(
    hand: Sequence[int], turns: int, lag: float, rolled: bool = False
) -> tuple[Hand, ...]:
    """Where the game ends within a hand, its highest cards are the ones played."""
    hands = []
    while turns > 0:
        played = _ROLLS[:turns] if rolled else hand
        cards = tuple(sorted(played, reverse=True)[:turns])
        turns, hand = turns - len(cards), FACES
        hands.append(Hand(cards, max(0, len(cards) - (0 if turns else lag))))
    return tuple(hands)
