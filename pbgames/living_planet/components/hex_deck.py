"""Which hexagons a scenario puts in the Hex Deck."""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import NamedTuple

from pbgames.authoring import Error, count, known
from pbgames.living_planet.components.pack import BuildingEntry, HexagonEntry, LivingPlanetPack
from pbgames.living_planet.components.scenario import START, DeckChange, Scenario


class Thinning(NamedTuple):
    """`number` hexagons that show `thing` are removed at random, from `among`."""

    thing: str
    number: int
    among: tuple[str, ...]


class DeckPlan(NamedTuple):
    """The Hex Deck before chance has thinned it."""

    hexagons: tuple[str, ...]
    locations: tuple[str, ...]  # The Special Locations, even one that is the Landing Zone.
    thinnings: tuple[Thinning, ...]

    def removable(self, hexagon: str) -> bool:
        """A hexagon that chance draws may be gone already, or be brought back by a later lock."""
        return hexagon in self.hexagons and hexagon not in self.locations

    def kind(self, hexagon: str) -> tuple[bool, ...]:
        """Whether it is removable, and which thinnings can draw it."""
        return self.removable(hexagon), *(hexagon in t.among for t in self.thinnings)

    def odds(self) -> tuple[dict[str, Fraction], tuple[int, int]]:
        """Each hexagon's exact chance of being in the deck, and its least and greatest size."""
        # Hexagons that the same thinnings can draw are alike, so only their numbers matter.
        alike = defaultdict(list)
        for name in dict.fromkeys(name for t in self.thinnings for name in t.among):
            alike[self.kind(name)].append(name)
        ways = {tuple(map(len, alike.values())): Fraction(1)}
        for index, thinning in enumerate(self.thinnings, 1):
            ways = _thinned(ways, [key[index] for key in alike], thinning.number)
        chances, losses = dict.fromkeys(self.hexagons, Fraction(1)), Counter[tuple[int, ...]]()
        for index, (key, names) in enumerate(alike.items()):
            if key[0]:
                kept = Fraction(sum(left[index] * p for left, p in ways.items()), len(names))
                chances |= dict.fromkeys(names, kept)
                losses.update({left: len(names) - left[index] for left in ways})
        sizes = [len(self.hexagons) - losses[left] for left in ways]
        return chances, (min(sizes), max(sizes))


def _thinned(
    ways: Mapping[tuple[int, ...], Fraction], drawn_from: list[bool], number: int
) -> dict[tuple[int, ...], Fraction]:
    after: dict[tuple[int, ...], Fraction] = defaultdict(Fraction)
    for left, chance in ways.items():
        pile = [n if among else 0 for n, among in zip(left, drawn_from, strict=True)]
        drawn = min(number, sum(pile))
        for taken in itertools.product(*(range(n + 1) for n in pile)):
            if sum(taken) == drawn:
                hands = math.prod(map(math.comb, pile, taken))
                rest = tuple(n - gone for n, gone in zip(left, taken, strict=True))
                after[rest] += chance * hands / math.comb(sum(pile), drawn)
    return after


def starting_hexagon(pack: LivingPlanetPack, players: int) -> str:
    for name, entry in pack.hexagons.items():
        if players in entry.starting_for:
            return name
    raise Error(f"The pack has no starting hexagon for {count(players, 'player')}.")


def plan_deck(
    scenario: Scenario, pack: LivingPlanetPack, players: int, landing: Collection[str] = ()
) -> DeckPlan:
    """The scenario's changes, made in their order. `landing` overrules its Landing Zone."""
    wanted, entries = scenario.hex_deck, pack.hexagons
    landing = landing or scenario.landing_zone.hexagons or [starting_hexagon(pack, players)]
    deck = set(chosen("hexagon", wanted.hexagons, entries))
    things = {START, *pack.resources, *(c[0] for e in entries.values() for c in e.cataclysms)}
    locked, thinnings = list[str](), list[Thinning]()
    for change in (*(DeckChange(remove=thing) for thing in wanted.without), *wanted.changes):
        if change.restore:
            deck.add(starting_hexagon(pack, players))
        if change.lock:
            known("hexagon", [change.lock], sorted(entries))
            locked.append(change.lock)
            deck.add(change.lock)
        if thing := change.remove:
            known("resource or cataclysm", [thing], sorted(things))
            among = tuple(
                name
                for name, entry in entries.items()
                if name in deck and name not in (*locked, *landing) and _shows(entry, thing)
            )
            if change.count:
                thinnings.append(Thinning(thing, change.count, among))
            else:
                deck -= set(among)
    names = tuple(name for name in entries if name in deck and name not in landing)
    return DeckPlan(names, tuple(dict.fromkeys(locked)), tuple(thinnings))


def _shows(entry: HexagonEntry, thing: str) -> bool:
    """Only base hexagons are ever removed."""
    shown = entry.starting_for if thing == START else entry.shows(thing)
    return entry.set == "base" and bool(shown)


def chosen(
    kind: str, names: Collection[str], entries: Mapping[str, BuildingEntry | HexagonEntry]
) -> list[str]:
    """The entries that are named, each by itself or by its set."""
    known(f"{kind} or set", names, sorted({*entries, *(e.set for e in entries.values())}))
    return [name for name, entry in entries.items() if name in names or entry.set in names]
