"""The components, the printed scenarios, and a user's own."""

import copy
import json
import re
from collections import Counter
from pathlib import Path

import pytest

import pbgames
from pbgames.bots import play_out
from pbgames.living_planet import Blueprint, Scenario
from pbwidgets import Reference
from tests.benchmarks.living_planet import play as bot_game
from tests.living_planet.scenes import give, held, load, pass_until, play, refused, scene, trade


def landed(scenario, **options):
    state = pbgames.load("living-planet", scenario=scenario, **options).initial_state()
    pass_until(state, lambda s: s.phase == "cards")
    return state


def test_the_stand_in_hexagons_keep_the_books_counts():
    base = [h for h in pbgames.load("living-planet").pack.hexagons.values() if h.set == "base"]
    counts = {"mycelium": 9, "iron": 9, "vibrium": 7, "electricity": 9, "oil": 8}
    for thing, number in {**counts, "earthquake": 9, "tornado": 9}.items():
        assert sum(hexagon.shows(thing) for hexagon in base) == number
    assert len(base) == 24 and sum(not hexagon.cataclysms for hexagon in base) == 3


@pytest.mark.parametrize(
    ("scenario", "players", "deck", "bank", "turns", "deals"),
    [
        ("base", 4, 23, 320, 12, False),
        ("industria", 3, 29, 340, 12, True),
        ("mad-max", 2, 16, 360, 8, False),
        ("mad-max", 3, 16, 340, 9, False),
        ("unpredictable-planet", 4, 23, 320, 8, True),
        ("stock-market", 3, 21, 340, 0, True),
        ("sol-e-ter", 1, 23, 180, 12, False),
    ],
)
def test_the_printed_set_ups(scenario, players, deck, bank, turns, deals):
    state = landed(scenario, players=players)
    assert (len(state.hex_deck), state.bank) == (deck, bank)
    assert (state.setup.turns, state.setup.negotiation) == (turns, deals)
    assert all(len(units) == 1 for units in state.units) and len(state.occupants) == players


def test_industria_starts_with_iron():
    assert held(landed("industria"), "iron") == [1, 1]


def test_mad_max():
    state = landed("mad-max")
    assert state.prices == {"iron": 5, "electricity": 5, "oil": 10} and len(state.market_deck) == 10
    assert [list(units) for units in state.units] == [["motorized1"]] * 2 and held(
        state, "oil"
    ) == [1, 1]
    assert set(state.setup.kinds) == {
        *("iron-mine", "wind-turbine", "oil-drill", "garage"),
        *("force-field", "multi-trading-outpost", "forecast-centre"),
    }
    game = load("mad-max")
    state = scene(game=game, hexagons={}, units=["0 motorized1 desert"], die=1, oil=2, effect=4)
    assert refused(state, "construct garage 1 at desert.3") == "construct.landing"
    play(state, "trade", "draw iron+1")
    assert refused(state, "shift oil down") == "market.locked"
    play(state, "apply iron+1", "sell 1 oil")
    assert (state.money(0), state.prices["oil"]) == (30, 10)
    state = scene(game=game, hexagons={}, units=[])
    play(state, "rescue at desert")
    assert list(state.units[0]) == ["motorized1"]


def test_the_unpredictable_planet_rolls_its_dice():
    state = landed("unpredictable-planet")
    play(state, "roll red 2", "roll blue 2", "roll green 2", "roll yellow 2")
    assert not state.effects
    pass_until(state, lambda s: s.round == 2)
    assert len(state.chance_outcomes()) == 6


@pytest.mark.parametrize(("players", "each"), [(2, 3), (3, 3), (4, 2)])
def test_the_stock_market_scenario_starts_with_its_buildings(players, each):
    state = landed("stock-market", players=players)
    assert Counter(state.chips.values()) == dict.fromkeys(range(players), each)
    assert len(state.planet.tiles) == 3 and not state.controlled(0, "spaceport")


def market_scene(**more):
    return scene(game=load("stock-market"), hexagons={}, units=[], **more)


def test_large_coins_score_while_they_are_held():
    state = market_scene(mc=48, die=2)
    play(state, "subvention")
    assert state.scores()[0] == 10 + 5
    trade(state, "oil+1", "oil+2")
    play(state, "buy 1 iron")
    assert state.scores()[0] == 9


