"""Every SAGS condition, played with and without it. Expected values are the book's."""

from random import Random

import pytest

import pbgames
from pbgames.living_planet.components.sags.conditions import (
    build_scenario,
    conflicts,
    forbidden,
    hex_deck,
)
from tests.living_planet import soak
from tests.living_planet.scenes import (
    give,
    held,
    load,
    pass_until,
    play,
    resolve,
    scene,
    strike,
    trade,
)
from tests.living_planet.waters import PACK, TYPES, planet

BUILT_IN = pbgames.load("living-planet").pack


def sags(picks, players=2, pack=PACK, **more):
    scenario = build_scenario(pack, picks, players, **more)
    return pbgames.load("living-planet", scenario=scenario, pack=pack)


def landed(picks, players=2, **more):
    state = sags(picks, players, BUILT_IN, **more).initial_state()
    pass_until(state, lambda s: s.phase == "cards")
    return state


def deck(state, thing):
    return sum(BUILT_IN.hexagons[name].shows(thing) for name in state.hex_deck.middle)


def crew(state):
    return {name: bool(unit.site) for name, unit in state.units[1].items()}


def base(state):
    return [state.buildings[site].kind for site in state.held(1)]


def values(state):
    return {state.setup.cards[card][1] for card in state.market_deck.middle}


def has(*hexagons):
    return lambda state: set(hexagons) <= set(state.hex_deck.middle)


def zone(state):
    return state.landing, base(state), "start-2" in state.hex_deck.middle


def ring(state):
    return state.landing[0], len(state.planet.neighbours[state.landing[0]]), len(state.chips)


# What to look at once the players have landed, and what it then is.
SET_UP = {
    **{f"money-{n}": (lambda s: (s.money(1), s.bank), (20 + n, 360 - 2 * n)) for n in (30, 20, 10)},
    "money-less": (lambda s: (s.money(1), s.bank), (10, 380)),
    **{
        f"start-{r}": (
            lambda s, r=r: (held(s, r), s.pool[r]),
            ([1, 1], 9 if r == "mycelium" else 6),
        )
        for r in ("electricity", "oil", "vibrium", "mycelium", "iron")
    },
    "garage": (base, ["garage"]),
    "extra-motorized": (crew, {"scientist1": True, "motorized1": False}),
    "extra-scientist": (crew, {"scientist1": True, "scientist2": False}),
    "motorized-start": (crew, {"motorized1": True}),
    "fate-token": (lambda s: s.fate, (0, 1)),
    "bigger-pool": (lambda s: (s.pool["electricity"], s.pool["oil"]), (13, 13)),
    **{f"coins-{n}": (lambda s: s.bank, 360 - 50 * n) for n in (2, 3, 4)},
    "recession": (values, {-2, -1, 1}),
    "boom": (values, {1, 2, 3}),
    "industria-buildings": (lambda s: len(s.setup.kinds), 12 + 8),
    "industria-three": (has("crystal-mines", "salt-lake", "paradise-canyon"), True),
    "industria-two": (has("tremor-peaks", "forgotten-spaceports"), True),
    "aquarius": (lambda s: (len(s.hex_deck), s.spare_unit(0, "ship")), (43, "ship1")),
    "arboria": (lambda s: (len(s.hex_deck), s.pool.get("wood"), len(s.market_deck)), (31, 8, 30)),
    "volcano": (lambda s: (len(s.hex_deck), len(s.market_deck), len(s.setup.kinds)), (24, 25, 12)),
    "land-haven": (zone, (("start-2", "start-3", "start-4"), ["spaceport"], False)),
    "land-desert": (zone, (("desert",), ["spaceport"], True)),
    "land-salt": (lambda s: (base(s), s.chips, len(s.occupants)), (["salt-area"], {}, 3)),
    "land-volcano": (ring, ("volcano", 4, 2)),
    "land-whirlpool": (ring, ("whirlpool", 4, 2)),
    "land-island": (lambda s: (base(s), crew(s)), (["seaport"], {"scientist1": 1, "ship1": 0})),
    "land-peaks": (zone, (("tremor-peaks",), ["iron-mine"], True)),
    "land-forgotten": (zone, (("forgotten-spaceports",), ["forgotten-spaceport"], True)),
    **{
        f"no-{thing}": (lambda s, t=thing: (len(s.hex_deck), deck(s, t)), (23 - n, 0))
        for thing, n in zip(
            ("mycelium", "iron", "vibrium", "electricity", "oil", "earthquake", "tornado"),
            (9, 9, 7, 9, 8, 9, 9),
            strict=True,
        )
    },
    **{
        f"less-{r}": (lambda s, r=r: (len(s.hex_deck), deck(s, r)), (23 - n, 4))
        for r, n in {"mycelium": 5, "iron": 5, "vibrium": 3, "electricity": 5, "oil": 4}.items()
    },
    "no-start": (lambda s: (len(s.hex_deck), s.landing), (21, ("start-2",))),
}
FOR_THREE = ("land-salt", "end-9-turns")


