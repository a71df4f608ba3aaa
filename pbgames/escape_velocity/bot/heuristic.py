"""The heuristic bot: it prices each choice in dollars, and flies by the planner."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, TypeVar

from pbgames.authoring import Action
from pbgames.core.play.view import View
from pbgames.escape_velocity import planner
from pbgames.escape_velocity.bot.values import SPARE_CARD, SPARE_CUBE, Outlook, Style
from pbgames.escape_velocity.components.places import DESTINATION_OF, DESTINATIONS, PLANETS
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position.state import Position
from pbgames.escape_velocity.rules import movement
from pbgames.escape_velocity.rules.abilities import ability

A = TypeVar("A", bound=Action)
_CURIOSITY = 0.2  # How often it picks a new action card, which it cannot price.


def heuristic_bot(view: View[Any], actions: Sequence[Action], rng: Random) -> Action:
    """Flies colonists and cubes, builds what pays, and changes drive when that pays."""
    return decide(view, actions, rng, Style())


def decide(view: View[Any], actions: Sequence[Action], rng: Random, style: Style) -> Action:
    if len(actions) == 1:
        return actions[0]
    state: Position = view.position
    kind, seat, what = state.task
    outlook = Outlook(state, seat, style)
    match kind:
        case "choose":
            worth = {card: v + rng.random() for card, v in outlook.action_cards().items()}
            for card in state.game.pack.action_cards:
                worth[card] = max(worth.values()) + 1 if rng.random() < _CURIOSITY else 0
            return max(_of(actions, do.Choose), key=lambda c: worth[c.first] + worth[c.second])
        case "turn":
            play = _CARDS.get(what)
            return _cash_in(outlook, actions) or (play and play(outlook, actions)) or do.DONE
        case "pay":
            return _pay(outlook, actions)
        case "move":
            return _fly(outlook)
        case "extract":
            return max(_of(actions, do.Mine), key=lambda m: outlook.cube(m.cube, m.location))
        case "answer":
            return do.Accept() if _deal(outlook) > 0 else do.Decline()
        case "bid":
            # A share is worth buying below its final worth, while a launch can still be paid for.
            share = min(state.game.pack.money.stock_worth - 2, outlook.player.cash - 2)
            limit = share if what == "share" else rng.randint(0, 2)
            bids = [bid for bid in _of(actions, do.Bid) if bid.dollars <= limit]
            return max(bids, key=lambda bid: bid.dollars, default=actions[0])
    return actions[0]


def _of(actions: Sequence[Action], kind: type[A]) -> list[A]:
    return [action for action in actions if isinstance(action, kind)]


def _cash_in(outlook: Outlook, actions: Sequence[Action]) -> Action | None:
    """The free actions that are always worth taking."""
    state, player = outlook.state, outlook.player
    for action in actions:
        if isinstance(action, do.Deliver | do.Sell | do.Claim):
            return action
    wanted = outlook.orbital_cubes() if outlook.style.equipment else 0
    short = wanted - max(map(len, player.orbits.values()), default=0)
    for unload in _of(actions, do.Unload):
        shuttle = player.shuttles[unload.shuttle - 1]
        body = state.body_at(shuttle.space)
        if unload.store == "orbit":
            gathering = not player.orbits or body in player.orbits
            if short > 0 and body in PLANETS and gathering:
                return unload
        elif shuttle.space and DESTINATION_OF[unload.store] == unload.cube:
            return unload  # Its market is full: it can wait in the warehouse.
    return next(iter(_of(actions, do.Drop)), None) if not wanted else None


def _influence(outlook: Outlook, actions: Sequence[Action]) -> Action | None:
    state, player = outlook.state, outlook.player

    def odds(subsidy: do.Subsidize) -> float:
        """Roughly, the chance of collecting it ourselves."""
        name = subsidy.destination
        if subsidy.spot == "colonist":
            idle = any(not shuttle.cargo for shuttle in player.shuttles)
            return 0.9 if "launch" in player.cards and idle else 0.3
        if subsidy.spot == "colony":
            coming, covered = sum(s.colonist == name for s in player.shuttles), state.colonies[name]
        else:
            coming, covered = sum(s.cubes.count(name) for s in player.shuttles), state.markets[name]
        return 0.8 / (subsidy.rung - covered) if subsidy.rung - covered <= coming else 0

    return max(_of(actions, do.Subsidize), key=odds, default=None)


def _survey(outlook: Outlook, actions: Sequence[Action]) -> Action | None:
    player, destinations = outlook.player, outlook.game.pack.destinations
    if surveys := _of(actions, do.Survey):
        sites = outlook.game.sites(player.claim)

        def promise(survey: do.Survey) -> float:
            site = survey.location
            near = sum(outlook.trip(site, name) for name in DESTINATIONS) / len(DESTINATIONS)
            may_mine = 9 if site in sites else 0
            return may_mine - destinations[DESTINATION_OF[site]].ev - near / 2

        return max(surveys, key=promise)
    mines = _of(actions, do.Mine)
    sites = tuple(dict.fromkeys(mine.location for mine in mines))
    worth = {do.Mine(cube, site): value for site in sites for value, cube in outlook.box(site)}
    return max((m for m in mines if worth[m] > 0), key=worth.__getitem__, default=None)


def _research(outlook: Outlook, actions: Sequence[Action]) -> Action | None:
    def worth(action: Action) -> float:
        if isinstance(action, do.Take):
            return outlook.prospect(action.design)
        if isinstance(action, do.Refit):
            return outlook.refit(action.drive)
        if isinstance(action, do.Salvage) and outlook.style.equipment:
            return outlook.prospect(outlook.state.discards[-1])
        return 1.5 * SPARE_CARD if isinstance(action, do.Draw) and outlook.style.equipment else 0

    best = max(actions, key=worth)
    return best if worth(best) > 0 else None


def _build(outlook: Outlook, actions: Sequence[Action]) -> Action | None:
    builds = _of(actions, do.Build) if outlook.style.equipment else []
    return max(
        (build for build in builds if outlook.card(build.design, build.location) > 0),
        key=lambda b: outlook.card(b.design, b.location) + outlook.prospect(b.design),
        default=None,
    )


def _pay(outlook: Outlook, actions: Sequence[Action]) -> Action:
    def loss(action: Action) -> float:
        if isinstance(action, do.Discard):
            return outlook.prospect(action.design)
        if isinstance(action, do.Supply):
            return outlook.game.pack.destinations[action.cube].market[0]
        return 0

    return min(actions, key=loss)


def _launch(outlook: Outlook, actions: Sequence[Action]) -> Action | None:
    flights = [flight for flight in outlook.flights() if flight.profit > 0]
    # A hop that needs no flying comes first, as it gives the shuttle straight back.
    for flight in sorted(flights, key=lambda f: (f.rounds > 0, -f.profit)):
        step: Action
        if outlook.player.shuttles[flight.shuttle - 1].surface != flight.location:
            step = do.Rebuild(flight.shuttle, flight.location)
        elif flight.cubes:
            step = do.Load(flight.cubes[0], flight.shuttle)
        else:
            step = do.Launch(flight.shuttle, flight.colonist)
        if step in actions:
            return step
        refusal = outlook.state.why_not(step)
        if refusal and refusal.rule in ("launch.fuel", "shuttle.buy") and outlook.player.stock:
            return do.SellStock()
    return None


def _fly(outlook: Outlook) -> Action:
    state, seat, orbits = outlook.state, outlook.seat, outlook.game.orbits
    drive = movement.drive_of(state, outlook.player.drive)
    before = tuple(orbits.later(state.sky, -1).items())
    for number in movement.unmoved(state, seat):
        shuttle = outlook.player.shuttles[number - 1]
        if not shuttle.cargo or not shuttle.space:
            continue
        goals = outlook.goals(shuttle.colonist or shuttle.cubes[0])
        if state.body_at(shuttle.space) in goals:
            continue
        start = orbits.turned(shuttle.space, -1 if number in outlook.player.carried else 0)
        if not (stops := planner.fastest(orbits, drive, before, start, goals)):
            continue
        flight = do.Fly(number, stops[0])
        if len(stops) > 1 and ability(state, seat, "extra_steps", None):
            shortcuts = (do.Fly(number, state.sky[goal]) for goal in goals)
            flight = next((f for f in shortcuts if movement.course(state, seat, f)[0]), flight)
        if flight.space != shuttle.space and state._unbanned(seat, [flight]):
            return flight
    return do.DONE


def _deal(outlook: Outlook) -> float:
    """What the offer on the table would gain us."""
    offer, pack = outlook.state.offer, outlook.game.pack
    assert offer

    def worth(item: do.Item, ours: bool) -> float:
        match item.kind:
            case "money":
                return int(item.what)
            case "stock":
                return int(item.what) * pack.money.stock_worth
            case "card":
                return outlook.prospect(item.what) if ours or outlook.horizon > 0 else 0
            case "built":
                materials = SPARE_CUBE * pack.equipment[item.what].cubes
                return outlook.card(item.what, item.where) + materials
            case "loan":
                return 0.5  # It costs nothing, but helps a rival.
            case "colonist" if ours:
                return outlook.game.options.delivery_fee
            case "colonist":
                return outlook.game.options.delivery_fee * 0.3 if outlook.cap else 0
            case "cargo" if ours:
                return pack.destinations[item.what].market[0]
            case "cargo":
                return SPARE_CUBE if outlook.cap else 0
        return max(outlook.cube(item.what, item.where), SPARE_CUBE if ours else 0)

    return sum(worth(i, False) for i in offer.give) - sum(worth(i, True) for i in offer.take)


_CARDS: dict[str, Callable[[Outlook, Sequence[Action]], Action | None]] = {
    "influence": _influence,
    "survey": _survey,
    "research": _research,
    "build": _build,
    "launch": _launch,
}
