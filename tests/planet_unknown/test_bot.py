from random import Random

import pbgames
from pbgames.bots import get_bot, play_out
from tests.planet_unknown.scenes import play, scene


def test_the_heuristic_bot_beats_random_play_and_uses_the_whole_game():
    game, used = pbgames.load("planet-unknown"), set()
    for seed in range(8):
        seat, match = seed % 2, game.new_match(seed)
        play_out(match, ["heuristic", "random"][:: 1 - 2 * seat])
        assert match.state.result().winners == (seat,)
        used |= {event.rule for event in match.events if event.seat == seat}
    assert used >= {"rover.collect", "tech.unlock", "civ.choose", "patch.place", "energy.area"}


def test_the_bot_weighs_a_look_at_an_event_that_only_its_rival_has_seen():
    state = scene(event=53)
    play(state, "choose peek")
    bot = get_bot(state.game, "heuristic")
    assert str(bot(state.view(1), state.legal_actions(), Random(0))) == "choose boost"
