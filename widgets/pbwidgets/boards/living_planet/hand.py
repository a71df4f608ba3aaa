"""What the player at the screen has picked up, and what a click then means."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from pbgames import Action
from pbgames.living_planet.components.pack import COLOURS, FACES, NUMBERED
from pbgames.living_planet.components.pieces import kind_of
from pbgames.living_planet.components.planet import Cell
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules.action_phase import constructing
from pbwidgets.boards import pointing
from pbwidgets.boards.pointing import NotNow, Target

A = TypeVar("A", bound=Action)
_AIMED_AT_PLACES = ("connect", "automate", "rebuild", "rescue")
_ON_RESOURCE: dict[str, Callable[[str], Action]] = {
    "double": do.Double,
    "crystal": do.Take,
    "exhaust": do.Exhaust,
}


class Hand(pointing.Hand):
    def __init__(self, state: Position, acting: bool, held: str = "") -> None:
        """`held` is the unit that was in hand a step ago."""
        acting = acting and not state.paused  # What a mod asks is not played on the map.
        super().__init__(state, acting)
        self.state = state
        self.step = state.task.step if acting else ""
        self.seat = state.task.seat if acting else 0
        self.mode = self.unit = self.site = self.kind = ""
        self.number = 0
        self.order: list[str] = []
        self.hexagon, self.degrees, self.resource = "", 0, ""
        self._listed: dict[type[Action], list[Any]] = {}
        for action in self.legal:
            self._listed.setdefault(type(action), []).append(action)
        self.lander = ""  # The kind of unit that is to take a printed place, if not the one due.
        match self.step:
            case "move":
                self.unit = held if held in state.units[self.seat] else ""
            case "place" | "ring":
                fitting = [place.hexagon for place in self.listed(do.Place)]
                self._pick_hexagon([*fitting, *state.drawn_hexagons][0])
            case "land":
                self._pick_kind(self.listed(do.Land)[0].kind)
            case "lots":
                lots = sorted(
                    self.listed(do.Sell), key=lambda s: -s.count * state.prices[s.resource]
                )
                self.resource = [*(lot.resource for lot in lots), *state.prices, ""][0]

    def drop(self) -> None:
        self.mode = self.unit = self.site = self.kind = ""
        self.number = 0

    def listed(self, kind: type[A]) -> list[A]:
        return self._listed.get(kind, [])

    @property
    def holding(self) -> bool:
        return bool(self.order or self.mode or self.site or self.unit)

    @property
    def placing(self) -> bool:
        return self.step in ("place", "ring")

    @property
    def building_at(self) -> str:
        """The empty square whose menu of buildings is open."""
        return self.site if self.site and self.site not in self.state.buildings else ""

    def meaning(self, target: Target) -> Action | None:
        """The action that a click stands for, legal or not. None if it would only select."""
        which, step = target.which, self.step
        match target.kind:
            case "site":
                return self._on_site(which)
            case "hexagon":
                return self._on_hexagon(which)
            case "unit":
                return self._on_unit(which)
            case "gap":
                return do.Place(self.hexagon, Cell.read(which), self.degrees)
            case "resource":
                kind = _ON_RESOURCE.get(step)
                kind = do.Grant if self.mode == "subvention" else kind
                return kind(which) if kind else None
            case "die" if step == "recycle":
                return do.Recycle(which)
            case "kind" if self.building_at:
                at = [
                    c for c in self.listed(do.Construct) if (c.kind, c.site) == (which, self.site)
                ]
                numbered = self.state.setup.kinds[which].role in NUMBERED
                if at and (numbered or any(way.instead for way in at)):
                    return None  # There is a number to choose, or a way to pay.
                return at[0] if at else do.Construct(which, self.site, int(numbered))
            case "number" if self.building_at:
                return do.Construct(self.kind, self.site, int(which))
        return None

    def _on_site(self, site: str) -> Action | None:
        state, built = self.state, site in self.state.buildings
        hexagon = state.planet.sites[site].hexagon
        match self.step:
            case "land":
                return do.Land(self.kind, site, self.number)
            case "deploy" if self.lander:
                return do.DeployFirst(self.lander, site)
            case "deploy":
                return do.Deploy(site if built else hexagon)
            case "settle":
                return do.Move(state.task.what, site)
            case "step-in":
                return do.Move(self.listed(do.Move)[0].unit, site)
            case "forgotten" if site == state.task.at:
                return next(iter(self.legal))
            case "fire" | "maelstrom":
                return do.Fire(hexagon)
        if self.mode == "rebuild":
            return do.Rebuild(site, 0 if built else self.number)
        if self.mode == "rescue":
            return do.Rescue(hexagon)
        if self.mode == "automate":
            return do.Automate(site)
        if self.unit and (built or self.step == "move" or self.mode == "move"):
            inside = built and state.units[self.seat][self.unit].hexagon == hexagon
            return do.Move(self.unit, site if inside else hexagon)
        if built and self.site in state.buildings and site != self.site:
            return do.Connect(self.site, site).canonical()
        return None

    def _on_hexagon(self, hexagon: str) -> Action | None:
        if self.step == "deploy":
            return do.Deploy(hexagon)
        if self.step in ("fire", "maelstrom"):
            return do.Fire(hexagon)
        if self.mode == "rescue":
            return do.Rescue(hexagon)
        return do.Move(self.unit, hexagon) if self.unit else None

    def _on_unit(self, name: str) -> Action | None:
        unit = self.state.units[self.seat][name]
        if self.step == "step-in":
            return do.Move(name, self.state.task.at)
        if self.step == "act" and unit.fallen and not self.mode:
            return do.Heal(name) if kind_of(name) == "scientist" else do.Repair(name)
        if self.mode == "explore":
            return do.Explore(name)
        if self.unit and (boarding := do.Move(self.unit, name)) in self.legal:
            return boarding
        if self.step not in ("act", "move") or self.mode in _AIMED_AT_PLACES:
            return self._on_site(unit.site) if unit.site else self._on_hexagon(unit.hexagon)
        return None

    def lit(self, target: Target) -> bool:
        """Whether a click here is a way to play on."""
        if (action := self.meaning(target)) is not None:
            return action in self.legal
        which = target.which
        match target.kind:
            case "unit" if self.step in ("act", "move"):
                free = not self.unit and not self.site and self.mode in ("", "move")
                return free and any(move.unit == which for move in self.listed(do.Move))
            case "site" if self.mode == "construct" and not self.site:
                return any(action.site == which for action in self.listed(do.Construct))
            case "site" if self.mode == "connect" or self.step == "free-pipeline":
                return not self.site and any(
                    which in (c.one, c.other) for c in self.listed(do.Connect)
                )
            case "kind":
                return True
            case "die":
                return self.step == "order" and which not in self.order
            case "resource":
                lots: list[do.Buy | do.Sell] = [*self.listed(do.Buy), *self.listed(do.Sell)]
                return which != self.resource and any(lot.resource == which for lot in lots)
        return False

    def click(self, target: Target) -> Sequence[Action]:
        if (action := self.meaning(target)) is not None:
            return [action]
        which = target.which
        match target.kind:
            case "unit" if self.mode == "connect" or self.step == "free-pipeline":
                if site := self.state.units[self.seat][which].site:
                    return self.click(Target("site", site))
            case "unit" if self.step in ("act", "move"):
                again = which == self.unit
                self.drop()
                self.unit = "" if again else which
            case "site" if self.step in ("act", "free-pipeline"):
                again, mode = which == self.site, self.mode
                self.drop()
                self.site, self.mode = "" if again else which, mode
            case "die" if self.step == "order":
                return self._order(which)
            case "resource" if self.step == "lots":
                self.resource = which
            case "kind":
                self._pick_kind(which)
            case "number":
                self.number = int(which)
            case "lander":
                self.lander = "" if which == self.state.task.what else which
            case "drawn":
                self.rotate() if which == self.hexagon else self._pick_hexagon(which)
            case "rotate":
                self.rotate()
            case "mode":
                return self._begin(which)
            case "cancel":
                self.drop()
                self.order = []
            case _ if self.step != "act":
                raise NotNow(f"That is not what is asked now. {self.state.prompt}")
        return []

    def rotate(self) -> None:
        self.degrees = (self.degrees + 60) % 360

    def _pick_hexagon(self, name: str) -> None:
        ways = [place.degrees for place in self.listed(do.Place) if place.hexagon == name]
        self.hexagon, self.degrees = name, max(sorted(set(ways)), key=ways.count, default=0)

    def _pick_kind(self, kind: str) -> None:
        self.kind = kind
        self.number = [*constructing.numbers_left(self.state, kind, FACES[-1]), 0][0]

    def _order(self, colour: str) -> Sequence[Action]:
        self.order = (
            [c for c in self.order if c != colour]
            if colour in self.order
            else [*self.order, colour]
        )
        rest = [other for other in COLOURS if other not in self.order]
        return [do.Order(*self.order, *rest)] if len(rest) == 1 else []

    def _begin(self, mode: str) -> Sequence[Action]:
        """Light an action's targets. If it has none, try one, so that the engine says why."""
        state, unit, again = self.state, self.unit, mode == self.mode
        if not (actions := self.listed(MODES[mode])) and (
            mode != "connect" or not state.setup.scenario.supply.pipelines
        ):
            return [self._likeliest(mode)]
        units = list(dict.fromkeys(a.unit for a in actions if isinstance(a, do.Move | do.Explore)))
        if unit not in units:  # Another unit never acts in place of the one that is held.
            unit = units[0] if len(units) == 1 and not unit else ""
        if mode == "explore" and unit:
            return [do.Explore(unit)]
        self.drop()
        if not again:
            self.mode, self.unit = mode, unit if mode == "move" else ""
            if mode == "rebuild" and state.setup.base:
                self._pick_kind(state.setup.base)
        return []

    def _likeliest(self, mode: str) -> Action:
        state, here = self.state, self.state.presence(self.seat)
        unit = self.unit or next(iter(state.units[self.seat]), "scientist1")
        sites = sorted(state.planet.sites, key=lambda s: state.planet.sites[s].hexagon not in here)
        bare = [site for site in sites if site in state.buildings and site not in state.chips]
        empty = [site for site in sites if site not in state.buildings]
        plain = [kind for kind, entry in state.setup.kinds.items() if entry.role not in NUMBERED]
        return {
            "move": do.Move(unit, next(iter(state.planet.tiles))),
            "explore": do.Explore(unit),
            "subvention": do.Subvention(),
            "construct": do.Construct([*plain, ""][0], [*empty, *sites, ""][0]),
            "automate": do.Automate([*bare, *state.buildings, ""][0]),
        }.get(mode, do.Connect("", ""))


MODES: dict[str, type[Action]] = {
    "move": do.Move,
    "explore": do.Explore,
    "construct": do.Construct,
    "automate": do.Automate,
    "connect": do.Connect,
    "rebuild": do.Rebuild,
    "rescue": do.Rescue,
    "fate": do.Change,
    "subvention": do.Grant,
}
