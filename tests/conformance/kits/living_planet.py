from collections import Counter

from pbgames.living_planet.components.pack import COLOURS
from pbgames.living_planet.components.pieces import Goods
from pbgames.living_planet.components.planet import Cell
from pbgames.living_planet.components.sags.conditions import build_scenario
from pbgames.living_planet.position import actions as do
from tests.living_planet import examples  # noqa: F401 (for tests/find_examples.py)
from tests.living_planet.scenes import STORMY, load, pass_until, play, resolve, scene, strike, trade
from tests.living_planet.waters import at_sea

ODD = {
    "name": "Odd",
    "assets": {"money": 45, "buildings": [], "units": ["motorized", "scientist"]},
    "supply": {"buildings": ["base", "industria"], "pipelines": True, "removed_large_coins": 2},
    "hex_deck": {"hexagons": ["industria", "b06", "b15"]},
    "landing_zone": {"hexagons": ["salt-lake", "paradise-canyon"]},
    "endings": {"turns": 5, "crashes": 1},
}
WET = ["aquarius", "land-whirlpool", "less-oil", "wreck", "elder-tree", "monolith", "end-8-turns"]
WET += ["extra-motorized", "industria-buildings", "high-gravity", "sponsored", "lethal-tidal-wave"]
WILD = ["arboria", "land-volcano", "no-tornado", "resource-subvention", "all-leaders", "no-secrets"]
WILD += ["rough-mountains", "taxes", "minor-geyser", "stagnation", "end-chips", "fate-token"]
SETTINGS = [
    {"players": 2},
    {"players": 3, "scenario": "industria", "desert_landing": True},
    {"players": 2, "scenario": "mad-max", "all_cataclysms": True, "end_when_exhausted": True},
    {"players": 3, "scenario": "unpredictable-planet", "turns": 4, "actions_per_turn": 3},
    {"players": 4, "scenario": "stock-market", "max_rounds": 6},
    {"players": 1, "scenario": "sol-e-ter"},
    {"players": 2, "scenario": ODD, "negotiation": "on"},
    {"players": 1, "scenario": "maelstrom-zero"},
    {"players": 2, "scenario": build_scenario(load().pack, WET, 2), "turns": 5},
    {"players": 3, "scenario": build_scenario(load().pack, WILD, 3), "turns": 3},
    {"players": 3, "scenario": "sags", "turns": 2, "law_enforcement": True, "achievement": 5},
]


def census(state):
    goods = Counter(state.pool) + Counter(state.exhausted)
    for seat, screen in enumerate(state.screens):
        goods.update(screen)
        assert min(*screen.values(), *state.pool.values(), state.spare_chips(seat)) >= 0
    inside = [(u, seat) for seat in state.seats for u in state.units[seat].values() if u.site]
    assert {u.site for u, _ in inside} == set(state.occupants) <= set(state.buildings)
    assert state.control == {**{u.site: seat for u, seat in inside if u.active}, **state.chips}
    for seat in state.seats:
        held = [state.buildings[site] for site in state.held(seat)]
        single = [building.kind for building in held if building.entry.role != "factory"]
        assert len(single) == len(set(single))
    deck = state.hex_deck
    hexagons = [*state.planet.tiles, *deck.middle, *deck.bottom, *state.drawn_hexagons]
    hexagons += filter(state.setup.deck_plan.removable, state.removed)
    cards = [*state.market_deck.middle, *state.discards, *state.drawn_cards]
    if state.game.options.scenario == "sags":  # Its components are known only after the draft.
        return state.game.state_from_dict(state.to_dict()) == state  # Reading counts them.
    return goods, sorted(hexagons), sorted(cards)


def open_action(state, rng):
    def goods():
        return Goods.of({rng.choice([*state.pool, "mc", "salt"]): rng.randrange(4)})

    if state.setup.special.law_enforcement and rng.random() < 0.3:
        return do.Propose(rng.randrange(8), rng.choice(["Ships may Heal.", "", "Ça va"]))
    return do.Offer(rng.choice(COLOURS[: len(state.seats)]), goods(), goods())


