"""Each decision of the bots, which price their choices in dollars and fly by the planner."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from pbgames.authoring import Action
from pbgames.core.play.view import View
from pbgames.escape_velocity import planner
from pbgames.escape_velocity.bot import choosing, dealing, freight, mining, subsidies
from pbgames.escape_velocity.bot.equipment import NO_RESERVE, Equipment
from pbgames.escape_velocity.bot.flights import Flight, flights
from pbgames.escape_velocity.bot.plans import equipment_for
from pbgames.escape_velocity.bot.prices import prices_for
from pbgames.escape_velocity.bot.values import Outlook
from pbgames.escape_velocity.bot.weights import HEURISTIC, EscapeVelocityWeights
from pbgames.escape_velocity.components.orbits import Space
from pbgames.escape_velocity.components.places import BODY_OF
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position.state import Position
from pbgames.escape_velocity.rules import launching, movement
from pbgames.escape_velocity.rules.abilities import ability


def heuristic_bot(view: View[Any], actions: Sequence[Action], rng: Random) -> Action:
    """Flies colonists and cubes, builds what pays, and changes drive when that pays."""
    return decide(view, actions, rng, HEURISTIC)


def decide(
    view: View[Any], actions: Sequence[Action], rng: Random, weights: EscapeVelocityWeights
) -> Action:
    if len(actions) == 1:
        return actions[0]
    state: Position = view.position
    kind, seat, _ = state.task
    outlook = Outlook(state, seat, weights, prices_for(view))
    match kind:
        case "turn":
            return _take_turn(equipment_for(outlook), actions, rng)
        case "move":
            return _fly(outlook)
        case "choose":
            pairs = [action for action in actions if isinstance(action, do.Choose)]
            return choosing.choose(equipment_for(outlook), pairs, rng)
        case "pay":
            return _pay(equipment_for(outlook), actions)
        case "extract":
            mines = [action for action in actions if isinstance(action, do.Mine)]
            return max(mines, key=lambda mine: outlook.cube(mine.cube, mine.location))
        case "answer":
            return dealing.answer(equipment_for(outlook))
        case "bid":
            return dealing.bid(outlook, actions, rng)
        case "issue":
            return dealing.issue(outlook, actions)
    return actions[0]


def _take_turn(equipment: Equipment, actions: Sequence[Action], rng: Random) -> Action:
    weights, card = equipment.weights, equipment.state.task.what
    is_shrewd = card == "influence" and weights.packs > 0
    if is_shrewd and (step := subsidies.before_trading(equipment.outlook, actions)):
        return step
    if step := freight.next_step(equipment, actions):
        return step
    step = (_CARDS[card](equipment, actions) if card in _CARDS else None) or do.DONE
    return (weights.offers > 0 and dealing.offer_before(equipment, step, rng)) or step


def _research(equipment: Equipment, actions: Sequence[Action]) -> Action | None:
    builds = equipment.weights.equipment > 0

    def worth(action: Action) -> float:
        if type(action) is do.Take:
            return equipment.in_hand(action.design)
        if type(action) is do.Refit:
            return equipment.outlook.refit(action.drive)
        if type(action) is do.Salvage and builds:
            return equipment.in_hand(equipment.state.discards[-1])
        return equipment.unseen() if type(action) is do.Draw and builds else 0

    if takes := [action for action in actions if type(action) is do.Take]:
        return max(takes, key=worth)
    best = max(actions, key=worth)
    return best if worth(best) > 0 else None


def _build(equipment: Equipment, actions: Sequence[Action]) -> Action | None:
    return equipment.next_step(actions) if equipment.weights.equipment > 0 else None


def _pay(equipment: Equipment, actions: Sequence[Action]) -> Action:
    def loss(action: Action) -> float:
        if isinstance(action, do.Discard):
            return equipment.to_pay_with(action.design)
        if isinstance(action, do.Supply):
            return equipment.outlook.game.pack.destinations[action.cube].market[0]
        return 0

    licences = [action for action in actions if type(action) is do.License]
    if licences and equipment.weights.plans > 0:  # Its plan has counted on every one.
        return licences[0]
    return min(actions, key=loss)


def _launch(equipment: Equipment, actions: Sequence[Action]) -> Action | None:
    outlook = equipment.outlook
    reserve = equipment.reserve() if outlook.weights.plans > 0 else NO_RESERVE
    worthwhile = [flight for flight in flights(outlook, reserve) if flight.profit > 0]
    # A hop that needs no flying comes first, as it gives the shuttle straight back.
    worthwhile.sort(key=lambda flight: (flight.rounds > 0, -flight.profit))
    for flight in worthwhile:
        step = _towards(outlook, flight)
        if step in actions:
            if isinstance(step, do.Launch) and _saves_equipment(outlook, step, worthwhile):
                unaided = do.Launch(step.shuttle, step.colonist, unaided=True)
                return unaided if unaided in actions else step
            return step
        refusal = outlook.state.why_not(step)
        if refusal and refusal.rule in ("launch.fuel", "shuttle.buy") and outlook.player.stock:
            return do.SellStock()
    return None


def _towards(outlook: Outlook, flight: Flight) -> Action:
    shuttle = outlook.player.shuttles[flight.shuttle - 1]
    if shuttle.surface != flight.location:
        is_above = shuttle.space == outlook.state.sky[BODY_OF[flight.location]]
        if is_above and outlook.weights.packs > 0:
            return do.Land(flight.shuttle, flight.location)
        return do.Rebuild(flight.shuttle, flight.location)
    if flight.cubes:
        return do.Load(flight.cubes[0], flight.shuttle)
    return do.Launch(flight.shuttle, flight.colonist)


def _saves_equipment(outlook: Outlook, launch: do.Launch, planned: list[Flight]) -> bool:
    """Whether a discount would do more for a launch from Earth that is still to come."""
    state, seat = outlook.state, outlook.seat
    if outlook.weights.packs <= 0 or not any(flight.location == "earth" for flight in planned):
        return False
    idle = sum(not shuttle.cargo for shuttle in outlook.player.shuttles)
    fuel = launching.quote_for(state, seat, do.Launch(launch.shuttle, launch.colonist, True))[0]
    return idle > 0 and fuel < launching.fuel(state, seat, "earth", 0, 1)


def _fly(outlook: Outlook) -> Action:
    state, seat = outlook.state, outlook.seat
    for number in movement.unmoved(state, seat):
        goals, stops = _route(outlook, number)
        if not stops:
            continue
        flight = do.Fly(number, stops[0])
        if len(stops) > 1 and ability(state, seat, "extra_steps", None):
            shortcuts = (do.Fly(number, state.sky[goal]) for goal in goals)
            flight = next((f for f in shortcuts if movement.course(state, seat, f)[0]), flight)
        is_there = flight.space == outlook.player.shuttles[number - 1].space
        if not is_there and state._unbanned(seat, [flight]):
            return flight
    return do.DONE


def _route(outlook: Outlook, number: int) -> tuple[tuple[str, ...], tuple[Space, ...] | None]:
    """The bodies that a shuttle is making for, and its stops on the way."""
    state, orbits, player = outlook.state, outlook.game.orbits, outlook.player
    shuttle = player.shuttles[number - 1]
    if not shuttle.cargo or not shuttle.space:
        return (), None
    cargo = [shuttle.colonist, *shuttle.cubes] if shuttle.colonist else shuttle.cubes
    if outlook.weights.packs > 0:  # The nearest first, of those that can still be sold.
        cargo = [
            c for c in cargo if c == shuttle.colonist or state.open_spaces("market", c)
        ] or cargo
        goals = tuple(goal for name in dict.fromkeys(cargo) for goal in outlook.goals(name))
    else:
        goals = outlook.goals(cargo[0])
    if state.body_at(shuttle.space) in goals:
        return goals, None
    start = orbits.turned(shuttle.space, -1 if number in player.carried else 0)
    drive, before = movement.drive_of(state, player.drive), orbits.later(state.sky, -1)
    return goals, planner.fastest(orbits, drive, tuple(before.items()), start, goals)


_CARDS: dict[str, Callable[[Equipment, Sequence[Action]], Action | None]] = {
    "influence": lambda equipment, actions: subsidies.place(equipment.outlook, actions),
    "survey": mining.next_step,
    "research": _research,
    "build": _build,
    "launch": _launch,
}
