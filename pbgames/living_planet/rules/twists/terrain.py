"""Where each kind of unit may go and work: the sea, and impassable mountains."""

from collections.abc import Iterable

from pbgames.authoring import Action, Refusal
from pbgames.living_planet.components.pack import WATER
from pbgames.living_planet.components.pieces import UNIT_NAMES, kind_of, unit_title
from pbgames.living_planet.components.planet import TERRAINS, Cell
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.records import Task
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import recruiting
from pbgames.living_planet.rules.action_phase import moving, rescue
from pbgames.living_planet.rules.twists.base import SpecialRule


def place_refusal(state: Position, kind: str, place: str) -> Refusal | None:
    """Why this kind of unit may not be on a square or a hexagon's open ground, however it comes."""
    rules, unit = state.setup.barred, UNIT_NAMES[kind]
    if site := state.planet.sites.get(place):
        ground = site.square.terrain
        rule = rules.get((kind, ground))
        return Refusal(rule, f"A {unit} cannot be on a {ground} square.") if rule else None
    entry = state.game.pack.hexagons[place]
    if not entry.holds(kind):
        rule, lacking = ("sea.ship", "sea") if kind == "ship" else ("sea.land", "land")
        return Refusal(rule, f"{entry.name} has no {lacking}.")
    if kind == "motorized" and not entry.has_lowland and (rule := rules.get((kind, "mountain"))):
        return Refusal(rule, f"The land of {entry.name} is all mountain, where no {unit} goes.")
    return None


def rough_refusal(state: Position, site: str) -> Refusal | None:
    rough = state.setup.special.rough_mountains
    if rough and state.planet.sites[site].square.terrain == "mountain":
        return Refusal("condition.rough-mountains", "Nothing is built on a mountain square.")
    return None


class Terrain(SpecialRule):
    def veto(self, state: Position, task: Task, action: Action) -> Refusal | None:
        seat, units = task.seat, state.units[task.seat]
        match action:
            case do.Move(name, place) if place in state.buildings:
                return self._entry(state, name, place)
            case do.Move(name, place) if moving.leaves(state, seat, action):
                cell = state.planet.tiles[place].cell
                crossing = self.crossing(state, name, units[name].hexagon, cell)
                return crossing or place_refusal(state, kind_of(name), place)
            case do.Move(name, place) if place in state.planet.tiles:
                return place_refusal(state, kind_of(name), place)
            case do.Place(hexagon, cell) if task.step == "place":
                crossing = self.crossing(state, task.what, units[task.what].hexagon, cell)
                return crossing or place_refusal(state, kind_of(task.what), hexagon)
            case do.Explore(name):
                here = units[name].hexagon
                return _all(self.crossing(state, name, here, c) for c in state.planet.gaps(here))
            case do.Construct(site=site):
                return rough_refusal(state, site) or self._work(state, seat, site, building=True)
            case do.Rebuild(site) if site not in state.buildings:
                return rough_refusal(state, site)
            case do.Automate(site) if task.step == "act":
                return self._work(state, seat, site, building=False)
            case do.Rescue(hexagon):
                return place_refusal(state, rescue.unit_kind(state), hexagon)
            case do.Recruit(kind):
                site = task.at or recruiting.free_spaceports(state, seat)[0]
                hexagon = state.planet.sites[site].hexagon
                return place_refusal(state, kind, hexagon if kind == "ship" else site)
            case do.Connect(one, other) if self.setup.has_sea:
                return _pipeline(state, seat, *sorted((one, other)))
        return None

    def crossing(self, state: Position, name: str, origin: str, cell: Cell) -> Refusal | None:
        planet = state.planet
        if origin in planet.touching(cell):  # An override may let a unit go further.
            edge = TERRAINS[planet.tiles[origin].edges[planet.side(origin, cell)]]
            if rule := self.setup.barred.get((kind_of(name), edge)):
                return Refusal(rule, f"{unit_title(name)} cannot cross a {edge} edge.")
        return None

    def _entry(self, state: Position, name: str, site: str) -> Refusal | None:
        if kind_of(name) == "ship":
            return Refusal("sea.ship", "A ship enters no building.")
        return place_refusal(state, kind_of(name), site)

    def _work(self, state: Position, seat: int, site: str, building: bool) -> Refusal | None:
        """With no chip left, a builder must also be able to step in."""
        crew = state.active_units(seat, state.planet.sites[site].hexagon)
        if building and not state.spare_chips(seat):
            return _all(self._entry(state, name, site) for name in crew)
        return _all(place_refusal(state, kind_of(name), site) for name in crew)


def _all(refusals: Iterable[Refusal | None]) -> Refusal | None:
    """The first refusal, if every way is refused."""
    found = list(refusals)
    return found[0] if found and all(found) else None


def _pipeline(state: Position, seat: int, one: str, other: str) -> Refusal | None:
    planet, units = state.planet, state.units[seat].items()
    route, under = planet.route(one, other), planet.under(one, other)
    crew = {kind_of(n) for n, u in units if u.active and u.hexagon in route.hexagons}
    afloat = all(planet.sites[site].square.terrain in WATER for site in (one, other))
    if crew - {"ship"} and "water" not in under:
        return None
    if "ship" in crew:
        if afloat and "land" not in under:
            return None
        reason = "A ship lays one only between buildings in the water, and over water alone."
        return Refusal("pipeline.water", reason)
    return Refusal("pipeline.water", "It would pass over water, where only a ship can lay it.")
