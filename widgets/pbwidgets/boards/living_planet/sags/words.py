"""The scenario so far, in words that hold for the real box too."""

from collections import Counter
from typing import Any

from pbgames.core.words import count, series
from pbgames.living_planet import Blueprint
from pbgames.living_planet.components.pack import LivingPlanetPack
from pbgames.living_planet.components.pieces import MONEY, UNIT_NAMES, Goods, amount
from pbgames.living_planet.components.scenario import Scenario
from pbgames.living_planet.game import LivingPlanet


def game_of(made: Blueprint, **options: Any) -> LivingPlanet:
    """A game with the blueprint's pack and mods."""
    return LivingPlanet._made(made._contents.mods, pack=made._contents.own_pack, **options)


def assets(scenario: Scenario, pack: LivingPlanetPack) -> str:
    start = scenario.assets
    parts = [Goods.of({MONEY: start.money, **start.resources}).in_words()]
    parts += [f"an automated {pack.buildings[kind].name}" for kind in start.buildings]
    units = ((UNIT_NAMES[kind], number) for kind, number in Counter(start.units).items())
    parts += [f"a {name}" if number == 1 else count(number, name) for name, number in units]
    return ", ".join(parts + (["a Fate Control token"] if start.fate else []))


def coins(made: Blueprint, pack: LivingPlanetPack) -> str:
    numbers = dict(pack.bank.coins)
    numbers[max(numbers)] -= made.scenario.supply.removed_large_coins
    return series(f"{count(n, 'coin')} of {value} MC" for value, n in numbers.items() if n)


def pool(made: Blueprint, pack: LivingPlanetPack) -> dict[str, int]:
    supply = made.scenario.supply
    return {r: pack.resources[r].count + supply.extra_resources.get(r, 0) for r in supply.resources}


def pool_in_words(made: Blueprint, pack: LivingPlanetPack) -> str:
    return series(amount(number, name) for name, number in pool(made, pack).items())


def marked(made: Blueprint, pack: LivingPlanetPack, part: str) -> list[str]:
    """The conditions that change one part of the scenario."""
    entries = pack.conditions
    return [
        pick for pick in made.conditions if part in {**entries[pick].sets, **entries[pick].adds}
    ]


def ending(made: Blueprint, pack: LivingPlanetPack) -> str:
    others = [pack.conditions[pick] for pick in marked(made, pack, "endings")]
    sooner = [e.title.removeprefix("Ends: ") for e in others if ".endings.turns" not in e.fields]
    turns = f"After {made.scenario.endings.turns} turns"
    return f"{turns}, or sooner with {series(sooner)}" if sooner else turns
