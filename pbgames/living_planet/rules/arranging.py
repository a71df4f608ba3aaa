"""Rearranging a position by hand. Most of these change `data`, which is its `to_dict()`.

A moment is where in the turn it stands: one of those named here, or a seat for its Action phase.
"""

from typing import Any, TypeAlias

from pbgames.authoring import Error
from pbgames.living_planet.components.pack import COLOURS, FACES, NUMBERED
from pbgames.living_planet.components.pieces import MONEY, UNIT_NAMES, amount, kind_of
from pbgames.living_planet.components.planet import Cell, fits, turn_edges
from pbgames.living_planet.position.records import Draft, Task
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import cards
from pbgames.living_planet.rules.sags import draft
from pbgames.living_planet.rules.setup import landing

Data: TypeAlias = dict[str, Any]
CARDS, ORDER, OVER, UNDER_WAY = "cards", "order", "over", "under way"
# The steps that fall to a seat for being the Leader, or for not being it.
_BY_ROLE = ("order", "bargain", "exhaust", "maelstrom", "maelstrom-first")


def settled(state: Position) -> Position:
    """Pass through what is left of the set-up, by the first choice each time."""
    state = state.copy()
    while state.phase == "setup":
        state.apply(state.legal_actions()[0])
    return state


def _drop_step(data: Data) -> None:
    """What the step under way has drawn goes back."""
    data["hex_deck"][0] += data["drawn_hexagons"]
    data["market_deck"][0] = sorted(data["market_deck"][0] + data["drawn_cards"])
    lists = ("drawn_hexagons", "drawn_cards", "chosen", "travelled", "fuelled", "traded", "fired")
    data.update({name: [] for name in lists}, offer=None)
    data["law"]["bids"] = []


def _stage(state: Position) -> str | int:
    """A seat stands for its Action phase."""
    return state.colour if state.phase == "actions" else state.phase


def now(state: Position) -> str | int:
    stage = _stage(state)
    at_its_start = stage == OVER or state.agenda == agenda_from(state, state.leader, stage)
    return stage if at_its_start else UNDER_WAY


def go_to(state: Position, data: Data, moment: str | int) -> None:
    if moment == now(state):
        return
    chosen = dict(enumerate(data["chosen"]))
    _drop_step(data)
    if moment != _stage(state):
        data.update(taken=[], free_pipeline_used=False)
        data.pop("more_actions", None)
    if state.to_act is None:
        data["ending"] = None
    for colour, value in enumerate(data["dice"]):
        if moment == CARDS:
            _take_back(state, data, colour)
        elif not value:
            set_die(state, colour, data, chosen.get(colour, data["hands"][colour][0]))
    if isinstance(moment, int):
        order = data["order"] or list(range(len(COLOURS)))
        data.update(phase="actions", order=order, resolved=order.index(moment))
    else:
        data.update(phase=moment, order=[], resolved=0)
    if moment == CARDS:
        data.update(effects={}, doubled=[])
    data["stack"] = agenda_from(state, data["leader"], moment)[::-1]


def set_die(state: Position, colour: int, data: Data, value: int) -> None:
    """Its card leaves the hand, and the card that was there returns."""
    if value == data["dice"][colour]:
        return
    _take_back(state, data, colour)
    data["dice"][colour] = value
    if state.setup.special.planet_cards:
        data["hands"][colour] = [card for card in data["hands"][colour] if card != value] or FACES


def _take_back(state: Position, data: Data, colour: int) -> None:
    value, hand = data["dice"][colour], data["hands"][colour]
    if value and state.setup.special.planet_cards:
        # A full hand has only just come back, so this card was its last.
        data["hands"][colour] = [value] if len(hand) == len(FACES) else sorted({*hand, value})
    data["dice"][colour] = 0


def lead(state: Position, data: Data, seat: int) -> None:
    """The new Leader takes over whatever the Leader has still to do in this step."""
    if seat == state.leader:
        return
    if state.setup.special.leader_effect == "leader":
        if any(task.step in ("double", "override") for task in state.agenda):
            raise Error("The Leader's card is about to be used. Choose another step under Next.")
        data["effects"] = {}
    swap = {state.leader: seat, seat: state.leader}
    data["leader"] = seat
    data["stack"] = [
        task._replace(seat=swap.get(task.seat, task.seat)) if task.step in _BY_ROLE else task
        for task in state.agenda[::-1]
    ]


