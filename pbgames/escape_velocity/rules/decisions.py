"""Each kind of decision: what it lists and asks, and what checks and plays each action."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from pbgames.core.errors import unknown
from pbgames.core.play.actions import Action
from pbgames.core.rulebook.rules import Refusal
from pbgames.core.words import count, series
from pbgames.escape_velocity.components.places import BELOW, DESTINATION_OF, THE
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position.pieces import ACTION_CARDS, Task, Turn
from pbgames.escape_velocity.rules import (
    auctions,
    building,
    cargo,
    claims,
    deals,
    influence,
    launching,
    mining,
    movement,
    production,
    research,
    rounds,
    shuttles,
    trade,
)

if TYPE_CHECKING:
    from pbgames.escape_velocity.position.state import Position


Check: TypeAlias = Callable[["Position", int, Any], Refusal | None]
Play: TypeAlias = Callable[["Position", int, Any], None]
Handlers: TypeAlias = Mapping[type[Action], tuple[Check, Play]]
_SELL_STOCK = do.SellStock()


def _free_actions(state: Position, seat: int) -> list[Action]:
    player = state.players[seat]
    found: list[Action] = [_SELL_STOCK] if player.stock else []
    empty, launching_now = [], state.agenda[0].what == "launch"
    for number, shuttle in enumerate(player.shuttles, 1):
        if not shuttle.cubes and not shuttle.colonist:
            empty.append(number)
        if surface := shuttle.surface:
            below: tuple[str, ...] = (surface,)
            within_reach = player.warehouses.get(surface) if launching_now else None
        elif body := state.body_at(shuttle.space):
            below, within_reach = BELOW[body], player.orbits.get(body)
            for location in below:
                found.append(do.Land(number, location))
        else:
            continue
        if within_reach:
            found += cargo.loads(state, seat, number, within_reach)
        if shuttle.cubes:
            found += cargo.unloads(state, seat, number, below)
        for location in below if shuttle.cubes or shuttle.colonist else ():
            goods = DESTINATION_OF[location]
            if goods in shuttle.cubes and not trade.market_refusal(state, seat, location):
                found.append(do.Sell(location, number))
            if goods == shuttle.colonist and not claims.shut_out(state, seat, location):
                found.append(do.Deliver(number))
    for location, cubes in sorted(player.warehouses.items()):
        if DESTINATION_OF[location] in cubes and not trade.market_refusal(state, seat, location):
            found.append(do.Sell(location))
    if empty:
        found += shuttles.rebuilds(state, seat, empty)
    if player.orbits:
        found += cargo.drops(state, seat)
    if not state.turn.bought and any(state.markets.values()):
        found += trade.purchases(state, seat)
    return found + claims.claims(state, seat)


def _allowed(state: Position, seat: int, action: Action) -> None:
    return None


def _turn_refusal(state: Position, seat: int, action: do.Done) -> Refusal | None:
    unfinished = _UNFINISHED.get(state.task.what)
    return unfinished(state, seat) if unfinished else None


def _end_turn(state: Position, seat: int, action: do.Done) -> None:
    state.players[seat].borrowed = ()
    state.turn = Turn()
    state.pop()


_UNFINISHED = {
    "influence": influence.unfinished,
    "survey": mining.unfinished,
    "research": research.unfinished,
}
_FREE: Handlers = {
    do.Load: (cargo.load_refusal, cargo.load),
    do.Unload: (cargo.unload_refusal, cargo.unload),
    do.Drop: (cargo.drop_refusal, cargo.drop),
    do.Land: (shuttles.land_refusal, shuttles.land),
    do.Rebuild: (shuttles.rebuild_refusal, shuttles.rebuild),
    do.Sell: (trade.sell_refusal, trade.sell),
    do.Buy: (trade.buy_refusal, trade.buy),
    do.Deliver: (trade.deliver_refusal, trade.deliver),
    do.SellStock: (trade.stock_refusal, trade.sell_stock),
    do.Claim: (claims.claim_refusal, claims.claim),
    do.Offer: (deals.offer_refusal, deals.offer),
    do.Done: (_turn_refusal, _end_turn),
}


class Decision(NamedTuple):
    """`rule` is named when an action of some other kind is tried."""

    rule: str
    actions: Callable[[Position, int], Sequence[Action]]
    handlers: Handlers


def _card(actions: Callable[[Position, int], list[Action]], handlers: Handlers) -> Decision:
    def listed(state: Position, seat: int) -> list[Action]:
        return actions(state, seat) + _free_actions(state, seat)

    return Decision("round.turn", listed, {**handlers, **_FREE})


CARDS = {
    "influence": _card(
        influence.actions,
        {
            do.Subsidize: (influence.subsidy_refusal, influence.subsidize),
            do.Recruit: (influence.recruit_refusal, influence.recruit),
        },
    ),
    "survey": _card(
        mining.actions,
        {
            do.Survey: (mining.survey_refusal, mining.survey),
            do.Mine: (mining.mine_refusal, mining.mine),
        },
    ),
    "research": _card(
        research.actions,
        {
            do.Take: (research.take_refusal, research.take),
            do.Draw: (research.draw_refusal, research.draw),
            do.Salvage: (research.salvage_refusal, research.salvage),
            do.Refit: (research.refit_refusal, research.refit),
        },
    ),
    "build": _card(building.actions, {do.Build: (building.build_refusal, building.build)}),
    "launch": _card(launching.actions, {do.Launch: (launching.launch_refusal, launching.launch)}),
}
DECISIONS = {
    "bid": Decision("variant.bid", auctions.bids, {do.Bid: (auctions.bid_refusal, auctions.bid)}),
    "issue": Decision(
        "variant.ipo", auctions.issues, {do.Issue: (auctions.issue_refusal, auctions.issue)}
    ),
    "choose": Decision(
        "round.choose",
        lambda state, seat: rounds.PAIRS,
        {do.Choose: (rounds.choose_refusal, rounds.choose)},
    ),
    "pay": Decision(
        "build.development",
        building.payments,
        {
            do.Discard: (building.discard_refusal, building.discard),
            do.License: (building.license_refusal, building.pay_rival),
            do.Supply: (building.supply_refusal, building.supply),
        },
    ),
    "answer": Decision(
        "deal.answer",
        deals.answers,
        {do.Accept: (_allowed, deals.accept), do.Decline: (_allowed, deals.decline)},
    ),
    "move": Decision(
        "move.shuttles",
        movement.actions,
        {
            do.Fly: (movement.fly_refusal, movement.fly),
            do.Done: (_allowed, lambda state, seat, action: movement.finish(state, seat)),
        },
    ),
    "extract": Decision(
        "production.equipment",
        production.extractions,
        {
            do.Mine: (production.extract_refusal, production.extract),
            do.Done: (_allowed, lambda state, seat, action: state.pop()),
        },
    ),
}


def decision(task: Task) -> Decision:
    return CARDS[task.what] if task.kind == "turn" else DECISIONS[task.kind]


def refusal(state: Position, action: Action) -> Refusal | None:
    for field in action.__struct_fields__:
        if field in state.game.vocabulary:
            noun, known = state.game.vocabulary[field]
            if (word := getattr(action, field)) not in known:
                return Refusal("play.notation", unknown(noun, str(word), filter(None, known)))
    task, kind = state.task, type(action)
    rule, _, handlers = decision(task)
    if kind in handlers:
        return handlers[kind][0](state, task.seat, action)
    if task.kind == "pay":
        return Refusal("build.place", f"Finish this card first. {state.prompt}")
    if task.kind != "answer" and (untimely := _untimely(kind)):
        return untimely
    return Refusal("variant.ipo" if task.what == "share" else rule, f"Not now. {state.prompt}")


def _untimely(kind: type[Action]) -> Refusal | None:
    """The rule that keeps this kind of action for another moment of the round."""
    if kind is do.Offer:
        return Refusal("deal.offer", "You make offers on your own turns.")
    if kind in _FREE:
        reason = "Free actions are taken on your turns, as you play your action cards."
        return None if kind is do.Done else Refusal("round.turn", reason)
    if kind is do.Fly:
        return Refusal("move.shuttles", "Shuttles move in the System Update, after all turns.")
    if kind is do.Choose:
        return Refusal("round.choose", "Action cards are chosen at the start of a round.")
    for card, playing in CARDS.items():
        if kind in playing.handlers:
            return Refusal("round.turn", f"That needs your {ACTION_CARDS[card]} turn.")
    return None


def prompt(state: Position) -> str:
    (kind, seat, what), game = state.task, state.game
    match kind:
        case "bid" if what == "order":
            return "Make a sealed bid for the turn order."
        case "bid":
            seller = next(task.seat for task in state.agenda if task.kind == "award")
            return f"Make a sealed bid for one of {state.names[seller]}'s shares."
        case "issue":
            return "How many of your shares do you offer for auction?"
        case "choose":
            return "Choose two action cards in secret."
        case "move":
            return "The planets have moved. Fly your shuttles."
        case "extract":
            return f"Production: take a cube from the survey box of {THE[what]}."
        case "answer":
            assert state.offer
            give, take = (deals.describe(state, s) for s in (state.offer.give, state.offer.take))
            return f"{state.names[state.agenda[1].seat]} offers you {give} for {take}."
        case "pay":
            project, cards, cubes = building.owed(state)
            parts = [count(n, noun) for n, noun in ((cards, "card"), (cubes, "cube")) if n]
            return f"Pay {series(parts)} for {game.name_of(project.design)}."
    first, then = _ASKS[what]
    due = _turn_refusal(state, seat, do.DONE)
    return f"{ACTION_CARDS[what]}: {first if due else then}"


# For each card: what is asked while its compulsory step is due, and afterwards.
_ASKS = {
    "influence": ("place a subsidy.", "take any free actions."),
    "survey": ("survey a location.", "mine cubes, or end your turn."),
    "research": ("take a face-up card.", "take an option, or end your turn."),
    "build": ("", "put equipment in service."),
    "launch": ("", "load and launch shuttles."),
}
