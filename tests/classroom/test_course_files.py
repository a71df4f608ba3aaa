import dataclasses
import json
import math
import pickle
from pathlib import Path

import pytest

import pbgames
from pbgames import Error, Mod
from pbgames.commands.check import check as check_file
from pbgames.core.data import sources
from pbgames.core.teaching import goals
from pbgames.core.teaching.goals import Condition, Goal
from pbgames.lessons import Exercise, exercises, open_course, save_course
from pbgames.lessons.attempts import Attempt, check

SHIP = pbgames.load("meepleship")
SAMPLE = Path(__file__).parent.parent / "samples/course-1.json"


def treasure(least, game=SHIP):
    return Exercise(
        "Buried treasure",
        start=game.initial_state().edited({"enforcers.0.area": "s3"}),
        task=f"Have at least {least} Tech before this round is over.",
        goal=lambda state: state.enforcers[0].tech >= least,
        luck=["roll 10", "roll 50"],
        solution=["move r2", "fight"],
    )


def verdict(exercise, *moves):
    attempt = Attempt(exercise)
    attempt.follow(moves)
    return attempt.verdict


def test_a_course_keeps_its_order_and_runs_code_only_when_told_to(tmp_path):
    path, own = tmp_path / "course.json", exercises("meepleship")
    save_course(path, [own["timer"], treasure(4), own["move"], treasure(3)])
    with pytest.raises(Error, match="run_code=True"):
        open_course(path)
    assert "without running code" in check_file(str(path))
    course = open_course(path, run_code=True)
    assert list(course) == ["timer", "buried-treasure", "move", "buried-treasure-2"]
    start = course["buried-treasure"].start
    goal, easier = course["buried-treasure"].goal, course["buried-treasure-2"].goal
    poorer = start.edited({"enforcers.0.tech": 3})
    assert (goal(poorer), easier(poorer)) == (False, True)
    save_course(path, course)  # What was opened can be saved again.
    assert pickle.loads(pickle.dumps(course["timer"])).task == own["timer"].task


def test_a_course_names_its_mods_and_asks_for_them(tmp_path):
    mod = Mod("house")
    save_course(tmp_path / "c.json", [treasure(4, SHIP.variant(mods=[mod]))])
    with pytest.raises(Error, match="house"):
        open_course(tmp_path / "c.json", run_code=True)
    [opened] = open_course(tmp_path / "c.json", mods=[mod], run_code=True).values()
    assert [each.id for each in opened.start.game.mods] == ["house"]


def test_an_exercise_that_cannot_be_solved_is_not_saved(tmp_path):
    with pytest.raises(Error, match="does not reach the goal"):
        save_course(tmp_path / "c.json", [treasure(40)])
    assert not (tmp_path / "c.json").exists()


def double(number: int, times=2) -> int:
    return sum(number for _ in range(times))


def test_a_kept_function_brings_what_it_uses_and_only_that():
    sizes, unused = [1, 2], object()
    up, down = lambda n: math.ceil(double(n) / sizes[1]), lambda n: -n
    in_a_loop = [lambda n, k=k: n + k for k in range(3)][1]
    text = sources.source_of({"up": up, "down": down, "next": in_a_loop})
    made = sources.run(text, "It")
    assert (made["up"](2.5), made["down"](2), made["next"](2)) == (3, -2, 3)
    with pytest.raises(
        Error, match="Cannot keep unused, which is or has something of the type object"
    ):
        sources.source_of({"goal": lambda state: state is unused})
    with pytest.raises(Error, match="does not have its source"):
        sources.source_of({"goal": eval("lambda state: 1")})


WALK = exercises("meepleship")["move"]


def walk(*conditions, **deadline):
    return dataclasses.replace(WALK, goal=Goal(conditions, **deadline), until=None)


def test_a_goal_needs_all_its_conditions_in_time():
    there = Condition("value", "enforcers.0.area", "exactly", "r1")
    assert verdict(walk(there), "move m1", "move r1") == "solved"
    assert verdict(walk(there), "move m1") is None
    assert verdict(walk(there, moves=1), "move m1") == "missed"
    assert verdict(walk(there), "end") == "missed"
    assert verdict(walk(there, rounds=2), "end") is None
    assert verdict(walk(there, Condition("win")), "move m1", "move r1") is None
    assert verdict(walk(Condition("value", "no.such.thing")), "move m1") is None
    with pytest.raises(Error, match=r"no rule 'move\.adjacnet'"):
        walk(Condition("rule", "move.adjacnet"))


@pytest.mark.parametrize("game_id", pbgames.games())
def test_each_condition_that_the_form_offers_makes_an_exercise_that_survives_its_file(
    game_id, tmp_path
):
    first = next(iter(exercises(game_id).values()))
    attempt = Attempt(first)
    attempt.follow(first.solution)
    offered = goals.achieved(attempt.match.node, first.seat)
    assert {"rule", "value"} <= {condition.kind for condition in offered}
    assert all(condition.subject(first.start) for condition in offered)
    own = dataclasses.replace(first, goal=Goal(tuple(offered), 2), until=None, mistake=())
    save_course(tmp_path / "c.json", [own])
    assert '"code"' not in (tmp_path / "c.json").read_text("utf-8").split('"variants"')[0]
    check(*open_course(tmp_path / "c.json").values())


def test_a_course_of_format_version_1_opens_whole():
    course = open_course(SAMPLE, run_code=True)
    assert list(course) == ["search", "three-actions", "buried-treasure"]
    assert verdict(course["three-actions"], "move m1", "move r1") == "solved"
    assert verdict(course["three-actions"], "move m1", "move cooler") == "missed"
    assert verdict(course["buried-treasure"], "move r2", "fight") == "solved"


@pytest.mark.parametrize(
    ("item", "why"),
    [
        ({"name": "move"}, "needs the key game or the key own"),
        ({"name": "mvoe", "game": "meepleship"}, "Did you mean 'move'"),
        ({"name": "move", "game": "meeple"}, "no game 'meeple'"),
        ({"name": "move", "gmae": "meepleship"}, "Did you mean 'game'"),
    ],
)
def test_a_slip_in_a_typed_course_is_named(tmp_path, item, why):
    data = {"format": "pbgames course", "version": 1, "title": "T", "exercises": [item]}
    (tmp_path / "c.json").write_text(json.dumps(data))
    with pytest.raises(Error, match=why):
        open_course(tmp_path / "c.json")
