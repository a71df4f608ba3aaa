import pytest

import pbgames
from pbgames.bots import play_out
from pbgames.planet_unknown import Planet, Tile, new_planet
from tests.planet_unknown.scenes import play, refused, rules, scene, starting, texts

GAME = pbgames.load("planet-unknown")
# Complexity, squares, ice, edge squares, and the medals of all rows and columns.
PRINTED = {
    "arashi": (2, 96, 22, 28, 40),
    "cerberus": (3, 96, 29, 45, 39),
    "charybdis": (1, 96, 31, 28, 40),
    "gaia": (2, 96, 24, 28, 40),
    "k-273": (3, 96, 80, 28, 40),
    "kaax": (2, 96, 25, 28, 40),
    "lacuna": (4, 94, 28, 32, 40),
    "oblivion": (3, 96, 36, 44, 40),
    "pajitnov": (2, 96, 28, 28, 40),
    "persephone": (3, 96, 26, 28, 40),
    "petra": (2, 96, 0, 28, 40),
    "tartarus": (3, 96, 23, 28, 40),
}


def driving(planet, rovers, **setting):
    return scene(planet=planet, pieces={"rovers": rovers}, movement_due=3, **setting)


@pytest.mark.parametrize("planet", PRINTED)
def test_the_printed_counts(planet):
    board = GAME.components.planet(planet)
    counts = [mask.bit_count() for mask in (board.squares, board.ice, board.edge)]
    assert (board.complexity, *counts, sum(line.medals for line in board.lines)) == PRINTED[planet]
    assert board.lifepods.bit_count() == 6


@pytest.mark.parametrize(
    ("planet", "laid", "action", "rule"),
    [
        ("arashi", [], "I2-bc at A6", "planet.ring"),
        ("arashi", [], "I2-bc at B5", None),
        ("charybdis", [], "I2-bc at F1", "planet.core"),
        ("charybdis", [], "I2-bc at F5", None),
        ("charybdis", ["I2-ce at F5"], "I2-bc at F3", None),
        ("k-273", [], "I2-bc at F1", "planet.ice-or-land"),
        ("k-273", [], "I2-bc at G1", None),
        ("k-273", [], "I2-bc at L7 turned 90", None),
        ("lacuna", [], "I2-bc at F2", "placement.planet"),
        ("lacuna", [], "I2-bc at E5 turned 180", "placement.planet"),
        ("lacuna", [], "I2-bc at D5", "placement.edge"),
        ("oblivion", [], "I2-bc at E2 turned 270", "placement.edge"),
        ("oblivion", [], "I2-bc at E1", None),
        ("persephone", [], "I2-bc at F1", "planet.quadrants"),
        ("persephone", [], "I2-bc at F1 turned 270", None),
        ("persephone", ["I2-tb at G1"], "I3-ce at G3 turned 270", None),
        ("persephone", [], "I3-ce at G2", "planet.quadrants"),
        ("tartarus", [], "I2-bc at G1", "planet.chasm"),
        ("tartarus", [], "I2-bc at F1 turned 270", None),
        ("tartarus", ["I2-ce at F1"], "I2-bc at G2", None),
    ],
)
def test_where_a_planet_lets_a_tile_go(planet, laid, action, rule):
    state = scene(action.split()[0], planet=planet, laid=laid)
    assert refused(state, f"place {action}") == rule
    assert (str(GAME.parse_action(f"place {action}")) in texts(state)) == (rule is None)


def test_no_patch_goes_on_arashis_ring():
    state = scene("I2-bc", planet="arashi", biomass=2)
    play(state, "place I2-bc at B5", "advance biomass")
    assert refused(state, "patch A6") == "planet.ring" and not refused(state, "patch C5")


def test_a_tile_must_slide_on_pajitnov_but_a_patch_need_not():
    state = scene("I2-bc", planet="pajitnov", fill="F5 F6 C8 D8 E8 H4", biomass=2)
    assert refused(state, "place I2-bc at F5") == "planet.sliding"
    play(state, "place I2-bc at C8 turned 270", "advance biomass")
    assert not refused(state, "patch H4")


def test_a_planets_rule_is_waived_when_nothing_else_fits():
    state = scene("I2-bc", planet="pajitnov", fill="F5 F6")
    assert "placement.waiver" in rules(play(state, "place I2-bc at F5"))


