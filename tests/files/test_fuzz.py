"""Whatever a file holds, only `pbgames.Error` may come out, and what is accepted can be played.

PBGAMES_FUZZ=5000 tries that many examples of each, with fresh seeds.
"""

import contextlib
import functools
import json
import os
import tomllib
from pathlib import Path
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import pbgames
from pbgames.bots import play_out
from pbgames.commands.check import check
from pbgames.core.data.diffs import patch
from pbgames.core.rulebook.packs import built_in_text
from pbgames.living_planet import Blueprint
from tests.conformance.checks import random_action

SAMPLES = Path(__file__).parents[1] / "samples"
LONG = int(os.environ.get("PBGAMES_FUZZ", 0))
fuzz = settings(
    max_examples=LONG or 25,
    derandomize=not LONG,
    suppress_health_check=list(HealthCheck),
    report_multiple_bugs=True,
)
every_game = pytest.mark.parametrize("game_id", pbgames.games())
junk = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.integers(-2, 14)
    | st.floats()
    | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=4,
)


def places(data, path=()):
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield (*path, key), data[key]
            yield from places(data[key], (*path, key))


def damaged(data, draw):
    """`data` with one part changed: to junk, to another of its parts, nudged, or cut."""
    parts = list(places(data))
    path, old = parts[draw(st.randoms(use_true_random=True)).randrange(len(parts))]
    alike = [value for _, value in parts if type(value) is type(old)]
    ways = [junk, st.randoms(use_true_random=True).map(lambda rng: rng.choice(alike))]
    if type(old) is int:
        ways.append(st.sampled_from([old + 1, old - 1, 0, 99, 10**9]))
    elif isinstance(old, list | str):
        ways.append(st.sampled_from([old[1:], old[:-1], old[:0], old + old]))
    elif isinstance(old, dict):
        ways.append(st.just(dict(list(old.items())[1:])))
    return patch(data, [(path, draw(st.one_of(ways)))])


def play_a_little(state, steps):
    rng = Random(0)
    for _ in range(steps):
        assert state.prompt and state.view(None).scores()
        if state.to_act is None:
            break
        state.apply(random_action(state, rng))


@functools.cache
def played(game_id):
    match = pbgames.load(game_id).new_match(1)
    play_out(match, rounds=8)
    return match


@every_game
@fuzz
@given(data=st.data())
def test_positions(game_id, data):
    match = played(game_id)
    node = data.draw(st.sampled_from(match.line()))
    with contextlib.suppress(pbgames.Error):
        play_a_little(match.game.state_from_dict(damaged(node.state.to_dict(), data.draw)), 12)


@functools.cache
def pack_of(game_id):
    return tomllib.loads(built_in_text(pbgames.load(game_id).package))


@every_game
@fuzz
@given(data=st.data())
def test_packs(game_id, data):
    with contextlib.suppress(pbgames.Error):
        game = pbgames.load(game_id, pack=damaged(pack_of(game_id), data.draw))
        assert game.rules
        play_a_little(game.new_match(1).state, 40)


@every_game
@fuzz
@given(data=st.data())
def test_options(game_id, data):
    name = data.draw(st.sampled_from(list(played(game_id).game.options.describe())))
    with contextlib.suppress(pbgames.Error):
        play_a_little(pbgames.load(game_id, **{name: data.draw(junk)}).new_match(1).state, 5)


@every_game
@fuzz
@given(data=st.data())
def test_action_text(game_id, data):
    node = data.draw(st.sampled_from(played(game_id).line()[1:]))
    words = str(node.action).split()
    odd = st.text(max_size=6) | st.from_regex(r"[-+,.:a-z0-9²٣]{1,8}", fullmatch=True)
    words[data.draw(st.integers(0, len(words) - 1))] = data.draw(odd)
    with contextlib.suppress(pbgames.Error):
        node.parent.state.apply(" ".join(words))


@pytest.mark.parametrize(
    "name",
    ["meepleship/match", "meepleship/playtest", "living-planet/campaign", "living-planet/scenario"],
)
@fuzz
@given(data=st.data())
def test_files(name, data, tmp_path):
    text = (SAMPLES / f"{name}-1.json").read_text("utf-8")
    cut = data.draw(st.integers(0, len(text)))
    written = data.draw(
        st.sampled_from(
            [
                json.dumps(damaged(json.loads(text), data.draw)).encode(),
                text[:cut].encode() + data.draw(st.binary(max_size=4)) + text[cut + 1 :].encode(),
            ]
        )
    )
    (tmp_path / "file").write_bytes(written)
    with contextlib.suppress(pbgames.Error):
        assert check(str(tmp_path / "file"))


@fuzz
@given(st.text(max_size=30) | st.from_regex(r"[0-9A-Z-]{4,30}", fullmatch=True))
def test_scenario_codes(code):
    with contextlib.suppress(pbgames.Error):
        assert Blueprint.from_code(code).code
