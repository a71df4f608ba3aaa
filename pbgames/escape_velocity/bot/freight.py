"""The free actions: selling, delivering, claiming, and moving cubes about."""

from collections.abc import Sequence

from pbgames.authoring import Action
from pbgames.escape_velocity.bot.equipment import Equipment, Reserve
from pbgames.escape_velocity.bot.values import Outlook
from pbgames.escape_velocity.components.places import BODY_OF, DESTINATION_OF, PLANETS
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.rules import cargo, launching, trade

_CASHED = frozenset((do.Deliver, do.Sell, do.Claim))
_HANDLED = _CASHED | {do.Unload, do.Drop, do.Load}


def next_step(equipment: Equipment, actions: Sequence[Action]) -> Action | None:
    outlook = equipment.outlook
    is_overpaid = outlook.prices.share() < trade.stock_price(outlook.state, outlook.seat)
    if is_overpaid and do.SellStock() in actions:
        return do.SellStock()
    if not (handled := [action for action in actions if type(action) in _HANDLED]):
        return None
    if equipment.weights.plans > 0 and (step := _put_by(equipment, handled)):
        return step
    for action in handled:
        if type(action) in _CASHED and _pays(equipment, action):
            return _best_claim(outlook, handled) if type(action) is do.Claim else action
    if outlook.weights.packs > 0 and (step := _hand_over(equipment, handled)):
        return step
    return _unload(equipment, handled) or _drop(equipment, actions)


def _pays(equipment: Equipment, action: Action) -> bool:
    outlook = equipment.outlook
    if isinstance(action, do.Claim):
        return outlook.prices.holding("claim", action.asteroid) >= 0
    if not isinstance(action, do.Sell) or action.source:
        return True
    site, reserve = action.location, equipment.reserve()
    is_needed = len(outlook.player.warehouses[site]) <= reserve.cubes
    if reserve.site == site and is_needed and not reserve.orbital:
        return False
    kept = outlook.prices.cube(DESTINATION_OF[site], site, is_held=True)
    return kept <= trade.sale_price(outlook.state, outlook.seat, site)


def _best_claim(outlook: Outlook, actions: Sequence[Action]) -> Action:
    def worth(claim: do.Claim) -> float:
        cubes = outlook.state.survey[claim.asteroid] if outlook.weights.packs > 0 else ()
        mined = sum(outlook.price(cube, 0) for cube in cubes)
        return outlook.prices.holding("claim", claim.asteroid) + mined / 10

    return max((action for action in actions if type(action) is do.Claim), key=worth)


def _spare_in_orbit(outlook: Outlook, reserve: Reserve, body: str) -> int:
    """Below 0 if a card is waiting for more."""
    needed = reserve.cubes if reserve.orbital and reserve.site == body else 0
    return len(outlook.player.orbits.get(body, ())) - needed


def _body_below(outlook: Outlook, number: int) -> str:
    return outlook.state.body_at(outlook.player.shuttles[number - 1].space) or ""


def _put_by(equipment: Equipment, actions: Sequence[Action]) -> Action | None:
    """The cheapest cube that an orbital is waiting for, before it can be sold."""
    outlook = equipment.outlook
    unloads = [
        action
        for action in actions
        if type(action) is do.Unload and action.store == "orbit"
        if _spare_in_orbit(outlook, equipment.reserve(), _body_below(outlook, action.shuttle)) < 0
    ]
    return min(unloads, key=lambda unload: outlook.price(unload.cube, 0), default=None)


def _hand_over(equipment: Equipment, actions: Sequence[Action]) -> Action | None:
    """Cubes are cheap to lift from the Moon, and can then ride with a colonist from Earth."""
    outlook = equipment.outlook
    for action in actions:
        if type(action) is do.Load and (body := _body_below(outlook, action.shuttle)):
            rider = outlook.player.shuttles[action.shuttle - 1].colonist
            if action.cube == rider and _spare_in_orbit(outlook, equipment.reserve(), body) > 0:
                return action
        elif type(action) is do.Unload and action.store == "orbit" and _has_ride(outlook, action):
            return action
    return None


def _has_ride(outlook: Outlook, unload: do.Unload) -> bool:
    """Whether a shuttle with a colonist could take all of this one's cubes."""
    state, player, cube = outlook.state, outlook.player, unload.cube
    shuttle, most = player.shuttles[unload.shuttle - 1], cargo.capacity(state, outlook.seat)
    if shuttle.colonist or set(shuttle.cubes) != {cube} or shuttle.space != state.sky["earth"]:
        return False
    cubes = len(shuttle.cubes) + player.orbits.get("earth", ()).count(cube)
    others = (s for s in player.shuttles if s.colonist == cube and s.space == shuttle.space)
    if any(other.cargo + cubes <= most for other in others):
        return True
    may_board = state.task.what == "launch" and outlook.weights.colonists > 0
    if not (may_board and state.waiting[cube] and cubes < most):
        return False
    fuel = launching.quote(state, outlook.seat, ("earth", 0, 1))[0]
    fare = launching.fare(state, outlook.seat, cube)
    return fuel <= player.cash + fare and fuel < fare + outlook.fee(cube)


def _unload(equipment: Equipment, actions: Sequence[Action]) -> Action | None:
    outlook, orbits = equipment.outlook, equipment.player.orbits
    for unload in actions:
        if type(unload) is not do.Unload:
            continue
        if unload.store != "orbit":
            is_aloft = outlook.player.shuttles[unload.shuttle - 1].space
            if is_aloft and DESTINATION_OF[unload.store] == unload.cube:
                return unload  # Its market is full: it can wait in the warehouse.
        elif (reserve := equipment.reserve()).cubes and not reserve.site:
            body, held = _body_below(outlook, unload.shuttle), map(len, orbits.values())
            is_short = reserve.cubes > max(held, default=0)
            if is_short and body in PLANETS and (not orbits or body in orbits):
                return unload
    return None


def _drop(equipment: Equipment, actions: Sequence[Action]) -> Action | None:
    outlook = equipment.outlook
    if not (drops := [action for action in actions if type(action) is do.Drop]):
        return None
    reserve = equipment.reserve()
    if reserve.cubes and not reserve.site:
        return None
    drops = [d for d in drops if _spare_in_orbit(outlook, reserve, BODY_OF[d.location]) > 0]
    if outlook.weights.packs <= 0:
        return next(iter(drops), None)
    if sale := next((drop for drop in drops if drop.cube == DESTINATION_OF[drop.location]), None):
        return sale
    if outlook.state.task.what == "launch":  # They may be waiting for a ride.
        return None
    for drop in drops:
        if step := _send_on(outlook, drop, actions):
            return step
    return max(drops, key=lambda drop: outlook.cube(drop.cube, drop.location), default=None)


def _send_on(outlook: Outlook, drop: do.Drop, actions: Sequence[Action]) -> Action | None:
    """A cube in orbit needs no Launch, if a shuttle is there or a yard can build one."""
    cube, body, fleet = drop.cube, BODY_OF[drop.location], outlook.player.shuttles
    rounds = outlook.trips[body, cube]
    if outlook.price(cube, 0) * outlook.in_time(rounds) <= outlook.rent * (rounds + 1):
        return None
    free = [n for n, s in enumerate(fleet, 1) if not s.colonist and set(s.cubes) <= {cube}]
    free.sort(key=lambda n: not fleet[n - 1].cubes)
    steps: list[Action] = [do.Load(cube, n) for n in free if _body_below(outlook, n) == body]
    steps += [do.Rebuild(n, body, orbit=True) for n in free]
    return next((step for step in steps if step in actions), None)