@pytest.mark.parametrize("name", SET_UP)
def test_a_condition_of_the_set_up(name):
    (look, expected), players = SET_UP[name], 3 if name in FOR_THREE else 2
    earlier = ["aquarius"] * (name in ("land-island", "land-whirlpool"))
    assert look(landed([*earlier, name], players)) == expected
    assert look(landed(earlier, players)) != expected


def table(game, *buildings, **more):
    return scene(*buildings, game=game, **more)


def told(events):
    return {event.rule for event in events}


def tries(*actions, buildings=(), **more):
    """The rule that refuses the last action, or None."""

    def look(game):
        state = table(game, *buildings, **more)
        play(state, *actions[:-1])
        return (refusal := state.why_not(actions[-1])) and refusal.rule

    return look


def does(*actions, then, buildings=(), **more):
    """What `then` finds afterwards, or the rule that refused."""

    def look(game):
        state = table(game, *buildings, **more)
        try:
            play(state, *actions)
        except pbgames.IllegalAction as error:
            return error.rule
        return then(state)

    return look


def ends(*actions, **more):
    def then(state):
        pass_until(state, lambda s: False)
        return state.round, state.resolved, state.ending

    return does(*actions, then=then, **more)


def last_vibrium(game):
    state = table(game, "west.1 vibrium-mine 1 0")
    give(state, 1, vibrium=7, mycelium=11)
    pass_until(state, lambda s: False)
    return state.round, state.ending


def short_deck(game):
    state = table(game, die=1)
    while len(state.hex_deck) > 11:
        state.hex_deck = state.hex_deck.without(state.hex_deck.middle[-1])
    play(state, "explore with scientist1", "draw b01", "place b01 at 1,-2")
    return state.ending


def second_crash(game):
    state = table(game, die=1, crashes=((1, "iron"),))
    state.prices["oil"] = 10
    trade(state, "oil+1")
    return state.ending


def struck(kind):
    def look(game):
        state = table(game, f"{kind}.1 iron-mine 1 0", hexagons={kind: (0, -1)}, units=[])
        return told(strike(state)) & {f"condition.{f}-{kind}" for f in ("lethal", "minor")}, (
            len(state.buildings),
            len(state.chips),
        )

    return look


def locked(resource):
    def look(game):
        state = table(game, die=1, **{resource: 1})
        trade(state, "iron+1" if resource == "oil" else "oil+1")
        events = play(state, f"sell 1 {resource}")
        return state.money(0), state.prices[resource], len(state.setup.cards), events[-1].rule

    return look


def regulated(game):
    state = table(game, die=1, oil=2)
    trade(state, "iron-2")
    crash = table(game, die=1, oil=2)
    crash.prices["oil"] = 10
    trade(crash, "oil+2")
    return state.prices["iron"], crash.money(0), crash.prices["oil"]


