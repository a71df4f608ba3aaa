from collections import Counter

from pbgames.living_planet import actions as do
from pbgames.living_planet.pack import COLOURS
from pbgames.living_planet.pieces import Goods
from pbgames.living_planet.planet import Cell

ODD = {
    "name": "Odd",
    "assets": {"money": 45, "buildings": [], "units": ["motorized", "scientist"]},
    "supply": {"buildings": ["base", "industria"], "pipelines": True, "removed_large_coins": 2},
    "hex_deck": {"hexagons": ["industria", "b06", "b15"]},
    "landing_zone": {"hexagons": ["salt-lake", "paradise-canyon"]},
    "endings": {"turns": 5, "crashes": 1},
}
SETTINGS = [
    {"players": 2},
    {"players": 3, "scenario": "industria", "desert_landing": True},
    {"players": 2, "scenario": "mad-max", "all_cataclysms": True, "end_when_exhausted": True},
    {"players": 3, "scenario": "unpredictable-planet", "turns": 4, "actions_per_turn": 3},
    {"players": 4, "scenario": "stock-market", "max_rounds": 6},
    {"players": 1, "scenario": "sol-e-ter"},
    {"players": 2, "scenario": ODD, "negotiation": "on"},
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
    cards = [*state.market_deck.middle, *state.discards, *state.drawn_cards]
    return goods, sorted(hexagons), sorted(cards)


def open_action(state, rng):
    def goods():
        return Goods.of({rng.choice([*state.pool, "mc", "salt"]): rng.randrange(4)})

    return do.Offer(rng.choice(COLOURS[: len(state.seats)]), goods(), goods())


def stray_actions(state, rng):
    def site():
        return rng.choice([*state.planet.sites, *state.buildings, "nowhere.1"])

    hexagon = rng.choice([*state.planet.tiles, "nowhere"])
    unit = rng.choice(["scientist1", "scientist1", "scientist2", "motorized1", "dog"])
    kind = rng.choice([*state.game.pack.buildings])
    resource, colour = rng.choice([*state.game.pack.resources]), rng.choice(COLOURS)
    number, cell = rng.randrange(-1, 8), Cell(rng.randint(-2, 2), rng.randint(-2, 2))
    return [
        *(do.Land(kind, site(), number), do.Land("spaceport", site()), do.Deploy(site())),
        *(do.Card(number), do.Change(number), do.Order(*rng.choices(COLOURS, k=4))),
        *(act(resource) for act in (do.Double, do.Take, do.Exhaust)),
        *(act(unit) for act in (do.Explore, do.Heal, do.Repair)),
        *(act(number, resource) for act in (do.Buy, do.Sell)),
        *(do.Move(unit, site()), do.Move(unit, hexagon), do.Recruit(unit[:-1])),
        do.Place(rng.choice(state.drawn_hexagons or ["b01"]), cell, rng.randrange(12) * 30),
        *(do.Construct(kind, site(), rng.choice([0, number])) for _ in range(3)),
        *(do.Connect(site(), site()).canonical() for _ in range(3)),
        *(do.Automate(site()), do.Rescue(hexagon), do.Rebuild(site(), rng.choice([0, number]))),
        *(do.Apply(f"{resource}+1"), do.Shift(resource, "up"), do.Recycle(colour)),
        *(do.Trade(), do.Subvention(), do.FateControl(), do.Accept(), do.Decline(), do.Done()),
        *(do.Fire(hexagon), do.Lose("chip"), do.Draw("b01"), open_action(state, rng)),
    ]


def rare_rules():
    return []
