"""The Launch card: tickets, fuel and lift-off."""

from collections.abc import Iterator, Sequence

from pbgames.authoring import COUNT, REFUSAL, Action, Refusal, hook, series
from pbgames.escape_velocity.components.effects import FUEL_AIDS
from pbgames.escape_velocity.components.places import BODY_OF, DESTINATION_OF, DESTINATIONS, THE, a
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position.pieces import Shuttle, Subsidy
from pbgames.escape_velocity.position.state import Position
from pbgames.escape_velocity.rules import influence
from pbgames.escape_velocity.rules.abilities import ability, equipment_with, remembered, unused
from pbgames.escape_velocity.rules.cargo import capacity, room_refusal

Load = tuple[str, int, int]  # The location that it lifts off from, its cubes and its colonists.
Quote = tuple[int, tuple[str, ...]]
_NOBODY_BOARDS = (("", 0),)


@hook("launch.ticket", COUNT)
def ticket(state: Position, seat: int, destination: str) -> int:
    """What a colonist pays on boarding."""
    tickets = state.game.pack.destinations[destination].tickets
    return tickets[state.colonies[destination]] + ability(state, seat, "ticket_bonus", "earth")


@hook("launch.fuel", COUNT)
def fuel(state: Position, seat: int, location: str, cubes: int, colonists: int) -> int:
    """The cost of a launch, with any lowering of the EV but before discounts."""
    pack = state.game.pack
    ev = pack.destinations[DESTINATION_OF[location]].ev - ability(state, seat, "lower_ev", location)
    cost = max(ev, 0) * colonists
    if cubes:
        cost += max(ev - ability(state, seat, "lower_cube_ev", location), 0) * cubes
    return max(cost, pack.money.least_fuel)


def quote(state: Position, seat: int, load: Load, unaided: bool = False) -> Quote:
    """The fuel to pay, and the once-a-turn equipment used. None is spent where it saves nothing."""
    return _quote(state, seat, load, not state.turn.launches, unaided)


@remembered
def _quote(state: Position, seat: int, load: Load, first: bool, unaided: bool) -> Quote:
    aids = _fuel_aids(state, seat, load[0])
    if unaided:
        return _discounted(_without(state, aids), seat, load, first, unaided)
    cost, discounts = _discounted(state, seat, load, first, unaided)
    needed = []
    for name in aids:
        spared = _without(state, [name])
        other_cost, other_discounts = _discounted(spared, seat, load, first, unaided)
        if other_cost <= cost and len(other_discounts) <= len(discounts):
            state, cost, discounts = spared, other_cost, other_discounts
        else:
            needed.append(name)
    return cost, (*needed, *(name for name in discounts if name not in needed))


def _fuel_aids(state: Position, seat: int, location: str) -> list[str]:
    player = state.players[seat]
    if not any(key in state.game.fuel_aids for key, _ in player.equipment + player.borrowed):
        return []
    names = (name for aid in FUEL_AIDS for name in equipment_with(state, seat, aid, location))
    return list(dict.fromkeys(names))


def _without(state: Position, names: list[str]) -> Position:
    """The position as if this equipment had been used already."""
    if not names:
        return state
    spared = state.copy()
    spared.turn.used += tuple(names)
    return spared


def _discounted(state: Position, seat: int, load: Load, first: bool, unaided: bool) -> Quote:
    location, cubes, colonists = load
    cost = fuel(state, seat, location, cubes, colonists)
    least, used = min(state.game.pack.money.least_fuel, cost), []
    if first:
        cost -= ability(state, seat, "first_launch_discount", location)
    if not unaided and cost > least:
        lifts = [] if colonists else unused(state, seat, "free_lift", location)
        savings = [(name, cost) for name, _ in lifts]
        for name, dollars in (*savings, *unused(state, seat, "fuel_discount", location)):
            if cost > least:
                cost -= dollars
                used.append(name)
    return max(cost, least), tuple(used)


def quote_for(state: Position, seat: int, action: do.Launch) -> Quote:
    shuttle = state.players[seat].shuttles[action.shuttle - 1]
    assert shuttle.surface
    colonists = 1 if action.colonist or shuttle.colonist else 0
    return quote(state, seat, (shuttle.surface, len(shuttle.cubes), colonists), action.unaided)


def fare(state: Position, seat: int, destination: str) -> int:
    """All the money that comes aboard with a colonist."""
    return ticket(state, seat, destination) + influence.on(state, "colonist", destination)


@hook("launch.cargo", REFUSAL)
def cargo_refusal(
    state: Position, seat: int, location: str, cubes: int, colonists: int
) -> Refusal | None:
    """Why this load may not lift off from a location."""
    if not cubes and not colonists:
        return Refusal("launch.cargo", "A shuttle needs cargo to launch.")
    return None


