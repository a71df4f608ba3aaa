"""The ids by which one part of a pack names another."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from pbgames.authoring import Error, known
from pbgames.core.errors import within
from pbgames.core.matches.headers import StoredPack
from pbgames.core.rulebook.packs import PackSource, load_pack
from pbgames.living_planet.components.hex_deck import chosen
from pbgames.living_planet.components.pack import LivingPlanetPack
from pbgames.living_planet.components.scenario import START, Scenario


def built_in() -> LivingPlanetPack:
    return load_pack(None, LivingPlanetPack, "pbgames.living_planet")


def without_deleted(scenario: Scenario, pack: LivingPlanetPack) -> Scenario:
    """A building that a complete pack has deleted stays out of the pack's scenarios too."""
    deleted = built_in().buildings.keys() - pack.buildings.keys()
    if not deleted:
        return scenario

    def kept(kinds: Iterable[str]) -> tuple[str, ...]:
        return tuple(kind for kind in kinds if kind not in deleted)

    assets, supply, endings = scenario.assets, scenario.supply, scenario.endings
    buildings = kept(assets.buildings)
    picks = {players: min(number, len(buildings)) for players, number in assets.picks.items()}
    pool, removed = kept(supply.buildings), kept(supply.removed_buildings)
    return replace(
        scenario,
        assets=replace(assets, buildings=buildings, picks=picks),
        supply=replace(supply, buildings=pool, removed_buildings=removed),
        endings=replace(endings, goal=tuple(filter(None, map(kept, endings.goal)))),
    )


def check(pack: LivingPlanetPack, source: PackSource) -> None:
    """Of a pack that has just been read. One from a saved file need only serve that game."""
    if not isinstance(source, StoredPack | LivingPlanetPack | None):
        with within("The pack" if isinstance(source, Mapping) else str(source)):
            _check(pack)


def check_condition(pack: LivingPlanetPack, name: str) -> None:
    _check_scenario(without_deleted(pack.conditions[name].alone, pack), pack, _cataclysms(pack))


def _cataclysms(pack: LivingPlanetPack) -> set[str]:
    return {*pack.cataclysms, *built_in().cataclysms}  # A deleted one simply never comes.


def _check(pack: LivingPlanetPack) -> None:
    cataclysms = _cataclysms(pack)
    for name, entry in pack.buildings.items():
        with within(f"At buildings.{name}"):
            known("cataclysm", filter(None, [entry.against]), sorted(cataclysms))
            known("resource", filter(None, [entry.resource]), sorted(pack.resources))
            if entry.role == "protective" and not entry.against:
                raise Error("A protective building needs `against`: the cataclysm that it stops.")
            if entry.role != "protective" and entry.against:
                raise Error("Only a building whose role is protective can be `against` anything.")
    for name, scenario in pack.scenarios.items():
        with within(f"At scenarios.{name}"):
            _check_scenario(without_deleted(scenario, pack), pack, cataclysms)
    for name, condition in pack.conditions.items():
        if condition != built_in().conditions.get(name):
            with within(f"At conditions.{name}"):
                check_condition(pack, name)


def _check_scenario(scenario: Scenario, pack: LivingPlanetPack, cataclysms: set[str]) -> None:
    assets, supply, deck = scenario.assets, scenario.supply, scenario.hex_deck
    special, endings = scenario.special_rules, scenario.endings
    resources = [*assets.resources, *supply.resources, *supply.extra_resources, *endings.empty_pool]
    resources += [*special.locked_prices, *special.motorized_fuel]
    known("resource", resources, sorted(pack.resources))
    goal = [kind for kinds in endings.goal for kind in kinds]
    known("building", [*assets.buildings, *goal], sorted(pack.buildings))
    chosen("building", [*supply.buildings, *supply.removed_buildings], pack.buildings)
    hexagons = [*scenario.landing_zone.hexagons, special.maelstrom, *(c.lock for c in deck.changes)]
    known("hexagon", filter(None, hexagons), sorted(pack.hexagons))
    chosen("hexagon", deck.hexagons, pack.hexagons)
    removed = filter(None, [*deck.without, *(change.remove for change in deck.changes)])
    known("resource or cataclysm", removed, sorted({START, *pack.resources, *cataclysms}))
    known("cataclysm", special.cataclysms, sorted(cataclysms))
    known("condition", scenario.conditions, sorted(pack.conditions))