def revealed(game):
    state = game.initial_state()
    pass_until(state, lambda s: s.phase == "cards")
    if state.to_act == pbgames.CHANCE:
        return state.chance_key
    play(state, "card 3", "card 5")
    return state.effects


def stagnant(game):
    state = table(game, "west.1 oil-drill 1 0", die=1, iron=1, oil=8)
    if state.why_not("trade") or play(state, "trade") or state.to_act == pbgames.CHANCE:
        return None
    play(state, "sell 1 iron", "done", "done")  # Blue's 1 then finds no Oil in the pool.
    return state.prices["iron"], state.prices["oil"]


def parts(state):
    return state.breakdown()[0]


CHIPS = [f"west.{n} oil-drill {n} 0" for n in range(1, 7)] + [
    f"east.{n} iron-mine {n} 0" for n in range(1, 4)
]
ALL_BUT_ONE = [f"0 scientist{n} west" for n in range(1, 5)] + [
    "0 motorized1 west",
    "0 motorized2 west",
]
EXPLORE = "explore with scientist1", "draw b01"
HILLS = {
    "hexagons": {"west": (0, -1), "b14": (0, -2), "b10": (0, -3)},
    "units": ["0 motorized1 b14"],
}
SETS = dict.fromkeys(("iron", "electricity", "oil", "vibrium", "mycelium"), 2) | {"oil": 3}
# What is played, and what comes of it.
IN_PLAY = {
    "stagnation": (stagnant, (4, 5)),
    "end-units": (
        ends("recruit scientist", buildings=["west.1 spaceport 0 0"], units=ALL_BUT_ONE, effect=3),
        (1, 4, "condition.end-units"),
    ),
    "end-chips": (
        ends(
            "construct iron-mine 3 at east.4",
            buildings=[*CHIPS[:8], "east.5 iron-mine 5 0"],
            units=["0 scientist1 east"],
        ),
        (1, 4, "condition.end-chips"),
    ),
    "end-bank": (ends("subvention", mc=379), (1, 4, "end.bank")),
    "end-pool": (last_vibrium, (1, "condition.end-pool")),
    "end-deck": (short_deck, "condition.end-deck"),
    "end-9-turns": (ends(round=7), (9, 4, "end.turns")),
    "end-8-turns": (ends(round=7), (8, 4, "end.turns")),
    "end-crashes": (second_crash, "end.crashes"),
    **{f"lethal-{k}": (struck(k), ({f"condition.lethal-{k}"}, (0, 0))) for k in TYPES},
    **{f"minor-{k}": (struck(k), ({f"condition.minor-{k}"}, (1, 1))) for k in TYPES},
    "no-building-points": (does(then=lambda s: s.scores()[0], buildings=CHIPS), 4),
    "no-money-points": (does(then=lambda s: s.scores()[0], buildings=CHIPS), 9 * 2),
    "no-negotiation": (tries("offer blue 1mc for nothing"), "condition.no-negotiation"),
    "resource-sets": (does(then=lambda s: s.scores()[0], **SETS), 4 + 14),
    "resource-subvention": (
        does("subvention of oil", then=lambda s: (held(s, "oil"), s.money(0), s.taken)),
        ([1, 0], 20, ("subvention",)),
    ),
    "light-gravity": (
        does(
            *("move scientist1 to east", "move scientist1 to start-2"),
            then=lambda s: s.why_not("move scientist1 to west").rule,
        ),
        "condition.light-gravity",
    ),
    "high-gravity": (tries("move scientist1 to east", die=1), "condition.high-gravity"),
    **{
        f"lock-{r}": (locked(r), (30, 10, 20, f"condition.lock-{r}"))
        for r in ("vibrium", "iron", "electricity", "oil", "mycelium")
    },
    "mountain-peaks": (tries("move motorized1 to b10", **HILLS), "condition.mountain-peaks"),
    "rough-mountains": (
        tries("construct iron-mine 1 at b14.1", **{**HILLS, "units": ["0 scientist1 b14"]}),
        "condition.rough-mountains",
    ),
    "sponsored": (does(*EXPLORE, "place b01 at -1,-1", then=lambda s: s.money(0), die=1), 21),
    "no-secrets": (does(then=lambda s: s.view(1).position.money(0)), 20),
    "no-protection": (tries("construct steel-dome at west.1", iron=1), "condition.no-protection"),
    "regulated": (regulated, (5, 24, 5)),
    "no-control": (tries("fate control"), "condition.no-control"),
    "taxes": (does("trade", then=lambda s: s.money(0)), 18),
    "great-explorers": (does("explore with scientist1", then=lambda s: s.task.number, die=4), 7),
    "chaotic": (revealed, "red die"),
    "all-leaders": (revealed, {0: 3, 1: 5}),
    "no-leader": (revealed, {}),
}


