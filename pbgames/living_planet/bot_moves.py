"""Where the heuristic bot wants its units, by land and by sea."""

from collections.abc import Sequence

from pbgames.living_planet import actions as do
from pbgames.living_planet import exploring, ships
from pbgames.living_planet.bot_values import UNIT_PRICE, Outlook
from pbgames.living_planet.pack import COLOURS, FACES
from pbgames.living_planet.pieces import kind_of
from pbgames.living_planet.twists import maelstrom


class Navigator(Outlook):
    def _find(self, hexagon: str) -> float:
        """Discovering a Special Location, with a fair chance of keeping it."""
        points, special = self.state.game.pack.points, hexagon in self.state.setup.locations
        return special * (points.discovery + points.location / 2) * self.point

    def _post(self, unit: str) -> float:
        """What is lost if this unit leaves where it stands."""
        site = self.state.units[self.seat][unit].site
        if site is None:
            return 0
        if site not in self.state.chips:
            return self.building(site)
        return self._guard(site)

    def _guard(self, site: str) -> float:
        """A unit in an automated building is a second life for it, but blocks a Spaceport."""
        if self.state.buildings[site].entry.role in ("spaceport", "garage", "forgotten-spaceport"):
            return -0.5
        return 0.5

    def _outside(self, unit: str, hexagon: str, depth: int) -> float:
        """The worth of standing in a hexagon, or of going on from it. One unit there is enough."""
        state = self.state
        units = state.units[self.seat].items()
        kind, planet = kind_of(unit), state.planet
        covered = any(u.hexagon == hexagon and u.active and name != unit for name, u in units)
        worth = self.prospects(hexagon, kind) * (0.2 if covered else 1) + self.claim(hexagon, unit)
        if not any(self.passable(kind, hexagon, cell) for cell in planet.gaps(hexagon)):
            worth -= 0.3 * self.turns
        worth -= self._peril(kind, hexagon)
        if kind == "ship" and ships.passenger(state, self.seat, unit) and self._mainland(hexagon):
            worth += 0.5 * self.turns
        onward = planet.neighbours[hexagon] if depth else ()
        onward = tuple(h for h in onward if self.passable(kind, hexagon, planet.tiles[h].cell))
        return max([worth, *(0.6 * self._outside(unit, other, depth - 1) for other in onward)])

    def _marooned(self) -> bool:
        """With a Seaport but no ship, and nobody on the mainland."""
        units = self.state.units[self.seat].items()
        free = any(kind_of(name) == "ship" or self._mainland(u.hexagon) for name, u in units)
        return "seaport" in self.roles and not free

    def _peril(self, kind: str, hexagon: str) -> float:
        """A ship is lost at its first hit, so it keeps clear of what is about to strike."""
        if kind != "ship":
            return 0
        state, types, chance = self.state, self.state.game.pack.cataclysms, 0.0
        surging = maelstrom.colours(state) if self.rules.maelstrom not in ("", hexagon) else []
        for danger, name, value in state.planet.tiles[hexagon].entry.cataclysms:
            if "ships" in types[danger].units and danger not in state.planet.minor:
                colour = COLOURS.index(name)
                due = state.dice[colour] == value and colour in state.order[state.resolved :]
                chance += 1 if due or name in surging else 0.5 / len(FACES)
        return min(1, chance) * (self.point + UNIT_PRICE * bool(self.turns) + self.turns)

    def _mainland(self, hexagon: str) -> bool:
        """Ships can work an island's coast themselves, so passengers are for what lies beyond."""
        return set(self.state.planet.tiles[hexagon].edges) != {"S"}

    def _move(self, action: do.Move) -> float:
        state, (name, place) = self.state, (action.unit, action.place)
        here = state.units[self.seat][name]
        ashore = self._mainland(here.hexagon)
        if place in state.units[self.seat]:
            gain = 1.5 if self.turns > 3 and not ashore else -2.0
        elif here.aboard and place == here.hexagon:
            gain = 3.0 if ashore else -1.0
        elif place in state.buildings:
            gain = self._guard(place) if place in state.chips else self.building(place)
            gain += 0.5 * (here.site is None) - 2 * bool(here.aboard and not ashore)
        elif place == here.hexagon:
            gain = -0.4
        else:
            gain = 0.7 * (self._outside(name, place, 1) - self._outside(name, here.hexagon, 1)) - 1
        if kind_of(name) == "motorized" and name not in state.fuelled:
            fuel = self.rules.motorized_fuel.items() if state.task.step in ("act", "move") else ()
            gain -= sum(number * self.keeping(good) for good, number in fuel)
        return gain - self._post(name)

    def _explore(self, unit: str) -> float:
        state = self.state
        unseen, draws = state.hex_deck.middle or state.hex_deck.bottom, exploring.draws(state)
        finds = min(1, draws / len(unseen)) * sum(map(self._find, unseen)) / 2
        if self.turns < 2 and not finds:
            return -1
        expected = (1 - 0.5 / draws) * self._typical(unseen) + finds + 2 * self.rules.sponsorship
        left_behind = self._outside(unit, state.units[self.seat][unit].hexagon, 0)
        return 0.8 * (expected - left_behind) - self._post(unit)

    def _typical(self, unseen: Sequence[str]) -> float:
        sample = unseen[:: max(1, len(unseen) // 3)]
        return max(self.fresh(self.state.game.pack.hexagons[name]) for name in sample)