def agenda_from(state: Position, leader: int, moment: str | int) -> tuple[Task, ...]:
    if isinstance(moment, int):
        return Task("act", moment), Task("acted")
    return (Task("order", leader),) if moment == ORDER else cards.opening(state)


def set_turn(state: Position, data: Data, turn: int) -> None:
    last = max(state.setup.turns or state.game.options.max_rounds, state.round)
    if not 1 <= turn <= last:
        raise Error(f"This game has turns 1 to {last}.")
    if turn != data["round"]:
        history = data["past_prices"] + [list(data["prices"].values())] * turn
        data.update(round=turn, past_prices=history[:turn])
        data["crashes"] = [[min(when, turn), resource] for when, resource in data["crashes"]]


# The supply: what is taken from one place goes to another.


def set_holding(state: Position, seat: int, good: str, data: Data, wanted: int) -> None:
    screen = data["players"][seat]["screen"]
    most = screen[good] + data["pool"][good]
    if not 0 <= wanted <= most:
        raise Error(f"From 0 to {amount(most, good)} can be had. The rest is held or exhausted.")
    screen[good], data["pool"][good] = wanted, most - wanted
    affordable = screen[MONEY] // state.setup.large_coin
    if data["large_coins"].count(seat) > affordable:
        others = [other for other in data["large_coins"] if other != seat]
        data["large_coins"] = sorted(others + [seat] * affordable)


def set_discards(data: Data, cards: list[str]) -> None:
    data["market_deck"][0] = sorted({*data["market_deck"][0], *data["discards"]} - set(cards))
    data["discards"] = list(dict.fromkeys(cards))


def set_exhausted(resource: str, data: Data, wanted: int) -> None:
    gone = data["exhausted"].count(resource)
    most = gone + data["pool"][resource]
    if not 0 <= wanted <= most:
        raise Error(f"From 0 to {amount(most, resource)} can be exhausted. The rest is held.")
    if wanted != gone:
        data["exhausted"] = [r for r in data["exhausted"] if r != resource] + [resource] * wanted
        data["pool"][resource] = most - wanted


# The map.


