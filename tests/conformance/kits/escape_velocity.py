import functools
import itertools

from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position import checks
from pbgames.escape_velocity.rules import deals
from tests.escape_velocity import examples
from tests.escape_velocity.scenes import aloft, equip, fill, moving, play, scene, store, wait

IDEAS = dict.fromkeys(("bid_turn_order", "ipo", "juno", "influence_colonist", "fusion_tow"), True)
SMALL_MAP = {"orbits": {"rings": [3, 3, 5, 5, 6, 8, 9, 12, 20], "mars": 6, "belt": 8}}
SETTINGS = [
    {"players": 2},
    {"players": 3, "max_rounds": 16, "long_game": True},
    {"players": 4, "max_rounds": 14},
    {"players": 5, "max_rounds": 8, **IDEAS},
    {"players": 2, "max_rounds": 12, "cargo_limit": 1, "warehouse_limit": 1, "pack": SMALL_MAP},
]


def census(state):
    assert all(player.cash >= 0 for player in state.players)
    return checks.census(state)


@functools.cache
def _by_kind(game):
    values = {field: list(known) for field, (_, known) in game.vocabulary.items()}
    values |= dict.fromkeys(("rung", "dollars", "shares"), range(16))
    values |= dict.fromkeys(("orbit", "unaided"), (False, True))
    return [
        [kind(*fields) for fields in itertools.product(*map(values.get, kind.__struct_fields__))]
        for kind in do.KINDS
        if kind not in (do.Offer, do.Reveal)
    ]


def every_action(game):
    return [action for actions in _by_kind(game) for action in actions]


def stray_actions(state, rng):
    return [
        do.Reveal("pluto"),
        *(rng.choice(actions).canonical() for actions in _by_kind(state.game)),
    ]


def open_action(state, rng):
    seat = state.to_act
    rival = rng.choice([other for other in state.order if other != seat])

    def side(giver, taker):
        items = [do.Item("money", str(rng.randint(1, 5))), do.Item("stock", "1")]
        return do.Terms(rng.sample(items + deals.holdings(state, giver, taker), rng.randint(0, 2)))

    return do.Offer(side(seat, rival), rival + 1, side(rival, seat))


def rare_rules():
    yield from examples.scenes()
    state = scene(built="booster")
    equip(state, 1, "skyhook")
    wait(state, "moon")
    aloft(state, "5:0", colonist="mars", number=2)
    yield state.why_not("offer colonist:mars@2>1 to 2 for $1")
    yield from play(state, "offer $1 to 2 for loan:skyhook@earth", "accept", "launch 1 with moon")
    state = scene("build", hand="relay depot booster factory")
    yield from map(state.why_not, ("build relay at moon", "build relay at earth"))
    state = scene()
    fill(state, venus=5, mars=5, moon=5)
    store(state, "moon", "mars " * 6)
    yield state.why_not("buy at moon")
    yield from play(state, "buy at mars", "sell at mars", "done")
    state = scene(cargo_limit=1)
    store(state, "earth", "mars mars")
    play(state, "load mars on 1")
    yield state.why_not("load mars on 1")
    state = scene("survey", cash=0)
    play(state, "survey moon", "reveal mars", "reveal mars")
    yield state.why_not("mine mars at moon")
    yield moving("13:0", "sail").why_not("fly 1 to 15:0")
    yield moving("earth", "fusion").why_not("fly 1 to 4:2")
