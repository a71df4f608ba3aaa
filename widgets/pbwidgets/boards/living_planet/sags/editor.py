"""The expansions that a group owns, in the table's set-up panel and over the charts."""

from collections.abc import Collection
from typing import Any

import ipywidgets as w

from pbgames import Error
from pbgames.core.words import series
from pbgames.living_planet.game import LivingPlanet
from pbgames.living_planet.options import EXPANSIONS
from pbwidgets.boards.editors import Editor


class Boxes:
    def __init__(self, owned: Collection[str]) -> None:
        self.widgets = [
            w.Checkbox(name in owned, description=name.title(), indent=False) for name in EXPANSIONS
        ]

    @property
    def value(self) -> tuple[str, ...]:
        return tuple(name for name, box in zip(EXPANSIONS, self.widgets, strict=True) if box.value)

    @value.setter
    def value(self, owned: Collection[str]) -> None:
        for name, box in zip(EXPANSIONS, self.widgets, strict=True):
            box.value = name in owned


class LivingPlanetEditor(Editor):
    options = ("expansions", "handicap")

    def __init__(self, game: LivingPlanet, guard: Any) -> None:
        self._boxes = Boxes(game.options.expansions)
        self._handicap = game.options.handicap
        sums = series(f"+{mc}" for mc in self._handicap)
        self._keep = w.Checkbox(True, description=f"Keep the handicap: {sums} MC", indent=False)
        self._keep.layout.width = "auto"
        keep = [self._keep] if any(self._handicap) else []
        self.widget = w.HBox([w.HTML("Owned, for the scenario sags:"), *self._boxes.widgets, *keep])

    def values(self, players: int) -> dict[str, Any]:
        kept = self._handicap if self._keep.value and any(self._handicap) else ()
        if kept and len(kept) != players:
            raise Error(
                f"The handicap is for {len(kept)} players. Untick it to play with {players}."
            )
        return {"expansions": self._boxes.value, "handicap": kept}
