"""Choices of the heuristic bot that have one right answer."""

from random import Random

from pbgames.bots import get_bot
from tests.living_planet.scenes import give, load, play, scene, trade


def choice(state):
    bot = get_bot(state.game, "heuristic")
    return str(bot(state.view(state.to_act), state.legal_actions(), Random(0)))


def test_it_sells_no_more_than_the_bank_can_pay_for():
    state = scene(iron=3)
    give(state, 1, mc=400 - 20 - 6)
    trade(state, "iron+1", "oil+1", "oil+2")
    assert (state.bank, state.prices["iron"]) == (6, 6)
    assert choice(state) == "sell 1 iron"


def test_it_asks_an_empty_bank_for_nothing():
    state = scene(iron=3, die=6, units=["0 scientist1 start-2"])
    give(state, 1, mc=400 - 20)
    assert choice(state) not in ("subvention", "trade")


def test_it_takes_the_subvention_that_wins_sol_e_ter():
    assert choice(scene(game=load("sol-e-ter"), mc=197)) == "subvention"


def test_it_pays_nothing_for_resources_that_it_has_no_time_to_sell():
    for turn, answer in ((2, "accept"), (12, "decline")):
        state = scene(iron=2, round=turn)
        play(state, "offer blue 2iron for 4mc")
        assert choice(state) == answer
