"""A turn with one action card, and the free actions that go with it."""

from collections.abc import Callable
from typing import NamedTuple

from pbgames.authoring import Action, Move, Refusal, Task, moments
from pbgames.escape_velocity.components.places import BELOW, DESTINATION_OF
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position.pieces import Turn, new_task
from pbgames.escape_velocity.position.state import Position
from pbgames.escape_velocity.rules import (
    building,
    cargo,
    claims,
    deals,
    influence,
    launching,
    mining,
    research,
    shuttles,
    trade,
)

_SELL_STOCK = do.SellStock()


class Card(NamedTuple):
    """One action card. `first` is asked while `unfinished` has a reason, then `then`."""

    actions: Callable[[Position, int], list[Action]]
    moves: dict[type[Action], Move]
    then: str
    first: str = ""
    unfinished: Callable[[Position, int], Refusal | None] = lambda state, seat: None


CARDS = {
    "influence": Card(
        influence.actions,
        {
            do.Subsidize: Move(influence.subsidize, influence.subsidy_refusal),
            do.Recruit: Move(influence.recruit, influence.recruit_refusal),
        },
        first="place a subsidy.",
        then="take any free actions.",
        unfinished=influence.unfinished,
    ),
    "survey": Card(
        mining.actions,
        {
            do.Survey: Move(mining.survey, mining.survey_refusal),
            do.Mine: Move(mining.mine, mining.mine_refusal),
        },
        first="survey a location.",
        then="mine cubes, or end your turn.",
        unfinished=mining.unfinished,
    ),
    "research": Card(
        research.actions,
        {
            do.Take: Move(research.take, research.take_refusal),
            do.Draw: Move(research.draw, research.draw_refusal),
            do.Salvage: Move(research.salvage, research.salvage_refusal),
            do.Refit: Move(research.refit, research.refit_refusal),
        },
        first="take a face-up card.",
        then="take an option, or end your turn.",
        unfinished=research.unfinished,
    ),
    "build": Card(
        building.actions,
        {do.Build: Move(building.build, building.build_refusal)},
        then="put equipment in service.",
    ),
    "launch": Card(
        launching.actions,
        {do.Launch: Move(launching.launch, launching.launch_refusal)},
        then="load and launch shuttles.",
    ),
}
_NEW_CARD = Card(lambda state, seat: [do.DONE], {}, then="take any actions, or end your turn.")
CARD_OF = {kind: name for name, card in CARDS.items() for kind in card.moves}


def prompt(state: Position, task: Task) -> str:
    card = CARDS.get(task.what, _NEW_CARD)
    asked = card.first if card.unfinished(state, task.seat) else card.then
    return f"{state.game.action_cards[task.what]}: {asked}"


def actions(state: Position, seat: int) -> list[Action]:
    """A turn is most of the game, so it is listed directly. A test holds that to the refusals."""
    player, card = state.players[seat], state.agenda[0].what
    found, warehouses = CARDS.get(card, _NEW_CARD).actions(state, seat), player.warehouses
    if player.stock:
        found.append(_SELL_STOCK)
    empty = []
    for number, shuttle in enumerate(player.shuttles, 1):
        laden = shuttle.cubes or shuttle.colonist
        if not laden:
            empty.append((number, shuttle))
        if surface := shuttle.surface:
            below: tuple[str, ...] = (surface,)
            within_reach = warehouses.get(surface) if card == "launch" else None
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
        if laden:
            for location in below:
                goods = DESTINATION_OF[location]
                if goods in shuttle.cubes and not trade.market_refusal(state, seat, location):
                    found.append(do.Sell(location, number))
                if goods == shuttle.colonist and not claims.shut_out(state, seat, location):
                    found.append(do.Deliver(number))
    if warehouses:
        found += trade.warehouse_sales(state, seat)
    if empty:
        found += shuttles.rebuilds(state, seat, empty)
    if player.orbits:
        found += cargo.drops(state, seat)
    if not state.turn.bought and any(state.markets.values()):
        found += trade.purchases(state, seat)
    if not player.claim:
        found += claims.claims(state, seat)
    return found


def _done_refusal(state: Position, seat: int, action: do.Done) -> Refusal | None:
    return CARDS.get(state.task.what, _NEW_CARD).unfinished(state, seat)


def _end_turn(state: Position, seat: int, action: do.Done) -> None:
    state.players[seat].borrowed = ()
    state.turn = Turn()
    card = state.task.what
    state.pop()
    if state.game.mods:  # The card's own rules hold until its turn's end has been announced.
        state.push(new_task("played", seat, card))
    state.push(new_task(moments.TURN_END, seat))


FREE: dict[type[Action], Move] = {
    do.Load: Move(cargo.load, cargo.load_refusal),
    do.Unload: Move(cargo.unload, cargo.unload_refusal),
    do.Drop: Move(cargo.drop, cargo.drop_refusal),
    do.Land: Move(shuttles.land, shuttles.land_refusal),
    do.Rebuild: Move(shuttles.rebuild, shuttles.rebuild_refusal),
    do.Sell: Move(trade.sell, trade.sell_refusal),
    do.Buy: Move(trade.buy, trade.buy_refusal),
    do.Deliver: Move(trade.deliver, trade.deliver_refusal),
    do.SellStock: Move(trade.sell_stock, trade.stock_refusal),
    do.Claim: Move(claims.claim, claims.claim_refusal),
    do.Offer: Move(deals.offer, deals.offer_refusal),
}
MOVES = {kind: move for card in CARDS.values() for kind, move in card.moves.items()}
MOVES |= FREE
MOVES[do.Done] = Move(_end_turn, _done_refusal)
