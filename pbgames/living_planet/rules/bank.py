"""Paying and being paid."""

from collections.abc import Mapping

from pbgames.authoring import Refusal
from pbgames.living_planet.components.pieces import MONEY, Goods
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules.twists.base import special_rules


def lack(state: Position, seat: int, price: Mapping[str, int], rule: str) -> Refusal | None:
    """Refuses under `rule` if `seat` cannot pay. Others may hear it, so it names no holding."""
    for good, number in price.items():
        if state.screens[seat].get(good, 0) < number:
            wanted = Goods.of(dict(price)).in_words()
            return Refusal(rule, f"That takes {wanted}, which is more than you have.")
    return None


def pay(state: Position, seat: int, good: str, number: int) -> None:
    """To the bank, or to the pool."""
    state.screens[seat][good] -= number
    state.pool[good] += number
    if good == MONEY:
        change_coins(state)


def take(state: Position, seat: int, resource: str, number: int) -> None:
    """Narrate the cause first: the pool may be empty for only this moment, and that can count."""
    state.screens[seat][resource] += number
    state.pool[resource] -= number
    for twist in special_rules(state):
        twist.watch(state)


def earn(state: Position, seat: int, owed: int) -> None:
    """Narrate the cause first: this tells only of a bank that runs out."""
    paid = min(owed, state.pool[MONEY])
    take(state, seat, MONEY, paid)
    change_coins(state)
    if paid < owed:
        state.tell("bank.empty", f"loses {owed - paid} MC that the bank cannot pay.", seat)
    ends = state.setup.scenario.endings.empty_bank != "never"
    if ends and owed and not state.pool[MONEY] and state.ending != "end.bank":
        state.ending = "end.bank"
        state.tell("end.bank", "The bank has run out of money.")


def change_coins(state: Position) -> None:
    """Where large coins score, each player holds as many as they can get."""
    setup = state.setup
    if not setup.special.large_coin_points:
        return
    coins = list(state.large_coins)
    for seat in state.clockwise():
        while coins.count(seat) > state.money(seat) // setup.large_coin:
            coins.remove(seat)
            state.tell("score.coins", f"has to change a {setup.large_coin} MC coin back.", seat)
    for seat in state.clockwise():
        affordable = state.money(seat) // setup.large_coin
        while coins.count(seat) < affordable and len(coins) < setup.large_coins:
            coins.append(seat)
            state.tell("score.coins", f"changes money for a {setup.large_coin} MC coin.", seat)
    state.large_coins = tuple(sorted(coins))
