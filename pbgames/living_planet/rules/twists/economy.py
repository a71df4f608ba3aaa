"""Special rules about what actions cost and bring."""

from collections.abc import Iterable

from pbgames.authoring import Action, Refusal
from pbgames.living_planet.components.pieces import MONEY
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.records import Task
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import bank
from pbgames.living_planet.rules.action_phase import constructing
from pbgames.living_planet.rules.twists.base import SpecialRule


class Taxes(SpecialRule):
    rule = "condition.taxes"

    def veto(self, state: Position, task: Task, action: Action) -> Refusal | None:
        if isinstance(action, do.Trade):
            return bank.lack(state, task.seat, {MONEY: self.rules.trade_tax}, self.rule)
        return None

    def before(self, state: Position, task: Task, action: Action) -> None:
        if isinstance(action, do.Trade):
            state.tell(self.rule, f"pays {self.rules.trade_tax} MC in taxes.", task.seat)
            bank.pay(state, task.seat, MONEY, self.rules.trade_tax)


class ResourceSubvention(SpecialRule):
    def more_actions(self, state: Position, seat: int) -> Iterable[Action]:
        return map(do.Grant, self.setup.resources)


class NoControl(SpecialRule):
    def veto(self, state: Position, task: Task, action: Action) -> Refusal | None:
        if isinstance(action, do.FateControl):
            return Refusal("condition.no-control", "This game has no Fate Control tokens.")
        return None


class Substitutes(SpecialRule):
    """Wood in place of Iron."""

    def more_actions(self, state: Position, seat: int) -> Iterable[Action]:
        tiles = state.planet.tiles
        return [
            do.Construct(kind, site, number, instead)
            for instead, material in self.setup.substitutes.items()
            if state.screens[seat][instead]
            for kind, entry in self.setup.kinds.items()
            if material in entry.materials
            for number in constructing.numbers_left(state, kind, state.value)
            for hexagon in tiles
            for site in tiles[hexagon].sites
            if site not in state.buildings
        ]
