"""The three depths of changing a rule: options, packs and overrides."""

import dataclasses
from importlib import resources

import pytest

import pbgames
from pbgames.planet_unknown import Tile

GAME = pbgames.load("planet-unknown")
BUILT_IN = (resources.files("pbgames.planet_unknown") / "pack.toml").read_text("utf-8")


def with_pack(tmp_path, text):
    (tmp_path / "my.toml").write_text(text, encoding="utf-8")
    return pbgames.load("planet-unknown", pack=tmp_path / "my.toml")


def test_a_variant_explains_itself_and_leaves_the_original_alone():
    variant = GAME.variant(meteorites_per_set=2).variant(players=4)
    assert "set of 2" in variant.rules["score.meteorites"].text
    assert "set of 3" in GAME.rules["score.meteorites"].text
    assert repr(variant) == "<Planet Unknown: players=4, meteorites_per_set=2>"
    with pytest.raises(dataclasses.FrozenInstanceError):
        variant.options.players = 3


@pytest.mark.parametrize(
    ("game", "settings", "message"),
    [
        ("planet unknown", {}, "Did you mean 'planet-unknown'"),
        ("planet-unknown", {"player": 3}, "Did you mean 'players'"),
        ("planet-unknown", {"players": 7}, "to 6, not 7"),
        ("planet-unknown", {"players": 2.0}, "whole number"),
        ("planet-unknown", {"flip_tiles": 1}, "True or False"),
        ("planet-unknown", {"pack": "no-such.toml"}, "Cannot read no-such.toml"),
        ("planet-unknown", {"pack": 3}, "Expected a file name"),
        ("planet-unknown", {"overrides": {"water.ise": max}}, "Did you mean 'water.ice'"),
        (
            "planet-unknown",
            {"overrides": {"water.ice": lambda s: 1}},
            "standard, state, seat, on_ice",
        ),
        ("planet-unknown", {"overrides": {"water.ice": 3}}, "must be a function"),
    ],
)
def test_bad_settings_are_named(game, settings, message):
    with pytest.raises(pbgames.Error, match=message):
        pbgames.load(game, **settings)


def test_an_unknown_rule_id_gets_the_nearest():
    with pytest.raises(pbgames.Error, match=r"Did you mean 'water\.ice'"):
        GAME.rules["water-ice"]


def test_a_pack_may_hold_only_its_differences(tmp_path):
    game = with_pack(tmp_path, "\ufeff[medals]\nobjective_win = 9\n[shapes.I2]\nrows = 'X/Y/y'")
    assert "gives 9" in game.rules["score.objectives"].text
    assert game.components.tile("I2-ce").rows == ("C", "E", "e")
    assert Tile.named("I2-ce").rows == ("C", "E") and len(game.pack.civ_cards) == 36


def test_what_a_complete_pack_leaves_out_stays_out(tmp_path):
    lines = [line for line in BUILT_IN.splitlines() if "Temp Agency" not in line]
    assert 1 not in with_pack(tmp_path, "\n".join(lines)).variant(players=3).pack.civ_cards


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[medals", "not valid TOML"),
        ("game = 'meepleship'", "for 'meepleship'"),
        ("version = 99", "Upgrade pbgames"),
        ("medals.lifepods = 2", "At medals: There is no key 'lifepods'"),
        ("medals.lifepod = 'two'", r"At medals.lifepod: Expected a whole number, not 'two'"),
        ("medals.basis = 'guess'", "'guess'"),
        ("shapes.I2.rows = 'X.Y'", r"shapes\.I2: .* joined"),
        ("shapes.I2.meteor = [5, 5]", "meteor must be"),
        ("tiles.pairs = ['cc']", "'cc' must be two of the letters"),
        ("planets.ksb-4156.rows = ['..']", "12 rows of 12"),
        ("corporations.universal-coalition.tracks.civ = '- 2pv'", "Cannot read the space '2pv'"),
        ("corporations.universal-coalition.tracks.tech = 'L9'", "L9"),
        ("station.seats.2 = [1, 1]", "2 different places"),
        ("objectives.1.terrain = 'lava'", "needs a terrain"),
    ],
)
def test_a_bad_pack_names_the_file_and_the_cause(tmp_path, text, message):
    with pytest.raises(pbgames.Error, match=rf"my\.toml: .*{message}"):
        with_pack(tmp_path, text)


def rolling(game):
    state = game.initial_state()
    state.apply("bid 0")
    state.apply("bid 0")
    return state


def test_an_override_can_build_on_the_standard_rule(toy):
    state = rolling(
        toy.variant(overrides={"roll": lambda standard, s, pips: standard(s, pips) * 10})
    )
    state.apply("roll 2")
    assert state.scores() == (20, 0) and str(toy.hooks["roll"]) == "(standard, state, pips)"


@pytest.mark.parametrize(
    ("override", "message"),
    [(lambda *_: 1 / 0, "roll raised ZeroDivisionError"), (lambda *_: "2", "whole number")],
)
def test_a_failing_override_is_named_and_changes_nothing(toy, override, message):
    state = rolling(toy.variant(overrides={"roll": override}))
    before = state.to_dict()
    with pytest.raises(pbgames.Error, match=message):
        state.apply("roll 1")
    assert state.to_dict() == before
