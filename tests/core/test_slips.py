"""A slip in a call or an override gets our own error, and what users hold can be copied."""

import copy
import pickle

import numpy as np
import pytest

import pbgames
from pbgames import Error
from pbgames.bots import bot_names, get_bot, play_on, play_out, search_bot
from pbgames.lessons import exercises, rank_moves

GAME = pbgames.load("meepleship")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: play_out(GAME), "Expected a match"),
        (lambda: play_on(GAME.new_match(1)), "Expected a position"),
        (lambda: play_on(GAME.initial_state(), budget="x"), "budget must be a whole number"),
        (lambda: bot_names("meepleship"), "Expected a game"),
        (lambda: GAME.hooks["move.lok"], "Did you mean 'move.lock'"),
        (lambda: GAME.example([]), "no rule"),
        (lambda: play_out(GAME.new_match(1), lambda view, actions: 0), r"\(view, actions, rng\)"),
        (lambda: rank_moves(GAME.initial_state().view(0), seed=[]), "seed must be"),
    ],
)
def test_a_wrong_call_names_what_is_wanted(call, message):
    with pytest.raises(Error, match=message):
        call()


def test_numpys_whole_numbers_are_whole_numbers():
    two = np.int64(2)
    match = GAME.new_match(two)
    play_out(match, search_bot(two, two), rounds=two)
    assert match.node.round == 3
    assert match.state.edited({"enforcers.0.tech": two}).enforcers[0].tech == 2
    scored = GAME.variant(overrides={"score.tech": lambda standard, state, seat: two})
    assert [type(score) for score in scored.initial_state().scores()] == [int, int]


def test_an_override_that_calls_itself_gets_one_short_error():
    def search_first(standard, state, area):
        state.legal_actions()
        return standard(state, area)

    state = GAME.variant(overrides={"move.adjacent": search_first}).initial_state()
    with pytest.raises(Error, match=r"^The override of move\.adjacent calls itself") as raised:
        state.legal_actions()
    assert len(str(raised.value)) < 300


def pay(state):
    state.players[0].cash += 2


def stock_a_warehouse(state):
    state.players[0].warehouses["moon"] = ("mars",)


def move_a_planet(state):
    state.sky["mars"] = state.sky["earth"]


@pytest.mark.parametrize("change", [pay, stock_a_warehouse, move_a_planet])
def test_an_override_that_changes_the_position_is_refused_by_name(change):
    def meddle(standard, state, seat):
        change(state)
        return standard(state, seat)

    game = pbgames.load("escape-velocity", overrides={"score.stock": meddle})
    match = game.new_match(1)
    state, before = match.state, match.state.to_dict()
    with pytest.raises(Error, match=r"override of score\.stock changed the position"):
        state.scores()
    assert state.to_dict() == match.state.to_dict() == before


CLONES = [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))]


@pytest.mark.parametrize("clone", CLONES, ids=["deepcopy", "pickle"])
def test_a_long_match_is_copied_whole_and_apart(clone, toy):
    match = toy.variant(rounds=300).new_match(1)
    play_out(match, "random")
    marked = match.line()[5]
    marked.note = "Here."
    match.goto(marked)
    twin, node = clone((match, marked))
    assert (
        twin.node is node and node.note == "Here." and len(twin.line()) == len(match.line()) > 900
    )
    assert twin.line()[-1].state == match.line()[-1].state
    twin.redo()
    assert match.node is marked


@pytest.mark.parametrize("clone", CLONES, ids=["deepcopy", "pickle"])
@pytest.mark.parametrize("game_id", pbgames.games())
def test_views_exercises_and_bots_are_copied(clone, game_id):
    game = pbgames.load(game_id)
    view = game.new_match(1).state.view(0)
    assert view.position == clone(view).position
    exercise = next(iter(exercises(game_id).values()))
    assert clone(exercise).goal(exercise.start) == exercise.goal(exercise.start)
    assert clone(get_bot(game, "search")).__name__ == "search(60, 25)"