def test_the_stock_market_scenario_ends_after_the_turn_of_its_last_crash():
    state = market_scene(die=1, crashes=((1, "iron"),), round=13)
    state.prices["oil"] = 10
    trade(state, "oil+1")
    pass_until(state, lambda s: False)
    assert (state.round, state.resolved, state.result().ending) == (13, 4, "end.crashes")
    assert not state.exhausted  # There is no exhaustion after turn 12.


def test_an_empty_bank_ends_it_too_and_the_rest_is_lost():
    state = market_scene(mc=379)
    play(state, "subvention")
    assert state.money(0) == 380 and state.to_act == 0
    pass_until(state, lambda s: False)
    assert (state.round, state.result().ending) == (1, "end.bank")


def test_sol_e_ter_is_won_at_once_by_emptying_the_bank_and_otherwise_lost():
    state = scene(game=load("sol-e-ter"), round=12)
    won = state.copy()
    give(won, 0, mc=197)
    play(won, "subvention")
    assert won.result().winners == (0,)
    pass_until(state, lambda s: False)
    assert state.result().winners == ()


def test_a_users_scenario_plays_and_is_saved_whole(tmp_path):
    mine = Scenario.from_dict(
        {"name": "Dry", "hex_deck": {"without": ["oil"]}, "endings": {"turns": 2}}
    )
    match = pbgames.load("living-planet", scenario=mine).variant(players=3).new_match(seed=1)
    assert len(match.state.hex_deck) == 23 - 8
    play_out(match)
    match.save(tmp_path / "dry.json")
    opened = pbgames.open_match(tmp_path / "dry.json")
    assert opened.game.scenario == mine and opened.state.round == 2


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"scenario": "madmax"}, "Did you mean 'mad-max'"),
        ({"scenario": 3}, "name or a Scenario"),
        ({"scenario": "sol-e-ter", "players": 2}, "for 1 to play"),
        ({"scenario": "stock-market", "desert_landing": True}, "4 squares"),
        ({"scenario": {"name": "X", "endngs": {}}}, "endngs"),
        ({"scenario": {"name": "X", "assets": {"money": 300}}}, "cannot give 300"),
        ({"scenario": {"name": "X", "assets": {"buildings": ["garage"]}}}, "'garage'"),
        ({"scenario": {"name": "X", "hex_deck": {"hexagons": ["b99"]}}}, "'b99'"),
        ({"scenario": {"name": "X", "endings": {"turns": {3: 9}}}}, "2 players"),
        ({"scenario": {"name": "X", "endings": {"victory": "empty-bank"}}}, "cannot be 'never'"),
        ({"pack": {"hexagons": {"b01": {"edges": "DDD"}}}}, "edges"),
        ({"pack": {"hexagons": {"b01": {"squares": [{"at": [90, 0]}]}}}}, "off the hexagon"),
        ({"pack": {"buildings": {"garage": {"materials": {"gold": 1}}}}}, "'gold'"),
    ],
)
def test_bad_settings_name_their_cause(settings, words):
    with pytest.raises(pbgames.Error, match=words):
        pbgames.load("living-planet", **settings)


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("leader", 2, "no seat 2"),
        ("chips", {"west.2": 0}, "no building 'west.2'"),
        ("buildings", {"west.1": ["iron-mine", 1], "west.2": ["iron-mine", 1]}, "left in the pool"),
        ("exhausted", ["oil"], "8 oil, not 7"),
        ("discards", ["oil+1"], "occurs 2 times"),
        ("stack", [["dance", 0]], "no step 'dance'"),
        ("stack", [["act", 0]], "go on with"),
        ("order", [], "current die"),
    ],
)
def test_an_impossible_position_is_refused(key, value, words):
    state = scene()
    with pytest.raises(pbgames.Error, match=words):
        state.game.state_from_dict({**copy.deepcopy(state.to_dict()), key: value})


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("chips", {"west.1": 0, "west.4": 0}, "more than one Garage"),
        ("chips", {"salt-lake.1": 0}, "No chip goes on a Salt Area"),
        ("pipelines", [["west.1", "west.4"], ["west.2", "west.5"]], "cross another"),
        ("pipelines", [["west.1", "west.4"], ["west.1", "west.4"]], "already connected"),
    ],
)
def test_a_map_that_the_rules_forbid_is_refused(key, value, words):
    state = scene(
        *("west.1 garage 1 -", "west.4 garage 1 -", "west.2 iron-mine 1 -", "west.5 oil-drill 2 -"),
        hexagons={"west": (0, -1), "salt-lake": (1, 0)},
    )
    with pytest.raises(pbgames.Error, match=words):
        state.game.state_from_dict({**state.to_dict(), key: value})