def misfit(state: Position, name: str, cell: Cell, degrees: int) -> str:
    """Why a hexagon cannot be laid there, or nothing."""
    planet, entry = state.planet, state.game.pack.hexagons[name]
    if name in planet.tiles:
        return f"{entry.name} is on the map already. Choose another, or Remove it first."
    if name in state.drawn_hexagons:
        return f"{entry.name} is among those just drawn. Choose another step under Next first."
    fitting = fits(turn_edges(entry.edges, degrees // 60), planet.surroundings(cell))
    return "" if fitting else "Each edge must meet its like: desert, mountain or sea."


def lay_hexagon(state: Position, data: Data, name: str, cell: Cell, degrees: int) -> None:
    data["hex_deck"] = [[h for h in part if h != name] for part in data["hex_deck"]]
    data["removed"] = [h for h in data["removed"] if h != name]
    data["map"].append([name, str(cell), degrees])
    landing, ring = data["landing"], state.setup.scenario.landing_zone.ring
    if len(landing) <= ring and landing[0] in state.planet.touching(cell):
        landing.append(name)


def remove_hexagon(state: Position, data: Data, name: str) -> None:
    planet = state.planet
    sites = planet.tiles[name].sites
    if name in state.setup.landing.tiles:
        raise Error("The Landing Zone stays on the map.")
    built = [s for s in sites if s in state.buildings and not planet.sites[s].square.printed]
    if built or any(unit.hexagon == name for units in state.units for unit in units.values()):
        raise Error(f"Remove the buildings and units from {state.title(name)} first.")
    for part in ("buildings", "chips", "salt"):
        data[part] = {site: value for site, value in data[part].items() if site not in sites}
    data["landing"] = [other for other in data["landing"] if other != name]
    data["hex_deck"][0].append(name)
    # Each hexagon must touch one that is listed before it.
    rest = {row[0]: row for row in data["map"] if row[0] != name}
    laid = {first: rest.pop(first) for first in state.setup.landing.tiles}
    while rest:
        joined = next((h for h in rest if laid.keys() & planet.neighbours[h]), None)
        if joined is None:
            raise Error(f"That would cut {state.title(next(iter(rest)))} off from the map.")
        laid[joined] = rest.pop(joined)
    data["map"] = list(laid.values())


def build(state: Position, data: Data, seat: int, site: str, kind: str, number: int) -> None:
    numbered = state.setup.kinds[kind].role in NUMBERED
    data["buildings"][site] = kind, number if numbered else 0
    if state.spare_chips(seat):
        data["chips"][site] = seat
    if site in data.get("spare_squares", ()):
        del data["spare_squares"]  # A player landed there, so another square was left empty.


def remove_building(state: Position, data: Data, site: str) -> None:
    if state.planet.sites[site].square.printed:
        raise Error(f"The {state.buildings[site]} is printed on its hexagon.")
    del data["buildings"][site]
    data["chips"].pop(site, None)
    data["pipelines"] = [ends for ends in data["pipelines"] if site not in ends]
    if site in state.occupants:
        seat, name = state.occupants[site]
        data["players"][seat]["units"][name][0] = state.planet.sites[site].hexagon


# Units.


def put_unit(state: Position, data: Data, seat: int, kind: str, at: str | tuple[int, str]) -> None:
    """From the reserve to a hexagon or a square, or beside a unit. It boards its own ship."""
    if not (name := state.spare_unit(seat, kind)):
        raise Error(f"{state.names[seat]} has no {UNIT_NAMES[kind]} in reserve: Remove one.")
    aboard = False
    if isinstance(at, tuple):
        owner, other = at
        aboard = owner == seat and kind_of(other) == "ship" and kind != "ship"
        at = other if aboard else state.units[owner][other].hexagon
    elif at in state.planet.sites and (at not in state.buildings or kind == "ship"):
        at = state.planet.sites[at].hexagon
    data["players"][seat]["units"][name] = at, not aboard


def toggle_wound(state: Position, data: Data, seat: int, name: str) -> None:
    unit = state.units[seat][name]
    if unit.aboard or kind_of(name) == "ship":
        raise Error("A ship or its passenger is never down: a hit sends both to the reserve.")
    if unit.active and kind_of(name) == "motorized" and not state.controlled(seat, "garage"):
        garage = state.game.pack.called("garage")
        raise Error(f"Without a {garage}, a damaged Motorized Scientist goes to the reserve.")
    data["players"][seat]["units"][name][1] = not unit.active


def remove_unit(data: Data, seat: int, name: str) -> None:
    """A ship takes its passenger along."""
    units = data["players"][seat]["units"]
    for other, (place, _) in list(units.items()):
        if name in (other, place):
            del units[other]


# The SAGS draft.


def toggle_marker(state: Position, data: Data, condition: str) -> None:
    picks = data["draft"]["picks"]
    if condition in picks:
        picks.remove(condition)
    elif refused := state.game.charts.closed(tuple(picks), condition):
        raise Error(refused.reason)
    else:
        picks.append(condition)
    # The dice on the table stay there, unless they would have to be rolled again.
    charts, dice = state.game.charts, data["draft"]["dice"]
    rolled = len(dice) == len(COLOURS)
    if not charts.open(tuple(picks)) or (rolled and not charts.reachable(tuple(picks), dice)):
        data["draft"]["dice"] = []
    resume_draft(state, data)


def resume_draft(state: Position, data: Data) -> None:
    """Put on the agenda what the draft's markers and dice now call for."""
    edited, charts = data["draft"], state.game.charts
    new = Draft(edited["first"], tuple(edited["picks"]), tuple(edited["dice"]))
    if data["stack"][-1][0] == "draft-first" and not new.dice:
        return  # Who begins is still to be drawn.
    data["stack"] = draft.agenda_of(state, new)[::-1]
    stuck = len(new.dice) == len(COLOURS) and not charts.reachable(new.picks, new.dice)
    if stuck and new.seat(len(state.seats)) in edited["spent"]:
        raise Error("These dice reach no open section, so they would be rolled again.")


def drafted_planet(state: Position) -> Position:
    """The first turn on the planet that the markers so far make."""
    assert state.blueprint
    made = state.copy()  # It keeps the mods' fields, as the end of a draft does.
    made._asks = ()
    made.reset(state.game.setup_for(state.blueprint.scenario))
    landing.begin(made)
    made.carry_on()
    return settled(made)
