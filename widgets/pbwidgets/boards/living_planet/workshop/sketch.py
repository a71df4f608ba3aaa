"""A pack's entries in their own types, though together they may not make a game yet."""

import functools
from typing import Any, TypeVar

from msgspec.structs import replace

from pbgames.core.data.records import converted
from pbgames.living_planet.components.pack import (
    BuildingEntry,
    CataclysmEntry,
    ConditionEntry,
    HexagonEntry,
    PipelinesEntry,
    ScaleEntry,
)
from pbwidgets.boards.edits import Data

E = TypeVar("E")


class Sketch:
    """To the board's drawing code it is both a pack, and a `Setup` with everything in play."""

    def __init__(self, data: Data) -> None:
        self.data = data
        self.pack: Any = self
        self.setup: Any = self
        self.scale = converted(data["scale"], ScaleEntry)
        self.pipelines = converted(data["pipelines"], PipelinesEntry)
        self.resources = tuple(data["resources"])
        self.cataclysms = self._section("cataclysms", CataclysmEntry)
        self.buildings = self._section("buildings", BuildingEntry)
        self.locations: dict[str, str] = {}

    @functools.cached_property
    def conditions(self) -> dict[str, ConditionEntry]:
        return self._section("conditions", ConditionEntry)

    def hexagon(self, name: str) -> HexagonEntry:
        """A printed place that the pack lacks is left as a plain square."""
        entry: HexagonEntry = converted(self.data["hexagons"][name], HexagonEntry)
        squares = (
            square if square.printed in self.buildings else replace(square, printed="")
            for square in entry.squares
        )
        return replace(entry, squares=tuple(squares))

    def force(self, cataclysm: str) -> str:
        entry = self.cataclysms.get(cataclysm)
        return "lethal" if entry and entry.lethal else ""

    def _section(self, name: str, kind: type[E]) -> dict[str, E]:
        return {key: converted(entry, kind) for key, entry in self.data[name].items()}
