"""What a player calls the spaces and the moves."""

import pytest

import pbgames
from pbgames.escape_velocity import Planner, Space
from pbgames.escape_velocity.components.bearings import clock
from tests.escape_velocity.scenes import moving, scene

GAME = pbgames.load("escape-velocity")


@pytest.mark.parametrize(
    ("space", "name"),
    [
        ("0:1", "9 o'clock, on the Mercury ring"),
        ("4:1", "1 o'clock, on the Earth ring"),  # A sixth of a turn, counter-clockwise from 3.
        ("6:2", "12 o'clock, 2 rings beyond Earth"),
        ("15:1", "half past 2, 1 ring inside the Belt"),
        ("16:9", "quarter past 11, on the Belt ring"),
    ],
)
def test_a_space_is_named_by_its_hour_and_its_ring(space, name):
    assert GAME.space_names[Space.read(space)] == name


def test_no_two_spaces_share_a_name_on_any_ring_that_a_pack_may_have():
    assert len(set(GAME.space_names.values())) == len(GAME.orbits.spaces)
    for size in range(2, 61):
        assert len({clock(step, size) for step in range(size)}) == size


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("fly 1 to 4:1", "Fly shuttle 1 to orbit round Earth"),
        ("fly 1 to 5:0", "Keep shuttle 1 at 3 o'clock, 1 ring beyond Earth"),
        ("done", "End movement"),
        ("build skyhook at mars", "Build Skyhook above Mars"),
        ("offer $3 to 2 for stock:1", "Offer Blue $3 for 1 share"),
        ("offer card:warp to 2 for nothing", "Offer Blue a deal"),
        ("survey pluto", "Survey pluto"),
    ],
)
def test_a_move_has_a_name_whether_or_not_it_is_legal(text, name):
    state = moving("5:0")
    action = state.game.parse_action(text)
    assert (state.game._move_name(state, action), str(action)) == (name, text)


def test_a_route_names_its_stops():
    assert str(Planner(scene()).route("earth", "mars")).endswith("orbit round Mars.")
