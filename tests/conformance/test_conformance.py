"""The one suite that every game passes. A game joins by adding a kit: see `kits`."""

import os
import pickle
import subprocess
import sys
from random import Random

import pytest

import pbgames
from pbgames.bots import bot_names, get_bot, play_out
from pbgames.conformance.games import check_rules, check_saving, play_checked, random_match
from tests.conformance.checks import checks_kit, kit_of, random_action

pytestmark = pytest.mark.usefixtures("toy")

GAMES = (*pbgames.games(), "toy")
every_game = pytest.mark.parametrize("game_id", GAMES)
every_setting = pytest.mark.parametrize(
    ("game_id", "settings"),
    [
        pytest.param(game_id, settings, id=f"{game_id}-{index}")
        for game_id in GAMES
        for index, settings in enumerate(kit_of(game_id).SETTINGS)
    ],
)


@every_setting
def test_random_games_keep_every_invariant(game_id, settings):
    play_checked(pbgames.load(game_id, **settings), len(settings), checks_kit(game_id))


@every_setting
def test_a_match_with_branches_survives_its_file(game_id, settings):
    check_saving(pbgames.load(game_id, **settings), 2, checks_kit(game_id))


@every_setting
def test_the_best_bot_finishes_a_game(game_id, settings):
    game = pbgames.load(game_id, **settings)
    match = game.new_match(seed=4)
    play_out(match, bot_names(game)[0])
    assert match.state.result().ending in game.rules


@every_game
def test_the_kit_covers_every_player_count(game_id):
    players = pbgames.load(game_id).options.describe()["players"]
    counts = {settings.get("players", players.default) for settings in kit_of(game_id).SETTINGS}
    assert counts == set(players.choices)


@every_game
def test_every_rule_fires_or_refuses(game_id):
    kit, game = kit_of(game_id), pbgames.load(game_id)
    met = {thing.rule for thing in kit.rare_rules()}
    rules = set(game.rules)
    for seed, settings in enumerate(kit.SETTINGS):
        game, rng = pbgames.load(game_id, **settings), Random(seed)
        rules |= set(game.rules)
        for bot in (get_bot(game, name) for name in (bot_names(game)[0], "random")):
            state = game.initial_state()
            while state.to_act is not None:
                if rng.random() < 0.2:
                    refusals = map(state.why_not, [*kit.stray_actions(state, rng), "nonsense"])
                    met |= {refusal.rule for refusal in refusals if refusal}
                action = random_action(state, rng)
                if action in state.legal_actions() and state.to_act != pbgames.CHANCE:
                    action = bot(state.view(state.to_act), state.legal_actions(), rng)
                met |= {event.rule for event in state.apply(action)}
            met.add(state.why_not(action).rule)
    assert rules - met == set()
    assert met <= rules


@every_game
def test_options_and_hooks_name_real_rules(game_id):
    game = pbgames.load(game_id)
    check_rules(game)
    assert game.hooks


@every_game
def test_overrides_that_defer_to_the_standard_change_nothing(game_id):
    """This also holds each fast listing equal to the plain statement of its rule."""
    game = pbgames.load(game_id)
    same = game.variant(
        overrides=dict.fromkeys(game.hooks, lambda standard, *args: standard(*args))
    )
    state, twin, rng = game.initial_state(), same.initial_state(), Random(5)
    for _ in range(1500):
        if state.to_act is None:
            assert twin.result() == state.result()
            break
        assert set(twin.legal_actions()) == set(state.legal_actions())
        action = random_action(state, rng)
        assert twin.apply(action) == state.apply(action)


@every_game
def test_positions_pickle(game_id):
    state = random_match(pbgames.load(game_id), 6, checks_kit(game_id), steps=20).state
    twin = pickle.loads(pickle.dumps(state))
    assert twin == state and list(twin.legal_actions()) == list(state.legal_actions())


@pytest.mark.parametrize("game_id", pbgames.games())
def test_one_seed_gives_one_game_in_every_process(game_id):
    script = (
        "import pbgames, pbgames.bots\n"
        f"match = pbgames.load({game_id!r}).new_match(seed=7)\n"
        "pbgames.bots.play_out(match, rounds=6)\n"
        "print(ascii([match.events, match.state.to_dict()]))"
    )
    stories = {
        subprocess.check_output(
            [sys.executable, "-c", script], env={**os.environ, "PYTHONHASHSEED": salt}
        )
        for salt in ("1", "2")
    }
    assert len(stories) == 1
