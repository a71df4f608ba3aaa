import json
import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pbgames
from pbgames.bots import play_out
from pbgames.core.data.diffs import diff, patch
from tests.core import toy as toy_rules

SAMPLES = Path(__file__).parent.parent / "samples"
JSON = st.recursive(
    st.none() | st.integers(0, 3) | st.sampled_from("ab"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("xy"), inner),
)


@pytest.fixture
def saved(toy, tmp_path):
    match = toy.new_match(seed=1, names=["Zoë", "<b>"])
    play_out(match, "random")
    match.save(tmp_path / "game.json")
    return match, tmp_path / "game.json"


@given(JSON, JSON)
def test_a_difference_rebuilds_the_position_and_spares_the_old_one(old, new):
    kept = json.dumps(old)
    assert patch(old, diff(old, new)) == new and json.dumps(old) == kept


def test_names_notes_and_the_place_in_the_tree_are_kept(saved):
    match, path = saved
    match.goto(match.root)
    match.play(next(a for a in match.state.legal_actions() if a != match.root.onward.action))
    match.node.name, match.node.note = "Bold", "Two\nlines, and é"
    match.undo()
    match.save(path)
    opened = pbgames.open_match(path)
    assert opened.names == ("Zoë", "<b>") and opened.node is opened.root
    opened.redo()
    assert (opened.node.name, opened.node.note) == ("Bold", "Two\nlines, and é")


def test_after_a_correction_a_save_opens_whole_and_play_goes_on(saved, monkeypatch):
    match, path = saved
    monkeypatch.setitem(toy_rules.LISTED, "bid", [toy_rules.Bid(2)])
    opened = pbgames.open_match(path)
    assert (opened.state, opened.events) == (match.state, match.events)
    assert len(opened.differences) == 10  # Two bids in each of five rounds.
    assert "Step 1, in round 1: it is no longer legal" in str(opened.differences[0])
    opened.goto(opened.differences[0].node)
    opened.play("bid 2")
    assert opened.state.scores()[1] == 2


def test_a_correction_that_changes_an_outcome_is_reported(saved, monkeypatch):
    monkeypatch.setattr(toy_rules.income, "standard", lambda state, pips: 0)
    assert "another position, at coins.0" in pbgames.open_match(saved[1]).differences[0].reason


def test_opening_plays_no_step_until_the_differences_are_asked_for(saved, monkeypatch):
    monkeypatch.setattr(toy_rules.ToyState, "_apply", lambda *_: 1 / 0)
    opened = pbgames.open_match(saved[1])
    assert opened.state == saved[0].state
    with pytest.raises(ZeroDivisionError):
        assert opened.differences


def test_a_file_names_its_overrides_and_the_caller_supplies_them(toy, tmp_path, saved):
    overrides = {"roll": lambda standard, state, pips: 5}
    match = toy.variant(overrides=overrides).new_match(seed=1)
    play_out(match, "random")
    match.save(tmp_path / "variant.json")
    with pytest.raises(pbgames.Error, match="played with overrides of roll"):
        pbgames.open_match(tmp_path / "variant.json")
    assert not pbgames.open_match(tmp_path / "variant.json", overrides).differences
    with pytest.raises(pbgames.Error, match="played without overrides of roll"):
        pbgames.open_match(saved[1], overrides)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[:200], "cut short"),
        (lambda text: "[1]", "not a pbgames match"),
        (lambda text: text.replace('"version": 1,\n', '"version": 2,\n'), "Upgrade pbgames"),
        (lambda text: text.replace('"game": "toy",\n', '"game": "go",\n'), "no game 'go'"),
        (lambda text: text.replace('"seed"', '"seeds"'), "no key 'seeds'"),
        (lambda text: text.replace('"parent": 3', '"parent": 30'), "Entry 4 .* earlier step"),
        (lambda text: text.replace('["to_act"]', '["to_act", 1]'), "fits nothing"),
    ],
)
def test_a_damaged_file_is_named_with_the_cause(saved, spoil, message):
    path = saved[1]
    path.write_text(spoil(path.read_text("utf-8")), "utf-8")
    with pytest.raises(pbgames.Error, match=rf"game\.json: .*{message}"):
        pbgames.open_match(path)


def test_a_failed_save_leaves_the_old_file_whole(saved, monkeypatch):
    match, path = saved
    before = path.read_bytes()

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(pbgames.Error, match="No space left"):
        match.save(path)
    assert path.read_bytes() == before and list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("game_id", pbgames.games())
def test_the_frozen_samples_of_every_format_version_still_open(game_id):
    """These files are what users have on disk: add to them, and never change them."""
    folder = SAMPLES / game_id
    matches, positions, packs = ([*folder.glob(f"{k}-*")] for k in ("match", "position", "pack"))
    assert matches and positions and packs
    for path in matches:
        match, steps = pbgames.open_match(path), json.loads(path.read_text("utf-8"))["steps"]
        assert [str(node.action) for node in match.root.walk()[1:]] == [
            s["action"] for s in steps[1:]
        ]
        assert not match.differences
        play_out(match, "random", rounds=1)
    for path in positions:
        data = json.loads(path.read_text("utf-8"))
        match = pbgames.open_match(matches[0])
        assert match.game.state_from_dict(data).legal_actions()
    for path in folder.glob("saved-position-*"):
        state = pbgames.open_position(path)
        assert state.to_dict() == json.loads(path.read_text("utf-8"))["position"]
        play_out(state.game.new_match(1, start=state), "random", rounds=1)
    for path in packs:
        assert pbgames.load(game_id, pack=path).new_match(seed=1).state.legal_actions()
