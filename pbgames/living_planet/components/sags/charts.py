"""The four grids: where each section lies, which are still open, and what dice reach them."""

import functools
import itertools
from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from pbgames.authoring import Refusal, count
from pbgames.living_planet.components.pack import COLOURS, FACES, LivingPlanetPack
from pbgames.living_planet.components.sags import conditions

ROW_DICE = ("green", "blue")
COLUMN_DICE = ("red", "yellow")
Square: TypeAlias = tuple[int, int]  # The values of the row die and the column die.
Dice: TypeAlias = Sequence[int]  # In the order of COLOURS.


class Section(NamedTuple):
    chart: int
    squares: tuple[Square, ...]

    def pairs(self, dice: Dice) -> list[tuple[str, str]]:
        """Each row die and column die that cross on it."""
        shown = dict(zip(COLOURS, dice, strict=True))
        pairs = itertools.product(ROW_DICE, COLUMN_DICE)
        return [(row, col) for row, col in pairs if (shown[row], shown[col]) in self.squares]

    def turns(self, dice: Dice) -> list[tuple[str, int]]:
        """Each die, and a new value for it, with which some pair would cross on it."""
        shown = dict(zip(COLOURS, dice, strict=True))
        turns = []
        for row, column in self.squares:
            if column in map(shown.get, COLUMN_DICE):
                turns += [(colour, row) for colour in ROW_DICE if shown[colour] != row]
            if row in map(shown.get, ROW_DICE):
                turns += [(colour, column) for colour in COLUMN_DICE if shown[colour] != column]
        return list(dict.fromkeys(turns))


@functools.cache
def chance_of(squares: tuple[Square, ...], fate: bool) -> Fraction:
    """The share of all rolls that reach one of the squares."""
    lines = [set(two) for two in itertools.product(FACES, repeat=2)]
    # Fate Control supplies either die of the pair, so one line of a square is then enough.
    enough = any if fate else all
    hits = sum(
        any(enough((row in rows, column in columns)) for row, column in squares)
        for rows, columns in itertools.product(lines, repeat=2)
    )
    return Fraction(hits, len(lines) ** 2)


def turned(dice: Dice, colour: str, value: int) -> tuple[int, ...]:
    return tuple(value if c == colour else old for c, old in zip(COLOURS, dice, strict=True))


class Charts:
    """The charts as one group finds them: it has so many players, and owns some expansions."""

    def __init__(
        self,
        pack: LivingPlanetPack,
        players: int,
        expansions: Collection[str],
        unplayable: Callable[[Sequence[str]], Refusal | None] | None = None,
    ) -> None:
        """`unplayable` says why the pack's components cannot set up the planet of some markers."""
        self.pack, self.players, self.expansions = pack, players, expansions
        self._unplayable = unplayable
        self.sections: dict[str, Section] = {}
        for chart, entry in pack.charts.items():
            for square in itertools.product(FACES, FACES):
                name = entry.rows[square[0] - 1][square[1] - 1]
                earlier = self.sections.get(name, Section(chart, ())).squares
                self.sections[name] = Section(chart, (*earlier, square))
        self._open: tuple[tuple[str, ...], list[str]] | None = None

    def markers_left(self, picks: Sequence[str], chart: int) -> int:
        if chart == 2 and not self.expansions:
            return 0
        placed = sum(self.pack.conditions[pick].chart == chart for pick in picks)
        return self.pack.charts[chart].markers - placed

    def closed(self, picks: Sequence[str], name: str) -> Refusal | None:
        """Why the section takes no marker, whatever the dice show."""
        chart = self.pack.conditions[name].chart
        if name in picks:
            return Refusal("sags.markers", "This section already has a marker.")
        if chart == 2 and not self.expansions:
            return Refusal("sags.base-only", "Chart 2 is not used with the base game alone.")
        if self.markers_left(picks, chart) <= 0:
            markers = count(self.pack.charts[chart].markers, "marker")
            return Refusal("sags.markers", f"Chart {chart} already has its {markers}.")
        refused = conditions.forbidden(self.pack, picks, name, self.players, self.expansions)
        return refused or (self._unplayable([*picks, name]) if self._unplayable else None)

    def open(self, picks: tuple[str, ...]) -> list[str]:
        known = self._open
        if known is None or known[0] != picks:
            self._open = known = picks, [n for n in self.sections if not self.closed(picks, n)]
        return known[1]

    def reachable(self, picks: tuple[str, ...], dice: Dice) -> list[str]:
        return [name for name in self.open(picks) if self.sections[name].pairs(dice)]

    def within_fate(self, picks: tuple[str, ...], dice: Dice) -> list[str]:
        """The open sections that only Fate Control would reach."""
        sections = ((name, self.sections[name]) for name in self.open(picks))
        return [name for name, s in sections if not s.pairs(dice) and s.turns(dice)]

    def chances(self, picks: tuple[str, ...], fate: bool = False) -> dict[str, Fraction]:
        """Each section's exact chance of being reachable on the next roll."""
        chances = {name: chance_of(self.sections[name].squares, fate) for name in self.open(picks)}
        return {name: chances.get(name, Fraction(0)) for name in self.sections}
