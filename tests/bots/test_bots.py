"""Playing on a bare position, and the search bot."""

from random import Random

import pytest

import pbgames
from pbgames.bots import get_bot, play_on, play_out, search_bot


def choice(bot, state, seed=0):
    return bot(state.view(state.to_act), state.legal_actions(), Random(seed))


def test_a_bare_position_plays_as_a_match_from_it_would():
    game = pbgames.load("meepleship")
    state = game.initial_state()
    state.apply("move m1")
    match = game.new_match(5, start=state)
    play_out(match, "random", rounds=4)
    play_on(state, "random", seed=5, rounds=4)
    assert state == match.state and state.round == 5
    with pytest.raises(pbgames.Error, match="Round 5 has stalled: 1 decisions"):
        play_on(game.new_match(start=state).state, "heuristic", budget=1)


def test_search_follows_a_variant_that_turns_the_game_round(toy):
    short = toy.variant(rounds=1, pack={"target": 0})
    taxed = short.variant(overrides={"roll": lambda standard, state, pips: 20 - 9 * state.coins[0]})
    search = get_bot(toy, "search")
    assert str(choice(search, short.initial_state())) == "bid 1"
    assert str(choice(search, taxed.initial_state())) == "bid 0"


def test_search_cannot_see_a_sealed_bid(toy):
    def copycat(standard, state, pips):
        return 9 * (state.coins[0] == state.coins[1])

    game, answers = toy.variant(rounds=1, overrides={"roll": copycat}), []
    for secret in ("bid 0", "bid 1"):
        state = game.initial_state()
        state.apply(secret)
        answers.append([choice(search_bot(10), state, seed) for seed in range(10)])
    assert answers[0] == answers[1] and len(set(answers[0])) == 2


@pytest.mark.parametrize("game_id", pbgames.games())
def test_search_plays_every_game(game_id):
    game = pbgames.load(game_id, players=3)
    match = game.new_match(1)
    guided = search_bot(3, 3, guide=get_bot(game, "heuristic"))
    play_out(match, [search_bot(10, 6), guided, "random"], rounds=2)
    assert match.node.round == 3