def actions(state: Position, seat: int) -> list[Action]:
    """The same as `launch_refusal`, working out once what is the same for every colonist."""
    found: list[Action] = []
    fares = None
    for number, shuttle in enumerate(state.players[seat].shuttles, 1):
        if shuttle.surface is None:
            continue
        has_berth = shuttle.surface == "earth" and not shuttle.colonist
        may_board = has_berth and len(shuttle.cubes) < capacity(state, seat)
        if may_board and fares is None:
            fares = [(d, fare(state, seat, d)) for d in DESTINATIONS if state.waiting[d]]
        if shuttle.cubes or shuttle.colonist or state.game.overrides:
            found += _launches(state, seat, number, 1 if shuttle.colonist else 0, _NOBODY_BOARDS)
        if may_board and fares:
            found += _launches(state, seat, number, 1, fares)
    found.append(do.DONE)
    return found


def _launches(
    state: Position, seat: int, number: int, colonists: int, fares: Sequence[tuple[str, int]]
) -> Iterator[Action]:
    """One for each of `fares` that leaves enough for the fuel, and again without equipment."""
    player = state.players[seat]
    shuttle = player.shuttles[number - 1]
    assert shuttle.surface
    load = shuttle.surface, len(shuttle.cubes), colonists
    # The standard rule refuses only an empty shuttle, and then none comes here.
    if state.game.overrides and cargo_refusal(state, seat, *load):
        return
    for unaided in (False, True):
        cost, used = _quote(state, seat, load, not state.turn.launches, unaided)
        for name, paid in fares:
            if cost <= player.cash + paid:
                yield do.Launch(number, name, unaided)
        if not used:
            break


def boarding_refusal(state: Position, seat: int, number: int, colonist: str) -> Refusal | None:
    shuttle = state.players[seat].shuttles[number - 1]
    if shuttle.surface != "earth":
        return Refusal("launch.colonist", "Colonists board only on the surface of Earth.")
    if shuttle.colonist:
        return Refusal("launch.colonist", f"Shuttle {number} already has its one colonist.")
    if not state.waiting[colonist]:
        return Refusal("launch.colonist", f"No {colonist.title()} colonist is waiting.")
    return room_refusal(state, seat, number)


def launch_refusal(state: Position, seat: int, action: do.Launch) -> Refusal | None:
    number, colonist = action.shuttle, action.colonist
    shuttle = state.players[seat].shuttles[number - 1]
    if shuttle.surface is None:
        return Refusal("launch.cargo", f"Shuttle {number} is already in space.")
    if colonist and (refusal := boarding_refusal(state, seat, number, colonist)):
        return refusal
    colonists = 1 if colonist or shuttle.colonist else 0
    if refusal := cargo_refusal(state, seat, shuttle.surface, len(shuttle.cubes), colonists):
        return refusal
    if action.unaided and not quote_for(state, seat, do.Launch(number, colonist))[1]:
        return Refusal("launch.equipment", "No equipment would save fuel on this launch.")
    cost = quote_for(state, seat, action)[0]
    cash = state.players[seat].cash + (fare(state, seat, colonist) if colonist else 0)
    if cost > cash:
        counted = ", counting the ticket" if colonist else ""
        return Refusal("launch.fuel", f"The fuel costs ${cost}, and you have ${cash}{counted}.")
    return None


def launch(state: Position, seat: int, action: do.Launch) -> None:
    player, number = state.players[seat], action.shuttle
    shuttle = player.shuttles[number - 1]
    assert shuttle.surface
    cost, used = quote_for(state, seat, action)
    if colonist := action.colonist:
        dollars = ticket(state, seat, colonist)
        agents = equipment_with(state, seat, "ticket_bonus", "earth")
        used += tuple(name for name in agents if name not in used)
        player.cash += dollars
        state.waiting[colonist] -= 1
        state.tell("launch.ticket", f"sells {a(colonist, 'colonist')} a ${dollars} ticket.", seat)
        influence.collect(state, seat, Subsidy("colonist", colonist))
    if used:
        state.turn.used += used
        state.tell("launch.equipment", f"uses {series(used)}.", seat)
    player.cash -= cost
    state.turn.launches += 1
    orbit = state.sky[BODY_OF[shuttle.surface]]
    flying = Shuttle(None, orbit, shuttle.cubes, colonist or shuttle.colonist)
    player.put(number, flying)
    text = f"launches shuttle {number} from {THE[shuttle.surface]} with {flying.cargo} cargo"
    state.tell("launch.fuel", f"{text}, for ${cost} of fuel.", seat)
