"""The Stock Market: prices, crashes, and the Trade action."""

from collections.abc import Sequence

from pbgames.authoring import COUNT, Action, Chance, Draw, Refusal, count, hook, series
from pbgames.core.errors import unknown
from pbgames.living_planet.components.pieces import MONEY, amount
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.records import Task
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import bank
from pbgames.living_planet.rules.action_phase import pipelines
from pbgames.living_planet.rules.decisions import Choice


def move_price(state: Position, resource: str, change: int, rule: str) -> None:
    track, old, name = state.game.pack.market, state.prices[resource], resource.title()
    if resource in state.setup.locked:
        state.tell(_locked(state, resource), f"{name} stays locked at {old} MC.")
    elif rule != "trade.price" and not state.setup.scenario.supply.market_deck:
        state.tell("condition.stagnation", f"{name} stays at {old} MC.")
    elif old + change > track.highest:
        _crash(state, resource, max(track.lowest, min(old + change - track.highest, track.highest)))
    else:
        new = state.prices[resource] = max(state.setup.lowest_price, old + change)
        if new > max(track.lowest, old + change):
            rule = "condition.regulated"
        moves = f"stays at {old}" if new == old else f"goes from {old} to {new}"
        state.tell(rule, f"{name} {moves} MC.")


def _locked(state: Position, resource: str) -> str:
    return state.setup.because(f"lock-{resource}", "market.locked")


def _crash(state: Position, resource: str, price: int) -> None:
    state.prices[resource] = price
    state.crashes += ((state.round, resource),)
    state.tell("market.crash", f"{resource.title()} crashes to {price} MC.")
    for seat in state.clockwise():
        if held := state.screens[seat][resource]:
            bank.pay(state, seat, resource, held)
            text = f"must sell {amount(held, resource)}, for {held * price} MC."
            state.tell("market.crash", text, seat)
            bank.earn(state, seat, held * price)
    if price < (floor := state.setup.lowest_price):
        state.prices[resource] = floor
        state.tell("condition.regulated", f"{resource.title()} returns to {floor} MC.")
    if state.setup.crashes and len(state.crashes) >= state.setup.crashes and not state.ending:
        state.ending = "end.crashes"
        state.tell("end.crashes", "That was the last crash: the game ends after this turn.")


@hook("trade.price", COUNT)
def sale_price(state: Position, seat: int, resource: str) -> int:
    """What `seat` gets for each unit sold in a Trade."""
    price = state.prices[resource] * (2 if pipelines.refines(state, seat, resource) else 1)
    office = state.controlled(seat, "trading-office")
    return price + (state.game.pack.market.office_bonus if office else 0)


def shift(state: Position, direction: str) -> int:
    """How far the Leader effect moves a price, "up" or "down"."""
    return state.game.pack.market.leader_shift * (1 if direction == "up" else -1)


def card_title(state: Position, card: str) -> str:
    resource, change = state.setup.cards[card]
    return f"{resource.title()} {change:+}"


def begin(state: Position, seat: int, action: do.Trade) -> None:
    state.push(Task("market-card", seat), Task("lots", seat))
    if number := min(state.value, len(state.setup.cards)):
        state.push(Task("draw-cards", number=number))


def _market_draws(state: Position, task: Task) -> Chance:
    cards, shuffle = state.market_deck.middle, state.market_deck.shuffle
    if not cards:  # It is drawn from as the shuffled discards, which it is about to become.
        cards, shuffle = tuple(sorted(state.discards)), shuffle + 1
    return Chance("market deck", list(map(do.Draw, cards)), None, shuffle)


def _draw_card(state: Position, task: Task, action: do.Draw) -> None:
    if not state.market_deck.middle:
        state.market_deck, state.discards = state.market_deck.shuffled_with(state.discards), ()
    state.market_deck = state.market_deck.without(action.card)
    state.drawn_cards += (action.card,)
    if len(state.drawn_cards) < task.number:
        state.push(task)
    else:
        cards = ", ".join([card_title(state, card) for card in state.drawn_cards])
        state.tell("trade.cards", f"trades, and draws {cards}.", state.colour)


DRAW = Draw("Which market card is drawn?", _market_draws, _draw_card)


class MarketCard(Choice):
    """`number` counts the cards applied."""

    rule = "trade.cards"
    kinds = (do.Apply, do.Shift, do.Done)

    def waits(self, state: Position, task: Task) -> bool:
        return bool(state.drawn_cards)

    def prompt(self, state: Position, task: Task) -> str:
        if task.number:
            return f"Your {state.game.pack.called('forecast')} lets you apply a second market card."
        return "Apply one of the market cards."

    def actions(self, state: Position, task: Task) -> Sequence[Action]:
        actions: list[Action] = [do.Apply(card) for card in state.drawn_cards]
        if not task.number and state.has_effect(task.seat, "price"):
            free = [r for r in state.setup.resources if r not in state.setup.locked]
            actions += [do.Shift(resource, way) for resource in free for way in ("up", "down")]
        if state.controlled(task.seat, "forecast"):
            actions.append(do.DONE)
        return actions

    def refusal(self, state: Position, task: Task, action: Action) -> Refusal | None:
        if action in self.actions(state, task):
            return None
        if not isinstance(action, do.Shift):
            return Refusal(self.rule, f"Apply one of {series(state.drawn_cards, 'or')}.")
        if action.resource in state.setup.locked:
            reason = f"Nothing moves the price of {action.resource.title()}."
            return Refusal(_locked(state, action.resource), reason)
        leader = f"a Leader who played card {state.game.pack.leader_cards.price}"
        reason = f"Only {leader} shifts a price up or down, once, before any card."
        return Refusal("leader.price", reason)

    def play(self, state: Position, task: Task, action: Action) -> None:
        if isinstance(action, do.Shift):
            state.use_effect(task.seat)
            state.tell("leader.price", "uses the Leader effect on a price.", task.seat)
            move_price(state, action.resource, shift(state, action.direction), "leader.price")
            state.push(task)
            return
        if isinstance(action, do.Apply):
            rule = "building.forecast" if task.number else self.rule
            state.tell(rule, f"applies {card_title(state, action.card)}.", task.seat)
            move_price(state, *state.setup.cards[action.card], "market.track")
            if not task.number and state.controlled(task.seat, "forecast"):
                state.discards += (action.card,)
                state.drawn_cards = tuple(c for c in state.drawn_cards if c != action.card)
                state.push(task._replace(number=1))
                return
        state.discards, state.drawn_cards = state.discards + state.drawn_cards, ()


