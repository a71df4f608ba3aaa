"""Where a bot wants its units, by land and by sea."""

from collections.abc import Sequence

from pbgames.core.judging.lazy import lazy
from pbgames.living_planet.bot.odds import expected_best
from pbgames.living_planet.bot.standing import UNIT_PRICE
from pbgames.living_planet.bot.values import AT_RISK, Outlook
from pbgames.living_planet.components.pack import COLOURS, FACES
from pbgames.living_planet.components.pieces import kind_of
from pbgames.living_planet.components.planet import TERRAINS, Cell
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.records import Task
from pbgames.living_planet.rules.action_phase import exploring, ships, upkeep
from pbgames.living_planet.rules.twists import maelstrom


class Navigator(Outlook):
    def passable(self, kind: str, hexagon: str, cell: Cell) -> bool:
        planet, barred = self.state.planet, self.state.setup.barred
        edge = planet.tiles[hexagon].edges[planet.side(hexagon, cell)]
        return (kind, TERRAINS[edge]) not in barred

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
        if site in self.state.chips:
            return self._guard(site)
        if self.plans and self.may_automate(site):
            price = self.coin * upkeep.automation_cost(self.state, self.seat)
            return min(self.building(site), price + self._guard(site))
        return self.building(site)

    def may_automate(self, site: str) -> bool:
        state = self.state
        acting = state.task.step == "act"
        return acting and not upkeep.automate_refusal(state, self.seat, do.Automate(site))

    def _guard(self, site: str) -> float:
        """A unit in an automated building is a second life for it, but blocks a Spaceport."""
        if self.state.buildings[site].entry.role in ("spaceport", "garage", "forgotten-spaceport"):
            return -0.5 - self._recruits_blocked
        if not (self.weights.guard or self.prices.rescored):
            return 0.5
        saved = self.weights.guard * max(0, self.building(site))
        saved += AT_RISK * self.prize(self.state.buildings[site].entry)
        return 0.5 + saved * min(1, self.hits(self.hexagon_of(site), "", self.ground(site)))

    @lazy
    def _recruits_blocked(self) -> float:
        if not self.prices.rescored:
            return 0
        return max((self.wages(r)[1] for r in self.state.prices if self.screen[r]), default=0)

    def _outside(self, unit: str, hexagon: str, depth: int) -> float:
        """The worth of standing in a hexagon, or of going on from it. One unit there is enough."""
        if (worth := self.known.get(key := ("outside", unit, hexagon))) is None:
            worth = self.known[key] = self._staying(unit, hexagon)
        if depth:
            kind, planet = kind_of(unit), self.state.planet
            for other in planet.neighbours[hexagon]:
                onward = 0.6 * self._outside(unit, other, depth - 1)
                if onward > worth and self.passable(kind, hexagon, planet.tiles[other].cell):
                    worth = onward
        return worth

    def _staying(self, unit: str, hexagon: str) -> float:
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
        return worth

    def _exposure(self, unit: str, hexagon: str) -> float:
        """What a land unit risks in the open, before it can move again."""
        kind, prices = kind_of(unit), self.prices
        prize = max(0, prices.unit_premium(kind)) if prices.rescored else 0
        if kind == "ship" or not (self.weights.wary or prize):
            return 0
        loss = self.weights.wary * (self.turns + (self.point if kind == "motorized" else 0)) + prize
        return loss * self.threat(self.state.game.pack.hexagons[hexagon], inside=False)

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
        loss = self.prices.unit(kind) + self.unless_last_turn(UNIT_PRICE)
        loss += self.turns * (3 if last else 1)
        return min(1, chance) * loss

    def _mainland(self, hexagon: str) -> bool:
        """Ships can work an island's coast themselves, so passengers are for what lies beyond."""
        return self.state.game.pack.hexagons[hexagon].edges != "SSSSSS"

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
            gain = -0.4 - self._exposure(name, place)
        else:
            better = self._outside(name, place, 1) - self._outside(name, here.hexagon, 1)
            gain = self.weights.travel * better - self.weights.step - self._exposure(name, place)
        if here.site is None and not here.aboard:
            gain += self._exposure(name, here.hexagon)
        if kind_of(name) == "motorized" and name not in state.fuelled:
            fuel = self.rules.motorized_fuel.items() if state.task.step in ("act", "move") else ()
            gain -= sum(number * self.keeping(good) for good, number in fuel)
        return gain - self._post(name)

    def _place(self, action: do.Place) -> float:
        state, (hexagon, cell) = self.state, (action.hexagon, action.cell)
        if (worth := self.known.get(key := ("place", hexagon, cell))) is None:
            unit, touched = state.task.what, len(state.planet.touching(cell))
            room = 0.1 * touched - self._peril(kind_of(unit), hexagon)
            room += self.coin * self.rules.sponsorship * touched - self._exposure(unit, hexagon)
            worth = self.known[key] = 1 + room + self.fresh(hexagon) + self._find(hexagon)
        return worth

    def _explore(self, action: do.Explore) -> float:
        state, unit = self.state, action.unit
        unseen, draws = state.hex_deck.middle or state.hex_deck.bottom, exploring.draws(state)
        finds = 0.0
        if state.setup.locations:
            finds = min(1, draws / len(unseen)) * sum(map(self._find, unseen)) / 2
        if self.turns < 2 and not finds:
            return -1
        if self.plans:
            found = expected_best([self.fresh(h) * self._fits(unit, h) for h in unseen], draws)
        else:
            found = (1 - 0.5 / draws) * self._typical(unseen)
        expected = found + finds + 2 * self.coin * self.rules.sponsorship
        # Land and sea seldom fit, and a failure costs the action.
        if state.setup.has_sea and not self.plans:
            fitting = sum(self._fits(unit, name) for name in unseen) / len(unseen)
            expected *= 1 - (1 - fitting) ** draws
        left_behind = self._outside(unit, state.units[self.seat][unit].hexagon, 0)
        gain = self.weights.explore * (expected - left_behind)
        if self.weights.sated > 0 and gain > 0:
            at_hand = sum([self.prospects(h, kind_of(unit)) for h in state.presence(self.seat)])
            gain /= 1 + self.weights.sated * at_hand / max(1, expected)
        return gain - self._post(unit) if expected else -1

    def _fits(self, unit: str, hexagon: str) -> bool:
        state, edges = self.state, self.state.game.pack.hexagons[hexagon].edges
        for cell, around in state.planet.gaps(state.units[self.seat][unit].hexagon).items():
            if exploring.fitting(edges, around):
                if not state.twists:
                    return True
                if not state.veto(Task("place", self.seat, what=unit), do.Place(hexagon, cell)):
                    return True
        return False

    def _typical(self, unseen: Sequence[str]) -> float:
        sample = unseen[:: max(1, len(unseen) // 3)]
        return max(map(self.fresh, sample))
