"""What must hold of every game's exercises, reference and rule examples."""

import json
from pathlib import Path

import pytest

import pbgames
from pbgames.core.teaching import examples
from pbgames.lessons import courses, exercises
from pbgames.lessons.attempts import Attempt
from pbwidgets import Reference

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
every_game = pytest.mark.parametrize("game_id", pbgames.games())
every_exercise = pytest.mark.parametrize(
    ("game_id", "name"),
    [(game, name) for game in pbgames.games() for name in courses._makers(game)],
)


@every_exercise
def test_the_solution_passes_and_the_mistake_does_not(game_id, name):
    exercise = courses.exercise(game_id, name)
    assert exercise.idea and exercise.hint and exercise.moral and exercise.rules
    attempt = Attempt(exercise)
    assert attempt.verdict is None
    attempt.follow(exercise.solution)
    assert attempt.verdict == "solved"
    try:
        attempt.follow(exercise.mistake)
    except pbgames.IllegalAction as refusal:
        assert not refusal.rule.startswith("play."), "The mistake must break a rule of the game."
    else:
        assert attempt.verdict == "missed" and exercise.missed


@every_game
def test_the_notebook_has_every_exercise_in_order_in_short_cells(game_id):
    cells = json.loads((NOTEBOOKS / game_id / "learn.ipynb").read_text("utf-8"))["cells"]
    code = [cell["source"] for cell in cells if cell["cell_type"] == "code"]
    lessons = [lines[0] for lines in code if lines[0].startswith("Lesson(")]
    assert lessons == [f'Lesson("{game_id}", "{name}")' for name in exercises(game_id)]
    assert len(lessons) >= 8 and max(map(len, code)) <= 2


@every_game
def test_nearly_every_rule_has_an_example_that_shows_it(game_id):
    """If this fails after a change to a game, run `make examples`."""
    game = pbgames.load(game_id)
    stored = [rule for rule in game.rules if rule in examples.rules_shown(game)]
    assert len(stored) >= 0.95 * len(game.rules)
    for rule in stored:
        match = game.example(rule)
        assert match is not None, rule
        if match.node.onward:
            match.redo()
            assert rule in [event.rule for event in match.node.events]
        else:
            move = match.node.note.split("'")[1]
            with pytest.raises(pbgames.IllegalAction) as refusal:
                match.play(move)
            assert refusal.value.rule == rule


def test_an_example_follows_a_variant_where_it_can():
    game = pbgames.load("meepleship", fight_bonus=30)
    assert game.example("fight.destroyed").game.options.fight_bonus == 30
    never = game.variant(overrides={"move.adjacent": lambda *_: pbgames.Refusal("move.lock", "No")})
    match = never.example("fight.destroyed")
    assert not match.game.overrides and "standard rules" in match.node.note
    with pytest.raises(pbgames.Error, match=r"Did you mean 'move\.lock'"):
        game.example("move.locks")


def test_a_reference_has_its_games_own_numbers():
    page = Reference(pbgames.load("meepleship", tech_to_board=27)).html
    assert "someone with 27 Tech" in page
