"""A pack's components in words, for the rules and the reference page."""

from collections.abc import Iterable, Mapping
from typing import get_args

from pbgames.authoring import series
from pbgames.living_planet.components.pack import CONNECTING, LAND, WATER, LivingPlanetPack, Role
from pbgames.living_planet.components.references import built_in


class _Titles(dict[str, str]):
    """A rule may name what a pack has left out."""

    def __missing__(self, name: str) -> str:
        return name.replace("-", " ").title()


def names(pack: LivingPlanetPack) -> dict[str, Mapping[str, str]]:
    """What the pack calls its components, by id. `called` and `made` go by a building's role."""
    buildings, conditions = pack.buildings, pack.conditions
    made: dict[str, str] = {entry.role: entry.resource.title() for entry in buildings.values()}
    return {
        "called": {role: pack.called(role) for role in get_args(Role)},
        "made": {role: made.get(role, "resource") for role in CONNECTING},
        "building": _Titles({name: entry.name for name, entry in buildings.items()}),
        "hexagon": _Titles({name: entry.name for name, entry in pack.hexagons.items()}),
        "planet": _Titles({name: entry.name for name, entry in pack.scenarios.items()}),
        "marker": _Titles({name: entry.title for name, entry in conditions.items()}),
    }


def left_open(pack: LivingPlanetPack, scenario: str) -> str:
    """What is ours in a printed scenario. It may not hold for one that the pack has changed."""
    if pack.scenarios.get(scenario) != built_in().scenarios.get(scenario):
        return ""
    notes = {
        "mad-max": f"Our ruling: of Industria's buildings, the {pack.called('garage')} is the "
        "only one in play.",
        "stock-market": "Our stand-in: the scenario's name.",
        "maelstrom-zero": "Our ruling: the deck is what the Landing Zone leaves of Aquarius, "
        "though the book counts 19.",
    }
    return f" {notes[scenario]}" if scenario in notes else ""


def strikes(pack: LivingPlanetPack, kind: str) -> str:
    """What a type of cataclysm hits."""
    if (entry := pack.cataclysms.get(kind)) is None:
        return "nothing in this game"
    things = [{"land": "land units in the open", "ships": "ships"}[units] for units in entry.units]
    if set(entry.squares) == set(LAND):
        things.append("buildings on land")
    elif entry.squares:
        things.append(f"buildings on {series(entry.squares, 'or')} squares")
    text = series(things) or "nothing"
    if entry.lethal:
        text += ", and is Lethal on its own hexagon"
    if entry.spreads:
        text += ". It also hits each adjacent hexagon that is not across a sea edge"
    return text


def goal(pack: LivingPlanetPack, wanted: Iterable[Iterable[str]]) -> str:
    """The buildings that win a scenario: one from each list."""
    parts = []
    for kinds in wanted:
        entries = [pack.buildings[kind] for kind in kinds if kind in pack.buildings]
        resources = {entry.resource if entry.role == "factory" else "" for entry in entries}
        if len(resources) == 1 and "" not in resources:
            parts.append(f"{resources.pop().title()} Factory")
        elif entries:
            parts.append(series((entry.name for entry in entries), "or"))
    return series(parts)


def waterside(pack: LivingPlanetPack) -> str:
    """The buildings that need water, each with its ground."""
    entries = [entry for entry in pack.buildings.values() if set(entry.terrains) <= set(WATER)]
    return "; ".join(f"{e.name}, {series(e.terrains, 'or')}" for e in entries) or "none"
