"""Where the heuristic bot wants its units, by land and by sea."""

from collections.abc import Sequence

from pbgames.living_planet.bot.values import UNIT_PRICE, Outlook
from pbgames.living_planet.components.pack import COLOURS, FACES
from pbgames.living_planet.components.pieces import kind_of
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.records import Task
from pbgames.living_planet.rules.action_phase import exploring, ships
from pbgames.living_planet.rules.twists import maelstrom


class Navigator(Outlook):
    def _find(self, hexagon: str) -> float:
        """Discovering a Special Location, with a fair chance of keeping it."""
        points = self.state.game.pack.points
        worth = (points.discovery + points.location / 2) * self.point
        return worth if hexagon in self.state.setup.locations else 0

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
        alike = (u for n, u in units if n != unit and (kind_of(n) == "ship") == (kind == "ship"))
        covered = any(u.hexagon == hexagon and u.active for u in alike)
        worth = self.prospects(hexagon, kind) * (0.2 if covered else 1) + self.claim(hexagon, unit)
        if not any(self.passable(kind, hexagon, cell) for cell in planet.gaps(hexagon)):
            worth -= 0.3 * self.turns
        worth -= self._peril(kind, hexagon)
        if kind == "ship" and ships.passenger(state, self.seat, unit) and self._mainland(hexagon):
            worth += 0.6 * self.prospects(hexagon, "scientist")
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
        for danger, name, value in state.game.pack.hexagons[hexagon].cataclysms:
            if "ships" in types[danger].units and danger not in state.planet.minor:
                colour = COLOURS.index(name)
                due = state.dice[colour] == value and colour in state.order[state.resolved :]
                chance += 1 if due or name in surging else 0.5 / len(FACES)
        last = self.wanted and len(state.presence(self.seat)) < 3
        loss = self.point + self.unless_last_turn(UNIT_PRICE) + self.turns * (3 if last else 1)
        return min(1, chance) * loss

    def _mainland(self, hexagon: str) -> bool:
        """Ships can work an island's coast themselves, so passengers are for what lies beyond."""
        return set(self.state.game.pack.hexagons[hexagon].edges) != {"S"}

    def _voyage(self, unit: str) -> float:
        """What a land unit gains by being at sea rather than where it is."""
        state, kind = self.state, kind_of(unit)
        here = state.units[self.seat][unit].hexagon
        shores = [
            self.prospects(name, kind)
            for name, tile in state.planet.tiles.items()
            if name != here and tile.entry.has_sea and self._mainland(name)
        ]
        if self._mainland(here):
            return 0.5 * max(shores, default=0) - self._outside(unit, here, 1)
        unseen = self._typical(state.hex_deck.middle) if state.hex_deck.middle else 0
        return 0.8 * max([unseen, *shores]) if self.turns > 2 else 0

    def _move(self, action: do.Move) -> float:
        state, (name, place) = self.state, (action.unit, action.place)
        here = state.units[self.seat][name]
        ashore = self._mainland(here.hexagon)
        if place in state.units[self.seat]:
            gain = self._voyage(name) - 1 - self._peril("ship", here.hexagon) / 2
        elif here.aboard and place == here.hexagon:
            gain = self._peril("ship", here.hexagon) / 2 - self._voyage(name)
        elif place in state.buildings:
            gain = self._guard(place) if place in state.chips else self.building(place)
            shelter = 0.5 if here.site is None else 0
            stranding = 2 if here.aboard and not ashore else 0
            gain += shelter - stranding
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
        if state.setup.has_sea:  # Land and sea seldom fit, and a failure costs the action.
            fitting = sum(self._fits(unit, name) for name in unseen) / len(unseen)
            expected *= 1 - (1 - fitting) ** draws
        left_behind = self._outside(unit, state.units[self.seat][unit].hexagon, 0)
        return 0.8 * (expected - left_behind) - self._post(unit) if expected else -1

    def _fits(self, unit: str, hexagon: str) -> bool:
        state, task = self.state, Task("place", self.seat, what=unit)
        gaps = state.planet.gaps(state.units[self.seat][unit].hexagon)
        return any(
            exploring.fitting(state.game.pack.hexagons[hexagon].edges, edges)
            and not state.veto(task, do.Place(hexagon, cell))
            for cell, edges in gaps.items()
        )

    def _typical(self, unseen: Sequence[str]) -> float:
        sample = unseen[:: max(1, len(unseen) // 3)]
        return max(self.fresh(self.state.game.pack.hexagons[name]) for name in sample)