@pytest.mark.parametrize("name", IN_PLAY)
def test_a_condition_in_play(name):
    (look, expected), players = IN_PLAY[name], 3 if name in FOR_THREE else 2
    assert look(sags([name], players)) == expected
    assert look(sags([], players)) != expected


def test_those_are_all_the_books_conditions():
    charts = [BUILT_IN.conditions[name].chart for name in (*SET_UP, *IN_PLAY)]
    assert [charts.count(chart) for chart in (1, 2, 3)] == [30, 26, 36]
    assert len(BUILT_IN.conditions) == 30 + 26 + 36 + 36


def test_high_gravity_takes_oil_once_a_move_and_two_points_a_hexagon():
    units = ["0 motorized1 west", "0 motorized2 west", "0 scientist1 west"]
    state = table(sags(["high-gravity"]), units=units, die=5, oil=1)
    play(state, "move motorized1 to east", "move motorized1 to west", "move scientist1 to east")
    assert (held(state, "oil"), state.task.number) == ([0, 0], 1)
    assert state.why_not("move motorized2 to east").rule == "condition.high-gravity"


def test_mountain_peaks_stop_only_motorized_builders():
    for unit, rule in (("motorized1", "condition.mountain-peaks"), ("scientist1", None)):
        look = tries("construct iron-mine 1 at b14.1", **{**HILLS, "units": [f"0 {unit} b14"]})
        assert look(sags(["mountain-peaks"])) == rule
    assert tries("move motorized1 to b10", **HILLS)(sags(["rough-mountains"]))


@pytest.mark.parametrize(("piece", "left"), [("unit", ([], 1)), ("building", ([None], 0))])
def test_a_lethal_hit_takes_the_unit_or_the_building_and_all_in_the_open(piece, left):
    units = ["0 scientist1 geyser.1", "1 scientist1 geyser", "1 scientist2 geyser.2"]
    buildings = "geyser.1 iron-mine 1 0", "geyser.2 steel-dome 0 1"
    state = table(sags(["lethal-geyser"]), *buildings, hexagons={"geyser": (0, -1)}, units=units)
    strike(state)
    play(state, f"lose {piece}")
    assert ([u.site for u in state.units[0].values()], len(state.controlled(0, "factory"))) == left
    assert list(state.units[1]) == ["scientist2"] and state.chips["geyser.2"] == 1


def test_with_an_effect_for_everybody_they_go_clockwise_from_the_leader():
    state = sags(["all-leaders"]).initial_state()
    play(state, "leader blue")
    pass_until(state, lambda s: s.phase == "cards")
    play(state, "card 2", "card 2", "roll green 1", "roll yellow 1")
    assert state.to_act == 1
    play(state, "double oil", "double iron")
    assert state.doubled == ("iron", "oil")


