"""The fast listings give just the candidates less the refused."""

import copy
from itertools import product
from random import Random

import pytest

from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.terrain import TRACKS
from pbgames.planet_unknown.position import actions as do
from pbgames.planet_unknown.position.effects import Resource, Synergy
from tests.conformance.kits.planet_unknown import CORPORATIONS, GAME, PLANETS
from tests.planet_unknown.scenes import choosing, play, scene

SQUARES = grid.squares_of(grid.box(0, 0, 12, 12))  # Some are off every planet.
LIMITING_EVENTS = {"no edge": 39, "no matching terrain": 55, "no ice": 56}


def assert_listed(state, candidates):
    kinds = set(map(type, candidates))
    listed = [action for action in state.legal_actions() if type(action) in kinds]
    allowed = [action for action in candidates if state.why_not(action) is None]
    assert sorted(map(str, listed)) == sorted(map(str, allowed))


def placements(state):
    return [
        do.Place(tile, square, face.degrees, face.flipped)
        for tile in state.tiles(state.seat)
        for face, square in product(tile.faces, SQUARES)
    ]


@pytest.mark.parametrize(
    "setting",
    [
        *({"planet": planet} for planet in PLANETS),
        *({"event": event} for event in LIMITING_EVENTS.values()),
        {"game": GAME.variant(flip_tiles=False)},
        {"tech": 3},
        {"corporation": "horizon", "tech": 3},
    ],
)
def test_tile_fitting(setting):
    state, rng = scene("N5-rt", **setting), Random(1)
    for laid in range(12):
        if laid in (0, 1, 11):
            assert_listed(state, placements(state))
        places = [action for action in state.legal_actions() if isinstance(action, do.Place)]
        if places:
            state.player.planet = state.player.planet.with_tile(rng.choice(places))


@pytest.mark.parametrize("corporation", CORPORATIONS)
def test_track_advances(corporation):
    """Every tracker is driven to the top, with and without the short cut for ordinary tracks."""
    quick, rng = scene(corporation=corporation), Random(1)
    thorough = quick.copy()
    thorough.player.corporation = copy.copy(quick.player.corporation)
    thorough.player.corporation.ordinary = False
    candidates = [kind(t) for kind in (do.Advance, do.Boost, do.UseEnergy) for t in TRACKS]
    for _ in range(200):
        if not any(effect.urgent for effect in quick.pool):
            track = rng.choice(TRACKS)
            for state in (quick, thorough):
                state.pool[1:] = [Synergy(), Resource(track)]  # The tile keeps the turn open.
        assert_listed(quick, candidates)
        assert list(quick.legal_actions()[-12:]) == list(thorough.legal_actions()[-12:])
        climbs = [action for action in candidates if quick.why_not(action) is None]
        action = rng.choice(climbs or quick.legal_actions())
        assert quick.apply(action) == thorough.apply(action)
    assert any(map(quick.player.at_top, TRACKS))


@pytest.mark.parametrize("planet", ["ksb-4156", "kaax", "tartarus"])
def test_rover_jumps_and_steps(planet):
    state = choosing(14, planet=planet, pieces={"rovers": "E2 F4"})
    play(state, "keep 14")
    state.movement = 1
    origins = [*grid.squares_of(state.player.planet.rovers), grid.Square.read("F6")]
    assert any(isinstance(action, do.Jump) for action in state.legal_actions())
    for kind in (do.Jump, do.Move):
        assert_listed(state, [kind(*trip) for trip in product(origins, SQUARES)])
