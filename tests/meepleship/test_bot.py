from random import Random

import pytest

from pbgames.bots import get_bot
from tests.benchmarks.meepleship import play as play_game
from tests.meepleship.scenes import load, play, scene


def wins(bot, **settings):
    game = load(**settings)
    return sum(play_game(game, bot, seed).ending == "end.team" for seed in range(50)) / 50


def choice(state):
    bot = get_bot(state.game, "heuristic")
    return str(bot(state.view(state.to_act), state.legal_actions(), Random(0)))


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_bots_save_earth_where_random_play_loses(players):
    assert wins("heuristic", players=players) >= 0.8
    assert wins("random", players=players) <= 0.1


@pytest.mark.parametrize(
    "settings",
    [
        {"actions_per_turn": 1},
        {"actions_per_turn": 2, "players": 4},
        {"actions_per_turn": 6, "players": 3},
        {"players": 1, "solo_turns": True},
        {"tech_to_board": 0, "players": 4},
        {"tech_to_board": 20},
    ],
)
def test_bots_do_not_stall_in_variants(settings):
    game = load(**settings)
    assert all(play_game(game, "heuristic", seed).ending != "end.cap" for seed in range(20))


def test_the_bot_uses_its_cards():
    state = scene("r1", 5, cards=["luck"])
    play(state, "fight", "roll 10")
    assert choice(state) == "reroll"
    assert choice(scene("r1", 12, cards=["laser"], actions=1)) == "laser"
    assert choice(scene("r1", 2, cards=["hyper-action"], actions=0)) == "hyper-action"
    assert choice(scene("r1", 20, cards=["teleport"], actions=1)) == "teleport m1"
