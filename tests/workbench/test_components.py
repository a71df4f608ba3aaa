from pathlib import Path

import pytest

import pbgames
from pbgames import Error, Mod
from pbwidgets import Components
from tests.widgets.driving import buttons, hear, html, offers
from tests.workbench.driving import bench_for, click, field, pack_of

SHIP = pbgames.load("meepleship")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_gallery_is_searched_and_marks_each_basis():
    bench = Components(SHIP, "laser")
    shown = bench._gallery.html
    assert "Search cards/laser" in shown and "Areas/" not in shown and "stand-in" in shown
    bench._search.value = "penalties"
    assert "from the book" in bench._gallery.html
    bench._search.value, bench._basis.label = "", "Changed here"
    assert "No component fits" in bench._gallery.html


def test_an_edit_reaches_the_picture_and_the_game_and_is_owned_up_to_until_it_is_undone():
    bench = bench_for(SHIP, "Search cards/laser")
    field(bench, "laser meeples").value = "5"
    assert bench.game.pack.cards.basis == "stand-in" and "now marked as a stand-in" in html(bench)
    labels = " ".join(each.text for each in bench._easel._canvas.scene["main"].labels)
    assert "destroy 5 more" in labels
    field(bench, "laser meeples").value = "3"
    assert bench.game.pack == SHIP.pack
    click(bench, "Undo")
    assert field(bench, "laser meeples").value == "5"
    click(bench, "Undo")
    click(bench, "Redo")
    click(bench, "Play it")
    assert bench.table.match.game.pack.cards.laser_meeples == 5 and not bench.errors


def test_what_cannot_be_read_stays_as_typed_and_what_the_engine_refuses_cannot_be_played():
    bench = bench_for(SHIP, "Areas/bridge")
    field(bench, "tech").value = "lots"
    assert "Tech: Expected a whole number" in html(bench) and field(bench, "tech").value == "lots"
    field(bench, "locked").value = True
    assert "only an elevator can be locked" in html(bench)
    for label in ("Play it", "Save pack"):
        click(bench, label)
        assert "do not make a game yet" in html(bench)
    assert bench.table is None and not list(Path().glob("*.toml")) and not bench.errors


def test_an_owner_ticks_stand_ins_off_and_their_word_outlasts_a_correction():
    bench = bench_for(SHIP, "Areas/bridge")
    bench._tabs.value = "Stand-ins"
    # The ship, its 19 areas, the 6 cards of its deck, and the clock.
    assert "27 stand-ins of 27 to go" in bench._checklist.html
    hear(bench._checklist, pick="Areas/bridge", across=0)
    click(bench, "As printed")
    field(bench, "roll").value = "70"
    click(bench, "Next stand-in")
    assert bench._part.key != "bridge" and bench.game.pack.areas["bridge"].basis == "book"
    bench._tabs.value = "Stand-ins"
    assert "26 stand-ins of 27 to go" in bench._checklist.html


@pytest.mark.parametrize("name", ["mine.toml", "mine.xlsx"])
def test_a_saved_pack_opens_as_it_was_and_replaces_no_other_file_unasked(name):
    bench = bench_for(SHIP, "Areas/bridge")
    field(bench, "name").value = "Pont <b>"
    bench._file.value = name
    click(bench, "Save pack")
    assert pbgames.load("meepleship", pack=name).pack == bench.game.pack
    assert "<b>" not in html(bench).split("Pont")[1][:5]
    other = Components(SHIP)
    other._file.value = name
    click(other, "Save pack")
    assert "Replace it" in buttons(other)
    click(other, "Open")
    assert other.game.pack == bench.game.pack


def test_unfinished_work_outlasts_a_restart_even_if_it_makes_no_game():
    bench = bench_for(SHIP, "Areas/bridge")
    click(bench, "Copy")
    bench._id.value = "galley"
    bench._rest()
    again = Components(SHIP)
    click(again, *offers(again))
    assert pack_of(again) == pack_of(bench) and "galley" in pack_of(again)["areas"]
    assert "same x and y" in html(again)


def test_the_form_follows_a_cards_kind_and_grows_with_a_list():
    game = pbgames.load("planet-unknown")
    bench = Components(game)
    card = next(part for part in bench._parts if part.places[0] == ("civ_cards", "1"))
    bench = bench_for(game, f"{card.kind}/{card.key}")
    field(bench, "effect").value = "medals"
    field(bench, "medals").value = "4"
    made = bench.game.pack.civ_cards[1]
    assert (made.name, made.medals, hasattr(made, "trackers")) == ("Temp Agency", 4, False)
    planet = next(part for part in bench._parts if part.places[0][0] == "planets")
    hear(bench._gallery, pick=f"{planet.kind}/{planet.key}", across=0)
    click(bench, "Add one: Abilities")
    field(bench, "ability").value = "sliding"
    assert pack_of(bench)["planets"][planet.key]["abilities"] == [{"ability": "sliding"}]
    click(bench, "Take out: Abilities: 1")
    assert bench.game.pack.planets == game.pack.planets and not bench.errors


def test_play_it_uses_the_planet_that_is_open():
    bench = bench_for(pbgames.load("planet-unknown"), "Planets/arashi")
    click(bench, "Play it")
    assert "arashi" in bench.table.match.game.options.planets


def test_a_pack_that_was_saved_on_another_day_is_mentioned():
    assert "saved here before" not in html(Components(SHIP))
    pbgames.edit_pack(SHIP).save("my-meepleship.toml")
    assert "my-meepleship.toml was saved here before" in html(Components(SHIP))


def test_a_mods_card_is_shown_but_stays_the_mods():
    mod = Mod("medals")
    mod.component("search card", "medal", copies=2, kept=True, points=3)
    bench = bench_for(SHIP.variant(mods=[mod]), "Search cards/medal")
    assert "A mod brings this" in html(bench) and "new_cards" not in pack_of(bench)


def test_what_is_no_game_is_refused():
    with pytest.raises(Error, match="Expected a game"):
        Components("meepleship")
