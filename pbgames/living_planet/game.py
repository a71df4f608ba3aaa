"""Living Planet: the game that `pbgames.load` returns."""

import dataclasses
import functools
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import msgspec

from pbgames.authoring import Action, Result, Secret, Twist, count, series
from pbgames.core.data.spelling import SmallLetters
from pbgames.core.mods.in_force import InForce
from pbgames.core.play.actions import Readers
from pbgames.core.rulebook.rules import Rule, Rules, load_rules
from pbgames.living_planet.bot.heuristic import heuristic_bot
from pbgames.living_planet.bot.strategy import STRATEGY
from pbgames.living_planet.components import wording
from pbgames.living_planet.components.box import Box
from pbgames.living_planet.components.pack import CONNECTING, LivingPlanetPack
from pbgames.living_planet.components.pieces import Goods, amount
from pbgames.living_planet.components.planet import Cell
from pbgames.living_planet.components.sags import modded
from pbgames.living_planet.components.scenario import SpecialRules
from pbgames.living_planet.components.setup import Setup
from pbgames.living_planet.options import SAGS, LivingPlanetOptions
from pbgames.living_planet.position import actions
from pbgames.living_planet.position.records import Law
from pbgames.living_planet.position.secrets import SCREENS, SECRETS
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import cataclysms, naming, production, scoring, turns
from pbgames.living_planet.rules.action_phase import acting
from pbgames.living_planet.rules.checks.pieces import check_pieces
from pbgames.living_planet.rules.checks.turn import check_turn
from pbgames.living_planet.rules.sags import draft
from pbgames.living_planet.rules.setup import landing
from pbgames.living_planet.rules.steps import STEPS
from pbgames.living_planet.rules.subjects import LivingPlanetSubjects
from pbgames.living_planet.rules.twists.in_play import twists_of
from pbgames.living_planet.rules.verbs import Verbs

# Conditions whose rule lists more than a number.
_WORDED = ("recession", "boom", "high-gravity", "end-pool")


class LivingPlanet(Box):
    id = "living-planet"
    title = "Living Planet"
    package = "pbgames.living_planet"
    position = Position
    steps = STEPS
    options_type = LivingPlanetOptions
    pack_type = LivingPlanetPack
    action_kinds = actions.KINDS
    hooked = (
        production.factory_output,
        *acting.HOOKED,
        turns.ending,
        scoring.money_points,
        scoring.building_points,
        scoring.motorized_points,
    )
    secrets: tuple[Secret, ...] = SECRETS
    reveals_at_end = True
    _verbs = Verbs
    _speller = SmallLetters()
    bots = {"heuristic": heuristic_bot}  # noqa: RUF012 (a ClassVar of Game)
    _strategy = STRATEGY
    _subjects = LivingPlanetSubjects()

    def _take_on(self, force: InForce) -> None:
        """The bank and the pool are in sight, so what a mod makes a seat pay may show a screen."""
        screens = dataclasses.replace(SCREENS, shown_by=(*SCREENS.shown_by, *force.rules))
        self.secrets = tuple(screens if each is SCREENS else each for each in self.secrets)
        super()._take_on(force)

    def _book(self) -> Rules:
        """A condition's title is the pack's, and one that a pack adds is a rule too."""
        rules = load_rules(self.package, self._figures())
        for name, entry in self.pack.conditions.items():
            if entry.chart < 4 and (rule := entry.rule(name)) not in rules:
                rules[rule] = Rule(rule, "", f"{entry.title}.", modded.FROM_PACK, entry.basis)
        for rule in [rule for rule in rules if rule.startswith("condition.")]:
            name = rule.partition(".")[2]
            title = name.capitalize()
            if condition := self.pack.conditions.get(name):
                title = condition.name.replace("{n}", str(self._numbers[name]))
            rules[rule] = msgspec.structs.replace(rules[rule], title=title)
        modded.add_texts(rules, self.pack, self._in_force)
        return draft.hedged(rules) if self.options.scenario == SAGS else rules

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

    def twists_for(self, setup: Setup) -> tuple[Twist[Any], ...]:
        own = self._own_twists if setup is self.setup else twists_of(setup, self.options)
        return own + self.twists

    @functools.cached_property
    def _own_twists(self) -> tuple[Twist[Any], ...]:
        return twists_of(self.setup, self.options)

    def begin(self, state: Position) -> None:
        if self.options.scenario == SAGS:
            draft.begin(state)
        else:
            landing.begin(state)

    def breakdown(self, state: Position) -> Iterable[dict[str, int]]:
        return [scoring.points(state, seat) for seat in state.seats]

    def ends_at_once(self, state: Position) -> bool:
        if state.ending == "end.bank":
            return state.setup.scenario.endings.empty_bank == "at-once"
        return state.ending in self._mod_rules

    def finish(self, state: Position) -> None:
        state.phase = "over"
        if state.law.bids or state.offer:  # A mod has cut them short.
            state.law, state.offer = Law(rulings=state.law.rulings), None
        scoring.announce(state)

    def result(self, state: Position) -> Result:
        return scoring.result(state)

    def check(self, state: Position) -> None:
        check_pieces(state)
        check_turn(state)

    def _move_name(self, position: Position, action: Action) -> str:
        return naming.move_name(position, action) or super()._move_name(position, action)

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
            + (", before some are removed at random" if thinned else ""),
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