def test_an_override_may_permit_what_the_rule_forbids():
    game = load().variant(overrides={"pipeline.ends": lambda standard, state, one, other: None})
    state = scene("west.1 iron-mine 1 0", "west.6 spaceport 0 0", game=game)
    assert "connect west.1 to west.6" in map(str, state.legal_actions())
    play(state, "connect west.1 to west.6")
    pass_until(state, lambda s: False)
    assert state.game.state_from_dict(state.to_dict()) == state


def test_the_bot_beats_random_play_with_the_games_main_systems():
    game, wins, used = pbgames.load("living-planet", scenario="industria"), 0, Counter()
    for seed in range(10):
        state, _ = bot_game(game, ["heuristic", "random"][:: -1 if seed % 2 else 1], seed)
        wins += state.result().winners == (seed % 2,)
    for seed in range(3):
        used += bot_game(game, ["heuristic"] * 2, seed)[1]
    assert wins >= 9
    systems = "explore.landscape", "construct.cost", "pipeline.lay", "cataclysm.protection"
    assert all(used[rule] for rule in (*systems, "trade.lots"))


@pytest.mark.parametrize(
    ("played", "changes", "words"),
    [
        (["card 3"], {"chosen": []}, "1 of the Planet cards lie face down, not 0"),
        (["card 3", "card 4"], {"dice.1": 0}, "needs its value"),
        (["card 3", "card 4"], {"stack.1.4": 2}, "follow in order"),
        ([], {"phase": "actions"}, "cannot go on"),
        ([], {"traded": [["oil", 1]]}, "no step is under way"),
        ([], {"fame.holder": 0}, "no Famous Achievement"),
    ],
)
def test_a_turn_that_play_could_not_lead_to_is_refused(played, changes, words):
    state = pbgames.load("living-planet").initial_state()
    pass_until(state, lambda s: s.phase == "cards")
    play(state, *played)
    with pytest.raises(pbgames.Error, match=words):
        state.edited(changes)


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("buildings.steel-dome.against", "geysir", "Did you mean 'geyser'"),
        ("buildings.steel-dome.against", "", "needs `against`"),
        ("buildings.garage.resource", "oill", "Did you mean 'oil'"),
        ("scenarios.mad-max.assets.buildings", ["garag"], "Did you mean 'garage'"),
        ("scenarios.mad-max.hex_deck.without", ["micelium"], "Did you mean 'mycelium'"),
        ("scenarios.maelstrom-zero.endings.goal", [["spacport"]], "Did you mean 'spaceport'"),
        ("conditions.lock-oil.sets.special_rules.locked_prices", {"oli": 9}, "Did you mean 'oil'"),
        ("conditions.garage.sets.assets.buildings", ["b01"], "no building 'b01'"),
    ],
)
def test_a_pack_that_names_what_it_lacks_is_refused(path, value, words):
    for key in reversed(path.split(".")):
        value = {key: value}
    with pytest.raises(pbgames.Error, match=words):
        pbgames.load("living-planet", pack=value)


def test_a_saved_game_opens_though_its_pack_misspells_a_scenario_that_it_did_not_use(tmp_path):
    path, match = tmp_path / "old.json", pbgames.load("living-planet").new_match(1)
    match.save(path)
    file = json.loads(path.read_text("utf-8"))
    file["pack"]["scenarios"]["mad-max"]["assets"]["buildings"] = ["garag"]
    path.write_text(json.dumps(file), "utf-8")
    assert pbgames.open_match(path).state == match.state


@pytest.mark.parametrize("scenario", ["mad-max", "stock-market", "maelstrom-zero"])
def test_a_deleted_building_stays_out_of_every_scenario(scenario):
    pack = json.loads(json.dumps(pbgames.edit_pack(pbgames.load("living-planet"))))
    del pack["buildings"]["trading-office"]
    game = pbgames.load("living-planet", pack=pack, scenario=scenario, turns=1)
    match = game.new_match(1)
    play_out(match)
    assert match.state.to_act is None and "Trading Office" not in Reference(game).html