def test_a_special_location_scores_for_its_finder_and_for_the_most_pieces():
    state = table(sags(["monolith"]), die=1, units=["0 scientist1 west"])
    play(state, *EXPLORE, "place b01 at 1,-2")
    assert (parts(state)["discoveries"], parts(state)["locations"]) == (2, 5)
    for units, points in (([], [0, 5]), (["0 scientist1 b01 down"], [5, 5])):
        state = table(
            sags(["monolith"]), "b01.2 oil-drill 1 1", hexagons={"b01": (1, 0)}, units=units
        )
        assert [each["locations"] for each in state.breakdown()] == points
    state = table(sags(["monolith"]), hexagons={"b01": (1, 0)}, units=[])
    assert state.scores() == (4, 4)


def test_a_location_is_locked_in_the_deck_in_either_order():
    for picks in (["monolith", "no-oil"], ["no-oil", "monolith"]):
        assert deck(landed(picks), "oil") == 1
    # Locked first, it is not among the 4 removed. Locked later, it may have been, and comes back.
    assert hex_deck(BUILT_IN, ["monolith", "less-oil"], 2).odds()[1] == (19, 19)
    chances, sizes = hex_deck(BUILT_IN, ["less-oil", "monolith"], 2).odds()
    assert (sizes, chances["b01"], chances["b07"]) == ((19, 20), 1, 0.5)
    assert "wood" in landed(["elder-tree"]).pool


def test_whoever_chose_the_landing_zone_lays_it_or_lands_first():
    for name, step in (("land-peaks", "land"), ("land-volcano", "ring")):
        state = sags([name], 3, BUILT_IN, seats=[2]).initial_state()
        pass_until(state, lambda s: s.to_act != pbgames.CHANCE)
        assert (state.leader, state.to_act, state.task.step) == (0, 2, step)
    state = landed(["land-volcano", "extra-scientist"])
    assert all(units["scientist2"].hexagon != "volcano" for units in state.units)


@pytest.mark.parametrize(
    ("picks", "words"),
    [
        (["coins-2", "coins-3"], "blue frame"),
        (["aquarius", "land-island", "garage"], "after Safe Island"),
        (["fate-token", "no-control"], "after Start"),
        (["no-control", "fate-token"], "after No control"),
        (["land-haven", "no-start"], "after Safe Haven"),
        (["arboria", "volcano"], "already in the game"),
        (["land-island"], "not in the Hex Deck"),
        (["wreck"], "not in the Hex Deck"),
        (["land-salt"], "for 3 players"),
    ],
)
def test_what_the_book_forbids(picks, words):
    assert words in forbidden(BUILT_IN, picks[:-1], picks[-1], 2).reason
    with pytest.raises(pbgames.Error, match=words):
        build_scenario(BUILT_IN, picks, 2)


def test_other_conflicts_are_allowed_with_a_warning():
    for picks in (["garage", "land-peaks"], ["land-peaks", "garage"]):
        assert base(landed(picks)) == ["iron-mine"] and conflicts(BUILT_IN, picks, 2)
    picks = ["money-30", "money-20", "coins-4"]
    assert (
        held(landed(picks, 4), "mc") == [50] * 4 and "only 50" in conflicts(BUILT_IN, picks, 4)[0]
    )


def test_a_rule_reads_its_number_from_the_pack_or_the_scenario():
    pack = {"conditions": {"money-30": {"adds": {"assets": {"money": 35}}}}}
    rule = pbgames.load("living-planet", pack=pack).rules["condition.money-30"]
    assert rule.title == "+35 MC" and "35 MC more" in rule.text
    own = load({"name": "Dear", "special_rules": {"trade_tax": 9}})
    assert "9 MC" in own.rules["condition.taxes"].text


def test_a_handicap_is_dealt_by_seat():
    assert held(planet(handicap=[0, 9]).initial_state(), "mc") == [20, 29]


@pytest.mark.parametrize("seed", range(len(soak.TABLES)))
def test_a_generated_scenario_plays_to_its_end(seed):
    assert soak.play(seed).result().winners


