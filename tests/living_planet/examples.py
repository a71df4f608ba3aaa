"""What tests/find_examples.py needs to show Living Planet's conditions and rarest rules.

The scenes here use the built-in hexagons, so that an example needs no pack of its own.
"""

import contextlib
import itertools

import pbgames
from pbgames.living_planet import Blueprint
from pbgames.living_planet.components.box import OWN
from pbgames.living_planet.components.planet import fits, turn_edges
from pbgames.living_planet.lessons.scenes import MAP, PACK
from pbgames.living_planet.lessons.scenes import scene as lesson_scene
from tests.living_planet.scenes import pass_until, play, trade
from tests.living_planet.scenes import scene as bare_scene

COMPANIONS = ([], ["aquarius"], ["arboria"], ["industria-three"], ["industria-two"])


def scene(*buildings, game=None, **more):
    return lesson_scene(game or pbgames.load("living-planet"), *buildings, **more)


def planet(*conditions, **options):
    return pbgames.load("living-planet", scenario=Blueprint(conditions, players=2).code, **options)


def storable(game, options):
    """A planet from the charts is stored as its code."""
    if options.get("scenario") != OWN:
        return options
    made = game.scenario.conditions and game.initial_state().blueprint
    return {**options, "scenario": made.code if made else game.scenario.to_dict()}


def only_names(event):
    """A marker is placed, or a condition is read out at set-up."""
    return event.text.startswith("Chart ") or " on chart " in event.text


def _alone(name):
    """The settings of a planet with this condition, and as little else as it needs."""
    entry = PACK.conditions[name]
    wanted = [[entry.needs]] if entry.chart == 3 and entry.needs else COMPANIONS
    for others, players in itertools.product(wanted, (2, 3, 4, 1)):
        with contextlib.suppress(pbgames.Error):
            return {
                "scenario": Blueprint([*others, name], players=players).code,
                "players": players,
            }
    raise AssertionError(name)


def settings():
    """Short games in which a special rule may come up."""
    special = [name for name, entry in PACK.conditions.items() if entry.chart == 3]
    return [{**_alone(name), "turns": 4} for name in (*special, "stagnation")]


def set_ups():
    """Most conditions of charts 1 and 2 do all their work before the first turn."""
    return [_alone(n) for n, entry in PACK.conditions.items() if entry.chart < 4 or n == "monolith"]


def _beside(name):
    """The lessons' map, with one more hexagon where it fits."""
    edges, ground = PACK.hexagons[name].edges, scene(dice=(1, 1, 1, 1)).planet
    ways = itertools.product(ground.rim(), range(6))
    fitting = [
        (*cell, n) for cell, n in ways if fits(turn_edges(edges, n), ground.surroundings(cell))
    ]
    return {**MAP, name: fitting[0]}


def _to_next_turn(state):
    return pass_until(state, lambda now: now.round > 2)


def _slips():
    """Mistakes that a person would make. Random play finds only absurd ones."""
    dice, down = (3, 5, 5, 5), {"players.0.units.scientist1": ["b17", False]}
    yield scene(dice=dice, more=down).why_not("explore with scientist1")
    state = scene(units={"scientist1": "b17"}, red={"mc": 20}, dice=dice)
    yield from map(
        state.why_not, ["construct oil-drill 5 at b17.2", "construct oil-drill 3 at b17.1"]
    )
    play(state, "subvention")
    yield state.why_not("subvention")
    play(state, "move scientist1 to b01")
    yield state.why_not("trade")
    state = scene(dice=(1, 5, 5, 5))
    play(state, "explore with scientist1", "draw b03")
    yield state.why_not("place b03 at 0,-1")
    game = pbgames.load("living-planet", scenario="industria")
    units, down = (
        {"scientist1": "b17", "motorized1": "b17"},
        {"players.0.units.motorized1.1": False},
    )
    state = scene("red garage 2 b17.3", game=game, units=units, dice=dice, more=down)
    yield from play(state, "repair motorized1")
    yield scene(game=game, red={"mc": 5}, phase="cards").why_not("offer blue 3mc for 1oil")
    state = scene(game=planet("arboria"), units=units, red={"mc": 10, "wood": 1}, dice=dice)
    yield from play(state, "construct steel-dome at b17.3 using wood")
    state = scene(game=planet("no-protection"), units=units, dice=dice)
    yield state.why_not("construct force-field at b17.3")
    yield scene(game=planet("no-negotiation"), dice=dice).why_not("offer blue 3mc for 1oil")
    state = scene(game=planet("regulated"), dice=(1, 5, 5, 5))
    yield from trade(state.edited({"prices.oil": state.setup.lowest_price}), "oil-2")
    state = scene(
        game=planet("mountain-peaks"),
        hexagons=_beside("b10"),
        units={"motorized1": "start-2"},
        dice=dice,
    )
    yield state.why_not("move motorized1 to b10")


