"""Small positions, set up by hand."""

import pbgames
from pbgames.authoring import Task
from pbgames.escape_velocity import Space
from pbgames.escape_velocity.position.pieces import Built, Shuttle

PLAIN = {f"plain-{n}": {"name": f"Plain {n}", "cash": 20, "basis": "stand-in"} for n in range(5)}
REST_OF_ROUND = (Task("planets"), Task("production"), Task("upkeep"))
MARKETS = {k: d.market for k, d in pbgames.load("escape-velocity").pack.destinations.items()}


def scene(card="launch", *, company=None, built="", hand="", cash=20, pack=None, **options):
    """Seat 0 is about to play `card`, on an empty board with every body at its first space."""
    game = pbgames.load("escape-velocity", pack={"companies": PLAIN, **(pack or {})}, **options)
    state = game.initial_state()
    for seat, player in enumerate(state.players):
        player.company, player.cash = f"plain-{seat}", cash
    state.players[0].company = company or "plain-0"
    equip(state, 0, built)
    state.players[0].hand = tuple(sorted(from_deck(state, key) for key in hand.split()))
    state.agenda, state.to_act = (Task("turn", 0, card), *REST_OF_ROUND), 0
    state.turn.opened = card == "research"
    return state


def from_deck(state, design):
    card = next(card for card in state.deck if card.startswith(f"{design}/"))
    state.deck = tuple(other for other in state.deck if other != card)
    return design


def equip(state, seat, text):
    """'booster depot@mars': cards in play, on Earth unless a site is given."""
    for word in text.split():
        design, _, site = word.partition("@")
        state.players[seat].equipment += (Built(from_deck(state, design), site or "earth"),)


def cubes(state, text):
    for cube in text.split():
        state.bag[cube] -= 1
    return tuple(sorted(text.split()))


def store(state, location, text, seat=0):
    player = state.players[seat]
    player.warehouses = {**player.warehouses, location: cubes(state, text)}


def wait(state, *colonists):
    for name in colonists:
        state.supply[name] -= 1
        state.waiting[name] += 1


def settle(state, **colonies):
    for name, number in colonies.items():
        state.supply[name] -= number
        state.colonies[name] += number


def fill(state, **markets):
    for name, number in markets.items():
        state.bag[name] -= number
        state.markets[name] += number


def aloft(state, where, load="", colonist=None, number=1, seat=0):
    """Put a shuttle in orbit round a body, or on a space such as '5:0'."""
    if colonist:
        state.supply[colonist] -= 1
    space = state.sky.get(where) or Space.read(where)
    state.players[seat].put(number, Shuttle(None, space, cubes(state, load), colonist))


def play(state, *actions):
    return [event for action in actions for event in state.apply(action)]


def earns(state, *actions):
    before = state.players[0].cash
    play(state, *actions)
    return state.players[0].cash - before


def refused(state, action):
    return state.why_not(action).rule


def moving(where, drive="hydrogen", **settings):
    """Seat 0 is to fly shuttle 1. The planets have moved to step 1 of their rings."""
    state = scene(**settings)
    state.players[0].drive = drive
    aloft(state, where)
    state.apply("done")
    return state
