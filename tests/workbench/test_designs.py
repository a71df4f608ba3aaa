import functools
import json
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import pbgames
from pbgames import Error, Mod, diff, edit_pack, open_design
from pbgames.bots import play_out
from pbgames.cli import main
from pbgames.playtest.settings import changes
from pbwidgets import Components, Playtest, Table
from tests.classroom import school as class_of
from tests.mods import gallery
from tests.mods.busy import busy
from tests.widgets.driving import html, press

SHIP = pbgames.load("meepleship")
SAMPLE = Path(__file__).parent.parent / "samples/design-1"
BONUS = 2


def tough(standard, state, roll):
    """Each Fight destroys two Meeples fewer."""
    return max(0, standard(state, roll) - BONUS)  # Never fewer than none.


def hoarding(points=1, text="Each Tech that you hold scores."):
    mod = Mod("hoard")

    def hoard(state, seat):
        return points * state.enforcers[seat].tech

    hoard.__doc__ = text
    mod.score(hoard)
    return mod


def variant():
    pack = edit_pack(SHIP)
    pack["invasion"]["mars"] = 8
    pack["areas"]["galley"] = {
        "kind": "room",
        "name": "Galley",
        "x": 2,
        "y": 19,
        "basis": "stand-in",
    }
    del pack["areas"]["r1"]
    pack["ship"]["links"] = [["m1", "galley"] if "r1" in x else x for x in pack["ship"]["links"]]
    code = {"mods": [hoarding()], "overrides": {"fight.destroyed": tough}}
    return SHIP.variant(players=3, pack=pack, **code)


def story(game, rounds=2):
    match = game.new_match(1)
    play_out(match, "random", rounds=rounds)
    return match.events, match.state.to_dict(), match.state.scores()


def test_a_design_opens_whole_in_another_process_and_only_when_told_to_run_its_code(tmp_path):
    variant().save(folder := tmp_path / "v7", notes="Walls, at last.")
    assert "Never fewer than none" in (folder / "overrides.py").read_text("utf-8")
    assert "bridge" not in (folder / "pack.toml").read_text("utf-8").split("[areas")[1]
    (folder / "overrides.py").open("a").write(f"open({str(tmp_path / 'ran')!r}, 'w')\n")
    with pytest.raises(Error, match=r"mods/hoard\.py and overrides\.py.*run_code=True"):
        open_design(folder)
    assert main(["check", str(folder)]) == main(["diff", str(folder)]) == 0
    assert not (tmp_path / "ran").exists()
    opened = open_design(folder, run_code=True)
    assert (opened.name, opened.notes, opened.pack) == ("v7", "Walls, at last.", variant().pack)
    assert story(opened) == story(variant())
    script = f"import pbgames; game = pbgames.open_design({str(folder)!r}, True)"
    script += "; print(game.new_match(1).state.scores())"
    said = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert said.strip() == str(variant().new_match(1).state.scores())


@pytest.mark.parametrize("mod_id", gallery.cells())
def test_each_mod_of_the_gallery_is_kept_and_plays_the_same(mod_id, tmp_path, caplog):
    game = gallery.variant(mod_id)
    game.save(tmp_path)
    opened = open_design(tmp_path, run_code=True)
    assert not caplog.text and not diff(game, opened) and not diff(tmp_path, game)
    assert story(opened, rounds=1) == story(game, rounds=1)
    functions = gallery.cells()[mod_id][1].count("\ndef ")
    assert (tmp_path / f"mods/{mod_id}.py").read_text("utf-8").count("\ndef ") == functions


def test_a_mod_that_uses_everything_is_kept(tmp_path):
    game = SHIP.variant(mods=[busy(SHIP)])
    game.save(tmp_path)
    assert story(open_design(tmp_path, run_code=True)) == story(game)


def test_a_cell_that_was_run_again_leaves_only_its_last_rules(tmp_path):
    mod = Mod("luck")
    for moment in ("round start", "round end"):

        @mod.at(moment)
        @mod.roll(number for number in range(3))
        def gust(state, seat, face):
            pass

    SHIP.variant(mods=[mod]).save(tmp_path)
    source = (tmp_path / "mods/luck.py").read_text("utf-8")
    assert "round end" in source and "round start" not in source and "[0, 1, 2]" in source


