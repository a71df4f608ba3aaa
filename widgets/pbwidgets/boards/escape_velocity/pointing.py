"""What a click means, given what is already picked. The engine judges the action that results."""

from typing import NamedTuple

from pbgames import Action
from pbgames.escape_velocity import actions as do
from pbgames.escape_velocity import cargo, launching
from pbgames.escape_velocity.orbits import Space
from pbgames.escape_velocity.places import ASTEROIDS, BELOW, BODY_OF, DESTINATION_OF
from pbgames.escape_velocity.state import Position


class Target(NamedTuple):
    """A thing on the board: its kind, where it is, which one it is, and its number."""

    kind: str
    place: str = ""
    thing: str = ""
    number: int = 0

    def __str__(self) -> str:
        return " ".join(str(part) for part in self if part)


NOTHING = Target("")


class Pointer:
    """`picked` is a card, a shuttle (with a colonist about to board as its `thing`) or a cube."""

    def __init__(self, state: Position, seat: int, acting: bool) -> None:
        self.state, self.seat, self.player = state, seat, state.players[seat]
        self.listed = list(state.legal_actions()) if acting else []
        self.legal = set(self.listed)
        self.picked = NOTHING
        kind, _, what = state.task if acting else ("", 0, "")
        self.doing = what if kind == "turn" else kind
        self.subsidizing = any(isinstance(action, do.Subsidize) for action in self.listed)
        if flights := [action for action in self.listed if isinstance(action, do.Fly)]:
            laden = (f for f in flights if self.player.shuttles[f.shuttle - 1].cargo)
            self.picked = Target("shuttle", number=next(laden, flights[0]).shuttle)

    @property
    def shuttle(self) -> int:
        return self.picked.number if self.picked.kind in ("shuttle", "cargo") else 0

    def lit(self, target: Target) -> bool:
        """Whether a click there is a way to play on."""
        if not self.legal:
            return False
        meant = self.meaning(target)
        if isinstance(meant, Action):
            return meant in self.legal
        match meant.kind:
            case "action":
                return True
            case "hand":
                return any(isinstance(a, do.Build) and a.design == meant.thing for a in self.listed)
            case "shuttle" if target.kind == "waiting":
                return do.Launch(meant.number, meant.thing) in self.legal
            case "shuttle":
                kinds = (do.Fly, do.Deliver, do.Launch, do.Load)
                return any(isinstance(a, kinds) and a.shuttle == meant.number for a in self.listed)
        return False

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
                return do.Supply(thing)
            case "warehouse" | "orbit":
                return self._store(target)
            case "shuttle" if picked.kind in ("warehouse", "orbit"):
                return do.Load(picked.thing, number)
            case "location":
                return self._location(place)
            case "market" if picked.kind in ("cargo", "warehouse"):
                return self._market(place, number)
            case "market" | "colony" if self.subsidizing and number > self._covered(kind, place):
                return do.Subsidize(place, kind, number)
            case "market":
                return self._market(place, number)
            case "colony":
                bound = [n for n, s in enumerate(self.player.shuttles, 1) if s.colonist == place]
                return self._first(
                    [do.Deliver(n) for n in bound] or [do.Subsidize(place, kind, number)]
                )
            case "waiting":
                return self._colonist(thing)
        return target

    def _covered(self, kind: str, destination: str) -> int:
        return (self.state.markets if kind == "market" else self.state.colonies)[destination]

    def _first(self, actions: list[Action]) -> Action:
        return next((action for action in actions if action in self.legal), actions[0])

    def _store(self, target: Target) -> Action | Target:
        (kind, place, thing, _), picked = target, self.picked
        if picked.kind == "cargo":
            below = cargo.served(self.state, self.player.shuttles[picked.number - 1])
            aloft = kind == "orbit" and (not below or BODY_OF[below[0]] == place)
            return do.Unload(picked.thing, picked.number, "orbit" if aloft else place)
        if picked.kind == "orbit" and kind == "warehouse":
            return do.Drop(picked.thing, place)
        if thing and self.shuttle:
            below = cargo.served(self.state, self.player.shuttles[self.shuttle - 1])
            if place in below:
                return do.Load(thing, self.shuttle)
        return target if thing else NOTHING

    def _location(self, place: str) -> Action | Target:
        if self.picked.kind == "hand":
            return do.Build(self.picked.thing, place)
        if number := self.shuttle:
            shuttle = self.player.shuttles[number - 1]
            above = place in BELOW.get(self.state.body_at(shuttle.space) or "", ())
            return do.Land(number, place) if above or shuttle.cargo else do.Rebuild(number, place)
        if self.doing == "survey" and (do.Claim(place) not in self.legal):
            return do.Survey(place)
        return do.Claim(place) if place in ASTEROIDS else NOTHING

    def _market(self, destination: str, rung: int) -> Action:
        state, picked = self.state, self.picked
        sites = [site for site in state.game.locations if DESTINATION_OF[site] == destination]
        sites.sort(key=lambda site: site != self.player.claim)
        if (
            picked.kind == "cargo"
            and destination not in self.player.shuttles[self.shuttle - 1].cubes
        ):
            return do.Sell(sites[0], self.shuttle)
        if rung <= state.markets[destination]:
            return do.Buy(sites[0])
        laden = [n for n, s in enumerate(self.player.shuttles, 1) if destination in s.cubes]
        sources = [self.shuttle] if self.shuttle in laden else [*laden, 0]
        if picked.kind == "warehouse":
            return do.Sell(picked.place if picked.place in sites else sites[0])
        return self._first([do.Sell(site, source) for source in sources for site in sites])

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
