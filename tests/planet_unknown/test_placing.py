import pytest
from hypothesis import given
from hypothesis import strategies as st

import pbgames
from pbgames.planet_unknown import Planet
from tests.planet_unknown.scenes import finish_round, named, play, rules, scene, texts
from tests.planet_unknown.test_cases import CASES

GAME = pbgames.load("planet-unknown")


@pytest.mark.parametrize(
    ("laid", "action", "rule"),
    [
        ([], "place I2-ce at F1", None),
        ([], "place I2-ce at F6", "placement.edge"),
        ([], "place I2-ce at F1 turned 180", "placement.planet"),
        ([], "place I2-ce at L6 turned 270", "placement.planet"),
        ([], "place I2-wr at F1", "tile.take"),
        ([], "take I2-ce", "tile.no-fit"),
        ([], "done", "round.effects"),
        (["I2-bc at F1"], "place I2-ce at F2", "placement.overlap"),
        (["I2-bc at F1"], "place I2-ce at G3", "placement.adjacent"),
        (["I2-bc at F1"], "place I2-ce at F3", None),
    ],
)
def test_where_a_tile_may_go(laid, action, rule):
    refusal = scene("I2-ce", laid=laid).why_not(action)
    assert (refusal and refusal.rule) == rule


@given(st.sampled_from(CASES["placements"]), st.sampled_from([*GAME.components.tiles.values()]))
def test_bitboards_agree_with_the_rule_read_square_by_square(case, tile):
    board = {
        (r, c): x for r, row in enumerate(case["board"]) for c, x in enumerate(row) if x != "#"
    }
    covered = {square for square, letter in board.items() if letter not in ".~"}

    def beside(square):
        r, c = square
        return {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}

    def legal(squares):
        if not squares <= board.keys() - covered:
            return False
        return any(beside(s) & covered if covered else beside(s) - board.keys() for s in squares)

    shape = {(r, c) for r, row in enumerate(tile.rows) for c, x in enumerate(row) if x != "."}
    expected = set()
    for turn in range(8):
        shape = {(r, -c) for r, c in shape} if turn == 4 else {(c, -r) for r, c in shape}
        r0, c0 = min(shape)
        laid = (frozenset((r - r0 + y, c - c0 + x) for r, c in shape) for y, x in board)
        expected |= set(filter(legal, laid))
    assert {p.squares for p in Planet.from_rows(case["board"]).placements(tile)} == expected


def test_without_flips_a_mirrored_tile_is_refused():
    state = scene("L4-ce", game=GAME.variant(flip_tiles=False))
    assert state.why_not("place L4-ce at F2 flipped").rule == "tile.orientation"
    assert not any("flipped" in text for text in texts(state))
    assert "may not be flipped" in state.game.rules["tile.orientation"].text


def test_a_meteorite_lands_where_the_turned_tile_has_its_meteor():
    state = scene("I3-ce*")  # Y/X/x, with the meteor at the foot.
    play(state, "place I3-ce* at B6 turned 90")
    assert named(state.player.planet.meteorites) == {"A6"}


def test_a_tile_destroys_lifepods_and_rovers_under_it():
    state = scene("I2-ce", pieces={"rovers": "K4"})
    events = play(state, "place I2-ce at K4")
    planet = state.player.planet
    assert rules(events).count("placement.destroy") == 2
    assert not planet.rovers and planet.lifepods.bit_count() == 5
    assert (state.player.lifepods, state.player.reserve_rovers) == (0, 1)


def test_a_tile_must_be_placed_if_either_fits():
    state = scene("I2-ce", fill="F1 G1")
    assert texts(state) == {"place I2-ce at F1 turned 270", "place I2-ce at G1 turned 90"}


def test_a_tile_that_fits_nowhere_still_advances_and_ends_the_game():
    state = scene("I2-ew*", fill="F1", tech=10)
    events = play(state, "take I2-ew*")
    own = state.players[0]
    # No ice is needed, energy repeats the water, and level 4 doubles only placed water.
    assert own.tracks["water"] == 2
    assert not own.planet.meteorites and "tile.no-fit" in rules(events)
    assert state.to_act == 1
    finish_round(state)
    assert state.result().ending == "end.no-fit"


def test_after_an_unplaced_tile_a_rover_goes_on_the_last_one_placed():
    state = scene("I2-rt", laid=["I2-bc at F1"], fill="")
    play(state, "take I2-rt", "advance rover")
    assert {"deploy F1", "deploy F2"} == {text for text in texts(state) if "deploy" in text}


def test_an_override_can_permit_as_well_as_forbid():
    def start_inland(standard, state, seat, placement):
        if (5, 5) not in placement.squares:
            return pbgames.Refusal("placement.edge", "Start in the middle.")
        return None

    state = scene("I2-ce", game=GAME.variant(overrides={"tile.place": start_inland}))
    assert state.why_not("place I2-ce at F1").reason == "Start in the middle."
    assert len([text for text in texts(state) if "I2" in text]) == 8  # Two squares, four ways.
    play(state, "place I2-ce at F6")
    assert state.player.planet.terrain_at((5, 5)) == "civ"