def stray_actions(state, rng):
    def site():
        return rng.choice([*state.planet.sites, *state.buildings, "nowhere.1"])

    hexagon = rng.choice([*state.planet.tiles, "nowhere"])
    unit = rng.choice(["scientist1", "scientist1", "scientist2", "motorized1", "ship1", "dog"])
    kind = rng.choice([*state.game.pack.buildings])
    resource, colour = rng.choice([*state.game.pack.resources]), rng.choice(COLOURS)
    number, cell = rng.randrange(-1, 8), Cell(rng.randint(-2, 2), rng.randint(-2, 2))
    return [
        *(do.Land(kind, site(), number), do.Land("spaceport", site()), do.Deploy(site())),
        *(do.Card(number), do.Change(number), do.Order(*rng.choices(COLOURS, k=4))),
        *(act(resource) for act in (do.Double, do.Take, do.Exhaust)),
        *(act(unit) for act in (do.Explore, do.Heal, do.Repair)),
        *(act(number, resource) for act in (do.Buy, do.Sell)),
        *(do.Move(unit, "ship1"), do.Grant(resource), do.Lose("building"), do.Deploy(hexagon)),
        *(do.DeployFirst(unit[:-1], site()), do.FireFirst("tornado", hexagon)),
        do.Construct(kind, site(), 0, rng.choice(["wood", resource])),
        *(do.Move(unit, site()), do.Move(unit, hexagon), do.Recruit(unit[:-1])),
        do.Place(rng.choice(state.drawn_hexagons or ["b01"]), cell, rng.randrange(12) * 30),
        *(do.Construct(kind, site(), rng.choice([0, number])) for _ in range(3)),
        *(do.Connect(site(), site()).canonical() for _ in range(3)),
        *(do.Automate(site()), do.Rescue(hexagon), do.Rebuild(site(), rng.choice([0, number]))),
        *(do.Apply(f"{resource}+1"), do.Shift(resource, "up"), do.Recycle(colour)),
        *(do.Trade(), do.Subvention(), do.FateControl(), do.Accept(), do.Decline(), do.Done()),
        *(do.Fire(hexagon), do.Lose("chip"), do.Draw("b01"), open_action(state, rng)),
        do.Mark(rng.choice([*state.game.pack.conditions]), *rng.sample(COLOURS, 2)).canonical(),
        *(do.Turn(colour, number), do.Reroll(), do.Begin(), do.Back(number, 1), do.Claim()),
    ]


def rare_draft_rules():
    state = load("sags", expansions=[]).initial_state()
    yield from play(state, "first red")
    for condition, row, column in (("lethal-geyser", 1, 1), ("minor-geyser", 6, 5)):
        play(state, *map(do.Roll, COLOURS, (column, row, row, column)))
        yield from map(state.why_not, ["reroll", "turn red to 7", "mark nowhere with green red"])
        yield state.why_not("mark lethal-geyser with green blue")
        yield from play(state, f"mark {condition} with green red")


def rare_expansion_rules():
    buildings = "a05.3 oil-platform 3 0", "a05.4 reef-extractor 4 1", "a05.2 seaport 0 0"
    state = at_sea(*buildings, hexagons={"a05": (1, 0)}, units=["0 scientist1 a05"], oil=1)
    yield from map(state.why_not, ["connect a05.3 to a05.4", "explore with scientist1"])
    yield state.why_not("construct force-field at a05.1 using wood")
    yield from resolve(state, 2) + play(state, "recruit ship")
    yield from map(state.why_not, ["move ship1 to a05.2", "move ship1 to ship1"])
    yield from pass_until(state, lambda s: False)
    yield at_sea(units=["0 ship1 a09"]).why_not("construct seaport at a09.3")
    yield from pass_until(at_sea(units=["0 ship1 a09"], round=12), lambda s: False)
    for kind in ("wildfire", "flood", "eruption"):
        yield from strike(at_sea(hexagons={kind: (1, 0)}, units=[f"0 scientist1 {kind}"]))
    own = {"name": "Mild", "special_rules": {"cataclysms": {"tornado": "minor"}}}
    state = scene(
        game=load({**own, "hex_deck": {"changes": [{"lock": "b01"}]}}), hexagons=STORMY, die=1
    )
    yield from play(state, "explore with scientist1", "draw b01", "place b01 at 1,-2")
    yield from strike(state) + pass_until(state, lambda s: False)
    game, there = load({**own, "hex_deck": {"changes": [{"lock": "b01"}]}}), ["0 scientist1 b01"]
    state = scene(game=game, hexagons={"b01": (0, -1)}, units=there, round=12)
    yield from pass_until(state, lambda s: False)
    state = scene(
        game=load("maelstrom-zero"), hexagons={"a01": (1, -1)}, units=["0 ship1 a01"], die=1
    )
    play(state, "explore with ship1", "draw a02")
    yield state.why_not("place a02 at 0,-1")


