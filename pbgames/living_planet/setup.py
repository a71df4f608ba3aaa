"""A scenario worked out against the pack, the player count and the options."""

import itertools
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from pbgames.core.errors import Error, unknown
from pbgames.core.words import count, series
from pbgames.living_planet.actions import Draw
from pbgames.living_planet.options import LivingPlanetOptions
from pbgames.living_planet.pack import (
    FACES,
    PRINTED_ON_HEXAGON,
    BuildingEntry,
    HexagonEntry,
    LivingPlanetPack,
)
from pbgames.living_planet.planet import Cell, Planet, fits, turn_edges
from pbgames.living_planet.scenario import Scenario

DESERT = "desert"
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
        special, supply = scenario.special_rules, scenario.supply
        self.resources = _known("resource", supply.resources, pack.resources)
        self.locked = special.locked_prices
        _known("resource in play", [*self.locked, *scenario.assets.resources], self.resources)
        self.cards = {
            f"{resource}{change:+}": (resource, change)
            for resource in self.resources
            if resource not in self.locked
            for change in pack.market.cards
        }
        self.units = {
            "scientist": pack.pieces.scientist if special.scientists else 0,
            "motorized": pack.pieces.motorized,
        }
        self.kinds = self._kinds()
        self.cheapest = min((entry.money for entry in self.kinds.values()), default=0)
        self.landing = self._landing(options.desert_landing)
        self.hex_deck = self._hex_deck()
        self.draws = {name: Draw(name) for name in (*self.cards, *self.hex_deck)}
        self.large_coin = max(pack.bank.coins)
        self.large_coins = pack.bank.coins[self.large_coin] - supply.removed_large_coins
        total = sum(value * number for value, number in pack.bank.coins.items())
        self.money = total - self.large_coin * supply.removed_large_coins
        self.turns = options.turns or self._by_players(scenario.endings.turns, "turns")
        self.crashes = self._by_players(scenario.endings.crashes, "crashes")
        wanted = {"on": True, "off": False}.get(options.negotiation, special.negotiation)
        self.negotiation = wanted and self.players > 1
        assets = scenario.assets
        picks: Mapping[Any, int] = assets.picks
        self.picks = picks.get(self.players, len(assets.buildings))
        closed = not scenario.landing_zone.construction
        self.closed = {
            name: "construct.landing" if closed else "construct.desert"
            for name, tile in self.landing.tiles.items()
            if closed or self.players in tile.entry.closed_for
        }
        # What "All is not lost" gives back: the starting type, or else a Spaceport.
        bases = [k for k in assets.buildings if self._role(k) in ("spaceport", "garage")]
        bases += [k for k in self.kinds if self._role(k) == "spaceport"]
        self.base = bases[0] if bases else None
        self._check_assets()
        if scenario.endings.victory == "empty-bank" and scenario.endings.empty_bank == "never":
            raise Error("It is won by emptying the bank, so endings.empty_bank cannot be 'never'.")

    def _role(self, kind: str) -> str:
        return self.kinds[_known("building in play", [kind], self.kinds)[0]].role

    def _by_players(self, value: int | Mapping[Any, int], name: str) -> int:
        if not isinstance(value, int) and self.players not in value:
            raise Error(f"endings.{name} has no number for {count(self.players, 'player')}.")
        return value if isinstance(value, int) else value[self.players]

    def _kinds(self) -> dict[str, BuildingEntry]:
        """The types in the pool of buildings."""
        supply, entries = self.scenario.supply, self.pack.buildings
        removed = _chosen("building", supply.removed_buildings, entries)
        return {
            kind: entry
            for kind in _chosen("building", supply.buildings, entries)
            if kind not in removed
            and (entry := entries[kind]).role not in PRINTED_ON_HEXAGON
            and entry.resource in ("", *self.resources)
            and all(material in self.resources for material in entry.materials)
        }

    def _landing(self, desert: bool) -> Planet:
        hexagons, wanted = self.pack.hexagons, self.scenario.landing_zone.hexagons
        starting = [name for name, entry in hexagons.items() if self.players in entry.starting_for]
        names = _known("hexagon", [DESERT] if desert else wanted or starting[:1], hexagons)
        if not names:
            raise Error(f"The pack has no starting hexagon for {count(self.players, 'player')}.")
        for by_desert in (True, False):
            for turns in itertools.product(range(6), repeat=len(names)):
                planet = Planet(self.pack)
                for name, cell, sixths in zip(names, _TRIANGLE, turns, strict=False):
                    around, edges = planet.surroundings(cell), hexagons[name].edges
                    if not fits(turn_edges(edges, sixths), around) or (by_desert and "M" in around):
                        break
                    planet = planet.with_tile(name, cell, sixths)
                else:
                    return planet
        raise Error("The hexagons of the Landing Zone do not fit together.")

    def _hex_deck(self) -> tuple[str, ...]:
        deck, hexagons = self.scenario.hex_deck, self.pack.hexagons
        cataclysms = (kind for entry in hexagons.values() for kind, _, _ in entry.cataclysms)
        _known("resource or cataclysm", deck.without, {*self.pack.resources, *cataclysms})
        return tuple(
            name
            for name in _chosen("hexagon", deck.hexagons, hexagons)
            if name not in self.landing.tiles
            and not (hexagons[name].set == "base" and any(map(hexagons[name].shows, deck.without)))
        )

    def _check_assets(self) -> None:
        assets, players = self.scenario.assets, self.players
        if self.large_coins < 0:
            raise Error(f"The bank has too few {self.large_coin} MC coins to remove so many.")
        if assets.money * players > self.money:
            raise Error(f"The bank's {self.money} MC cannot give {assets.money} to each player.")
        for resource, number in assets.resources.items():
            if number * players > self.pack.resources[resource].count:
                raise Error(f"The pool has too little {resource} to give {number} to each player.")
        for unit, number in Counter(assets.units).items():
            if number > self.units[unit]:
                raise Error(f"Each player has {self.units[unit]} of the unit {unit}, not {number}.")
        if len(set(assets.buildings)) < len(assets.buildings) or self.picks > len(assets.buildings):
            raise Error("assets.buildings must be different types, at least as many as are picked.")
        if self.picks > self.pack.pieces.chips:
            raise Error("There are too few Automation chips for the starting buildings.")
        squares = [s.square for s in self.landing.sites.values() if not s.square.printed]
        for kind in assets.buildings:
            entry = self.kinds[kind]
            factory = entry.role == "factory"
            room = sum(entry.resource in s.resources for s in squares) if factory else players
            if min(room, entry.copies * (len(FACES) if factory else 1)) < players:
                raise Error(f"There are too few tiles or squares for a {entry.name} each.")
        if self.picks * players > len(squares):
            raise Error(
                f"The Landing Zone has {count(len(squares), 'square')}, and the starting "
                f"buildings need {self.picks * players}."
            )


def _known(kind: str, names: Iterable[str], choices: Iterable[str]) -> tuple[str, ...]:
    for name in names:
        if name not in choices:
            raise Error(unknown(kind, name, sorted(choices)))
    return tuple(dict.fromkeys(names))


def _chosen(
    kind: str, names: Iterable[str], entries: Mapping[str, BuildingEntry | HexagonEntry]
) -> list[str]:
    """The entries that are named, each by itself or by its set."""
    wanted = _known(f"{kind} or set", names, {*entries, *(e.set for e in entries.values())})
    return [name for name, entry in entries.items() if name in wanted or entry.set in wanted]
