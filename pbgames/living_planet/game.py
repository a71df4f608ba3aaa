"""Living Planet: the game that `pbgames.load` returns."""

import dataclasses
import functools
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from pbgames.core.data.spelling import SmallLetters, spelt_as
from pbgames.core.errors import Error, unknown, within
from pbgames.core.play.actions import Readers
from pbgames.core.play.game import Game
from pbgames.core.rulebook.rules import Refusal, Rule, Rules, load_rules
from pbgames.core.words import count, series
from pbgames.living_planet.bot.heuristic import heuristic_bot
from pbgames.living_planet.components import references, wording
from pbgames.living_planet.components.pack import CONNECTING, LivingPlanetPack
from pbgames.living_planet.components.pieces import Goods, amount
from pbgames.living_planet.components.planet import Cell
from pbgames.living_planet.components.sags import codes, conditions
from pbgames.living_planet.components.sags.blueprint import Blueprint
from pbgames.living_planet.components.sags.charts import Charts
from pbgames.living_planet.components.scenario import Scenario, SpecialRules
from pbgames.living_planet.components.setup import Setup
from pbgames.living_planet.options import LivingPlanetOptions
from pbgames.living_planet.position import actions
from pbgames.living_planet.position import stored as positions
from pbgames.living_planet.position.secrets import SECRETS
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import asides, cataclysms, production, scoring, turns
from pbgames.living_planet.rules.action_phase import (
    acting,
    constructing,
    exploring,
    market,
    moving,
    pipelines,
)
from pbgames.living_planet.rules.checks import position as reading
from pbgames.living_planet.rules.sags import draft

OWN = "own"  # A scenario that is passed whole joins the pack under this name, and so is saved.
# Conditions whose rule lists more than a number.
_WORDED = ("recession", "boom", "high-gravity", "end-pool")


