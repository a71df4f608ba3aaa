"""Small set positions. Seat 0 is red and the Leader, and its die is first."""

import pbgames
from pbgames.living_planet.components.pieces import Unit
from pbgames.living_planet.components.planet import Cell
from pbgames.living_planet.position.records import Task

RESOURCES = ["iron", "electricity", "oil", "vibrium", "mycelium"]
# Squares 1 to 6, clockwise from the lower right.
CORNERS = [[28.6, 16.5], [0, 33], [-28.6, 16.5], [-28.6, -16.5], [0, -33], [28.6, -16.5]]


def open_land(name, *cataclysms):
    squares = [{"at": at, "resources": RESOURCES} for at in CORNERS]
    facts = {"name": name.title(), "set": "base", "edges": "DDDDDD", "basis": "stand-in"}
    return {**facts, "squares": squares, "cataclysms": cataclysms}


PACK = {
    "hexagons": {
        "west": open_land("west"),
        "east": open_land("east"),
        "north": open_land("north"),
        "storm": open_land("storm", ["tornado", "red", 3], ["tornado", "green", 3]),
        "fault": open_land("fault", ["earthquake", "red", 3], ["earthquake", "green", 3]),
    }
}
# West and east lie side by side. The Landing Zone, at 0,0, is below and between them.
MAP = {"west": (0, -1), "east": (1, -1)}
STORMY = {**MAP, "storm": (1, 0), "fault": (-1, 0)}


def load(scenario="industria", **options):
    return pbgames.load("living-planet", scenario=scenario, pack=PACK, **options)


def scene(*buildings, game=None, hexagons=MAP, units=("0 scientist1 west",), die=3, **more):
    """Red's Action phase. A building is "site kind number seat", with - for no chip; a unit is
    "seat name place", followed by "down" if it is. Other keywords are red's goods, or attributes.
    """
    game = game or load()
    state = game.initial_state()
    for name, cell in hexagons.items():
        state.hex_deck = state.hex_deck.without(name)
        state.planet = state.planet.with_tile(name, Cell(*cell), 0)
        state.put_printed_places(name)
    for site, kind, number, seat in map(str.split, buildings):
        state.put_building(site, kind, int(number))
        if seat != "-":
            state.put_chip(site, int(seat))
    for seat, name, place, *down in map(str.split, units):
        hexagon, dot, _ = place.partition(".")
        state.put_unit(int(seat), name, Unit(hexagon, place if dot else None, not down))
    for seat in state.seats:
        give(state, seat, **dict.fromkeys(state.prices, 0))
    state.phase, state.order, state.dice = "actions", (0, 1, 2, 3), [die, 1, 1, 1]
    state.agenda = Task("act", 0), Task("acted")
    if "effect" in more:
        more["effects"] = {more.get("leader", 0): more.pop("effect")}
    for name, value in more.items():
        give(state, 0, **{name: value}) if name in state.pool else setattr(state, name, value)
    return game.state_from_dict(state.to_dict())


def give(state, seat, **goods):
    """Set what a screen holds, to or from the pool."""
    for good, number in goods.items():
        state.pool[good] -= number - state.screens[seat][good]
        state.screens[seat][good] = number


def play(state, *actions):
    return [event for action in actions for event in state.apply(action)]


def refused(state, action):
    refusal = state.why_not(action)
    assert refusal, f"{action} is allowed."
    assert state.game.parse_action(action) not in state.legal_actions()
    return refusal.rule


def resolve(state, value, colour=0):
    """Run a die's production, up to the next decision."""
    state.dice[colour], state.resolved = value, state.order.index(colour)
    state.phase, state.agenda = "production", (Task("produce"),)
    state._events = events = []
    state.carry_on()
    return events


def strike(state, colour=0):
    """Fire the cataclysms of a 3. The next die is a harmless 1."""
    state.order = (colour, 1, *(c for c in (0, 2, 3) if c != colour))
    state.dice[colour], state.resolved, state.phase = 3, 0, "cataclysm"
    state.agenda, state._events = (Task("strike"),), []
    state.carry_on()
    return state._events


def trade(state, *cards, apply=None):
    """Begin a Trade that draws these cards, and apply the first."""
    return play(state, "trade", *(f"draw {card}" for card in cards), apply or f"apply {cards[0]}")


def pass_until(state, reached):
    """Do as little as possible."""
    events = []
    while state.to_act is not None and not reached(state):
        actions = state.legal_actions()
        events += state.apply(next((a for a in actions if str(a) == "done"), actions[0]))
    return events


def held(state, good):
    return [screen[good] for screen in state.screens]