def test_the_rules_and_the_page_use_the_packs_names():
    built_in = pbgames.load("living-planet").pack
    pack = {
        part: {name: {"name": f"Thing {n}"} for n, name in enumerate(getattr(built_in, part))}
        for part in ("buildings", "hexagons")
    }
    game = pbgames.load("living-planet", pack=pack, scenario="industria")
    titles = [r.title for r in game.rules.values() if not r.id.startswith("condition.")]
    said = " ".join([Reference(game).html, *titles, *(r.text for r in game.rules.values())])
    entries = (*built_in.buildings.values(), *built_in.hexagons.values())
    assert [entry.name for entry in entries if entry.name in said] == []


@pytest.mark.parametrize(
    ("rule", "clause"),
    [
        ("move.scientist", "no such limit"),
        ("building.garage", "hold no unit"),
        ("building.recycling", "share by Pipeline"),
        ("pipeline.ends", "must be controlled"),
        ("hexagon.salt", "none is added"),
        ("score.bank", "in the last turn"),
        ("score.money", "resources score nothing"),
        ("deal.offer", "as soon as it is accepted"),
        ("condition.no-control", "exclude each other"),
        ("condition.lock-oil", "never crashes"),
        ("cataclysm.lethal", "printed place"),
        ("condition.lethal-wildfire", "spreads"),
        ("condition.mountain-peaks", "starts on the open ground"),
    ],
)
def test_what_the_books_do_not_say_is_marked_as_ours(rule, clause):
    text = pbgames.load("living-planet").rules[rule].text
    printed, *ours = re.split("Our ruling:|Our stand-in:", text)
    assert clause not in printed and clause in " ".join(ours)


@pytest.mark.parametrize(
    ("scenario", "clause"),
    [
        ("maelstrom-zero", "the book counts 19"),
        ("mad-max", "the Garage is the only one"),
        ("stock-market", "name"),
    ],
)
def test_what_a_printed_scenario_leaves_open_is_marked_as_ours(scenario, clause):
    text = pbgames.load("living-planet", scenario=scenario).rules["setup.scenario"].text
    assert clause in " ".join(re.split("Our ruling:|Our stand-in:", text)[1:])


def test_a_changed_scenario_drops_our_note_on_the_printed_one():
    pack = {"scenarios": {"mad-max": {"supply": {"buildings": ["base", "industria"]}}}}
    game = pbgames.load("living-planet", scenario="mad-max", pack=pack)
    assert "only one" not in game.rules["setup.scenario"].text


def page_of(scenario):
    return Reference(pbgames.load("living-planet", scenario=scenario)).html


def test_under_stagnation_the_page_moves_a_price_only_by_trading():
    for words in ("the price rises", "shifts a price"):
        assert words in page_of("base") and words not in page_of(Blueprint(["stagnation"]))


def test_the_page_of_a_game_without_scientists_offers_none():
    for words in ("gives a Scientist", "heals"):
        assert words in page_of("base") and words not in page_of("mad-max")


def test_the_page_lets_whoever_chose_tremor_peaks_land_first():
    assert "From whoever chose the Landing Zone" in page_of(Blueprint(["land-peaks"]))
    assert "From a random Leader" in page_of(Blueprint(["land-desert"]))


def test_the_page_marks_a_ruling_within_a_printed_rule():
    page = Reference(pbgames.load("living-planet", scenario=Blueprint(["high-gravity"]))).html
    assert "costs 1 Oil. That is once in each Move, however far it goes.\u00a0†" in page


@pytest.mark.parametrize("action", ["claim achievement", "construct force-field at west.1"])
def test_a_refusal_does_not_say_what_is_behind_the_screen(action):
    game = load(achievement=5)
    one, other = (scene(game=game, **goods).why_not(action) for goods in ({"mc": 3}, {"mc": 37}))
    assert one and one == other


def test_an_old_saved_match_keeps_the_numbers_that_it_was_played_with():
    def numbers(game):
        drill, lake = game.pack.buildings["oil-drill"], game.pack.hexagons["salt-lake"]
        port = game.pack.buildings["spaceport"]
        return (drill.money, drill.points), (port.money, port.points), len(lake.cataclysms)

    old = pbgames.open_match(Path(__file__).parents[1] / "samples/living-planet/match-1.json")
    assert numbers(old.game) == ((5, 1), (5, 2), 3)
    assert numbers(pbgames.load("living-planet")) == ((15, 2), (10, 3), 6)
