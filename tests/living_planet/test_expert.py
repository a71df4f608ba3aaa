"""Positions in which the expert's move is plain, and the ladder in every kind of game."""

from random import Random

import pytest

import pbgames
from pbgames import Mod
from pbgames.bots import get_bot, play_on, play_out
from pbgames.bots.weighted import WeightedBot
from pbgames.living_planet import Blueprint, Campaign
from pbgames.living_planet.bot.judge import Judge
from pbgames.living_planet.bot.odds import expected_best
from pbgames.living_planet.bot.strategy import STRATEGY
from pbgames.living_planet.position.records import Task
from tests.conformance.kits.living_planet import SETTINGS
from tests.living_planet.scenes import STORMY, give, held, load, play, scene, trade
from tests.mods import gallery


def choice(state, bot="expert"):
    decide = get_bot(state.game, bot)
    return str(decide(state.view(state.to_act), state.legal_actions(), Random(0)))


def priced(state, **prices):
    state.prices.update(prices)
    return state


def test_it_buys_cheap_cubes_while_there_is_time_to_sell_them():
    for turn, answer in ((5, "buy 2 oil"), (12, "done")):
        state = priced(scene(game=load("base"), round=turn, mc=40, taken=("construct",)), oil=1)
        trade(state, "oil-1", "iron+1", "iron+2")
        assert choice(state) == answer


def test_it_crashes_a_resource_that_only_its_rival_holds():
    state = priced(scene(game=load("base"), round=9), oil=9)
    give(state, 1, oil=6)
    play(state, "trade", "draw oil+2", "draw iron+3", "draw oil-1")
    assert choice(state) == "apply oil+2"


def test_it_does_not_crash_its_own():
    state = priced(scene(game=load("base"), round=9, oil=3), oil=9)
    play(state, "trade", "draw oil+2", "draw oil+1", "draw oil-1")
    assert choice(state) == "apply oil+1"


def test_it_builds_the_trading_office_before_it_sells():
    state = scene(game=load("base"), round=12, die=6, oil=6, vibrium=1)
    assert choice(state).startswith("construct trading-office")


def test_it_spends_fate_control_to_sell_more():
    state = scene(game=load("base"), round=12, die=1, oil=6, fate=(0,))
    state.phase, state.agenda = "production", (Task("fate", 0), Task("produce"))
    assert choice(state.game.state_from_dict(state.to_dict())) == "change die to 6"


def test_it_does_not_build_where_its_own_die_is_about_to_strike():
    units = "0 scientist1 storm", "0 scientist2 fault"
    state = scene(
        game=load("base"), hexagons=STORMY, units=units, round=12, iron=1, taken=("trade",)
    )
    judge = Judge(state, 0, STRATEGY.guess)
    struck, safe = (judge.construction("steel-dome", 0, site) for site in ("storm.1", "west.1"))
    assert struck < 3 < safe  # 2 VP are 10 MC, and it costs 5.


def refinery(**more):
    """Red's Oil sells at double the price, and only Blue has any."""
    buildings = "west.1 oil-drill 6 0", "west.2 oil-refinery 0 0"
    state = scene(*buildings, round=12, pipelines=(("west.1", "west.2"),), mc=40, **more)
    give(state, 1, oil=3)
    return state


def test_it_offers_to_buy_what_it_can_refine_and_the_heuristic_agrees():
    state = refinery()
    assert choice(state) == "offer blue 16mc for 3oil"
    play(state, choice(state))
    play(state, choice(state, "heuristic"))
    assert (held(state, "oil"), choice(state)) == ([3, 0], "trade")


def test_it_does_not_ask_twice_in_a_turn():
    state = refinery()
    play(state, choice(state), "decline")
    assert not choice(state).startswith("offer")


def test_it_keeps_to_a_shortlist():
    state = refinery()
    some = [state.game.parse_action(text) for text in ("done", "subvention")]
    assert get_bot(state.game, "expert")(state.view(0), some, Random(0)) == some[1]


def test_it_makes_no_offer_that_the_rules_forbid():
    mod = Mod("test")

    @mod.forbid("offer")
    def silence(state, seat, action):
        return True

    for game in (load(negotiation="off"), load(mods=[mod])):
        assert choice(refinery(game=game)) == "subvention"


@pytest.mark.parametrize(
    ("offer", "answer"),
    [
        ("12mc for 1oil", "accept"),
        ("1mc for 3oil", "decline"),
        ("3iron for 2mc", "accept"),
        ("1iron for 12mc", "decline"),
    ],
)
def test_it_answers_an_offer(offer, answer):
    state = scene(iron=3, round=6)
    give(state, 1, oil=3)
    play(state, f"offer blue {offer}")
    assert choice(state) == answer


def test_the_best_of_some_draws():
    assert expected_best([0, 3, 6], 1) == pytest.approx(3)
    assert expected_best([0, 3, 6], 2) == pytest.approx(5)  # The pairs give 3, 6 and 6.
    assert expected_best([0, 3, 6], 5) == 6


@pytest.mark.parametrize("setting", range(len(SETTINGS)))
def test_the_ladder_plays_every_setting(setting):
    game = pbgames.load("living-planet", **SETTINGS[setting])
    state = game.initial_state()
    play_on(state, ["expert", "novice", "expert", "expert"][: len(state.seats)], seed=setting)
    assert state.to_act is None


@pytest.mark.parametrize("seed", range(4))
def test_any_weights_play_legally(seed):
    rng, guess = Random(seed), STRATEGY.guess
    wild = {name: rng.choice([-1e6, -1, 0, 1, 1e6]) for name in guess.to_dict()}
    bot = WeightedBot("living-planet", type(guess)(**{**wild, "plans": 1, "haggles": 1}))
    state = pbgames.load("living-planet", scenario="industria", turns=4).initial_state()
    play_on(state, bot, seed=seed)
    assert state.result().finished


def test_it_plays_a_campaign_game_under_the_gallerys_mods(tmp_path):
    campaign, mods = Campaign(tmp_path / "ours.json"), [gallery.mod("meteors"), gallery.mod("loan")]
    for name in ("Red", "Blue"):
        campaign.join(name)
    planet = Blueprint(["meteor-showers", "industria-buildings"], mods=mods[:1])
    match = campaign.new_match(["Red", "Blue"], seed=1, scenario=planet, mods=mods)
    play_out(match, ["expert", "random"])
    assert campaign.record(match).ranks == {"Red": 1, "Blue": 2}
