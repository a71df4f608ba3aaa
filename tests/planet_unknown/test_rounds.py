from random import Random
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

import pbgames
from pbgames.bots import play_out
from pbgames.core.play.chance import Deck
from tests.planet_unknown.scenes import cover, end_game, finish_round, mask, rules, scene

OUTER = ["Z5", "F5", "S4", "I4", "N5", "U5"]
INNER = ["I3", "T4", "V3", "L4", "I2", "O4"]
PLACES = {2: [0, 3], 3: [0, 2, 4], 4: [0, 1, 3, 4], 5: [0, 1, 2, 3, 4], 6: [0, 1, 2, 3, 4, 5]}


@pytest.mark.parametrize("players", PLACES)
def test_the_set_up_and_who_faces_which_depot(players):
    match = pbgames.load("planet-unknown", players=players).new_match(seed=1, chance="manual")
    match.play("offset 2")
    match.chance = "auto"
    match.roll()
    match.play("station 5")
    state = match.state
    for seat, place in enumerate(PLACES[players]):
        depot = (place + 5) % 6
        assert [t.shape for t in state.tiles(seat)] == [INNER[(depot + 2) % 6], OUTER[depot]]
        rivals = sorted(rival for _, (rival,) in state.contests(seat))
        neighbours = sorted([(seat - 1) % players, (seat + 1) % players])
        assert rivals == ([1 - seat] * 3 if players == 2 else neighbours)
    assert [len(deck) for deck in state.civ_decks] == [players + 1] * 4


def test_the_commander_passes_clockwise():
    state = pbgames.load("planet-unknown", players=3).new_match(seed=1).state
    commanders = []
    for _ in range(4):
        commanders.append(state.to_act)
        assert len(state.legal_actions()) == 6
        finish_round(state)
    assert commanders == [0, 1, 2, 0]


@pytest.mark.parametrize(("other_stack_too", "ending"), [(False, None), (True, "end.depot")])
def test_the_game_ends_when_a_depot_loses_both_stacks(other_stack_too, ending):
    state = scene("I2-bc")
    small, large = state.station.slots(state.depot(0))
    station = state.station.with_stack(small, Deck(top=state.station.stacks[small].top))
    state.station = station.with_stack(large, Deck()) if other_stack_too else station
    state.apply("place I2-bc at F1")
    finish_round(state)
    assert state.ending == ending and state.players[1].planet.tiles


def test_our_round_limit_leaves_the_game_unfinished():
    match = pbgames.load("planet-unknown", max_rounds=2).new_match(seed=1)
    play_out(match, "random")
    result = match.state.result()
    assert (match.state.round, result.ending, result.finished) == (2, "end.cap", False)


def test_a_score_sheet_by_hand():
    state = scene(fill="", pieces={"meteorites": "F6"}, lifepods=2, meteorites=7)
    state.players[0].tracks.update(civ=8, water=14, biomass=15, rover=7, tech=6)
    state.objectives = (25, 28, 1)  # More meteorites, fewer lifepods, and a tie on nothing.
    end_game(state)
    assert state.result().breakdown[0] == {
        "planet": 40 - 3 - 3,
        "tracks": 2 + 7 + 5 + 0 + 1,
        "lifepods": 2,
        "meteorites": 2,
        "civ cards": 0,
        "objectives": 5 + 0 + 2,
    }


@pytest.mark.parametrize(
    ("bare", "struck", "winners", "rule"),
    [
        ("F6", "G7", (1,), "score.winner"),
        ("F6 G7 F7", "", (0,), "score.winner"),
        ("F6 G7", "G6", (0,), "score.winner"),
        ("F6 G7", "", (0, 1), "score.shared"),
    ],
)
def test_ties_go_to_fewer_uncovered_squares_then_fewer_meteorites(bare, struck, winners, rule):
    state = scene(fill="F6 G7")
    rival = state.players[1]
    cover(rival, bare)
    # Each planet loses rows 6 and 7 and columns F and G, and nothing else.
    rival.planet = replace(rival.planet, meteorites=mask(struck))
    state.objectives = (1, 2, 3)
    events = end_game(state)
    assert state.result().scores == (28 + 6, 28 + 6)
    assert state.result().winners == winners and {"score.tie", rule} <= set(rules(events))


@pytest.mark.parametrize("corporation", pbgames.load("planet-unknown").pack.corporations)
def test_skipping_the_questions_that_nobody_answers_changes_nothing(corporation):
    quick = pbgames.load("planet-unknown", corporations=corporation).initial_state()
    thorough, rng = quick.copy(), Random(1)
    thorough.answered = SimpleNamespace(**dict.fromkeys(vars(quick.answered), True))
    while quick.to_act is not None:
        actions = quick.legal_actions()
        assert list(actions) == list(thorough.legal_actions())
        action = rng.choice(actions)
        assert quick.apply(action) == thorough.apply(action)
    assert quick == thorough


def test_a_misspelt_question_is_an_error():
    answered = scene().answered
    assert answered.water_steps and not answered.tile_placed
    with pytest.raises(AttributeError):
        _ = answered.tile_palced
