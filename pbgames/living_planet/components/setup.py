"""A scenario worked out against the pack, the player count and the options."""

import itertools
from collections import Counter
from collections.abc import Mapping
from typing import Any

from pbgames.authoring import Error, count, known, series
from pbgames.living_planet.components.hex_deck import chosen, plan_deck, starting_hexagon
from pbgames.living_planet.components.pack import (
    BASES,
    DESERT,
    FACES,
    PRINTED_ON_HEXAGON,
    BuildingEntry,
    LivingPlanetPack,
)
from pbgames.living_planet.components.planet import Cell, Planet, fits, turn_edges
from pbgames.living_planet.components.scenario import Scenario
from pbgames.living_planet.options import LivingPlanetOptions

_TRIANGLE = (Cell(0, 0), Cell(1, 0), Cell(0, 1))


class Setup:
    """All that stays fixed once a game has begun. Building it checks the scenario."""

    def __init__(
        self, scenario: Scenario, pack: LivingPlanetPack, options: LivingPlanetOptions
    ) -> None:
        self.scenario, self.pack, self.players = scenario, pack, options.players
        if self.players not in scenario.players:
            counts = series(scenario.players, "or")
            raise Error(f"It is for {counts} to play, not {self.players}. Change players.")
        special = self.special = scenario.special_rules
        supply, endings = scenario.supply, scenario.endings
        known("resource", supply.resources, sorted(pack.resources))
        self.resources = tuple(dict.fromkeys(supply.resources))
        known("condition", scenario.conditions, sorted(pack.conditions))
        self.locked = special.locked_prices
        named = [*self.locked, *scenario.assets.resources, *supply.extra_resources]
        named += [*special.motorized_fuel, *endings.empty_pool]
        known("resource in play", named, sorted(self.resources))
        known("cataclysm", special.cataclysms, sorted(pack.cataclysms))
        known("building", itertools.chain(*endings.goal), sorted(pack.buildings))
        entries = {name: pack.resources[name] for name in self.resources}
        self.stock = {r: e.count + supply.extra_resources.get(r, 0) for r, e in entries.items()}
        self.substitutes = {r: e.replaces for r, e in entries.items() if e.replaces}
        self.lowest_price = max(pack.market.lowest, special.price_floor)
        self.cards = {
            f"{resource}{change:+}": (resource, change)
            for resource in self.resources
            if supply.market_deck and resource not in self.locked
            for change in pack.market.cards
            if change not in supply.removed_cards
        }
        self.kinds = self._kinds()
        seaports = any(entry.role == "seaport" for entry in self.kinds.values())
        self.ports = ("spaceport", "seaport") if seaports else ("spaceport",)
        self.units = {
            "scientist": pack.pieces.scientist if special.scientists else 0,
            "motorized": pack.pieces.motorized,
            "ship": pack.pieces.ship if seaports or "ship" in scenario.assets.units else 0,
        }
        self.cheapest = min((entry.money for entry in self.kinds.values()), default=0)
        drafted = scenario.conditions and scenario.landing_zone.hexagons
        self.landing = self._landing(options.desert_landing and not drafted)
        self.deck_plan = plan_deck(scenario, pack, self.players, self.landing.tiles)
        self.hex_deck = self.deck_plan.hexagons
        self.hexagons = [pack.hexagons[name] for name in (*self.landing.tiles, *self.hex_deck)]
        self.has_sea = any(entry.has_sea for entry in self.hexagons)
        names = {c.hexagon: c.name for c in pack.conditions.values() if c.chart == 4}
        self.locations = {h: names.get(h, "Special Location") for h in self.deck_plan.locations}
        self.large_coin = max(pack.bank.coins)
        self.large_coins = pack.bank.coins[self.large_coin] - supply.removed_large_coins
        self.money = pack.bank.total(supply)
        self.turns = options.turns or self._by_players(scenario.endings.turns, "turns")
        self.crashes = self._by_players(scenario.endings.crashes, "crashes")
        wanted = {"on": True, "off": False}.get(options.negotiation, special.negotiation)
        self.negotiation = wanted and self.players > 1
        assets = scenario.assets
        picks: Mapping[Any, int] = assets.picks
        self.picks = picks.get(self.players, len(assets.buildings))
        self.closed, self.spare_squares = self._closures()
        # What "All is not lost" gives back: the starting type, or else a Spaceport.
        bases = [k for k in assets.buildings if self._role(k) in BASES]
        bases += [k for k in self.kinds if self._role(k) == "spaceport"]
        self.base = bases[0] if bases else None
        self._check_assets()
        self.handicaps = self._handicaps()
        if scenario.endings.victory == "empty-bank" and scenario.endings.empty_bank == "never":
            raise Error("It is won by emptying the bank, so endings.empty_bank cannot be 'never'.")
        self._check_special_rules()
        self.barred = self._barred()

    def because(self, condition: str, otherwise: str) -> str:
        """The id of a SAGS condition if the scenario came from it, or else of the general rule."""
        return f"condition.{condition}" if condition in self.scenario.conditions else otherwise

    def force(self, cataclysm: str) -> str:
        """Whether a type is "lethal" or "minor" on the hexagon that shows it. Else nothing."""
        usual = "lethal" if self.pack.cataclysms[cataclysm].lethal else ""
        return self.special.cataclysms.get(cataclysm, usual)

    def blank_planet(self) -> Planet:
        minor = [kind for kind, force in self.special.cataclysms.items() if force == "minor"]
        return Planet(self.pack, 1 if self.special.sponsorship else 2, minor)

    def _closures(self) -> tuple[dict[str, str], int]:
        """The hexagons on which nothing more is built, each with its rule, and how many squares
        of the Desert stay empty."""
        tiles = self.landing.tiles
        if not self.scenario.landing_zone.construction:
            return dict.fromkeys(tiles, "construct.landing"), 0
        limited = [name for name, tile in tiles.items() if self.players in tile.entry.closed_for]
        rule = self.because("land-island", "construct.landing")
        spare = max(0, len(tiles[DESERT].sites) - self.players) if DESERT in limited else 0
        return {name: rule for name in limited if name != DESERT}, spare

    def _barred(self) -> dict[tuple[str, str], str]:
        """The rule that keeps a kind of unit from a terrain, at an edge or on a square."""
        special, rules = self.special, dict[tuple[str, str], str]()
        if self.has_sea or self.units["ship"]:
            rules |= {(kind, "sea"): "sea.land" for kind in ("scientist", "motorized")}
            rules |= {("ship", ground): "sea.ship" for ground in ("desert", "mountain")}
        if special.mountain_peaks:
            rules["motorized", "mountain"] = "condition.mountain-peaks"
        if special.rough_mountains:
            rules["motorized", "mountain"] = "condition.rough-mountains"
        return rules

    def _handicaps(self) -> tuple[int, ...]:
        """The MC that each seat really gets. A short bank pays everyone the same share."""
        assets = self.scenario.assets
        due = assets.handicaps[: self.players]
        left = self.money - assets.money * self.players
        return due if sum(due) <= left else tuple(mc * left // sum(due) for mc in due)

    def _check_special_rules(self) -> None:
        scenario, tiles = self.scenario, list(self.landing.tiles)
        special, zone = scenario.special_rules, scenario.landing_zone
        if special.maelstrom and special.maelstrom not in tiles[1:]:
            raise Error("The maelstrom must be the Landing Zone's second or third hexagon.")
        if special.maelstrom and len(set(self.pack.hexagons[special.maelstrom].edges)) > 1:
            raise Error("The maelstrom lies any way round, so its edges must all be alike.")
        if zone.ring and len(tiles) > 1:
            raise Error("A ring is laid round a Landing Zone of one hexagon.")
        if (zone.chooser or 0) >= self.players:
            raise Error(f"landing_zone.chooser is no seat of {count(self.players, 'player')}.")
        if special.price_floor > self.pack.market.highest:
            raise Error("special_rules.price_floor is off the market's track.")
        if scenario.endings.victory == "buildings" and not scenario.endings.goal:
            raise Error("It is won by buildings, so endings.goal must list them.")
        if scenario.assets.fate and not special.fate_control:
            raise Error("Nobody can start with a Fate Control token in a game without them.")

    def _role(self, kind: str) -> str:
        known("building in play", [kind], sorted(self.kinds))
        return self.kinds[kind].role

    def _by_players(self, value: int | Mapping[Any, int], name: str) -> int:
        if not isinstance(value, int) and self.players not in value:
            raise Error(f"endings.{name} has no number for {count(self.players, 'player')}.")
        return value if isinstance(value, int) else value[self.players]

    def _kinds(self) -> dict[str, BuildingEntry]:
        """The types in the pool of buildings."""
        supply, entries = self.scenario.supply, self.pack.buildings
        removed = chosen("building", supply.removed_buildings, entries)
        return {
            kind: entry
            for kind in chosen("building", supply.buildings, entries)
            if kind not in removed
            and (entry := entries[kind]).role not in PRINTED_ON_HEXAGON
            and entry.resource in ("", *self.resources)
            and all(material in self.resources for material in entry.materials)
        }

    def _landing(self, desert: bool) -> Planet:
        hexagons, wanted = self.pack.hexagons, self.scenario.landing_zone.hexagons
        wanted = (DESERT,) if desert else wanted or (starting_hexagon(self.pack, self.players),)
        known("hexagon", wanted, sorted(hexagons))
        names = tuple(dict.fromkeys(wanted))
        for by_desert in (True, False):
            for turns in itertools.product(range(6), repeat=len(names)):
                planet = self.blank_planet()
                for name, cell, sixths in zip(names, _TRIANGLE, turns, strict=False):
                    around, edges = planet.surroundings(cell), hexagons[name].edges
                    if not fits(turn_edges(edges, sixths), around) or (by_desert and "M" in around):
                        break
                    planet = planet.with_tile(name, cell, sixths)
                else:
                    return planet
        raise Error("The hexagons of the Landing Zone do not fit together.")

    def _check_assets(self) -> None:
        assets, players = self.scenario.assets, self.players
        if self.large_coins < 0:
            raise Error(f"The bank has too few {self.large_coin} MC coins to remove so many.")
        if assets.money * players > self.money:
            raise Error(f"The bank's {self.money} MC cannot give {assets.money} to each player.")
        for resource, number in assets.resources.items():
            if number * players > self.stock[resource]:
                raise Error(f"The pool has too little {resource} to give {number} to each player.")
        for unit, number in Counter(assets.units).items():
            if number > self.units[unit]:
                raise Error(f"Each player has {self.units[unit]} of the unit {unit}, not {number}.")
        if len(set(assets.buildings)) < len(assets.buildings) or self.picks > len(assets.buildings):
            raise Error("assets.buildings must be different types, at least as many as are picked.")
        if self.picks > self.pack.pieces.chips:
            raise Error("There are too few Automation chips for the starting buildings.")
        if self.scenario.landing_zone.ring:
            return  # Its squares are not known yet.
        for unit in assets.units:
            if not any(t.entry.holds(unit) for t in self.landing.tiles.values()):
                raise Error(f"The Landing Zone has no place for the unit {unit}.")
        squares = [s.square for s in self.landing.sites.values() if not s.square.printed]
        for kind in assets.buildings:
            entry = self.kinds[kind]
            factory = entry.role == "factory"
            room = sum(map(entry.suits, squares))
            if squares and min(room, entry.copies * (len(FACES) if factory else 1)) < players:
                raise Error(f"There are too few tiles or squares for a {entry.name} each.")
        if self.picks * players > len(squares):
            raise Error(
                f"The Landing Zone has {count(len(squares), 'square')}, and the starting "
                f"buildings need {self.picks * players}."
            )
