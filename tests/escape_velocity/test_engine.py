"""Listing against refusing, bad input, secrets and the bot."""

from random import Random

import pytest

import pbgames
from pbgames.authoring import Task
from pbgames.bots import get_bot, play_out
from pbgames.core.play.actions import kinds_among
from pbgames.escape_velocity.bot.heuristic import heuristic_bot
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position.pieces import Shuttle
from tests.benchmarks.escape_velocity import duel, influence_only
from tests.conformance.checks import random_action
from tests.conformance.kits.escape_velocity import every_action
from tests.escape_velocity.scenes import (
    MARKETS,
    aloft,
    equip,
    fill,
    moving,
    play,
    refused,
    scene,
    store,
)

GAME = pbgames.load("escape-velocity")


@pytest.mark.parametrize("players", [2, 4])
def test_the_listed_actions_are_exactly_those_not_refused(players):
    game, rng = (
        GAME.variant(players=players, influence_colonist=True, max_rounds=14),
        Random(players),
    )
    state, everything = game.initial_state(), every_action(game)
    while (seat := state.to_act) is not None:
        if seat != pbgames.CHANCE and rng.random() < 0.15:
            assert set(state.legal_actions()) == {a for a in everything if not state.why_not(a)}
        action = random_action(state, rng)
        if seat != pbgames.CHANCE and rng.random() < 0.8:
            action = heuristic_bot(state.view(seat), state.legal_actions(), rng)
        state.apply(action)


def test_the_listed_flights_name_each_of_their_kinds():
    state = moving("earth")
    assert kinds_among(state.legal_actions()) == {do.Fly, do.Done}
    state.turn.flown = (1,)
    assert kinds_among(state.legal_actions()) == {do.Done}


@pytest.mark.parametrize("company", ["mars-express", "inner-space-industries", "spacey"])
def test_no_run_of_actions_comes_back_to_the_same_goods_with_more_cash(company):
    rng, returns = Random(company), 0
    for _ in range(30):
        state = scene(company=company, built="depot@mars factory@venus booster", cash=60)
        fill(state, mars=2, venus=2)
        store(state, "mars", "mars")
        aloft(state, "venus", "venus")
        player, poorest = state.players[0], {}
        for _ in range(40):
            goods = (player.stock, *state.markets.values())
            # Cubes that were there from the start earn their bonus once, and are then "bought".
            key = (*goods, player.bought)
            returns += key in poorest
            assert player.cash <= poorest.setdefault(key, player.cash)
            state.turn.bought = False  # As if each step were a new turn.
            state.apply(rng.choice([a for a in state.legal_actions() if str(a) != "done"]))
    assert returns > 100


@pytest.mark.parametrize("text", ["offer nothing to 2 for nothing", "offer $0 to 2 for stock:0"])
def test_an_empty_deal_is_refused(text):
    assert refused(scene(), text) == "deal.offer"


def test_a_drawn_card_is_secret_until_it_is_offered():
    state = scene("research")
    play(state, "draw", "reveal relay/1")
    assert state.view(1).position.players[0].hand == ("?",)
    play(state, "offer card:relay to 2 for $9", "decline")
    assert state.view(1).position.players[0].hand == ("relay",)


@pytest.mark.parametrize(
    "text", ["land 9 on mars", "survey pluto", "fly 1 to mars", "offer love to 2 for $1"]
)
def test_unknown_names_are_refused(text):
    assert refused(scene(), text) == "play.notation"


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"players": 5}, "set juno"),
        ({"pack": {"orbits": {"mars": 3}}}, "rings of their own"),
        ({"pack": {"equipment": {"booster": {"effects": {"warp": 1}}}}}, "no effect 'warp'"),
        ({"pack": {"track": {"start": "warp"}}}, "'warp'"),
        ({"pack": {"equipment": {"booster": {"copies": 0}}}}, "Companies start with"),
    ],
)
def test_bad_settings_name_their_cause(settings, cause):
    with pytest.raises(pbgames.Error, match=cause):
        pbgames.load("escape-velocity", **settings)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda d: d["bag"].update(mars=40), "mars cubes"),
        (lambda d: d["sky"].update(mars=[3, 0]), "not on its ring"),
        (lambda d: d["players"][0].update(cash=-1), "cash"),
        (lambda d: d["players"][0]["shuttles"][0].update(space=[4, 0]), "either a surface"),
        (lambda d: d.update(order=[0, 0]), "each seat once"),
        (lambda d: d.update(agenda=[["pay", 0, ""], ["upkeep", 0, ""]]), "does not fit"),
    ],
)
def test_an_impossible_position_names_its_cause(change, cause):
    data = GAME.new_match(seed=1).state.to_dict()
    change(data)
    with pytest.raises(pbgames.Error, match=cause):
        GAME.state_from_dict(data)


def test_overrides_change_legality_and_the_ending():
    overrides = {
        "launch.cargo": lambda standard, state, seat, location, cubes, colonists: None,
        "end.trigger": lambda standard, state: "end.colonies" if state.round == 3 else None,
    }
    assert "launch 1" in map(str, scene(overrides=overrides).legal_actions())
    match = GAME.variant(overrides=overrides).new_match(seed=1)
    play_out(match)
    assert match.state.round == 3


@pytest.mark.parametrize("rival", [get_bot(GAME, "random"), influence_only])
def test_the_bot_beats_aimless_play(rival):
    assert duel(GAME, rival, 10)[0] >= 0.9


def test_bots_use_the_main_systems_and_reach_an_ending():
    used = set()
    for seed in range(3):  # In about one game in eight, no bot changes its drive.
        match = GAME.variant(players=3).new_match(seed)
        play_out(match)
        assert match.state.result().finished
        used |= {event.rule for event in match.events}
    assert {"colonist.deliver", "market.sell", "build.place", "research.drive"} <= used


@pytest.mark.parametrize(("price", "answer"), [(11, "accept"), (9, "decline")])
def test_the_bot_sells_a_share_only_above_its_worth(price, answer):
    state = scene()
    play(state, f"offer ${price} to 2 for stock:1")
    assert str(heuristic_bot(state.view(1), state.legal_actions(), Random(0))) == answer


@pytest.mark.parametrize(
    "handover",
    [
        ["offer cube:mars@mars to 2 for nothing", "accept"],
        ["load mars on 1", "offer cargo:mars@1>1 to 2 for nothing", "accept"],
    ],
)
def test_a_bought_cube_earns_a_partner_no_bonus(handover):
    price = MARKETS["mars"][0]
    state = scene(cash=price)
    equip(state, 1, "depot@mars")
    fill(state, mars=1)
    for player in state.players:
        player.put(1, Shuttle("mars"))
    state.agenda = (state.task, Task("turn", 1, "launch"), *state.agenda[1:])
    play(state, "buy at mars", *handover, "done")
    play(state, "sell at mars from 1" if "load" in handover[0] else "sell at mars")
    assert [player.cash for player in state.players] == [0, 2 * price]
    assert [player.bought for player in state.players] == [(), ()]
