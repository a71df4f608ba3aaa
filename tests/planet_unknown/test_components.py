from collections import Counter

import pytest

import pbgames
from pbgames.planet_unknown import Planet, Tile
from tests.planet_unknown.test_cases import CASES

GAME = pbgames.load("planet-unknown")
EMPTY = CASES["placements"][0]


def test_there_are_144_different_tiles_with_each_terrain_on_48():
    tiles = GAME.components.tiles.values()
    assert len({(tile.rows, tile.meteor) for tile in tiles}) == 144
    assert set(Counter(resource for tile in tiles for resource in tile.resources).values()) == {48}
    assert sum(tile.meteor is not None for tile in tiles) == 72


def test_the_standard_planet():
    board = GAME.planets[0]
    counts = [m.bit_count() for m in (board.squares, board.ice, board.edge, board.lifepods)]
    assert counts == [96, 21, 28, 6]
    assert sum(line.medals for line in board.lines) == 40
    assert GAME.initial_state().players[0].planet.to_rows() == (EMPTY["board"], EMPTY["pieces"])


def test_cards_and_rovers():
    assert Counter(card.rank for card in GAME.pack.civ_cards.values()) == {1: 9, 2: 9, 3: 9, 4: 9}
    assert len(GAME.pack.objectives) == 28
    assert GAME.corporations[0].rovers == 2


def test_a_tile_is_flipped_and_then_turned_clockwise():
    # L4 is printed .x/.X/yY, so flipped it is x./X./Yy, and then turned, YXx/y..
    place = GAME.parse_action("place L4-ce at E5 turned 90 flipped")
    assert place.squares == {(4, 3), (4, 4), (4, 5), (5, 3)}


def test_spellings_of_one_placement_are_one_action():
    assert GAME.parse_action("place I3-ce at E5 flipped") == GAME.parse_action("place I3-ce at E5")


def test_a_planet_can_be_typed_as_one_string_without_pieces():
    planet = Planet.from_rows("\n    ".join(EMPTY["board"]))
    assert planet.to_rows()[0] == EMPTY["board"] and not planet.lifepods


def with_square(rows, row, column, letter):
    return [*rows[:row], rows[row][:column] + letter + rows[row][column + 1 :], *rows[row + 1 :]]


@pytest.mark.parametrize(
    ("board", "pieces", "message"),
    [
        (EMPTY["board"][1:], None, "12 rows, not 11"),
        (with_square(EMPTY["board"], 3, 4, ""), None, "Row 4 of board must have 12"),
        (with_square(EMPTY["board"], 3, 4, "x"), None, r"E4 \(row 4, character 5\) is 'x'"),
        (with_square(EMPTY["board"], 0, 0, "c"), None, "A1 .* off the planet"),
        (with_square(EMPTY["board"], 0, 5, "~"), None, "F1 .* is '.' on KSB-4156"),
        (EMPTY["board"], with_square(EMPTY["pieces"], 0, 5, "*"), "meteorite, but no tile"),
        (with_square(EMPTY["board"], 2, 7, "c"), EMPTY["pieces"], "lifepod, but .* covered"),
        (None, None, "list of 12 rows"),
    ],
)
def test_a_mistyped_planet_is_refused_with_the_place(board, pieces, message):
    with pytest.raises(pbgames.Error, match=message):
        Planet.from_rows(board, pieces)


def test_an_unknown_tile_gets_the_nearest_name():
    with pytest.raises(pbgames.Error, match="Did you mean 'N5-ce'"):
        Tile.named("N5ce")


@pytest.mark.parametrize(
    "typed", ["1VP Civ1 MV2+Syn PATCH/Civ", "1 vp civ 1  mv 2 + syn patch / civ"]
)
def test_a_track_is_read_in_any_letter_case_and_with_stray_spaces(typed):
    game = GAME.variant(pack={"corporations": {"flux": {"tracks": {"civ": typed}}}})
    assert [str(space) for space in game.components.corporations["flux"].tracks["civ"][1:]] == [
        "1 medal",
        "a rank 1 civ card",
        "2 movement and a synergy boost",
        "either a patch or a civ advance",
    ]


def test_rows_pairs_and_shapes_forgive_case_and_spaces_where_they_mean_nothing():
    gaia = [" ".join(row.swapcase()) for row in GAME.pack.planets["gaia"].rows]
    pack = {
        "planets": {"gaia": {"rows": gaia}},
        "tiles": {"pairs": ["CE", "e w", "Rt", "tb ", "wr", "bc"]},
        "shapes": {"V3": {"rows": "xX / .Y"}},
    }
    parts = GAME.variant(pack=pack).components
    assert (parts.planets, parts.tiles) == (GAME.components.planets, GAME.components.tiles)
    board, pieces = EMPTY["board"], EMPTY["pieces"]
    spaced = "\n".join(" ".join(row) for row in board)
    assert Planet.from_rows(spaced, [row.upper() for row in pieces]).to_rows() == (board, pieces)