class LivingPlanet(Game):
    id = "living-planet"
    title = "Living Planet"
    package = "pbgames.living_planet"
    position_version = positions.VERSION
    position_type = positions.Data
    options_type = LivingPlanetOptions
    pack_type = LivingPlanetPack
    action_kinds = (*actions.KINDS, *draft.KINDS, *asides.KINDS)
    hooked = (
        production.factory_output,
        moving.step_refusal,
        exploring.placement_refusal,
        constructing.site_refusal,
        constructing.money_cost,
        market.sale_price,
        acting.subvention,
        pipelines.ends_refusal,
        turns.ending,
        scoring.money_points,
        scoring.building_points,
        scoring.motorized_points,
    )
    secrets = SECRETS
    _speller = SmallLetters()
    bots = {"heuristic": heuristic_bot}  # noqa: RUF012 (a ClassVar of Game)

    options: LivingPlanetOptions
    pack: LivingPlanetPack

    def __init__(self, /, **settings: Any) -> None:
        own = settings.get("scenario")
        if isinstance(own, str) and codes.is_code(own):
            own = Blueprint.from_code(own, pack=settings.get("pack"))
        if isinstance(own, Blueprint):
            settings["pack"] = settings.get("pack") or own._pack
            own = own.scenario
        whole = isinstance(own, Scenario | Mapping)
        super().__init__(**({**settings, "scenario": OWN} if whole else settings))
        references.check(self.pack, settings.get("pack"))
        if isinstance(own, Scenario | Mapping):
            # Through its data, since a struct that is built in code has not been checked.
            own = Scenario.from_dict(own.to_dict() if isinstance(own, Scenario) else own)
            scenarios = {**self.pack.scenarios, OWN: own}
            self.pack = msgspec.structs.replace(self.pack, scenarios=scenarios)
        names = (*self.pack.scenarios, draft.SAGS)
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

    def setup_for(self, scenario: Scenario) -> Setup:
        """Any scenario, worked out for this game's pack and options."""
        if scenario.conditions:
            scenario = references.without_deleted(scenario, self.pack)
        with within(f"The scenario {scenario.name}"):
            return Setup(asides.agreed(scenario, self.options), self.pack, self.options)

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

    @functools.cached_property
    def rules(self) -> Rules:
        """A condition's title is the pack's, and one that a pack adds is a rule too."""
        rules = load_rules(self.package, self._figures())
        for name, entry in self.pack.conditions.items():
            if entry.chart < 4 and (rule := entry.rule(name)) not in rules:
                rules[rule] = Rule(rule, "", f"{entry.title}.", "The pack", entry.basis)
        for rule in [rule for rule in rules if rule.startswith("condition.")]:
            name = rule.partition(".")[2]
            title = name.capitalize()
            if condition := self.pack.conditions.get(name):
                title = condition.name.replace("{n}", str(self._numbers[name]))
            rules[rule] = msgspec.structs.replace(rules[rule], title=title)
        return draft.hedged(rules) if self.options.scenario == draft.SAGS else rules

    @functools.cached_property
    def _numbers(self) -> dict[str, int]:
        """Each condition's number: the pack's, unless this game's scenario has another."""
        numbers = defaultdict(int, {name: c.number for name, c in self.pack.conditions.items()})
        base = SpecialRules()
        for name, condition in self.pack.conditions.items():
            for key in condition.sets.get("special_rules", ()):
                own = getattr(self.scenario.special_rules, key)
                if type(own) is int and own != getattr(base, key):
                    numbers[name] = own
        return numbers

    def initial_state(self) -> Position:
        state = Position(self)
        if self.options.scenario == draft.SAGS:
            draft.begin(state)
        else:
            state.begin()
        return state

    def _state_from_dict(self, fields: dict[str, Any], version: int) -> Position:
        state = Position(self)
        reading.read(state, fields)
        return state

    def _readers(self) -> Readers:
        return {Cell: Cell.read, Goods: Goods.read}

    def _figures(self) -> dict[str, object]:
        pack, setup, pipes = self.pack, self.setup, self.pack.pipelines
        sizes = pipes.sizes.items()
        exhaustible = (name.title() for name, entry in pack.resources.items() if entry.exhaustible)
        alone = {name: pack.conditions[name].alone for name in _WORDED if name in pack.conditions}
        cards = {
            n: series(map("{:+}".format, s.supply.removed_cards), "or") for n, s in alone.items()
        }
        fuels = (s.special_rules.motorized_fuel for s in (self.scenario, *alone.values()))
        scarce = (s.endings.empty_pool for s in (self.scenario, *alone.values()))
        goals = (s.endings.goal for s in (self.scenario, *pack.scenarios.values()))
        special, thinned = self.scenario.special_rules, bool(setup.deck_plan.thinnings)
        substitutes = series(
            f"{amount(1, name)} may stand for {amount(1, entry.replaces)}"
            for name, entry in pack.resources.items()
            if entry.replaces
        )
        allowed = {name: series(entry.players, "or") for name, entry in pack.conditions.items()}
        return {
            "n": self._numbers,
            "cards": defaultdict(str, cards),
            "fuel": Goods.of(next(filter(None, fuels), {})).in_words(),
            **super()._figures(),
            "pack": pack,
            "setup": setup,
            "scenario": self.scenario,
            **wording.names(pack),
            "players": defaultdict(str, allowed),
            "strikes": {kind: wording.strikes(pack, kind) for kind in cataclysms.RULES},
            "goal": f"one of each: {wording.goal(pack, next(filter(None, goals), ())) or 'none'}",
            "left_open": wording.left_open(pack, self.options.scenario),
            "waterside": wording.waterside(pack),
            "connecting": "; ".join(map(pack.called, CONNECTING)),
            "substitutes": substitutes or "nothing stands for anything else",
            "scarce": series(map(str.title, next(filter(None, scarce), ()))),
            "screens": "secret behind a screen" if special.screens else "in the open",
            "reach": count(special.scientist_range, "hexagon"),
            "hexagons": count(len(setup.hex_deck), "hexagon")
            + ", before some are removed at random" * thinned,
            "length": f"lasts {setup.turns} turns" if setup.turns else "has no fixed length",
            "crash_limit": setup.crashes or "no limit",
            "deals": "allowed" if setup.negotiation else "not allowed",
            "firing": "all of them fire"
            if self.options.all_cataclysms
            else "that player fires at least one, and chooses which",
            "exhaustible": series(exhaustible, "or"),
            "scientist_price": amount(1, pack.prices.recruit_scientist),
            "motorized_price": amount(1, pack.prices.recruit_motorized),
            "ship_price": amount(1, pack.prices.recruit_ship),
            "heal_price": amount(1, pack.prices.heal),
            "pipe_sizes": series(f"{s.count} {name} ({s.length} mm)" for name, s in sizes),
            "pipe_costs": "; ".join(
                f"{name}, {amount(size.cost, pipes.paid_in)}"
                + (", but the first in each Action phase is free" if size.first_free else "")
                for name, size in sizes
            ),
        }
