"""The one suite that every game passes. A game joins by adding a kit: see `kits`."""

import os
import pickle
import subprocess
import sys
from random import Random

import pytest

import pbgames
from pbgames.bots import bot_names, get_bot, play_out
from tests.conformance.checks import kit_of, play_checked, random_action, some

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
CHECKED_POSITIONS = 40  # Roughly, in each game, however long it is.


def random_match(game, seed, steps=None):
    match, rng = game.new_match(seed), Random(seed)
    while match.node.to_act is not None and match.node.depth != steps:
        match.play(random_action(match.state, rng))
    return match


@every_setting
def test_random_games_keep_every_invariant(game_id, settings):
    game = pbgames.load(game_id, **settings)
    state, rng, length = game.initial_state(), Random(0), 0
    while state.to_act is not None:
        state.apply(random_action(state, rng), trusted=True)
        length += 1
    play_checked(game, seed=repr(settings.keys()), share=CHECKED_POSITIONS / length)


@every_setting
def test_a_match_with_branches_survives_its_file(game_id, settings, tmp_path):
    game = pbgames.load(game_id, **settings)
    match, rng = random_match(game, seed=2, steps=80), Random(3)
    for node in some(match.node.path()[:-1], rng):
        match.goto(node)
        match.play(random_action(match.state, rng))
    match.save(tmp_path / "match.json")
    opened = pbgames.open_match(tmp_path / "match.json", game.overrides)
    assert not opened.differences
    assert (opened.game.options, opened.game.pack) == (game.options, game.pack)
    assert (opened.state, opened.events) == (match.state, match.events)
    for old, new in zip(match.root.walk(), opened.root.walk(), strict=True):
        assert (old.action, old.luck, old.events) == (new.action, new.luck, new.events)
        assert old.state == new.state
    for _ in range(30):
        if match.node.to_act is not None:
            action = random_action(match.state, rng)
            assert opened.play(action) == match.play(action)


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
        for bot in (get_bot(game, name) for name in bot_names(game)[:2]):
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
    for name, option in game.options.describe().items():
        assert option.rule in game.rules and option.help, name
        assert option.default in option.choices, name
    assert game.hooks and set(game.hooks) <= set(game.rules)
    for rule in game.rules.values():
        assert rule.title and rule.text and rule.source and "{" not in rule.text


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
    state = random_match(pbgames.load(game_id), seed=6, steps=20).state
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
