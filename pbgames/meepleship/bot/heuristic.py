"""A bot that plays for the team, and for its own score while Earth is in no danger.

Every seat works out the same plan from the position, so bots co-operate without talking: the
timers go to whoever is nearest, and the Enforcer best placed to Board is the runner.
"""

from collections.abc import Sequence
from random import Random

from pbgames.authoring import Action
from pbgames.core.play.view import View
from pbgames.meepleship.bot.prices import PRIZE, Prices, prices_for
from pbgames.meepleship.bot.routes import Route, routes
from pbgames.meepleship.bot.weights import HEURISTIC, MeepleshipWeights
from pbgames.meepleship.components.ship import EARTH, FACES
from pbgames.meepleship.position import actions as do
from pbgames.meepleship.position.actions import Move, Teleport
from pbgames.meepleship.position.state import Position
from pbgames.meepleship.rules import dice, invasion

_ORDINARY = FACES[1:-1]  # Neither Probed nor a Slaughter.
_SPENDS = {  # The card that each verb gives up.
    **{card: card for card in ("hyper-action", "laser", "teleport")},
    "reroll": "luck",
    "discard": "set-back",
}


def heuristic_bot(view: View[Position], actions: Sequence[Action], rng: Random) -> Action:
    return by_rule_of_thumb(view, actions, rng, HEURISTIC)


def by_rule_of_thumb(
    view: View[Position], actions: Sequence[Action], rng: Random, weights: MeepleshipWeights
) -> Action:
    state, prices = view.position, prices_for(view, rng)
    if state.seen is not None:
        wishes: list[Action] = [do.REROLL, do.KEEP] if _unlucky(state, state.seen) else [do.KEEP]
    elif state.foes:
        wishes = _in_a_fight(state)
    else:
        wishes = _at_leisure(state, actions, rng, weights, prices)
    if prices.hoarded:
        wishes = [wish for wish in wishes if _SPENDS.get(wish.verb) not in prices.hoarded]
        if "set-back" in prices.hoarded:
            wishes = [wish for wish in wishes if wish != do.FIGHT_DISCARDING]
    return next(filter(actions.__contains__, wishes), do.END)


def is_calm(state: Position) -> bool:
    """Whether there is time to spare: no clock, and no wave near."""
    last_saucer = state.game.pack.invasion.saucers - 1
    return not (state.invaders or state.saucers >= last_saucer or invasion.clock(state))


def _power(state: Position) -> float:
    """The Meeples that an ordinary Fight roll destroys, on average."""
    return sum([dice.destroyed(state, face) for face in _ORDINARY]) / len(_ORDINARY)


def _unlucky(state: Position, roll: int) -> bool:
    throw, fights = dice.throw(state, roll), 9 if state.actions is None else state.actions
    if throw.kind == "meeples":
        if roll <= 70:
            return False
        beatable = fights * _power(state)
        return beatable > 0 and state.foes + throw.meeples > beatable
    if throw.special == "probed":
        return True
    return roll <= 50 and state.foes - throw.meeples > fights * _power(state)


def _in_a_fight(state: Position) -> list[Action]:
    enforcer, ship, foes = state.enforcer, state.game.ship, state.foes
    wishes: list[Action] = []
    may_flee = state.actions == 1 and "teleport" in enforcer.cards
    may_hurry = state.actions == 0 and "hyper-action" in enforcer.cards
    if may_flee or may_hurry or "laser" in enforcer.cards:
        power, fights = _power(state), 2 if state.actions is None else state.actions
        if foes > fights * power:
            wishes.append(do.LASER)
        if may_hurry and (foes <= power or enforcer.area == EARTH):
            wishes.append(do.HYPER_ACTION)
        if may_flee and foes > 2 * power and enforcer.area != EARTH:
            wishes += [Teleport(a) for a in ship.exits[enforcer.area] if _quiet(state, a)]
    if enforcer.set_backs and (foes <= 3 or state.actions is None or state.actions * 4 >= foes):
        wishes.append(do.FIGHT_DISCARDING)
    return [*wishes, do.FIGHT]