@pytest.mark.parametrize(
    ("bare", "allowed"),
    [
        ("G1 G2 F2", {"G1", "G2"}),  # F2 is land, so either rule could go: the event's does.
        ("G1 F1 F2 H4 I4", {"H4", "I4"}),  # Land is left: both rules hold.
    ],
)
def test_the_events_rule_is_waived_before_the_planets(bare, allowed):
    state = scene("I2-bc", planet="k-273", event=56, fill=bare)
    squares = {text.split()[3] for text in starting("place I2-bc", state)}
    assert squares == allowed


def test_cerberus_scores_each_covered_world_up_to_45():
    assert scene(planet="cerberus", fill="").breakdown()[0]["planet"] == 45
    # G6 belongs to the left world. Its row and column are worth 2 each.
    assert scene(planet="cerberus", fill="G6 A8").breakdown()[0]["planet"] == 45 - 2 - 4 - 3
    struck = scene(planet="cerberus", fill="", pieces={"meteorites": "H1"})
    assert struck.breakdown()[0]["planet"] == 45 - 1 - 2


def test_gaias_cities_score_only_while_uncovered():
    assert scene(planet="gaia").breakdown()[0]["planet"] == 16
    assert scene(planet="gaia", fill="F1").breakdown()[0]["planet"] == 40 - 1 - 3 + 2


def test_toxic_squares_stop_rovers_until_covered():
    assert refused(driving("kaax", "E2"), "move E2 D2") == "planet.toxic"
    assert not refused(driving("kaax", "E2", laid=["I2-bc at D2"]), "move E2 D2")


def test_rovers_cannot_enter_holes():
    assert "move F2 F3" not in texts(driving("lacuna", "F2"))


def test_the_chasm_stops_rovers_except_at_two_diagonals():
    assert refused(driving("tartarus", "F4"), "move F4 G4") == "planet.chasm"
    state = driving("tartarus", "F4", corporation="cosmos", tech=3)
    assert not refused(state, "move F4 G5") and refused(state, "move F4 G3") == "planet.chasm"


def test_petras_currents_join_energy_and_fill_lines_but_are_not_covered():
    # The currents run from E2 to C6, beside the tech at C5.
    state = scene("I2-ce", planet="petra", laid=["I2-tb at C5 turned 90"], tech=3)
    play(state, "place I2-ce at F1")
    assert "energy tech" in texts(state)
    state = scene(planet="petra", fill="E2 E3")
    assert state.breakdown()[0]["planet"] == 40 and state.player.planet.count_uncovered() == 2
    assert GAME.pack.objectives[28].private.met(state.player)
    assert GAME.pack.objectives[8].amount(state.player) == 2


def test_any_planet_can_be_typed_in():
    rows = [row.replace("o", ".") for row in GAME.pack.planets["lacuna"].rows]
    planet = Planet.from_rows(rows, planet="Lacuna")
    assert planet.count_uncovered() == 94 and planet.placements(Tile.named("I2-ce"))


def test_a_new_planet_from_rows_plays_and_saves(tmp_path):
    pack = new_planet("My Donut", "#..~~.#  .o...G.  ..HHH..  ..!!.o.  #.....#")
    game = pbgames.load("planet-unknown", pack=pack, planets=["my donut", "petra"])
    assert [ability.rule for ability in game.planets[0].abilities] == [
        "planet.cities",
        "planet.toxic",
    ]
    match = game.new_match(seed=1)
    play_out(match)
    match.save(tmp_path / "donut.json")
    assert pbgames.open_match(tmp_path / "donut.json").state.result() == match.state.result()


def test_a_new_planet_gets_the_standard_medals_by_default():
    standard = GAME.pack.planets["ksb-4156"]
    entry = new_planet("Twin", standard.rows)["planets"]["twin"]
    assert (entry["row_medals"], entry["column_medals"]) == (
        [*standard.row_medals],
        [*standard.column_medals],
    )


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("... ..", "Row 2 must have 3"),
        (".?.", r"Row 1 has '\?'"),
        ("##", "one square"),
        ("." * 17, "16"),
    ],
)
def test_a_mistyped_new_planet_is_refused(rows, message):
    with pytest.raises(pbgames.Error, match=message):
        new_planet("Mine", rows)
