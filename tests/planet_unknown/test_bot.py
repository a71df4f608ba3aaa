import pbgames
from pbgames.bots import play_out


def test_the_heuristic_bot_beats_random_play_and_uses_the_whole_game():
    game, used = pbgames.load("planet-unknown"), set()
    for seed in range(8):
        seat, match = seed % 2, game.new_match(seed)
        play_out(match, ["heuristic", "random"][:: 1 - 2 * seat])
        assert match.state.result().winners == (seat,)
        used |= {event.rule for event in match.events if event.seat == seat}
    assert used >= {"rover.collect", "tech.unlock", "civ.choose", "patch.place", "energy.area"}
