"""Components edited in a notebook, and saved as a commented pack."""

import difflib
from importlib import resources

import pytest

import pbgames

GAME = pbgames.load("meepleship")


def changed_lines(game, path):
    built_in = (resources.files(game.package) / "pack.toml").read_text("utf-8")
    lines = difflib.unified_diff(built_in.splitlines(), path.read_text("utf-8").splitlines(), n=0)
    return [line for line in lines if line[0] in "+-" and line[:3] not in ("+++", "---")]


def test_only_the_edits_change_the_file_and_they_are_called_ours(tmp_path):
    draft = pbgames.edit_pack(GAME)
    draft["areas"]["bridge"]["roll"] = 20
    draft["costs"]["fight"] = 2
    draft.save(tmp_path / "my.toml")
    assert changed_lines(GAME, tmp_path / "my.toml") == [
        *("-roll = 50", "+roll = 20", "-fight = 1", "+fight = 2"),
        *('-basis = "book"', '+basis = "stand-in"'),
    ]
    saved = pbgames.load("meepleship", pack=tmp_path / "my.toml")
    assert saved.pack == GAME.variant(pack=draft).pack and GAME.pack.costs.fight == 1


@pytest.mark.parametrize(
    ("game_id", "section", "entry"),
    [
        ("planet-unknown", "corporations", "flux"),
        ("escape-velocity", "equipment", "skyhook"),
        ("living-planet", "scenarios", "mad-max"),
    ],
)
def test_an_entry_can_be_added_and_one_removed(game_id, section, entry, tmp_path):
    game = pbgames.load(game_id)
    draft = pbgames.edit_pack(game)
    draft[section]["mine"] = draft[section].pop(entry)
    draft.save(tmp_path / "my.toml")
    assert (
        game.variant(pack=tmp_path / "my.toml").pack == game.variant(pack=draft).pack != game.pack
    )


def test_a_mistake_is_named_and_nothing_is_written(tmp_path):
    draft = pbgames.edit_pack(GAME)
    with pytest.raises(pbgames.Error, match="Did you mean 'bridge'"):
        draft["areas"]["brigde"]
    draft["costs"]["fihgt"] = 2
    with pytest.raises(pbgames.Error, match="At costs: There is no key 'fihgt'"):
        draft.save(tmp_path / "my.toml")
    assert not list(tmp_path.iterdir())
