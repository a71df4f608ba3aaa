"""The components as they are laid out for one set of options."""

import dataclasses
import functools
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Self

from msgspec.structs import replace

from pbgames.authoring import Engine, Error, Refusal, Twist
from pbgames.core.data.spelling import spelt_as
from pbgames.core.errors import unknown, within
from pbgames.core.mods.in_force import Mods, listed
from pbgames.living_planet.components import references
from pbgames.living_planet.components.pack import LivingPlanetPack
from pbgames.living_planet.components.sags import codes, conditions, modded
from pbgames.living_planet.components.sags.blueprint import Blueprint
from pbgames.living_planet.components.sags.charts import Charts
from pbgames.living_planet.components.scenario import Scenario
from pbgames.living_planet.components.setup import Setup
from pbgames.living_planet.options import SAGS, LivingPlanetOptions

OWN = "own"  # A scenario that is passed whole joins the pack under this name, and so is saved.


class Box(Engine):
    """All that a position and the rules know of their game."""

    options: LivingPlanetOptions
    pack: LivingPlanetPack
    _pack_before_mods: LivingPlanetPack | None
    _component_kinds = modded.KINDS

    @classmethod
    def _made(cls, mods: Mods, /, **settings: Any) -> Self:
        return super()._made(_with_its_own(settings.get("scenario"), mods), **settings)

    def __init__(self, /, **settings: Any) -> None:
        own = settings.get("scenario")
        if isinstance(own, str) and codes.is_code(own):
            own = Blueprint.from_code(own, pack=settings.get("pack"), mods=settings.get("mods"))
        if isinstance(own, Blueprint):
            settings["pack"] = settings.get("pack") or own._contents.own_pack
            settings["mods"] = _with_its_own(own, settings.get("mods"))
            own = own.scenario
        whole = isinstance(own, Scenario | Mapping)
        super().__init__(**({**settings, "scenario": OWN} if whole else settings))
        references.check(self.pack, settings.get("pack"))
        modded.check(self.pack, self._in_force)
        if isinstance(own, Scenario | Mapping):
            # Through its data, since a struct that is built in code has not been checked.
            own = Scenario.from_dict(own.to_dict() if isinstance(own, Scenario) else own)
            scenarios = {**self.pack.scenarios, OWN: own}
            self.pack = replace(self.pack, scenarios=scenarios)
            if self._pack_before_mods:
                self._pack_before_mods = replace(self._pack_before_mods, scenarios=scenarios)
        names = (*self.pack.scenarios, SAGS)
        if (name := spelt_as(self.options.scenario, names)) not in names:
            raise Error(unknown("scenario", name, names))
        self.options = dataclasses.replace(self.options, scenario=name)
        self.scenario = self.pack.scenarios.get(self.options.scenario) or (
            conditions.build_scenario(self.pack, (), self.options.players)
        )
        if name != OWN:
            self.scenario = references.without_deleted(self.scenario, self.pack)
        if "players" not in settings and self.options.players not in self.scenario.players:
            fewest = {**self.options.to_dict(), "players": min(self.scenario.players)}
            self.options = LivingPlanetOptions.from_dict(fewest)
        self.setup = self.setup_for(self.scenario)
        self.effect_of = self.pack.leader_cards.effects

    def setup_for(self, scenario: Scenario) -> Setup:
        """Any scenario, worked out for this game's pack and options."""
        if scenario.conditions:
            scenario = references.without_deleted(scenario, self.pack)
        with within(f"The scenario {scenario.name}"):
            return Setup(_agreed(scenario, self.options), self.pack, self.options)

    @property
    def _contents(self) -> modded.Contents:
        return modded.Contents(self.pack, self._pack_before_mods or self.pack, self.mods)

    @functools.cached_property
    def charts(self) -> Charts:
        changed = self.pack != references.built_in()
        unplayable = self._unplayable if changed else None
        return Charts(self.pack, self.options.players, self.options.expansions, unplayable)

    def _unplayable(self, picks: Sequence[str]) -> Refusal | None:
        """A changed pack may lack the pieces that a marker asks for."""
        if self.pack.conditions[picks[-1]].chart == 4:
            return None
        try:
            scenario = conditions.combined(self.pack, picks, self.options.players)
            Setup(references.without_deleted(scenario, self.pack), self.pack, self.options)
        except Error as error:
            return Refusal("sags.conflict", f"This pack cannot set it up. {error}")
        return None

    @abstractmethod
    def twists_for(self, setup: Setup) -> tuple[Twist[Any], ...]:
        """Those of a position that is played on this set-up."""


def _with_its_own(scenario: object, mods: Mods) -> Mods:
    """A blueprint brings its mods. One that is given besides takes the place of its namesake."""
    brought = scenario._contents.mods if isinstance(scenario, Blueprint) else ()
    return list({mod.id: mod for mod in (*brought, *listed(mods))}.values())


def _agreed(scenario: Scenario, options: LivingPlanetOptions) -> Scenario:
    """The scenario with what the table has settled beforehand."""
    if options.desert_landing and options.scenario == SAGS:
        raise Error("The draft chooses the Landing Zone, so leave out desert_landing.")
    if options.law_enforcement:
        special = replace(scenario.special_rules, law_enforcement=True)
        scenario = replace(scenario, special_rules=special)
    if extra := options.handicap:
        if len(extra) != options.players:
            raise Error(f"handicap needs {options.players} amounts, one a seat, not {list(extra)}.")
        scenario = replace(scenario, assets=replace(scenario.assets, handicaps=extra))
    return scenario
