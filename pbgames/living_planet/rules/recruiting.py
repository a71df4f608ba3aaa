"""Bringing in units: at a Spaceport, a Seaport, a Garage or a Forgotten Spaceport."""

from collections.abc import Sequence

from pbgames.authoring import Action, Refusal, Step
from pbgames.living_planet.components.pieces import UNIT_NAMES, Unit, amount, unit_title
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.records import Task
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import bank
from pbgames.living_planet.rules.decisions import Opportunity


def recruit(state: Position, seat: int, kind: str, site: str, rule: str, paid: str = "") -> None:
    name = state.spare_unit(seat, kind)
    assert name
    if paid:
        bank.pay(state, seat, paid, 1)
    inside = None if kind == "ship" else site
    state.put_unit(seat, name, Unit(state.planet.sites[site].hexagon, inside))
    cost = f"for {amount(1, paid)}" if paid else "free"
    state.tell(rule, f"brings in {unit_title(name)} at {state.title(site)}, {cost}.", seat)


def free_spaceports(state: Position, seat: int) -> list[str]:
    return [site for site in state.controlled(seat, "spaceport") if site not in state.occupants]


def recruit_price(state: Position, kind: str) -> str:
    price: str = getattr(state.game.pack.prices, f"recruit_{kind}")
    return price


# By a building's role: its rule, and the kinds of unit that it brings in.
_RECRUITS = {
    "spaceport": ("production.spaceport", ("scientist", "motorized")),
    "seaport": ("building.seaport", ("scientist", "ship")),
    "garage": ("building.garage", ("motorized",)),
}


def on_offer(state: Position, site: str) -> list[str]:
    """No unit is brought in where one stands, but a ship goes into the sea."""
    kinds = _RECRUITS[state.buildings[site].entry.role][1]
    return [kind for kind in kinds if kind == "ship" or site not in state.occupants]


class Recruit(Opportunity):
    rule = "production.spaceport"
    kinds = (do.Recruit, do.Done)

    def waits(self, state: Position, task: Task) -> bool:
        ways = self.ways(state, task)  # It is asked even if a twist forbids them all.
        return bool(
            state._unbanned(task.seat, ways) or state._mods_offer() if state.twists else ways
        )

    def prompt(self, state: Position, task: Task) -> str:
        return f"Bring in a new unit at your {state.title(task.at)}?"

    def ways(self, state: Position, task: Task) -> Sequence[Action]:
        """A fast form, since most dice ask it and most players cannot pay."""
        screen = state.screens[task.seat]
        return [
            do.Recruit(kind)
            for kind in on_offer(state, task.at)
            if screen.get(recruit_price(state, kind)) and state.spare_unit(task.seat, kind)
        ]

    def _rule(self, state: Position, task: Task) -> str:
        return _RECRUITS[state.buildings[task.at].entry.role][0]

    def refusal(self, state: Position, task: Task, action: Action) -> Refusal | None:
        if not isinstance(action, do.Recruit):
            return None
        rule, kind = self._rule(state, task), action.kind
        if kind not in on_offer(state, task.at):
            return Refusal(rule, f"Your {state.title(task.at)} brings in no {kind} now.")
        if not state.spare_unit(task.seat, kind):
            return Refusal(rule, f"You have no {UNIT_NAMES[kind]} in reserve.")
        return bank.lack(state, task.seat, {recruit_price(state, kind): 1}, rule)

    def take(self, state: Position, task: Task, action: do.Recruit) -> None:
        paid = recruit_price(state, action.kind)
        recruit(state, task.seat, action.kind, task.at, self._rule(state, task), paid)


class Forgotten(Opportunity):
    rule = "hexagon.forgotten"
    kinds = (do.Automate, do.Recruit, do.Done)

    def waits(self, state: Position, task: Task) -> bool:
        if task.at not in state.chips:
            return state.spare_chips(task.seat) > 0
        return task.at not in state.occupants and bool(state.spare_unit(task.seat, "scientist"))

    def prompt(self, state: Position, task: Task) -> str:
        gift = "Bring in a free Scientist at" if task.at in state.chips else "Put a free chip on"
        return f"{gift} your {state.buildings[task.at]}?"

    def ways(self, state: Position, task: Task) -> Sequence[Action]:
        return [do.Recruit("scientist") if task.at in state.chips else do.Automate(task.at)]

    def take(self, state: Position, task: Task, action: do.Recruit | do.Automate) -> None:
        if isinstance(action, do.Recruit):
            recruit(state, task.seat, action.kind, task.at, self.rule)
        else:
            state.put_chip(task.at, task.seat)
            state.tell(self.rule, f"puts a chip on {state.buildings[task.at]}.", task.seat)


STEPS: dict[str, Step[Position]] = {"recruit": Recruit(), "forgotten": Forgotten()}