def allowance(state: Position, seat: int) -> int | None:
    """How many more units may change hands in this Trade. None: any number."""
    if state.controlled(seat, "warehouse"):
        return None
    return state.value - sum([number for _, number in state.traded])


class Lots(Choice):
    rule = "trade.lots"
    kinds = (do.Buy, do.Sell, do.Done)

    def prompt(self, state: Position, task: Task) -> str:
        left = allowance(state, task.seat)
        limit = "any number of units" if left is None else f"up to {count(left, 'unit')}"
        types = "any types" if state.controlled(task.seat, "outpost") else "one type"
        return f"Buy or sell {limit}, of {types}."

    def private(self, state: Position, task: Task) -> bool:
        """The lots on offer show what a screen hides."""
        return state.setup.special.screens

    def actions(self, state: Position, task: Task) -> Sequence[Action]:
        screen, left = state.screens[task.seat], allowance(state, task.seat)
        traded = dict(state.traded)
        most_bought, actions = state.game.pack.market.most_bought, list[Action]()
        for resource, price in state.prices.items():
            if resource not in traded:
                sold = screen[resource]
                bought = min(most_bought, state.pool[resource], screen[MONEY] // price)
                if left is not None:
                    sold, bought = min(sold, left), min(bought, left)
                for number in range(1, sold + 1):
                    actions.append(do.Sell(number, resource))
                for number in range(1, bought + 1):
                    actions.append(do.Buy(number, resource))
        actions.append(do.DONE)
        return actions

    def refusal(self, state: Position, task: Task, action: Action) -> Refusal | None:
        if not isinstance(action, do.Buy | do.Sell):
            return None
        resource, number, left = action.resource, action.count, allowance(state, task.seat)
        if resource not in state.prices:
            return Refusal(self.rule, unknown("resource in play", resource, state.prices))
        if resource in dict(state.traded):
            return Refusal(self.rule, f"You have already traded {resource.title()} in this Trade.")
        if number < 1:
            return Refusal(self.rule, "A lot is at least 1 unit.")
        if left is not None and number > left:
            return Refusal(self.rule, f"Your die allows {count(left, 'more unit')}, not {number}.")
        if isinstance(action, do.Sell):
            return bank.lack(state, task.seat, {resource: number}, self.rule)
        if number > (most := state.game.pack.market.most_bought):
            return Refusal(self.rule, f"Nobody buys more than {most} of one type.")
        if number > state.pool[resource]:
            return Refusal(self.rule, f"The pool has {amount(state.pool[resource], resource)}.")
        return bank.lack(state, task.seat, {MONEY: number * state.prices[resource]}, self.rule)

    def play(self, state: Position, task: Task, action: do.Buy | do.Sell | do.Done) -> None:
        seat, called = task.seat, state.game.pack.called
        if not isinstance(action, do.Done):
            if state.traded:
                text = f"trades a further type, by the {called('outpost')}."
                state.tell("building.outpost", text, seat)
            state.traded += ((action.resource, action.count),)
            if sum([number for _, number in state.traded]) > state.value:
                text = f"trades beyond the die, by the {called('warehouse')}."
                state.tell("building.warehouse", text, seat)
            deal = _buy if isinstance(action, do.Buy) else _sell
            deal(state, seat, action.resource, action.count)
            if state.controlled(seat, "outpost") and allowance(state, seat) != 0:
                state.push(task)
                return
        state.traded = ()


def _buy(state: Position, seat: int, resource: str, number: int) -> None:
    cost = number * state.prices[resource]
    state.tell("trade.lots", f"buys {amount(number, resource)} for {cost} MC.", seat)
    bank.pay(state, seat, MONEY, cost)
    bank.take(state, seat, resource, number)
    move_price(state, resource, 1, "trade.price")


def _sell(state: Position, seat: int, resource: str, number: int) -> None:
    takings = number * sale_price(state, seat, resource)
    if pipelines.refines(state, seat, resource):
        state.tell("building.refinery", f"sells {resource.title()} at double the price.", seat)
    if state.controlled(seat, "trading-office"):
        office = state.game.pack.called("trading-office")
        state.tell("building.office", f"gets the {office}'s bonus.", seat)
    state.tell("trade.lots", f"sells {amount(number, resource)} for {takings} MC.", seat)
    bank.pay(state, seat, resource, number)
    bank.earn(state, seat, takings)
    move_price(state, resource, -1, "trade.price")
