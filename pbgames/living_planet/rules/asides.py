"""What a seat may do at any of its decisions: claim the Famous Achievement, or go to law."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING

from msgspec.structs import replace

from pbgames.core.errors import Error
from pbgames.core.play.actions import Action
from pbgames.core.rulebook.rules import Refusal
from pbgames.living_planet.components.scenario import Scenario
from pbgames.living_planet.options import LivingPlanetOptions
from pbgames.living_planet.position.actions import DONE
from pbgames.living_planet.rules import achievements
from pbgames.living_planet.rules.achievements import Claim
from pbgames.living_planet.rules.sags import draft, law
from pbgames.living_planet.rules.sags.law import Back, Propose

if TYPE_CHECKING:
    from pbgames.living_planet.position.state import Position

KINDS = (Claim, Propose, Back)


def agreed(scenario: Scenario, options: LivingPlanetOptions) -> Scenario:
    """The scenario with what the table has settled beforehand."""
    if options.desert_landing and options.scenario == draft.SAGS:
        raise Error("The draft chooses the Landing Zone, so leave out desert_landing.")
    if options.law_enforcement:
        special = replace(scenario.special_rules, law_enforcement=True)
        scenario = replace(scenario, special_rules=special)
    if extra := options.handicap:
        if len(extra) != options.players:
            raise Error(f"handicap needs {options.players} amounts, one a seat, not {list(extra)}.")
        scenario = replace(scenario, assets=replace(scenario.assets, handicaps=extra))
    return scenario


def claims(state: Position) -> list[Action]:
    return [] if refusal(state, Claim()) else [Claim()]


def refusal(state: Position, action: Action) -> Refusal | None:
    if isinstance(action, Propose | Back):
        return law.refusal(state, state.task.seat, action)
    if state.draft:
        return Refusal(achievements.RULE, "Nothing can be claimed until the planet is made.")
    return achievements.refusal(state, state.task.seat)


def play(state: Position, action: Action) -> bool:
    """Whether the action is an aside. The decision that was being asked is then asked again."""
    if type(action) not in KINDS:
        if state.game.options.achievement:
            achievements.watch(state, state.task.seat, action)
        return False
    seat = state.task.seat
    if isinstance(action, Propose | Back):
        if state.law.bids:
            state.stack.pop()
        law.bid(state, seat, action)
    else:
        achievements.claim(state, seat)
    return True


def advice(state: Position, actions: Sequence[Action], rng: Random) -> Action | None:
    """For a bot, which claims what it can and has no use for a ruling."""
    if state.draft:
        return draft.choose(state, actions, rng)
    if isinstance(actions[-1], Claim):
        return actions[-1]
    return DONE if state.law.bids else None


def check(state: Position) -> None:
    """On a position from outside."""
    draft.check(state)
    fame, bids = state.fame, state.law.bids
    seats = [fame.holder, fame.seller, *(bid.seat for bid in (*bids, *state.law.rulings))]
    if any(seat is not None and seat not in state.seats for seat in seats):
        raise Error("The Famous Achievement or a bid names a seat that is not in the game.")
    if fame.holder is not None and not state.game.options.achievement:
        raise Error("This game has no Famous Achievement for anyone to hold.")
    auctions = [index for index, task in enumerate(state.stack) if task.step == "auction"]
    if auctions != [len(state.stack) - 1] * bool(bids):
        raise Error("Bids need an auction as the last task, and an auction needs bids.")
    if any(not 0 < bid.amount <= state.money(bid.seat) for bid in bids):
        raise Error("A bid is at least 1 MC, and at most what its bidder holds.")
