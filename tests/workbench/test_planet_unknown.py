import pytest

import pbgames
from pbgames import Mod
from pbgames.planet_unknown.components.spaces import Space, Spot
from pbwidgets.boards.planet_unknown.workshop.shapes import SQUARE_WIDTH, ShapeSheet
from pbwidgets.workbench import gallery
from tests.widgets.driving import html
from tests.workbench.driving import artist_of, bench_for, click, field, pack_of, point, printed

ID = "planet-unknown"
GAME = pbgames.load(ID)


def part_of(game, pick):
    artist = artist_of(game)
    return artist, next(part for part in artist.parts() if gallery.pick_of(part) == pick)


def words_on(game, pick):
    scene, _ = gallery.drawn(*part_of(game, pick))
    return " ".join(label.text for layer in scene.layers.values() for label in layer.labels)


def test_a_planet_is_painted_and_a_special_square_brings_its_rule_and_takes_it_away():
    bench = bench_for(GAME, "Planets/ksb-4156")
    for tool, square in (("Land", "A1"), ("Ice", "F1"), ("Hole", "G1"), ("No square", "E2")):
        click(bench, tool)
        point(bench, f"square {square}")
    click(bench, "Special")
    field(bench, "Square").value = "+"
    point(bench, "square H3")  # It has a lifepod.
    planet = bench.game.pack.planets["ksb-4156"]
    assert planet.rows[:3] == (".####~H#####", "###~#....###", "##.~~~.@~.##")
    assert [ability.tag for ability in planet.abilities] == ["currents"]
    point(bench, "square H3")
    planet = bench.game.pack.planets["ksb-4156"]
    assert planet.rows[2] == GAME.pack.planets["ksb-4156"].rows[2] and not planet.abilities


def test_a_planet_gains_medals_and_lines_and_its_chasm_moves():
    bench = bench_for(GAME, "Planets/tartarus")
    click(bench, "Medals")
    field(bench, "Worth").value = 7
    point(bench, "row 2", "column L")
    click(bench, "Size")
    point(bench, "column L")
    click(bench, "Chasm")
    point(bench, "square D2")
    planet = bench.game.pack.planets["tartarus"]
    assert planet.row_medals[1] == 7 and planet.column_medals[11:] == (7, 7)
    assert {len(row) for row in planet.rows} == {13} and planet.abilities[0].east[1] == 3


def test_a_planet_with_ragged_rows_can_still_be_painted():
    bench = bench_for(GAME, "Planets/ksb-4156")
    bench._guard(bench._change)(lambda pack: pack["planets"]["ksb-4156"].update(rows=["..", "~"]))
    point(bench, "square B2")
    assert pack_of(bench)["planets"]["ksb-4156"]["rows"] == ["..", "~."]


def test_a_shape_grows_without_shifting_and_is_edited_while_it_is_in_two_parts():
    bench = bench_for(GAME, "Tile shapes/I2")  # It lies on C3 and C4.
    point(bench, "square C1")
    assert "joined by their sides" in html(bench)
    point(bench, "square C2")
    assert bench.game.pack.shapes["I2"].rows == "x/x/X/Y"
    click(bench, "Icon")  # Now it lies from C2 to C5.
    point(bench, "square C2")
    click(bench, "Meteor")
    point(bench, "square A1")
    assert "one of the tile&#x27;s squares" in html(bench)
    point(bench, "square C3")
    click(bench, "Erase")
    point(bench, "square C2")
    shape = bench.game.pack.shapes["I2"]
    assert (shape.rows, shape.meteor) == ("X/x/Y", (0, 0)) and not bench.errors


def test_the_tiles_to_print_are_the_engines_and_fit_the_planets_squares():
    artist, planet = part_of(GAME, "Planets/ksb-4156")
    for stack in GAME.components.station.stacks:
        sheet = ShapeSheet(artist, stack.middle[0].shape)
        assert [tuple(cells) for cells in sheet.tiles()] == [t.face().cells for t in stack.middle]
        widths = [len(tile.rows[0]) * SQUARE_WIDTH for tile in stack.middle]
        assert [piece.width for piece in sheet.pieces()] == widths
    (piece,) = artist.pieces(planet)
    across = {label.text: label.x for label in piece.scene["ground"].labels}
    pitch = (across["B"] - across["A"]) * piece.width / piece.view.width
    assert pitch == pytest.approx(SQUARE_WIDTH, abs=0.01) and piece.copies == GAME.options.players


def test_the_spaces_of_a_track_are_changed_and_changed_back():
    bench = bench_for(GAME, "Corporations/wormhole")
    point(bench, "space rover2")
    click(bench, "Medals")
    point(bench, "space rover2")
    space = bench.game.components.corporation("wormhole").space(Spot("rover", 2))
    assert space == Space(medals=1, movement=1, synergy=1)
    point(bench, "space rover2")
    click(bench, "Benefit")
    point(bench, "space rover2")
    click(bench, "Add a space")
    point(bench, "space biomass0")
    assert bench.game.components.corporation("wormhole").top["biomass"] == 6
    click(bench, "Remove a space")
    point(bench, "space biomass1")
    assert bench.game.pack == GAME.pack and not bench.errors


def test_a_board_that_is_not_in_play_quotes_its_own_numbers():
    techs = [{"ability": "fast-rovers", "extra": 4}] * 5
    game = pbgames.load(ID, pack={"corporations": {"flux": {"techs": techs}}})
    assert "gives 4 more" in words_on(game, "Corporations/flux")
    assert "gives 1 more" in words_on(game, "Corporations/universal-coalition")


def test_what_a_mod_or_another_entry_puts_on_a_card_has_it_printed():
    mod = Mod("bonus")

    @mod.component("civ card", 4).score
    def bonus(state, seat):
        """It scores 7."""
        return 7

    game = pbgames.load(ID, mods=[mod], pack={"medals": {"objective_win": 9}})
    assert game.card_text(4) in words_on(game, "Civ cards/4")
    objectives = {("objectives", str(number)) for number in GAME.pack.objectives}
    assert printed(game) == {("civ_cards", "4"), *objectives}