def test_hexagons_are_removed_face_down():
    game = pbgames.load("living-planet", scenario=build_scenario(BUILT_IN, ["less-oil"], 2))
    one, other = game.new_match(1), game.new_match(2)
    assert set(one.state.removed) != set(other.state.removed)
    told = " ".join(event.text for event in one.events_for(0))
    assert told.count("face down") == 4
    assert not any(BUILT_IN.hexagons[name].name in told for name in one.state.removed)
    seen = [
        (m.state.view(0).position.hex_deck, m.state.view(0).position.removed) for m in (one, other)
    ]
    assert seen[0] == seen[1]
    samples = [one.state.view(0).sample(Random(seed)) for seed in range(20)]
    assert {(len(sample.hex_deck), deck(sample, "oil")) for sample in samples} == {(19, 4)}
    assert len({name for sample in samples for name in sample.removed}) == 8


def listed(state):
    return [str(action) for action in state.legal_actions()]


@pytest.mark.parametrize("kind", TYPES)
def test_a_lethal_cataclysm_spares_no_unit_outside_a_building(kind):
    units = [f"0 {name} {kind}" for name in ("scientist1", "motorized1", "ship1")]
    game = sags(["aquarius", f"lethal-{kind}"])
    state = table(game, hexagons={kind: (0, -1)}, units=units)
    strike(state)
    assert state.units[0] == {}


def test_only_a_controller_may_give_up_a_unit_to_save_a_building():
    there = {"hexagons": {"geyser": (0, -1)}, "units": ["0 scientist1 geyser.1 down"]}
    state = table(sags(["lethal-geyser"]), "geyser.1 iron-mine 1 -", **there)
    strike(state)
    assert not state.buildings and state.units[0]["scientist1"].site is None


def test_a_pool_that_a_crash_refills_at_once_still_ends_the_game():
    state = table(sags(["end-pool"]), die=1)
    give(state, 1, vibrium=7, mycelium=11)
    state.prices["vibrium"] = 10
    trade(state, "iron+1")
    play(state, "buy 1 vibrium")
    assert (state.pool["vibrium"], state.ending) == (8, "condition.end-pool")


@pytest.mark.parametrize("name", ["mountain-peaks", "rough-mountains"])
def test_no_motorized_scientist_is_brought_in_among_closed_mountains(name):
    hills = {"hexagons": {"b10": (0, -1)}, "units": [], "oil": 1, "mycelium": 1}
    state = table(sags([name]), "b10.3 spaceport 0 0", **hills)
    resolve(state, 5)
    assert listed(state) == ["recruit scientist", "done"]
    assert state.why_not("recruit motorized").rule == f"condition.{name}"


def round_the_volcano(*picks):
    """About to land, with B10 (all mountain) and three hexagons that have desert squares."""
    state = sags(["land-volcano", *picks], 2, BUILT_IN).initial_state()
    play(state, "leader red")
    for name in ("b10", "b06", "b11", "b13"):
        play(state, f"draw {name}")
        play(state, state.legal_actions()[0])
    return state


@pytest.mark.parametrize("picks", [["rough-mountains"], ["mountain-peaks", "motorized-start"]])
def test_nobody_lands_in_closed_mountains_while_there_is_other_room(picks):
    state = round_the_volcano(*picks)
    assert listed(state) == ["land spaceport at b06.1", "land spaceport at b11.2"]
    assert state.why_not("land spaceport at volcano.1").rule == f"condition.{picks[0]}"
    assert "too few squares" in " ".join(conflicts(BUILT_IN, ["land-volcano", *picks], 4))


def test_an_extra_motorized_scientist_does_not_start_on_a_hexagon_of_mountains():
    state = round_the_volcano("mountain-peaks", "extra-motorized")
    pass_until(state, lambda s: s.task.what == "motorized")
    assert listed(state) == ["deploy b06", "deploy b11", "deploy b13"]
    assert state.why_not("deploy b10").rule == "condition.mountain-peaks"