def rare_rules():
    yield from rare_expansion_rules()
    yield from rare_draft_rules()
    state = scene()
    play(state, "move scientist1 to east")
    yield state.why_not("move scientist1 to west")
    yield scene("west.1 warehouse 0 0").why_not("construct warehouse at west.2")
    pipe = (("east.3", "west.1"),)
    for kind, factory in (
        ("oil-refinery", "oil-drill"),
        ("electricity-storage-unit", "wind-turbine"),
        ("pipeline-factory", "iron-mine"),
    ):
        buildings = f"west.1 {kind} 0 0", f"east.3 {factory} 2 1", "west.2 warehouse 0 0"
        others = "west.5 mycelium-farm 1 0", "west.4 vibrium-mine 4 1"
        state = scene(*buildings, *others, pipelines=pipe, oil=3)
        yield from resolve(state, 2)
        yield from play(state, *["connect west.4 to west.5"] * (state.task.step != "act"))
        yield from trade(state, "iron+1", "iron+2")
        yield from play(state, "sell 3 oil")
    factories = [f"west.{n} oil-drill {n} 1" for n in range(2, 7)]
    state = scene(
        "west.1 iron-mine 1 0", *factories, "east.1 oil-drill 1 1", "east.2 vibrium-mine 2 0"
    )
    yield from map(state.why_not, [f"connect west.{n} to east.2" for n in (2, 4)])
    yield from map(state.why_not, ["connect west.1 to west.3", "connect west.1 to west.5"])
    state.pipelines = tuple(("west.1", f"west.{n}") for n in (2, 3, 6))
    yield state.why_not("connect west.1 to west.4")
    yield from resolve(state, 1)
    state = scene(
        "storm.1 iron-mine 2 -",
        "storm.6 oil-drill 4 1",
        hexagons=STORMY,
        pipelines=(("storm.1", "storm.6"),),
    )
    yield from strike(state, 2)
    for hexagon, die in (("forgotten-spaceports", 1), ("crystal-mines", 3), ("salt-lake", 2)):
        state = scene(die=1)
        play(state, "explore with scientist1", f"draw {hexagon}")
        yield from play(state, state.legal_actions()[0], f"move scientist1 to {hexagon}.1")
        yield from resolve(state, die)
        yield from play(state, state.legal_actions()[0])
    state = scene("west.1 recycling-station 4 1")
    resolve(state, 4, colour=1)
    yield from play(state, "recycle red")
    yield from play(scene(units=["0 scientist1 west down"], effect=6), "heal scientist1")
    yield from play(scene("west.1 iron-mine 1 -", effect=5), "automate west.1")
    yield from play(scene(game=load("sol-e-ter"), mc=199), "subvention")
    state = scene(game=load("stock-market"), hexagons={}, units=[], die=1, crashes=((1, "oil"),))
    yield state.why_not("construct force-field at start-2.1")
    state.prices["oil"] = 10
    yield from trade(state, "oil+1")
    state = scene(game=load(players=3, desert_landing=True), hexagons={}, units=[])
    yield state.why_not("construct force-field at desert.4")
    yield from play(scene(game=load("stock-market"), hexagons={}, units=[], mc=48), "subvention")
    yield from load(handicap=[0, 9]).initial_state().apply("leader red")
    every = {"name": "Every title", "conditions": list(load().pack.conditions)}
    yield from load(every).initial_state().apply("leader red")
    state = load("base", end_when_exhausted=True).initial_state()
    yield from pass_until(state, lambda s: False)
