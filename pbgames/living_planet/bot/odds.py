"""How often the dice will show each value. Spent cards are public, so they are counted."""

import functools
from collections.abc import Sequence

from pbgames.living_planet.components.pack import COLOURS, FACES, HexagonEntry
from pbgames.living_planet.components.planet import Die
from pbgames.living_planet.components.setup import Setup
from pbgames.living_planet.position.state import Position


class Odds:
    """`due` are the dice yet to be resolved in this turn, and `current` is yet to strike."""

    def __init__(
        self,
        setup: Setup,
        hands: tuple[tuple[int, ...], ...],
        turns: int,
        due: tuple[Die, ...],
        current: Die | None,
        alert: float,
    ) -> None:
        self._setup, self._hands, self._turns = setup, hands, turns
        self._due, self._current, self._alert = due, current, alert
        self._dangers: dict[tuple[int, str], list[tuple[str, float, float]]] = {}
        self._triggers: dict[int, float] = {}

    def comes_up(self, colour: int, value: int) -> float:
        hand = self._hands[colour]
        from_hand = min(self._turns, len(hand))
        in_this_hand = from_hand / len(hand) if value in hand else 0
        later = (self._turns - from_hand) / len(FACES)
        return ((colour, value) in self._due) + in_this_hand + later

    def triggers(self, value: int) -> float:
        if value not in self._triggers:
            self._triggers[value] = sum([self.comes_up(c, value) for c in range(len(COLOURS))])
        return self._triggers[value]

    def dangers(self, hexagon: HexagonEntry, ground: str) -> list[tuple[str, float, float]]:
        """Each cataclysm's type, its hits to come, and its chance before a seat acts again.

        A Lethal hit counts twice.
        """
        if (found := self._dangers.get(key := (id(hexagon), ground))) is not None:
            return found
        setup, found = self._setup, []
        for kind, name, value in hexagon.cataclysms:
            force = setup.force(kind)
            if force != "minor" and ground in setup.pack.cataclysms[kind].squares:
                die = COLOURS.index(name), value
                surges = self._turns / 2 if setup.special.maelstrom else 0
                times = self.comes_up(*die) + surges + self._alert * (die == self._current)
                found.append((kind, times * (2 if force == "lethal" else 1), self._soon(die)))
        self._dangers[key] = found
        return found

    def _soon(self, die: Die) -> float:
        """In the next turn, a die is as likely to come after the seat's own as before."""
        if die in self._due or die == self._current:
            return 1
        hand = self._hands[die[0]]
        return 0.5 / len(hand) if self._turns and die[1] in hand else 0


_shared = functools.lru_cache(16)(Odds)  # All the decisions of one die have the same odds.


def odds_of(state: Position, turns: int, alert: float) -> Odds:
    dice = [(colour, state.dice[colour]) for colour in state.order[state.resolved :]]
    current = dice[0] if dice and state.phase != "cataclysm" else None
    return _shared(state.setup, tuple(state.hands), turns, tuple(dice[1:]), current, alert)


def expected_best(values: Sequence[float], draws: int) -> float:
    """Of so many that are drawn from these, without putting any back."""
    total, unseen, left = 0.0, 1.0, len(values)
    for value in sorted(values, reverse=True):
        chance = unseen * min(1, draws / left)
        total, unseen, left = total + chance * value, unseen - chance, left - 1
    return total
