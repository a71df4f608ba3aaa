"""Choosing the two action cards of a round."""

from collections.abc import Sequence
from random import Random

from pbgames.escape_velocity.bot import mining
from pbgames.escape_velocity.bot.equipment import Equipment
from pbgames.escape_velocity.bot.flights import Flight, flights
from pbgames.escape_velocity.bot.values import Outlook
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position.pieces import Shuttle
from pbgames.escape_velocity.rules import influence

_SUBSIDY = 2  # What placing one tends to bring its placer.


def choose(equipment: Equipment, pairs: Sequence[do.Choose], rng: Random) -> do.Choose:
    outlook, weights = equipment.outlook, equipment.weights
    idle, ready = _ready(outlook)
    builds = weights.equipment > 0
    worth = {
        "influence": _influence(outlook, ready, idle),
        "survey": mining.worth(outlook),
        "research": (equipment.research() if builds else 0) + _best_refit(outlook),
        "build": equipment.build() if builds else 0,
        "launch": _launch(outlook, ready, idle),
        **dict.fromkeys(outlook.game.pack.action_cards, 0),
    }
    for card in worth:
        worth[card] += rng.random() + outlook.prices.action_card(card)
    together = {("survey", "launch"): weights.fresh_cubes * worth["survey"] * bool(idle)}
    if weights.plans > 0 and builds:
        for card in ("survey", "research"):
            together[card, "build"] = equipment.build(after=card) - equipment.build()

    def total(pair: do.Choose) -> float:
        return worth[pair.first] + worth[pair.second] + together.get((pair.first, pair.second), 0)

    return max(pairs, key=total)


def _ready(outlook: Outlook) -> tuple[int, list[Flight]]:
    """How many shuttles could be launched, and the flights. Those that have arrived count."""
    after, idle = outlook.state.copy(), 0
    player = after.players[outlook.seat]
    for number, shuttle in enumerate(player.shuttles, 1):
        if shuttle.surface or not shuttle.cargo or _has_arrived(outlook, shuttle):
            idle += 1
            if shuttle.space:
                player.put(number, Shuttle(None, shuttle.space))
                player.cash += outlook.game.options.delivery_fee * shuttle.cargo
    return idle, flights(Outlook(after, outlook.seat, outlook.weights, outlook.prices))


def _has_arrived(outlook: Outlook, shuttle: Shuttle) -> bool:
    body = outlook.state.body_at(shuttle.space)
    if outlook.weights.packs > 0:
        cargo = filter(None, (shuttle.colonist, *shuttle.cubes))
        return all(body in outlook.goals(name) for name in cargo)
    return body in outlook.goals(shuttle.colonist or shuttle.cubes[0])


def _influence(outlook: Outlook, ready: list[Flight], idle: int) -> float:
    state, weights = outlook.state, outlook.weights
    worth = influence.income(state, outlook.seat) + (_SUBSIDY if state.subsidy_fund else 0)
    if state.order[0] == outlook.seat:
        return worth
    # Whoever launches first has the pick of the waiting colonists.
    fares = sorted((flight.profit for flight in ready if flight.colonist), reverse=True)
    return worth + sum(fares[:idle]) * weights.first_pick + weights.front * outlook.horizon


def _launch(outlook: Outlook, ready: list[Flight], idle: int) -> float:
    weights, hops = outlook.weights, 0.0
    if weights.packs > 0:  # A hop gives its shuttle straight back.
        hops = sum(flight.profit for flight in ready if not flight.rounds)
        ready = [flight for flight in ready if flight.rounds]
    profits = sorted((max(flight.profit, 0) for flight in ready), reverse=True)
    urgency = weights.launch + (1 - weights.launch) / (1 + outlook.horizon)
    return urgency * (sum(profits[:idle]) + hops)


def _best_refit(outlook: Outlook) -> float:
    track = outlook.game.pack.track.drives
    at = track.index(outlook.player.drive)
    return max(map(outlook.refit, track[max(at - 1, 0) : at + 2]))
