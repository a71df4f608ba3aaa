"""The ship as a map, and the checks that a game on it can be finished."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from pbgames.authoring import Error, known, require, series
from pbgames.core.errors import within

if TYPE_CHECKING:
    from pbgames.meepleship.components.pack import Area, MeepleshipPack

EARTH = "earth"
FACES = tuple(range(10, 101, 10))
PER_MEEPLE = 10  # Points of a roll.


class Ship:
    def __init__(self, pack: MeepleshipPack) -> None:
        plan, areas = pack.ship, pack.areas
        self.areas, self.start, self.bay = areas, plan.start, plan.bay
        _check_areas(areas)
        for key, room in (("start", plan.start), ("bay", plan.bay)):
            with within(f"ship.{key}"):
                known("area", [room], areas)
            require(areas[room].kind == "room", f"ship.{key} must be a room, and {room} is not.")
        # For each area, its neighbours, with the number of locks on the way to each.
        self.exits: dict[str, dict[str, int]] = {area: {} for area in areas}
        for one, other in plan.links:
            self._join(one, other, locks=0)
        for one, other in plan.locked_doors:
            self._join(one, other, locks=1)
        reached = {plan.start} | self._reach(plan.start, lambda _: True)
        if lost := [area for area in areas if area not in reached]:
            raise Error(f"No way leads from {plan.start} to {series(lost)}. Add to ship.links.")
        self.unlocked = {area: self._reach(area, lambda locks: not locks) for area in areas}
        self.named = frozenset(area for area in areas if areas[area].name)
        self.timer_rooms = tuple(a for a in areas if a in self.named and a != plan.start)
        self.alerts = tuple(area for area in areas if areas[area].alert)
        self.elevators = frozenset(area for area in areas if areas[area].kind == "elevator")
        self.anti_gravity = frozenset(area for area in areas if areas[area].anti_gravity)
        self.searchable = frozenset(area for area in areas if areas[area].search)
        self.rolls = {name: a.roll for name, a in areas.items() if isinstance(a.roll, int)}
        # Where entering may bring Meeples, and so Tech, again and again.
        self.hunting = frozenset(a for a, roll in self.rolls.items() if roll + FACES[-1] > 0)
        self.titles = {name: _title(name, area) for name, area in areas.items()} | {EARTH: "Earth"}

    def _join(self, one: str, other: str, locks: int) -> None:
        with within(f"The link from {one} to {other}"):
            known("area", (one, other), self.areas)
        require(one != other, f"{one} is linked to itself.")
        if other in self.exits[one]:
            raise Error(f"{one} and {other} are joined twice in ship.links and ship.locked_doors.")
        self.exits[one][other] = locks + self.areas[other].locked
        self.exits[other][one] = locks + self.areas[one].locked

    def _reach(self, origin: str, passable: Callable[[int], bool]) -> frozenset[str]:
        """The areas that one move or more can enter."""
        found: set[str] = set()
        edge = [origin]
        while edge:
            for area, locks in self.exits[edge.pop()].items():
                if area not in found and passable(locks):
                    found.add(area)
                    edge.append(area)
        return frozenset(found)


def _check_areas(areas: dict[str, Area]) -> None:
    spots: dict[tuple[float, float], str] = {}
    for name, area in areas.items():
        require(name != EARTH, f"No area of the ship may have the id {EARTH!r}.")
        if area.name.isspace():
            raise Error(f"areas.{name}: the name is blank. Leave it out for a plain room.")
        if area.kind != "room" and (area.name or area.anti_gravity):
            raise Error(f"areas.{name}: only a room can have a name or anti_gravity.")
        if area.kind != "elevator" and area.locked:
            raise Error(f"areas.{name}: only an elevator can be locked. Use ship.locked_doors.")
        if (other := spots.setdefault((area.x, area.y), name)) != name:
            raise Error(f"{other} and {name} have the same x and y. Move one of them.")


def _title(name: str, area: Area) -> str:
    """The area as a sentence names it."""
    if area.name:
        return f"the {area.name.removeprefix('The ')}"
    if area.anti_gravity and name == "anti-gravity":
        return "the Anti-Gravity Room"
    return f"{area.kind} {name.upper()}"
