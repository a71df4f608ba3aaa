"""Figures from the Board Game Arena adaptation (bga-devs/bga-planetunknown, commit 8f4c6df)."""

import json
from pathlib import Path

import pytest

import pbgames
from pbgames.planet_unknown import Planet, Tile
from pbgames.planet_unknown.components.fitting import Placements, room_for
from pbgames.planet_unknown.rules import scoring

CASES = json.loads(Path(__file__).with_name("cases.json").read_text())
BOARDS = {case["id"]: case for case in CASES["scoring"]}
GAME = pbgames.load("planet-unknown")


def each(kind):
    return pytest.mark.parametrize("case", CASES[kind], ids=lambda case: case.get("id"))


def planet_of(case):
    return Planet.from_rows(case["board"], case["pieces"])


def by_terrain(placements):
    return len({tuple(mask << p.shift for mask in p.face.terrain) for p in placements})


def table_with(*cases):
    state = GAME.initial_state()
    for player, case in zip(state.players, cases, strict=False):
        player.planet = planet_of(case)
    return state


@each("placements")
def test_placement_counts(case):
    tile = Tile.named(case["tile"]["name"])
    assert list(tile.rows) == case["tile"]["rows"]
    assert (tile.meteor and list(tile.meteor)) == case["tile"]["meteor"]
    placements = planet_of(case).placements(tile)
    assert {
        "by_squares": len({p.squares for p in placements}),
        "by_terrain": by_terrain(placements),
        "by_face": len(placements),
    } == case["expected"]


@pytest.mark.parametrize("case", [c for c in CASES["placements"] if "by_terrain_under" in c])
def test_placement_counts_with_one_rule_changed(case):
    planet, tile, events = planet_of(case), Tile.named(case["tile"]["name"]), GAME.pack.events
    changes = {
        "no_edge": events[39],
        "no_ice": events[56],
        "no_matching_terrain": events[55],
        "adjacency_waived": GAME.corporations[0].techs[0],
    }
    listed = {k: Placements([(tile, room_for(planet, tile, [a]))]) for k, a in changes.items()}
    assert {k: by_terrain(found) for k, found in listed.items()} == case["by_terrain_under"]


@each("scoring")
def test_private_objectives_met(case):
    player = table_with(case).players[0]
    met = [n for n in (*range(1, 19), 24, 27, 28) if GAME.pack.objectives[n].private.met(player)]
    assert met == case["expected"]["private_met"]


@each("scoring")
def test_rows_columns_and_tie_breaks(case):
    planet, expected = planet_of(case), case["expected"]
    full = planet.full_lines()
    assert [line.medals * (line in full) for line in planet.board.rows] == expected["rows"]
    assert [line.medals * (line in full) for line in planet.board.columns] == expected["columns"]
    assert planet.line_medals() == expected["total"]
    assert planet.count_uncovered() == expected["uncovered"]
    assert planet.count_meteorites() == expected["meteorites"]
    assert planet.to_rows() == (case["board"], case["pieces"])


@each("scoring")
def test_objective_measures(case):
    player = table_with(case).players[0]
    measured = {str(n): GAME.pack.objectives[n].amount(player) for n in range(1, 24)}
    assert measured == case["expected"]["neighbour_measure"]


@each("scoring")
def test_energy_choices(case):
    for square, letters in case["expected"]["energy_choices"].items():
        tracks = planet_of(case).energy_tracks(tuple(map(int, square.split(","))))
        assert "".join(sorted(track[0] for track in tracks)) == letters


@each("comparisons")
def test_neighbour_comparisons(case):
    state = table_with(*(BOARDS[name] for name in case["boards"]))
    for card, medals in case["medals"].items():
        assert [scoring.contest(state, seat, int(card), [1 - seat]) for seat in (0, 1)] == medals