def _at_leisure(
    state: Position,
    actions: Sequence[Action],
    rng: Random,
    weights: MeepleshipWeights,
    prices: Prices,
) -> list[Action]:
    game, enforcer = state.game, state.enforcer
    hurried = invasion.clock(state) > 0 or weights.reckless > 0
    calm, fresh = is_calm(state), state.whole_turn
    spare: list[Action] = [do.DISCARD]
    may_search = (calm or weights.reckless > 0) and state.deck["spaceship"]
    if may_search and prices.search > 0 and state.actions is not None:
        spare.append(do.SEARCH)
    # A prize is worth staying aboard for, while there is time.
    lingers = calm and state.round < game.options.max_rounds / 2
    if lingers and prices.search >= PRIZE and may_search and do.SEARCH in actions:
        return [do.SEARCH]
    greedy = lingers and prices.tech >= PRIZE and state.actions is not None
    # Landing with no action left to Fight would only bring more Meeples.
    if do.BOARD in actions and not greedy and (fresh or not calm or not state.meeples[EARTH]):
        return [do.BOARD]
    runner = _runner(state)
    goal = _timer_rooms(state, runner).get(state.seat)
    if goal == enforcer.area:
        return [do.ACTIVATE, *spare]
    races = (calm and prices.tech > 0) or state.seat == runner
    if goal is None and (races or enforcer.area in game.ship.elevators):
        ready = _tech_at_bay(state, state.seat) >= game.options.tech_to_board
        goal = game.ship.bay if ready and not greedy else _best_hunt(state, actions)
    if goal is None or goal == enforcer.area:
        return spare
    step = routes(game.ship)[enforcer.area][goal].steps[0]
    # Without a clock, waiting is free: meet Meeples with a whole turn in hand.
    if not (fresh or _quiet(state, step) or (hurried and (state.actions or 0) > 1)):
        return spare
    if Move(step) in actions or Teleport(step) in actions:
        return [Move(step), Teleport(step)]
    queueing = step in game.ship.elevators and any(e.area == step for e in state.enforcers)
    if queueing or not fresh:
        return spare
    # A lock or an override bars the way: earn Tech, or at least try somewhere else.
    hunt = _best_hunt(state, actions) or goal
    return [Move(routes(game.ship)[enforcer.area][hunt].steps[0]), rng.choice(actions)]


def _quiet(state: Position, area: str) -> bool:
    return area not in state.game.ship.rolls and not state.meeples[area]


def _net_tech(state: Position, route: Route) -> int:
    tech = state.game.pack.tech
    net = route.fights * tech.clear - route.locks * tech.lock
    for area, cache in state.caches.items():
        if area in route.steps:
            net += cache
    return net


def _tech_at_bay(state: Position, seat: int) -> int:
    ship, enforcer = state.game.ship, state.enforcers[seat]
    return enforcer.tech + _net_tech(state, routes(ship)[enforcer.area][ship.bay])


def _runner(state: Position) -> int | None:
    """The seat that could Board soonest. A Tech takes about three actions to earn."""
    ship, needed = state.game.ship, state.game.options.tech_to_board

    def effort(seat: int) -> float:
        short = max(0, needed - _tech_at_bay(state, seat))
        return 3 * short + routes(ship)[state.enforcers[seat].area][ship.bay].effort

    aboard = [seat for seat, enforcer in enumerate(state.enforcers) if enforcer.area != EARTH]
    return min(aboard, key=effort, default=None)


def _timer_rooms(state: Position, runner: int | None) -> dict[int, str]:
    """A room for each seat that owes a timer, nearest pairs first."""
    game, enforcers = state.game, state.enforcers
    ship, ways = game.ship, routes(game.ship)
    owed = {
        seat: game.timers_each - len(enforcer.timers)
        for seat, enforcer in enumerate(enforcers)
        if len(enforcer.timers) < game.timers_each and enforcer.area != EARTH
    }
    if not owed:
        return {}
    taken = {room for enforcer in enforcers for room in enforcer.timers}
    free = [room for room in ship.timer_rooms if room not in taken]
    # The runner is going to the Bay anyway, so their last timer can wait until then.
    plan = {}
    if runner is not None and owed.get(runner) == 1 and ship.bay in free:
        here = enforcers[runner].area
        if here not in free:
            del owed[runner]
            free.remove(ship.bay)
        elif here == ship.bay:
            plan[runner] = here
    pairs = ((ways[enforcers[s].area][room].effort, s, room) for s in owed for room in free)
    for _, seat, room in sorted(pairs):
        if seat not in plan and room not in plan.values():
            plan[seat] = room
    return plan


def _best_hunt(state: Position, actions: Sequence[Action]) -> str | None:
    """The area whose route earns Tech fastest, among those that can be started on."""
    enforcer, ship = state.enforcer, state.game.ship
    if enforcer.area == EARTH:
        return None
    # If no route earns any, step out by the cheapest way, to come back in for another roll.
    exits = ship.exits[enforcer.area]
    best, best_rate = min(exits, key=exits.__getitem__, default=None), 0.0
    barred = {area for area in exits if state.whole_turn and Move(area) not in actions}
    for area, route in routes(ship)[enforcer.area].items():
        if not route.steps or route.steps[0] in barred:
            continue
        may_fight = area in ship.hunting or state.meeples[area] > 0
        gain = _net_tech(state, route) + (0.25 if may_fight else 0)
        if gain / route.effort > best_rate:
            best, best_rate = area, gain / route.effort
    return best