def test_source_that_cannot_be_kept_is_named_and_can_be_supplied(tmp_path, caplog):
    mod, lookup = Mod("odd"), functools.cache(lambda: object())

    @mod.score
    def strange(state, seat):
        return int(lookup() is None)

    SHIP.variant(mods=[mod, hoarding()]).save(tmp_path)
    assert "The source of the mod odd is not kept. Cannot keep lookup" in caplog.text
    with pytest.raises(Error, match="lacks the source of odd"):
        open_design(tmp_path, run_code=True)
    assert [each.id for each in open_design(tmp_path, True, mods=[mod]).mods] == ["odd", "hoard"]


def test_saving_again_drops_what_has_gone_and_keeps_the_users_files(tmp_path):
    variant().save(tmp_path, notes="First.")
    (tmp_path / "photo.txt").write_text("mine")
    SHIP.variant(players=1).save(tmp_path)
    SHIP.variant(players=1).save(tmp_path)
    files = {path.name for path in [*tmp_path.glob("*.*"), *tmp_path.glob("mods/*")]}
    assert files == {"design.json", "notes.md", "photo.txt"}
    assert not diff(tmp_path / "previous", variant())
    with pytest.raises(Error, match="holds a design of meepleship"):
        pbgames.load("escape-velocity").save(tmp_path)
    assert open_design(tmp_path).notes == "First."
    (other := tmp_path / "other").mkdir()
    (other / "notes.md").write_text("My shopping.")
    with pytest.raises(Error, match="no part of a design"):
        SHIP.save(other, notes="Oops")


@pytest.mark.parametrize("game_id", pbgames.games())
def test_a_game_as_it_comes_is_a_design_with_no_pack(game_id, tmp_path):
    (game := pbgames.load(game_id)).save(tmp_path)
    opened = open_design(tmp_path)
    assert (opened.options, opened.pack) == (game.options, game.pack)
    assert not (tmp_path / "pack.toml").exists() and repr(diff(game, opened)) == "Nothing differs."


def test_a_reordered_pack_and_a_changed_kind_of_card_come_back(tmp_path):
    game = pbgames.load("planet-unknown")
    pack = edit_pack(game)
    pack["civ_cards"]["1"] = {"name": "Leap", "rank": 1, "effect": "jump", "basis": "stand-in"}
    pack["planets"] = dict(reversed(pack["planets"].items()))
    (changed := game.variant(pack=pack)).save(tmp_path)
    opened = open_design(tmp_path).pack
    assert opened == changed.pack and list(opened.planets) == list(changed.pack.planets)


def test_a_diff_says_each_difference_in_words(tmp_path):
    assert [line.text for line in diff(SHIP, variant())] == [
        "Players is 3, not 2.",
        "Ship: links no. 2 is m1, galley, not m1, r1.",
        "Areas, r1: taken out.",
        "Areas, Galley (galley): new, with kind room, level main, x 2, y 19, roll none.",
        "Invasion: mars is 8, not 6.",
        "The mod hoard is new.",
        "New rule. Hoard: Each Tech that you hold scores.",
        f"The rule fight.destroyed is overridden. {SHIP.rules['fight.destroyed'].title}: "
        "Each Fight destroys two Meeples fewer.",
    ]
    SHIP.variant(mods=[hoarding(1)]).save(tmp_path / "a")
    SHIP.variant(mods=[hoarding(2)]).save(tmp_path / "b")
    assert "In the mod hoard, points is 2, not 1." in repr(diff(tmp_path / "a", tmp_path / "b"))
    file = tmp_path / "a/mods/hoard.py"
    by_hand = file.read_text("utf-8").replace("points = 1", "points = 2  # Was 1.")
    file.write_text(by_hand.replace("Each Tech", "Any Tech").replace("points *", "points +"))
    assert [line.text for line in diff(tmp_path / "b", tmp_path / "a")] == [
        "In the mod hoard, the code of hoard differs.",
        "In the mod hoard, hoard now reads: Any Tech that you hold scores. "
        "It was: Each Tech that you hold scores.",
    ]
    reworded = SHIP.variant(mods=[hoarding(2, "Tech scores 2.")])
    assert "Tech scores 2. It was: Each Tech" in repr(diff(tmp_path / "b", reworded))
    with pytest.raises(Error, match="not variants of one game"):
        diff(SHIP, pbgames.load("escape-velocity"))


NOTEBOOK = """
import pbgames
RATE, PRIZES = 1, {"first": 10}
def due(seat):
    return RATE + PRIZES["first"] * (seat == 0)
mod = pbgames.Mod("gift")
@mod.score
def gift(state, seat):
    return due(seat)
@mod.action("nap")
def nap(state, seat):
    pass
@nap.refusal
def too_soon(state, seat):
    return RATE > 1 and "Too soon."
game = pbgames.load("meepleship")
first, twin = game.variant(mods=[mod]), game.variant(mods=[mod])
RATE, PRIZES["first"] = 2, 20
second = game.variant(mods=[mod])
"""


