"""The expansions that a group owns, in the table's set-up panel and over the charts."""

from collections.abc import Collection
from typing import Any

import ipywidgets as w

from pbgames.living_planet.game import LivingPlanet
from pbgames.living_planet.pack import EXPANSIONS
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
        self.widget = w.HBox([w.HTML("Owned, for the scenario sags:"), *self._boxes.widgets])

    def values(self, players: int) -> dict[str, Any]:
        """A handicap belongs to one game of a campaign, so it does not carry over."""
        return {"expansions": self._boxes.value, "handicap": ()}
