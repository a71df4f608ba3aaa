"""The bots take their prices from the rules in force, and try a mod's components."""

import pytest

from pbgames import Mod
from pbgames.escape_velocity.position.pieces import Shuttle
from pbgames.escape_velocity.rules import arranging
from tests.bots.sources import Source, gathered
from tests.escape_velocity.asking import building, choice, choices, turn
from tests.escape_velocity.scenes import (
    aloft,
    from_deck,
    play,
    scene,
    store,
)
from tests.escape_velocity.sources import SOURCES
from tests.mods import gallery

ID = "escape-velocity"
both = pytest.mark.parametrize("bot", ["heuristic", "expert"])


def at(stage, state):
    arranging.begin_stage(state, 0, stage)
    return state


def times(factor):
    return lambda standard, *given: factor * standard(*given)


def scoring(points):
    mod = Mod("prizes")

    @mod.score
    def prize(state, seat):
        return points(state.players[seat])

    return mod


# The rules in force.


@both
@pytest.mark.parametrize(("worth", "plays"), [(5, ["sell stock"] * 10), (7, [])])
def test_stock_is_sold_if_it_is_worth_less_than_the_banks_six_dollars(bot, worth, plays):
    assert turn(scene("build", pack={"money": {"stock_worth": worth}}), bot) == plays


@both
@pytest.mark.parametrize(("factor", "sells"), [(1, True), (20, False)])
def test_a_share_pays_for_a_launch_only_if_the_cargo_is_worth_more(bot, factor, sells):
    state = scene(cash=0, overrides={"score.stock": times(factor)})
    store(state, "moon", "earth earth")
    assert ("sell stock" in turn(state, bot)) == sells


@both
def test_equipment_at_twenty_times_is_sought_from_the_choice_of_cards(bot):
    def cards(**settings):
        state = at("choose", scene(**settings))
        state.row = (from_deck(state, "prospector"),)
        state.players[0].drive = "ion"
        store(state, "moon", "earth earth earth")
        state.survey["moon"] = ("venus", "mercury")
        state.round = 8
        return choice(state, bot)

    assert "research" not in cards()
    assert "research" in cards(overrides={"score.mortgages": times(20)})


@both
def test_a_prize_for_one_design_decides_which_card_is_taken(bot):
    mod = scoring(lambda player: 300 * any(key == "prospector" for key, _ in player.equipment))
    for mods, taken in (([], "factory"), ([mod], "prospector")):
        state = scene("research", mods=mods)
        state.row, state.turn.opened = ("factory", "prospector"), False
        assert choice(state, bot) == f"take {taken}"


@both
@pytest.mark.parametrize(("points", "launches"), [(0, True), (50, False)])
def test_cubes_that_score_stay_in_the_warehouse(bot, points, launches):
    state = scene(mods=[scoring(lambda p: points * sum(map(len, p.warehouses.values())))])
    store(state, "moon", "earth moon")
    turn(state, bot)
    assert state.players[0].warehouses == ({} if launches else {"moon": ("earth", "moon")})


@both
@pytest.mark.parametrize(("points", "builds"), [(0, True), (200, False)])
def test_cards_that_score_stay_in_the_hand(bot, points, builds):
    state = building("factory factory", mods=[scoring(lambda p: points * len(p.hand))])
    assert bool(turn(state, bot)) == builds


@both
@pytest.mark.parametrize(("points", "claims"), [(0, True), (-50, False)])
def test_a_claim_that_costs_points_is_left(bot, points, claims):
    state = scene(mods=[scoring(lambda player: points * bool(player.claim))])
    state.players[0].put(1, Shuttle("ceres"))
    assert ("claim ceres" in turn(state, bot)) == claims


@both
@pytest.mark.parametrize(("tax", "builds"), [(0, True), (300, False)])
def test_a_tax_on_equipment_at_the_end_is_foreseen(bot, tax, builds):
    mod = Mod("tax")

    @mod.at("game end")
    def levy(state, seat):
        state.pay(seat, tax * len(state.players[seat].equipment))

    assert bool(turn(building("factory factory", cash=400, mods=[mod]), bot)) == builds


@both
@pytest.mark.parametrize(("factor", "launches"), [(1, True), (0, False)])
def test_no_cube_is_shipped_to_a_market_that_pays_nothing(bot, factor, launches):
    state = scene(overrides={"market.sell": times(factor)})
    store(state, "moon", "earth earth")
    assert bool(turn(state, bot)) == launches


@pytest.mark.parametrize("source", SOURCES, ids=[source.rule for source in SOURCES])
def test_the_expert_shuns_a_loss(source):
    short = Source(*source[:4], options=(("max_rounds", 5),))
    book, loss = (gathered(ID, short, factor, range(1), "expert") for factor in (None, short.loss))
    assert loss <= book / 2


# A mod's components.


def paying(kind, way, dollars):
    """A component called the gadget, which brings so many dollars in one of several ways."""
    mod = Mod("gadgets")
    gadget = mod.component(kind, "gadget")

    def pay(state, seat):
        (state.gain if dollars > 0 else state.pay)(seat, abs(dollars))

    if way == "effect":
        gadget.effect(pay)
    elif way == "action":
        gadget.action("cash")(pay)
    elif way == "hint":
        gadget.worth(lambda state, seat: dollars)
    else:
        gadget.at(way)(pay)
    return mod


@both
@pytest.mark.parametrize("dollars", [90, -90])
@pytest.mark.parametrize("way", ["effect", "action", "turn end", "hint"])
def test_a_new_action_card_is_chosen_only_if_it_pays(bot, way, dollars):
    state = at("choose", scene(cash=100, mods=[paying("action card", way, dollars)]))
    assert {"gadget" in pair for pair in choices(state, bot)} == {dollars > 0}


@both
@pytest.mark.parametrize("dollars", [90, -90])
@pytest.mark.parametrize("way", ["effect", "round start", "hint"])
def test_new_equipment_is_built_only_if_it_pays(bot, way, dollars):
    state = building("gadget gadget", cash=400, mods=[paying("equipment", way, dollars)])
    turn(state, bot)
    assert len(state.players[0].equipment) == (dollars > 0)


@both
def test_the_tug_is_chosen_for_a_cargo_that_could_not_arrive_in_time(bot):
    state = at("choose", scene(mods=[gallery.mod("tugs")], max_rounds=2))
    assert "tug" not in choice(state, bot)
    aloft(state, "ceres", "mars mars mars")
    assert "tug" in choice(state, bot)
    play(state, "choose build tug", "choose build launch", "done", "done", "done")
    assert choice(state, bot) == "tow 1 to mars"