def test_a_variant_keeps_the_notebooks_values_as_they_were(tmp_path):
    (file := tmp_path / "cell.py").write_text(NOTEBOOK)
    names = runpy.run_path(str(file), run_name="__main__")
    first, second = names["first"].variant(players=2), names["second"]

    def gifts(game):
        pairs = zip(game.initial_state().scores(), SHIP.initial_state().scores(), strict=True)
        return [score - usual for score, usual in pairs]

    assert (gifts(first), gifts(second)) == ([11, 1], [22, 2])
    moves = [list(map(str, game.new_match(1).state.legal_actions())) for game in (first, second)]
    assert ["nap" in each for each in moves] == [True, False]
    assert changes(first, second) and not changes(first, names["twin"])
    assert {line.text for line in diff(first, second)} == {
        "In the mod gift, RATE is 2, not 1.",
        "In the mod gift, PRIZES is {'first': 20}, not {'first': 10}.",
    }
    first.save(tmp_path / "first")
    assert gifts(open_design(tmp_path / "first", True)) == [11, 1]


def test_a_design_of_format_version_1_opens_whole():
    opened = open_design(SAMPLE, run_code=True)
    assert (opened.options.players, opened.pack.invasion.mars, opened.notes) == (3, 8, "Walls.")
    assert "galley" in opened.ship.exits["m1"] and "r1" not in opened.pack.areas
    assert opened.new_match(1).state.breakdown()[0]["hoard"] == 1 and opened.overrides


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"version": 2}, "Upgrade pbgames"),
        ({"options": {"playrs": 2}}, "Did you mean 'players'"),
        ({"mods": {"../../x": {"rules": {}}}}, "Expected a short id"),
    ],
)
def test_a_slip_in_a_designs_file_is_named(tmp_path, change, why):
    SHIP.save(tmp_path)
    head = json.loads((tmp_path / "design.json").read_text("utf-8"))
    (tmp_path / "design.json").write_text(json.dumps(head | change))
    with pytest.raises(Error, match=why):
        open_design(tmp_path, run_code=True)


@pytest.fixture
def designs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(SAMPLE, "v7")
    SHIP.variant(fight_bonus=40).save("easy")


def test_the_widgets_take_a_design(designs):
    assert Components("easy").game.options.fight_bonus == 40
    playtest = Playtest("easy", base=SHIP)
    playtest._design.value = "easy-too"
    press(playtest, "Save design", wait=False)
    assert not diff("easy", "easy-too")
    table = Table("easy", pace=0)
    assert "</b>easy" in html(table)
    press(table, "New game")
    class_of.choose(table, "", "Design: v7")
    assert "holds Python code" in html(table)
    press(table, "Start the game")
    assert "first press Run its code" in html(table) and table.match.game.name == "easy"
    press(table, "Run its code")
    press(table, "Start the game")
    assert (table.match.game.name, len(table.match.game.mods)) == ("v7", 1) and not table.errors


def test_a_class_seats_people_at_a_design(designs, tmp_path):
    school = class_of.School(tmp_path)
    [ada] = school.join("Ada")
    teacher = school.teacher("Tables")
    class_of.choose(teacher, "", "Design: v7")
    class_of.click(teacher, "Run its code")
    class_of.click(teacher, "Seat them")
    page = school.page_of(ada)
    assert "Meepleship from Mars: v7" in html(page)
    assert page._table.held.match.state.breakdown()[0]["hoard"] == 1
    assert pbgames.open_match(
        school.room.tables.close(1), {"fight.destroyed": tough}, mods=hoarding()
    )
    school.close()


def test_the_commands_take_a_design(designs, capsys):
    few = ["--games=2", "--workers=1", "--bots=random"]
    assert main(["playtest", "v7", *few]) == 1 and "--run-code" in capsys.readouterr().err
    assert (
        main(["playtest", "easy", "--change-design=v7", "--run-code", "--set=players=3", *few]) == 0
    )
    assert "fight_bonus 40 → 10" in capsys.readouterr().out
    assert main(["duel", "v7", "random", "random", "--run-code", *few[:2]]) == 1
    assert "together" in capsys.readouterr().err
    assert main(["diff", "meepleship", "easy"]) == 0
    assert "Fight bonus is 40, not" in capsys.readouterr().out
    assert main(["pack", "v7", "v7.xlsx"]) == 0
    assert pbgames.load("meepleship", pack="v7.xlsx").pack.invasion.mars == 8
