"""Positions where the right move is plain, one for each system of the game."""

import pytest

import pbgames
from pbgames.bots import play_on
from pbgames.bots.weighted import WeightedBot
from pbgames.playtest import duel
from tests.escape_velocity.asking import building, choice, choices, turn
from tests.escape_velocity.scenes import (
    aloft,
    equip,
    fill,
    from_deck,
    play,
    scene,
    settle,
    store,
    wait,
)

ID = "escape-velocity"


@pytest.mark.parametrize("planet", ["venus", "mars"])
def test_a_factory_goes_where_the_last_production_is(planet):
    state = building("factory booster", max_rounds=1)
    state.planet_cards = (planet,)
    assert choice(state) == f"build factory at {planet}"


def test_it_buys_the_cube_that_a_card_lacks():
    state = building("colony-dome booster booster depot depot", cash=21, max_rounds=1)
    state.planet_cards = ("mars",)
    settle(state, mars=5)
    fill(state, mars=1)
    store(state, "mars", "venus")
    assert turn(state)[:2] == ["buy at mars", "build colony-dome at mars"]


def test_it_mines_where_a_card_needs_cubes():
    state = scene("survey", hand="colony-dome booster booster depot depot", max_rounds=1)
    state.players[0].cards, state.planet_cards = ("survey", "build"), ("mars",)
    settle(state, mars=5)
    state.turn.surveyed = ("moon",)
    state.survey |= {"mars": ("belt", "belt"), "moon": ("earth", "earth")}
    assert turn(state) == ["mine belt at mars"] * 2


def test_it_keeps_a_cube_in_orbit_for_a_hotel():
    state = building("space-hotel booster booster depot", max_rounds=1)
    state.planet_cards = ("venus",)
    aloft(state, "venus", "venus")
    assert turn(state)[:2] == ["unload venus from 1 to orbit", "build space-hotel at venus"]


def test_it_lands_for_nothing_where_a_new_shuttle_would_cost():
    state = scene()
    aloft(state, "earth")
    store(state, "moon", "earth")
    assert turn(state) == ["land 1 on moon", "load earth on 1", "launch 1", "sell at earth from 1"]


def test_cubes_from_the_moon_ride_with_a_colonist():
    state = scene()
    store(state, "moon", "mars mars")
    wait(state, "mars")
    turn(state)
    laden = [(s.cubes, s.colonist) for s in state.players[0].shuttles if s.cargo]
    assert laden == [(("mars", "mars"), "mars")]


def test_a_yard_sends_cubes_on_from_orbit_without_a_launch():
    state = scene("build", built="shipyard")
    aloft(state, "earth", "mars mars")
    play(state, *["unload mars from 1 to orbit"] * 2, "land 1 on earth")
    assert turn(state) == ["rebuild 1 at earth orbit", *["load mars on 1"] * 2]


def test_a_booster_is_kept_for_the_dearer_launch():
    state = scene(built="booster")
    store(state, "moon", "earth earth")
    wait(state, "venus")
    assert next(step for step in turn(state) if "launch" in step).endswith("unaided")


def test_it_collects_its_own_subsidy_by_buying_a_cube_and_selling_it_back():
    state = scene("influence")
    fill(state, earth=1)
    assert turn(state) == ["buy at earth", "subsidize earth market 1", "sell at earth"]
    assert state.players[0].cash == 23


def test_it_recruits_a_colonist_for_an_idle_shuttle():
    state = scene("influence", influence_colonist=True)
    state.players[0].cards = ("influence", "launch")
    assert choice(state).startswith("recruit")


def test_it_offers_to_borrow_what_would_save_more_than_it_costs():
    state = scene()
    equip(state, 1, "training-centre")
    wait(state, "venus")
    assert choices(state) == {"offer $2 to 2 for loan:training-centre@earth", "launch 1 with venus"}


def test_it_offers_a_rival_a_share_for_more_than_the_bank_pays():
    state = scene(cash=0)
    state.players[1].cash = 20
    store(state, "moon", "earth earth")
    assert choices(state) == {"offer stock:1 to 2 for $9", "sell stock"}


@pytest.mark.parametrize("is_seen", [True, False])
def test_it_offers_to_buy_the_card_that_it_lacks_if_it_has_seen_it(is_seen):
    state = building("factory", max_rounds=1)
    state.planet_cards, rival = ("mars",), state.players[1]
    rival.hand = (from_deck(state, "booster"),)
    rival.unseen = () if is_seen else rival.hand
    assert any(each.endswith("for card:booster") for each in choices(state)) == is_seen


@pytest.mark.parametrize(("price", "answer"), [(44, "decline"), (46, "accept")])
def test_it_sells_a_hotel_only_above_its_mortgage_and_last_income(price, answer):
    state = scene(cash=50, max_rounds=1)
    state.planet_cards = ("earth",)
    equip(state, 1, "space-hotel")
    state.apply(f"offer ${price} to 2 for built:space-hotel@earth")
    assert choice(state) == answer


def test_a_bot_that_loves_to_offer_still_takes_no_for_an_answer():
    state = scene()
    equip(state, 1, "training-centre")
    wait(state, "venus")
    pushy = WeightedBot(ID, type(state.game._strategy.guess)(offers=9))
    assert "launch 1 with venus" in choices(state, pushy)


# The ladder.


def test_each_bot_outscores_the_one_below():
    game, how = pbgames.load(ID), {"games": 6, "seed": 1, "workers": 1, "progress": False}
    assert duel(game, "expert", "heuristic", **how).lead.estimate > 0
    assert duel(game, "heuristic", "novice", **how).lead.estimate > 0


def test_the_bots_play_together_under_every_option():
    ideas = ("bid_turn_order", "ipo", "juno", "influence_colonist", "long_game", "fusion_tow")
    state = pbgames.load(ID, players=5, **dict.fromkeys(ideas, True)).initial_state()
    play_on(state, ["expert", "novice", "expert", "heuristic", "expert"], seed=1, budget=800)
    assert state.result().finished
