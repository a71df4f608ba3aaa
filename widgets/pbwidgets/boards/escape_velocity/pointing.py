"""What a click means, given what is already picked. The engine judges the action that results."""

import functools

from pbgames import Action
from pbgames.escape_velocity.components.orbits import Space
from pbgames.escape_velocity.components.places import (
    ASTEROIDS,
    BELOW,
    BODY_OF,
    DESTINATION_OF,
    THE,
    a,
)
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position.state import Position
from pbgames.escape_velocity.rules import building, cargo, launching
from pbwidgets.boards.pointing import NOTHING, Hand, NotNow, Target


class Pointer(Hand):
    """`picked` is a card, a shuttle (with a colonist about to board as its `thing`) or a cube."""

    def __init__(self, state: Position, seat: int, acting: bool) -> None:
        super().__init__(state, acting)
        self.state, self.seat, self.player = state, seat, state.players[seat]
        kind, _, what = state.task if acting and not state.paused else ("", 0, "")
        self.doing = what if kind == "turn" else kind
        self.intended: Action | None = None  # A hinted move, where a click could mean two.
        self.has_turn = kind == "turn"
        self.subsidizing = any(isinstance(action, do.Subsidize) for action in self.legal)
        if flights := [action for action in self.legal if isinstance(action, do.Fly)]:
            laden = (f for f in flights if self.player.shuttles[f.shuttle - 1].cargo)
            self.picked = Target("shuttle", number=next(laden, flights[0]).shuttle)

    @property
    def shuttle(self) -> int:
        return self.picked.number if self.picked.kind in ("shuttle", "cargo") else 0

    def carry_over(self, was: "Pointer") -> None:
        """A shuttle that is being made ready stays picked until it lifts off."""
        turns = {(each.doing, each.seat, each.state.round) for each in (self, was)}
        if turns != {("launch", self.seat, self.state.round)} or was.picked.kind != "shuttle":
            return
        _, _, rider, number = was.picked
        if self.player.shuttles[number - 1].surface:
            barred = rider and launching.boarding_refusal(self.state, self.seat, number, rider)
            self.picked = was.picked._replace(thing="" if barred else rider)

    def lit(self, target: Target) -> bool:
        """Whether a click there is a way to play on."""
        return bool(self.legal) and self.leads_on(target, self.foreseen(target))

    def leads_on(self, target: Target, meant: Action | Target) -> bool:
        if not isinstance(meant, Target):
            return meant in self.legal
        if target.kind == "waiting":
            return do.Launch(meant.number, meant.thing) in self.legal
        return meant in self._handles

    @functools.cached_property
    def _handles(self) -> set[Target]:
        """All that can be picked up to some purpose."""
        found = {self.handle(action) for action in self.legal} - {NOTHING}
        for action in self.legal:
            if isinstance(action, do.Choose):
                found.add(Target("action", "", action.second))
            elif isinstance(action, do.Launch | do.Load):
                found.add(Target("shuttle", number=action.shuttle))
        return found

    def handle(self, action: Action) -> Target:
        """What to pick up, so that one more click plays this action."""
        match action:
            case do.Choose(first):
                return Target("action", "", first)
            case do.Build(design):
                return Target("hand", "", design)
            case do.Launch(number, colonist):
                return Target("shuttle", "", colonist, number)
            case do.Fly() | do.Land() | do.Rebuild() | do.Deliver():
                return Target("shuttle", number=action.shuttle)
            case do.Load(cube, number):
                return Target(*self._store_at(number), cube)
            case do.Unload(cube, number):
                return Target("cargo", "", cube, number)
            case do.Drop(cube, location):
                return Target("orbit", BODY_OF[location], cube)
            case do.Sell(location, 0):
                return Target("warehouse", location, DESTINATION_OF[location])
            case do.Sell(location, number):
                return Target("cargo", "", DESTINATION_OF[location], number)
        return NOTHING

    @property
    def launches(self) -> list[do.Launch]:
        """For a landed shuttle that is in hand: its launch, and the unaided one if that differs."""
        if self.doing != "launch" or not self.shuttle:
            return []
        if not self.player.shuttles[self.shuttle - 1].surface:
            return []
        boarding = self.picked.thing if self.picked.kind == "shuttle" else ""
        usual, unaided = (do.Launch(self.shuttle, boarding, each) for each in (False, True))
        return [usual, unaided] if unaided in self.legal else [usual]

    def foreseen(self, target: Target) -> Action | Target:
        try:
            return self.meaning(target)
        except NotNow:
            return NOTHING

    def meaning(self, target: Target) -> Action | Target:
        """The action that a click plays, or what it picks."""
        (kind, place, thing, number), picked = target, self.picked
        match kind:
            case "action" if self.doing != "choose":
                return do.Choose("influence", "launch")
            case "action" if picked.kind == "action" and picked != target:
                return do.Choose(picked.thing, thing).canonical()
            case "space":
                return do.Fly(self.shuttle or 1, Space.read(place))
            case "launch":
                return do.Launch(number, thing, place == "unaided")
            case "shares":
                return do.SellStock()
            case "supply":
                return do.Recruit(thing)
            case "row":
                return do.Take(thing)
            case "deck":
                return do.Draw()
            case "discards":
                return do.Salvage()
            case "drive":
                return do.Refit(thing)
            case "survey":
                return do.Mine(thing, place) if thing else do.Survey(place)
            case "hand" if self.doing == "pay":
                return do.Discard(thing)
            case "warehouse" | "orbit" if thing and self.doing == "pay":
                return self._supply(target)
            case "warehouse" | "orbit":
                return self._store(target)
            case "shuttle" | "cargo" if picked.kind in ("warehouse", "orbit"):
                return self._load(picked, number)
            case "shuttle":  # On the map or under it.
                return Target(kind, number=number)
            case "cargo" if self.doing == "move":
                return Target("shuttle", number=number)
            case "location":
                return self._location(place)
            case "market" if picked.kind in ("cargo", "warehouse", "orbit"):
                return self._sell_picked(place)
            case "colony" if self.shuttle and self._bound_for(place)[:1] == [self.shuttle]:
                return do.Deliver(self.shuttle)
            case "market" | "colony" if self.subsidizing and number > self._covered(kind, place):
                return do.Subsidize(place, kind, number)
            case "market":
                return self._market(place, number)
            case "colony":
                if bound := self._bound_for(place):
                    return self.best_of([do.Deliver(n) for n in bound])
                if self.doing == "influence":
                    return do.Subsidize(place, kind, number)
                raise NotNow(f"None of your shuttles carries a colonist for {THE[place]}.")
            case "waiting":
                return self._colonist(thing)
        return target

    def _covered(self, kind: str, destination: str) -> int:
        return (self.state.markets if kind == "market" else self.state.colonies)[destination]

    def _bound_for(self, destination: str) -> list[int]:
        """The shuttles with such a colonist, the picked one first."""
        bound = [n for n, s in enumerate(self.player.shuttles, 1) if s.colonist == destination]
        return sorted(bound, key=lambda number: number != self.shuttle)

    def _only_from(
        self, store: tuple[str, str], cube: Target, action: Action, reason: str
    ) -> Action:
        """The action takes its cube from `store`. It must not take a twin of the one clicked."""
        if cube[:2] != store and action in self.legal:
            raise NotNow(reason)
        return action

    def _store_at(self, number: int) -> tuple[str, str]:
        """The store that a shuttle is loaded from."""
        shuttle = self.player.shuttles[number - 1]
        body = self.state.body_at(shuttle.space) or ""
        return ("warehouse", shuttle.surface) if shuttle.surface else ("orbit", body)

    def _load(self, cube: Target, number: int) -> Action:
        store = self._store_at(number)
        reason = f"That cube is not where shuttle {number} is."
        return self._only_from(store, cube, do.Load(cube.thing, number), reason)

    def _supply(self, cube: Target) -> Action:
        project = building.owed(self.state)[0]
        orbital = self.state.game.pack.equipment[project.design].orbital
        store = ("orbit", BODY_OF[project.site]) if orbital else ("warehouse", project.site)
        return self._only_from(store, cube, do.Supply(cube.thing), "That cube is not at the site.")

    def _store(self, target: Target) -> Action | Target:
        (kind, place, thing, _), picked = target, self.picked
        if target == picked:
            return target
        if picked.kind == "cargo":
            below = cargo.served(self.state, self.player.shuttles[picked.number - 1])
            aloft = kind == "orbit" and (not below or BODY_OF[below[0]] == place)
            return do.Unload(picked.thing, picked.number, "orbit" if aloft else place)
        if picked.kind == "orbit" and kind == "warehouse":
            drop, reason = do.Drop(picked.thing, place), f"That cube is not above {THE[place]}."
            return self._only_from(("orbit", BODY_OF[place]), picked, drop, reason)
        if thing and self.shuttle:
            below = cargo.served(self.state, self.player.shuttles[self.shuttle - 1])
            if place in below:
                return self._load(target, self.shuttle)
        return target if thing else NOTHING

    def _location(self, place: str) -> Action | Target:
        if self.picked.kind == "hand":
            return do.Build(self.picked.thing, place)
        if number := self.shuttle:
            shuttle = self.player.shuttles[number - 1]
            above = place in BELOW.get(self.state.body_at(shuttle.space) or "", ())
            rebuild = do.Rebuild(number, place)
            lands = (above or shuttle.cargo) and rebuild != self.intended
            return do.Land(number, place) if lands else rebuild
        claims = do.Claim(place) in self.legal and do.Survey(place) not in self.legal
        if self.doing == "survey" and not claims:
            return do.Survey(place)
        return do.Claim(place) if place in ASTEROIDS else NOTHING

    def _sites(self, destination: str) -> list[str]:
        """Where a market is reached, our own asteroid first."""
        sites = [site for site in self.state.game.locations if DESTINATION_OF[site] == destination]
        return sorted(sites, key=lambda site: site != self.player.claim)

    def _sell_picked(self, market: str) -> Action:
        picked, sites = self.picked, self._sites(market)
        if picked.kind == "cargo":
            sale, there = self.best_of([do.Sell(site, picked.number) for site in sites]), True
        else:
            there = picked.kind == "warehouse" and picked.which in sites
            sale = do.Sell(picked.which if there else sites[0])
        if picked.thing != market and sale in self.legal:
            raise NotNow(f"That is {a(picked.thing, 'cube')}, which this market does not take.")
        if not there and sale in self.legal:
            raise NotNow(f"That cube is not in your warehouse on {THE[sale.location]}.")
        return sale

    def _market(self, destination: str, rung: int) -> Action:
        sites = self._sites(destination)
        if rung <= self.state.markets[destination]:
            return do.Buy(sites[0])
        laden = [n for n, s in enumerate(self.player.shuttles, 1) if destination in s.cubes]
        sources = [self.shuttle] if self.shuttle in laden else [*laden, 0]
        return self.best_of([do.Sell(site, source) for source in sources for site in sites])

    def _colonist(self, destination: str) -> Action | Target:
        if self.subsidizing:
            return do.Subsidize(destination, "colonist")
        fleet = range(1, len(self.player.shuttles) + 1)
        numbers = (
            [self.shuttle]
            if self.shuttle
            else sorted(fleet, key=lambda n: -self.player.shuttles[n - 1].cargo)
        )
        for number in numbers if self.doing == "launch" else ():
            if not launching.boarding_refusal(self.state, self.seat, number, destination):
                return Target("shuttle", "", destination, number)
        return do.Launch(numbers[0], destination)