def _industria():
    game, here = pbgames.load("living-planet", scenario="industria"), {"scientist1": "b17"}
    blue = ("blue wind-turbine 2 b17.1", "blue mycelium-farm 3 b01.1")
    pipes = [["b01.2", site] for site in ("b17.1", "b17.3")] + [["b01.1", "b01.2"]]
    red = ("red oil-drill 6 b01.2", "red oil-refinery 0 b17.3")
    state = scene(*blue, red[0], game=game, units=here, dice=(3, 5, 5, 5))
    yield state.why_not("connect b01.2 to b17.1")
    crossing = scene("red mycelium-farm 1 b01.1", blue[0], game=game, units=here, dice=(3, 5, 5, 5))
    yield crossing.why_not("connect b01.1 to b17.1")
    full = (*blue, *red, "blue oil-refinery 0 b18.2")
    state = scene(*full, game=game, units=here, dice=(3, 5, 5, 5), more={"pipelines": pipes})
    yield state.why_not("connect b01.2 to b18.2")
    lost = ("nobody wind-turbine 2 b17.1", red[0])
    yield from play(
        scene(*lost, game=game, dice=(1, 5, 5, 5), more={"pipelines": pipes[:1]}), "done"
    )
    iron = ("red iron-mine 5 b19.2", "red pipeline-factory 0 b19.3", red[0], blue[0])
    piped = {"pipelines": [["b19.2", "b19.3"]]}
    state = scene(
        *iron, game=game, hexagons=_beside("b19"), units=here, dice=(2, 5, 6, 6), more=piped
    )
    yield from play(state, "done", "connect b01.2 to b17.1")
    for name, dice in (("forgotten-spaceports", (2, 1, 6, 6)), ("crystal-mines", (2, 2, 5, 6))):
        there = {"scientist1": f"{name}.1"}
        state = scene(game=game, hexagons=_beside(name), units=there, dice=dice)
        pass_until(state, lambda now: now.task.step != "act")
        yield from play(state, state.legal_actions()[0])


def _expansions():
    wild = planet("arboria")
    for name, kind, dice in (("f01", "wildfire", (2, 5, 5, 5)), ("f02", "flood", (5, 3, 6, 6))):
        for game in (wild, planet("arboria", f"lethal-{kind}"), planet("arboria", f"minor-{kind}")):
            there = {"scientist1": name}
            yield from _to_next_turn(
                scene(game=game, hexagons=_beside(name), units=there, dice=dice)
            )
    there, game = {"scientist1": "b12"}, planet("minor-earthquake")
    yield from play(
        scene(game=game, hexagons=_beside("b12"), units=there, dice=(4, 5, 5, 5)), "done"
    )
    mild = {"name": "Mild", "special_rules": {"cataclysms": {"tornado": "minor"}}}
    game = pbgames.load("living-planet", scenario=mild)
    yield from play(scene(game=game, units={"scientist1": "b17"}, dice=(1, 5, 5, 5)), "done")
    volcano = _beside("volcano")
    yield from play(scene(game=wild, hexagons=volcano, dice=(6, 5, 5, 5)), "done")
    state = bare_scene(
        *("a05.3 oil-platform 3 0", "a05.4 reef-extractor 4 1"),
        game=planet("aquarius", "land-island", "industria-buildings"),
        hexagons={"a05": (1, 0)},
        units=["0 scientist1 a05", "0 ship1 safe-island"],
    )
    yield state.why_not("connect a05.3 to a05.4")
    yield from play(state, "move ship1 to a05")
    yield state.why_not("move ship1 to a05.3")
    game, ship = planet("aquarius", "land-island"), ["0 ship1 safe-island"]
    yield from pass_until(bare_scene(game=game, hexagons={}, units=ship, round=12), lambda _: False)
    game = pbgames.load("living-planet", scenario="maelstrom-zero")
    state = bare_scene(game=game, hexagons={"a01": (1, -1)}, units=["0 ship1 a01"], die=1)
    play(state, "explore with ship1", "draw a02")
    yield state.why_not("place a02 at 0,-1")


def _endings():
    dice = (3, 5, 5, 5)
    rich = {"mc": PACK.bank.total(planet("end-bank").scenario.supply) - 2}
    yield from play(scene(game=planet("end-bank"), red=rich, dice=dice), "subvention")
    brink = {"prices.oil": PACK.market.highest, "crashes": [[1, "iron"]]}
    state = scene(game=planet("end-crashes"), red={"oil": 2}, dice=(1, 5, 5, 5), more=brink)
    yield from trade(state, "oil+1")
    game = pbgames.load("living-planet", end_when_exhausted=True)
    gone = {"round": 8, "pool.iron": 1, "exhausted": ["iron"] * 7}
    yield from pass_until(scene(game=game, dice=dice, more=gone), lambda now: False)
    coins = {"name": "Coins", "special_rules": {"large_coin_points": 5}}
    game = pbgames.load("living-planet", scenario=coins)
    yield from play(scene(game=game, red={"mc": 48}, dice=dice), "subvention")
    units = {f"scientist{n}": "b01" for n in range(1, PACK.pieces.scientist)}
    lead = {"leader": 0, "effects": {0: 3}}
    state = scene(game=planet("end-units"), units=units, dice=dice, more=lead)
    yield from play(state, "recruit scientist")


def _draft():
    state = pbgames.load("living-planet", scenario="sags", expansions=[]).initial_state()
    yield from play(
        state, "first red", "roll red 1", "roll blue 1", "roll green 2", "roll yellow 2"
    )
    yield state.why_not("mark atlantis with blue red")
    yield from play(state, "mark no-negotiation with green yellow")
    play(state, "roll red 4", "roll blue 1", "roll green 1", "roll yellow 4")
    yield from play(state, "mark lethal-tidal-wave with green red")
    yield from pbgames.load("living-planet", handicap=[0, 9]).initial_state().apply("leader red")


def scenes():
    return itertools.chain(_slips(), _industria(), _expansions(), _endings(), _draft())
