"""The editor's tools for the map.

They ask the rules about edges, squares and a Pipeline's ends. The position reader does not, since
it must also take what an override has allowed.
"""

from collections.abc import Hashable

from pbgames import Error
from pbgames.core.rulebook.rules import Refusal
from pbgames.living_planet.components.pack import FACES
from pbgames.living_planet.components.pieces import UNIT_NAMES
from pbgames.living_planet.components.planet import Cell
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import arranging
from pbgames.living_planet.rules.action_phase import constructing, pipelines
from pbwidgets.boards.base import Field
from pbwidgets.boards.edits import Data, Edits, Tool, clicked
from pbwidgets.boards.pointing import Target

HEXAGON, BUILDING, CHIP, UNIT = "Hexagon", "Building", "Chip", "Unit"
WOUND, PIPELINE, REMOVE = "Wound", "Pipeline", "Remove"


class Pieces:
    def __init__(self, edits: Edits[Position]) -> None:
        self.edits = edits
        self.degrees = 0  # How the hexagon in hand is turned.
        self.end = ""  # The building that a Pipeline is to start from.

    @property
    def state(self) -> Position:
        return self.edits.state

    def tools(self) -> list[Tool]:
        setup, name = self.state.setup, self.state.names[self.edits.seat]
        hexagons = tuple(sorted((setup.pack.hexagons[h].name, h) for h in setup.hex_deck))
        kinds = tuple((entry.name, kind) for kind, entry in setup.kinds.items())
        units = tuple((UNIT_NAMES[kind], kind) for kind, number in setup.units.items() if number)
        tiles = Field("kind", "", kinds), Field("number", "No.", range(1, len(FACES) + 1))
        ships = ", or a ship to board" if setup.units["ship"] else ""
        chip = f", with {name}'s chip"
        if not self.state.spare_chips(self.edits.seat):
            chip = f". {name} has no chip left, so it will be abandoned"
        tools = [
            Tool(
                HEXAGON,
                "Turn it with R, and click a gap.",
                self._lay,
                (Field("hexagon", "", hexagons),),
            ),
            Tool(BUILDING, f"Click a square to build there{chip}.", self._build, tiles),
            Tool(CHIP, f"Click a building to put {name}'s chip on it, or lift it.", self._chip),
            Tool(
                UNIT,
                f"Click a hexagon or a building{ships}.",
                self._unit,
                (Field("unit", "", units),),
            ),
            Tool(WOUND, "Click a unit to lay it down, or stand it up.", self._wound),
            Tool(PIPELINE, "Click two buildings to connect or part them.", self._connect),
            Tool(REMOVE, "Click a unit, a building or a bare hexagon.", self._remove),
        ]
        usable = {
            HEXAGON: hexagons,
            BUILDING: kinds,
            UNIT: units,
            PIPELINE: setup.scenario.supply.pipelines,
        }
        return [tool for tool in tools if usable.get(tool.label, True)]

    # Why not. The picture asks these too.

    def misfit(self, cell: Cell, degrees: int) -> str:
        return arranging.misfit(self.state, self.edits.picked["hexagon"], cell, degrees)

    def unbuildable(self, site: str) -> Refusal | None:
        kind = self.edits.picked["kind"]
        return constructing.square_refusal(self.state, site) or constructing.ground_refusal(
            self.state, kind, site
        )

    def unconnectable(self, one: str, other: str) -> Refusal | None:
        refused: Refusal | None = pipelines.ends_refusal(self.state, one, other)
        return refused or pipelines.route_refusal(self.state, one, other)

    # The tools.

    def _lay(self, data: Data, target: Hashable) -> None:
        cell, name = (
            Cell.read(clicked(target, "a gap beside the map", "gap").which),
            self.edits.picked["hexagon"],
        )
        if reason := self.misfit(cell, self.degrees):
            raise Error(reason)
        arranging.lay_hexagon(self.state, data, name, cell, self.degrees)

    def _build(self, data: Data, target: Hashable) -> None:
        site, picked = clicked(target, "a square", "site").which, self.edits.picked
        if refused := self.unbuildable(site):
            raise Error(refused.reason)
        arranging.build(self.state, data, self.edits.seat, site, picked["kind"], picked["number"])

    def _building(self, target: Hashable) -> str:
        if (site := clicked(target, "a building", "site").which) not in self.state.buildings:
            raise Error("That square is empty. Click a building.")
        return str(site)

    def _chip(self, data: Data, target: Hashable) -> None:
        site = self._building(target)
        if data["chips"].pop(site, None) != self.edits.seat:
            data["chips"][site] = self.edits.seat

    def _unit(self, data: Data, target: Hashable) -> None:
        state, seat, kind = self.state, self.edits.seat, self.edits.picked["unit"]
        place = clicked(target, "a hexagon or a building", "hexagon", "site", "piece").which
        beside = _piece(target) if isinstance(target, Target) and target.kind == "piece" else None
        arranging.put_unit(state, data, seat, kind, beside or place)

    def _wound(self, data: Data, target: Hashable) -> None:
        arranging.toggle_wound(self.state, data, *_piece(target))

    def _connect(self, data: Data, target: Hashable) -> None:
        ends, self.end = sorted((self.end, self._building(target))), ""
        if ends in data["pipelines"]:
            data["pipelines"].remove(ends)
        elif not ends[0]:
            raise Error("Click two buildings.")
        elif refused := self.unconnectable(*ends):
            raise Error(refused.reason)
        else:
            data["pipelines"].append(ends)

    def _remove(self, data: Data, target: Hashable) -> None:
        state = self.state
        place = clicked(target, "a unit, a building or a hexagon", "piece", "site", "hexagon").which
        if place in state.planet.tiles:
            arranging.remove_hexagon(state, data, place)
        elif place in state.planet.sites:
            arranging.remove_building(state, data, self._building(target))
        else:
            arranging.remove_unit(data, *_piece(target))


def _piece(target: Hashable) -> tuple[int, str]:
    seat, name = clicked(target, "a unit", "piece").which.split()
    return int(seat), name
