"""A teacher's own exercise, and advice."""

import dataclasses

import pytest

import pbgames
from pbgames.bots import play_out
from pbgames.lessons import Exercise, rank_moves
from pbgames.lessons.attempts import check
from pbwidgets import Lesson, Rulebook
from tests.widgets.driving import buttons, fed, html, press, tap

GAME = pbgames.load("meepleship")
TO_R1 = Exercise(
    "To <i>R1</i>",
    start=GAME.initial_state(),
    task="Reach <b>R1</b>.",
    goal=lambda state: state.enforcers[0].area == "r1",
    solution=["move m1", "move r1"],
    hint="By M1.",
    others=["end"],
)


def click(lesson, *areas):
    for area in areas:
        tap(lesson, f"area {area}")


def test_a_wrong_move_gets_its_rule_and_another_way_passes_too():
    lesson = Lesson(dataclasses.replace(TO_R1, luck=["draw luck"]), pace=0)
    click(lesson, "r1")
    assert "move.adjacent" in html(lesson) and not lesson.solved
    assert "Reach &lt;b&gt;R1" in html(lesson)
    press(lesson, "Hint")
    assert "Hint: By M1." in html(lesson)
    click(lesson, "m1")
    lesson.match.play("search")
    assert lesson.match.state.enforcers[0].cards == ("luck",)
    lesson._redraw()
    click(lesson, "r1")
    assert lesson.solved and "Solved" in html(lesson) and not lesson.errors


def test_a_miss_stops_the_bots_and_retry_and_show_me_start_again():
    lesson = Lesson(TO_R1, pace=0)
    press(lesson, "End turn")
    assert "Not this time" in html(lesson) and lesson.match.node.round == 2
    press(lesson, "Retry")
    assert lesson.match.node.depth == 0 and "Not this time" not in html(lesson)
    press(lesson, "Show me")
    assert "Red moves to corridor M1" in html(lesson)
    press(lesson, "Next step")
    press(lesson, "Next step")
    assert "That is one way" in html(lesson) and "Next step" not in buttons(lesson)
    assert "✓ Solved" not in html(lesson)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"solution": ["move r1"]}, "step 1 of the solution is illegal"),
        ({"solution": ["move m1"]}, "does not reach the goal"),
        ({"solution": "move m1"}, "solution must be a list"),
        ({"solution": ["moev m1"]}, "Did you mean 'move'"),
        ({"mistake": ["move m1", "move r1"]}, "mistake reaches the goal"),
        ({"goal": lambda state: True}, "solved before the first move"),
        ({"goal": lambda state: state.enforcers[0].teck}, "goal failed.* Did you mean 'tech'"),
        ({"until": lambda: True}, "until failed.* one argument"),
        ({"solution": ["end"]}, "too late by step 2"),
        ({"goal": "r1"}, "must be functions"),
        ({"rules": ["move.locks"]}, "Did you mean 'move.lock'"),
        ({"start": "cooler"}, "start must be a position"),
    ],
)
def test_a_faulty_exercise_says_what_is_wrong(change, message):
    with pytest.raises(pbgames.Error, match=message):
        check(dataclasses.replace(TO_R1, **change))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"enforcer.0.tech": 2}, "Did you mean 'enforcers'"),
        ({"enforcers.2.tech": 2}, "no entry '2'"),
        ({"enforcers.0.tehc": 2}, "tehc"),
        ({"mars": 6}, "Mars holds at most 5"),
    ],
)
def test_an_edit_that_cannot_be_is_refused(changes, message):
    with pytest.raises(pbgames.Error, match=message):
        GAME.initial_state().edited(changes)


def test_the_rulebook_searches_and_shows_a_rule_applying_or_refusing():
    book = Rulebook(GAME, "LOCKED door")
    assert 'data-pick="move.lock"' in book._list.html and "score.tech" not in book._list.html
    book._list._received(None, {"pick": "move.lock", "across": 0}, None)
    example = book.children[-1]
    press(example, "Step")
    assert "Tech on the lock" in example._message.value
    press(example, "Back to the rules")
    book._list._received(None, {"pick": "fight.first", "across": 0}, None)
    press(example, next(name for name in buttons(example) if name.startswith("Try")))
    assert "Not allowed" in html(example) and "fight.first" in html(example)
    assert not book.errors


def test_a_move_that_loses_at_once_is_ranked_last():
    state = GAME.initial_state().edited(
        {
            "enforcers.0.area": "m4",
            "enforcers.0.tech": 12,
            "actions": 1,
            "mars": 5,
            "saucers": 2,
            "invaders": 6,
            "meeples.earth": 6,
        }
    )
    ranking = rank_moves(state.view(0), 10)
    # The Invasion Bay always brings Meeples, and no action would be left to Fight them.
    assert str(ranking[-1].action) == "move invasion-bay" and ranking[-1].wins.estimate == 0
    assert ranking[-1].behind.estimate == pytest.approx(ranking[0].wins.estimate)


def test_advice_uses_no_secret():
    match = pbgames.load("living-planet", turns=2).new_match(3)
    play_out(match, rounds=1)
    rankings = []
    for card in match.state.legal_actions()[:2]:
        state = match.state
        state.apply(card)
        rankings.append(rank_moves(state.view(state.to_act), 2, moves=2))
    assert rankings[0] == rankings[1]
    with pytest.raises(pbgames.Error, match="view of the seat that is to act"):
        rank_moves(match.state)


def test_a_lesson_tells_what_just_happened_and_nothing_of_lines_or_set_up():
    lesson = Lesson("meepleship", "search", pace=0)
    for _ in range(2):
        press(lesson, "Retry")
        tap(lesson, "search")
    assert "Set-Back" in fed(lesson._log)
    assert "escape begins" not in html(lesson)
    press(lesson, "Show me")
    press(lesson, "Retry")
    tap(lesson, "search")
    assert "stepped back" not in html(lesson) and not lesson.errors