def test_a_set_up_that_must_use_the_mountains_says_so():
    picks = ["motorized-start", "land-peaks", "mountain-peaks"]
    assert crew(landed(picks)) == {"motorized1": False}
    assert "open ground" in conflicts(BUILT_IN, picks, 2)[0]
    assert "stand in them" in conflicts(BUILT_IN, ["land-peaks", "rough-mountains"], 2)[0]
    assert not conflicts(BUILT_IN, ["land-peaks", "mountain-peaks"], 2)
    assert not conflicts(BUILT_IN, ["motorized-start", "rough-mountains"], 2)


@pytest.mark.parametrize("name", ["mountain-peaks", "rough-mountains"])
def test_a_motorized_scientist_that_must_start_in_the_mountains_is_warned_of(name):
    picks = ["extra-motorized", "land-peaks", name]
    peaks = {"hexagons": {"tremor-peaks": {"edges": "MMMMMM"}}}
    pack = pbgames.load("living-planet", pack=peaks).pack
    assert "all mountain" in " ".join(conflicts(pack, picks, 2))
    assert "all mountain" not in " ".join(conflicts(BUILT_IN, picks, 2))


def test_any_one_of_a_players_units_takes_the_printed_place():
    state = sags(["land-forgotten", "extra-motorized"], 2, BUILT_IN).initial_state()
    play(state, "leader blue", "deploy motorized at forgotten-spaceports.2")
    pass_until(state, lambda s: s.phase == "cards")
    assert crew(state) == {"motorized1": True, "scientist1": False}


def test_three_on_the_desert_close_only_the_square_that_they_left():
    state = sags(["land-desert"], 3, BUILT_IN).initial_state()
    play(state, "leader red", *(f"land spaceport at desert.{n}" for n in (4, 3, 1)))
    pass_until(state, lambda s: s.phase == "actions")
    others = {"desert.3": 1, "desert.1": 2}
    buildings = {site: ["spaceport", 0] for site in others}
    units = {"scientist1": ["desert", True]}
    state = state.edited({"chips": others, "buildings": buildings, "players.0.units": units})
    assert [text for text in listed(state) if "desert." in text] == ["rebuild at desert.4"]
    assert state.why_not("rebuild at desert.2").rule == "construct.desert"


def test_the_safe_island_is_closed_by_its_own_rule():
    state = landed(["aquarius", "land-island"])
    pass_until(state, lambda s: s.phase == "actions")
    assert state.why_not("construct force-field at safe-island.4").rule == "condition.land-island"


def test_a_short_bank_pays_the_same_share_of_every_handicap_and_says_so():
    scenario = build_scenario(BUILT_IN, ["money-10", "coins-4"], 4)
    game = pbgames.load("living-planet", scenario=scenario, handicap=[0, 20, 70, 70])
    match = game.new_match(1)  # 80 MC are left for 160.
    assert held(match.state, "mc") == [30, 40, 65, 65]
    assert "Blue gets a handicap of 10 MC, not 20" in " ".join(e.text for e in match.events)


@pytest.mark.parametrize(
    ("picks", "owned", "rule"),
    [
        (["coins-2", "coins-3"], [], "sags.markers"),
        (["garage"], ["aquarius"], "sags.base-only"),
        (["fate-token", "no-control"], [], "condition.no-control"),
    ],
)
def test_a_marker_is_refused_by_the_rule_that_forbids_it(picks, owned, rule):
    assert forbidden(BUILT_IN, picks[:-1], picks[-1], 2, owned).rule == rule


def test_a_draft_closes_a_section_that_the_pack_has_no_pieces_for():
    pack = {"buildings": {"garage": {"copies": 1}}}
    charts = pbgames.load("living-planet", scenario="sags", pack=pack).charts
    assert "too few tiles" in charts.closed((), "garage").reason
    assert not charts.closed((), "money-10")
