"""The bots play the rules in force: packs, overrides and mods."""

from random import Random

import pytest

import pbgames
from pbgames import Mod
from pbgames.bots import get_bot
from tests.bots.sources import rescored
from tests.living_planet.scenes import PACK, load, play, resolve, scene, trade

pytestmark = pytest.mark.parametrize("bot", ["heuristic", "expert"])


def choice(state, bot, seed=0):
    decide = get_bot(state.game, bot)
    return str(decide(state.view(state.to_act), state.legal_actions(), Random(seed)))


def last_action(game, *buildings, **more):
    """Of the game: only what scores at once can matter."""
    return scene(*buildings, game=game, **{"round": 12, "taken": ("move",), **more})


def test_it_builds_for_points_only_if_they_beat_a_subvention(bot):
    game = load("base")
    assert choice(last_action(game), bot) == "subvention"
    assert choice(last_action(rescored(game, "score.buildings", 5)), bot).startswith("construct")
    pack = {**PACK, "buildings": {"oil-drill": {"points": 4}}}
    dear = pbgames.load("living-planet", pack=pack)
    assert choice(last_action(dear), bot).startswith("construct oil-drill")


def test_it_builds_nothing_that_costs_more_points_than_it_could_earn(bot):
    game = load("base")
    assert choice(scene(game=game, taken=("explore",)), bot).startswith("construct")
    state = scene(game=rescored(game, "score.buildings", -20), taken=("explore",))
    assert not choice(state, bot).startswith("construct")


def test_it_spends_money_that_costs_points(bot):
    state = last_action(rescored(load("base"), "score.money", -5), iron=3)
    trade(state, "oil+1", "oil+2", "oil-1")
    assert choice(state, bot) == "buy 2 oil"  # The dearest lot.


@pytest.mark.parametrize(("times", "answer"), [(20, "recruit motorized"), (-20, "done")])
def test_it_recruits_a_motorized_scientist_by_what_that_scores(bot, times, answer):
    game = rescored(load("base"), "score.motorized", times)
    state = scene("west.1 spaceport 0 0", game=game, oil=1, round=1 if times < 0 else 12)
    resolve(state, 6)
    assert choice(state, bot) == answer


def test_it_builds_where_a_mod_scores_it(bot):
    mod = Mod("view")

    @mod.score
    def sea_view(state, seat):
        return 9 * (state.control.get("west.4") == seat)

    assert choice(last_action(load("base", mods=[mod])), bot).endswith("at west.4")


def test_it_buys_and_keeps_cubes_that_a_mod_scores(bot):
    mod = Mod("hoard")

    @mod.score
    def hoard(state, seat):
        return 3 * state.holds(seat, "iron")

    state = last_action(load("base", mods=[mod]), iron=3)
    trade(state, "oil+1", "oil+2", "oil-1")
    assert choice(state, bot) == "buy 2 iron"


@pytest.mark.parametrize("rule", ["production.factory", "trade.price"])
def test_it_builds_the_factory_that_an_override_favours(bot, rule):
    def favour(standard, state, seat, what):
        resource = state.buildings[what].entry.resource if what in state.buildings else what
        return standard(state, seat, what) * (3 if resource == "vibrium" else 1)

    state = scene(game=load("base").variant(overrides={rule: favour}), taken=("explore",))
    assert choice(state, bot).startswith("construct vibrium-mine")


@pytest.mark.parametrize(
    ("change", "is_good"),
    [
        (lambda state, seat: state.gain(seat, 3, "oil"), True),
        (lambda state, seat: state.add_unit(seat, "scientist", "east"), True),
        (lambda state, seat: state.gain(seat, 1, "actions"), True),
        (lambda state, seat: state.hit(seat, "scientist1"), False),
        (lambda state, seat: state.gain(1, 3, "oil"), False),
    ],
)
def test_it_takes_a_mods_good_action_and_leaves_a_bad_one(bot, change, is_good):
    mod = Mod("test")

    @mod.action("go", cost={"mc": 1})
    def go(state, seat):
        change(state, seat)

    assert (choice(scene(game=load("base", mods=[mod])), bot) == "go") == is_good


@pytest.mark.parametrize(
    ("players", "gifts", "hint", "marked"),
    [
        (2, (30, 0), 0, {True}),
        (2, (0, 30), 0, {False}),
        (2, (30, 30), 0, {True, False}),
        (2, (0, 0), 5, {True}),
        (1, (30,), 0, {True}),
        (1, (-15,), 0, {False}),
    ],
)
def test_it_marks_a_mods_condition_by_whom_that_favours(bot, players, gifts, hint, marked):
    mod = Mod("test")
    legacy = mod.component("condition", "legacy", chart=3, square=(5, 6))
    legacy.worth(lambda state, seat: hint)

    @legacy.effect
    def inherit(state, seat):
        state.gain(seat, gifts[seat]) if gifts[seat] >= 0 else state.pay(seat, -gifts[seat])

    game = pbgames.load("living-planet", scenario="sags", players=players, mods=[mod])
    state = game.initial_state()
    play(state, "first red", "roll red 6", "roll blue 5", "roll green 5", "roll yellow 6")
    assert {"legacy" in choice(state, bot, seed) for seed in range(12)} == marked
