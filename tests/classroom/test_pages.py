import csv
import io
import sqlite3
from pathlib import Path

import ipywidgets as w
import pytest

import pbgames
from pbgames import Error
from pbgames.classroom import progress, register, roll
from pbgames.classroom.room import Room
from pbgames.lessons import exercises, open_course, save_course
from pbwidgets import Lesson
from tests.classroom.school import School, choose, click, every_widget, pick, picker
from tests.classroom.test_course_files import treasure
from tests.widgets.driving import buttons, html, visible

SAMPLES = Path(__file__).parent.parent / "samples"


def lesson(page):
    return page._lessons._slot.held


def play(surface, *moves):
    for move in moves:
        surface._guard(surface._play)([surface.match.game.parse_action(move)])
        surface.wait()


@pytest.fixture
def ada(school):
    school.room.shelves.choose("meepleship")
    return school.page_of(*school.join("Ada"))


def standing(school, key="meepleship move"):
    return progress.standings(school.room.register).get((1, key), progress.Standing())


def test_tries_refusals_and_the_solving_are_counted_and_reach_the_grid(school, ada):
    teacher = school.teacher("Progress")
    play(lesson(ada), "move r1", "move r1", "end")  # R1 is two areas away.
    click(ada, "Retry")
    click(ada, "Hint")
    play(lesson(ada), "move m1")
    title = pbgames.load("meepleship").rules["move.adjacent"].title
    assert standing(school)._replace(revision=0) == (2, 1, False, False, 0, ((title, 2),))
    play(lesson(ada), "move r1")
    school.catch_up()
    assert standing(school).is_solved and "1 of 10 solved" in html(ada)
    assert f"Solved, 2 tries, 1 hint. Refused by: {title} (2)" in picker(teacher).html
    pick(teacher, "1 meepleship move")
    attempt = teacher._pages.open("Progress")._attempt.held
    assert [str(child.action) for child in attempt.match.root.children] == ["end", "move m1"]
    click(ada, "Next lesson")
    assert "Enter corridor M2" in html(ada)


def test_a_new_page_is_where_the_old_one_was_in_the_middle_of_a_lesson(school, ada):
    choose(ada, "Lesson", "2. Meeples appear")
    play(lesson(ada), "move m2", "fight")
    again = school.page_of(*school.room.roll.learners())
    assert lesson(again).match.state == lesson(ada).match.state
    play(lesson(again), "fight")  # The lesson's own dice must still be in force.
    assert standing(school, "meepleship meeple-roll")[:4] == (1, 0, False, True)


def test_being_shown_the_solution_does_not_solve_it_even_after_a_reload(school, ada):
    click(ada, "Show me")
    click(ada, "Next step")
    click(ada, "Next step")
    again = school.page_of(*school.room.roll.learners())
    assert standing(school).was_shown and not standing(school).is_solved
    assert lesson(again).match.node.depth == 0


def test_a_learner_is_called_to_their_table_once_and_may_leave_it_for_the_rules(school, ada):
    school.join("Ben")
    teacher = school.teacher("Tables")
    click(teacher, "Seat them")
    school.catch_up()
    assert ada._tabs.chosen == "Your table" and ada._table.held.match.names == ("Ada", "Ben")
    click(ada, "Rules")
    school.catch_up()
    assert "Meepleship from Mars</b> rules in force" in html(ada)
    pick(teacher, "watch 1")
    choose(teacher, "Who plays seat 1", "Bot: novice")
    school.catch_up()
    assert "Your table" not in buttons(ada)
    click(teacher, "All tables")
    pick(teacher, "close 1")
    click(teacher, "Close the table")
    saved = pbgames.open_match(school.folder / "games/table-1-meepleship.json")
    assert saved.seats == ("novice", "human")


def test_everyone_who_is_here_is_seated_at_once_and_bots_fill_the_last_table(school):
    school.room.roll.mark_present([each.id for each in school.join("A", "B", "C", "Away")[:3]])
    click(school.teacher("Tables"), "Seat everyone")
    assert [table.seats for table in school.room.tables.open()] == [[3, "heuristic"], [1, 2]]


def test_a_table_is_set_out_from_a_position_in_the_folder(school, ada):
    state = pbgames.load("meepleship", players=1, fight_bonus=40).new_match(1).state
    state.edited({"enforcers.0.tech": 7}).save(school.folder / "rich.json")
    teacher = school.teacher("Tables")
    choose(teacher, "", "rich.json")
    click(teacher, "Seat them")
    there = school.room.match_at(1).node.state
    assert (there.game.options.fight_bonus, there.enforcers[0].tech) == (40, 7)


def test_a_game_against_a_bot_has_undo_and_hints_and_is_not_dropped_unasked(school, ada):
    click(ada, "Play a bot")
    click(ada, "New game")
    click(ada, "Hint")
    click(ada, "Play the hint")
    again = school.page_of(*school.room.roll.learners())
    assert again._practice.table.shared.node.depth == 1
    click(again, "New game")
    assert [table.id for table in school.room.tables.open()] == [1]
    click(again, "Cancel")
    click(again, "Undo")
    assert again._practice.table.shared.node.depth == 0


def test_no_control_on_a_learners_page_writes_a_file_or_changes_the_class(school, ada, monkeypatch):
    monkeypatch.chdir(school.folder)
    [ben] = school.join("Ben")
    school.room.tables.set_out(pbgames.load("meepleship"), [ben, school.room.roll.learner(1)])

    def the_class():
        run = school.room.register.run
        rows = [*run("SELECT * FROM settings"), *run("SELECT * FROM tables WHERE id = 1")]
        return list(map(tuple, rows)), school.room.roll.learner(ben.id), {*school.folder.rglob("*")}

    before = the_class()
    for tab in ("Lessons", "Your table", "Play a bot", "Rules"):
        ada.catch_up()
        click(ada, tab)
    pick(ada, "move.lock")
    for _ in range(2):
        for widget in every_widget(ada):
            if isinstance(widget, w.Text) and widget.comm:
                widget.value = "../stolen.json"
            if isinstance(widget, w.Button) and widget.comm:
                widget.click()
    assert the_class() == before
    states = [str(widget.get_state()) for widget in every_widget(ada) if widget.comm]
    tokens = (school.room.roll.teacher_token, school.room.roll.join_token, ben.token)
    assert not any(token in state for token in tokens for state in states)


def test_a_learner_is_not_shown_the_cause_of_a_fault(school, ada, monkeypatch):
    told = []
    monkeypatch.setattr("pbwidgets.table.guarded.Guarded._confidant", told.append)
    monkeypatch.setattr("pbwidgets.table.guarded._errors", [])
    ada._fail(KeyError("Ben holds card 4"))
    assert "Something went wrong" in html(ada) and "card 4" not in html(ada)
    assert told == [ada.errors.pop()]


def test_names_stay_text_on_every_page_and_in_the_spreadsheet(school):
    school.room.shelves.choose("meepleship")
    learners = school.join("<img src=x>", '=1+1,"Zoë"')
    school.room.tables.set_out(pbgames.load("meepleship"), learners)
    teacher, page = school.teacher(), school.page_of(learners[0])
    for tab in ("Join", "Progress", "Tables"):
        click(teacher, tab)
        assert "<img" not in picker(teacher).html and "&lt;img" in picker(teacher).html
    assert "<img" not in html(page) and "&lt;img" in html(page)
    rows = list(csv.DictReader(io.StringIO(school.room.progress_as_csv())))
    assert len(rows) == 2 * 10 and rows[-1]["learner"] == '\'=1+1,"Zoë"'


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("  ", "Type your name"),
        ("x" * 25, "at most 24"),
        ("\u202eadA", "cannot be seen"),
        (" ADA ", "called ADA already"),
    ],
)
def test_a_name_that_will_not_do_is_refused_with_the_reason(school, name, why):
    school.join("Ada")
    with pytest.raises(Error, match=why):
        school.join(name)


def test_a_full_class_has_room_again_once_someone_is_removed(school):
    first, *_ = school.join(*(f"Learner {n}" for n in range(roll.MOST_LEARNERS)))
    with pytest.raises(roll.Full):
        school.join("Late")
    teacher = school.teacher()
    pick(teacher, f"remove {first.id}")
    click(teacher, "Remove")
    assert school.join("Late")


def type_in(page, tooltip, text):
    fields = (each for each in visible(page) if isinstance(each, w.Text))
    next(each for each in fields if tooltip in (each.tooltip, each.placeholder)).value = text


def test_a_teacher_makes_an_exercise_with_no_code_and_may_reload_half_way(school, ada):
    teacher = school.teacher("Courses")
    type_in(teacher, "Title of a new course", "Week 1")
    click(teacher, "New course")
    choose(teacher, "", "Meepleship from Mars: Searching")
    click(teacher, "Add it")
    click(teacher, "Make an exercise")
    click(teacher, "Set the position")
    editor = teacher._pages.open("Courses")._maker._slot.held
    editor._guard(editor._change)(lambda data: data["enforcers"][0].update(area="cooler"))
    click(teacher, "Play from here")
    play(teacher._pages.open("Courses")._maker._slot.held, "move m1", "move r1")
    teacher = school.teacher("Courses")
    click(teacher, "That is the solution")
    choose(teacher, "Add a condition", "Red's area: r1")
    choose(teacher, "Deadline", "Within 2 moves, as in the solution")
    click(teacher, "Save the exercise")
    assert "Type a title and a task" in html(teacher)
    type_in(teacher, "Title", "A <short> walk")
    type_in(teacher, "Task", "Reach R1 in two moves.")
    click(teacher, "Save the exercise")
    pick(teacher, "up week-1.json a-short-walk")
    click(teacher, "Give this course to the class")
    school.catch_up()
    assert "Reach R1 in two moves." in html(ada)
    play(lesson(ada), "move m1", "move cooler")
    assert "Not this time" in html(ada)

    course = open_course(school.folder / "week-1.json")
    assert list(course) == ["a-short-walk", "search"]
    in_a_notebook = Lesson(course["a-short-walk"], pace=0)
    play(in_a_notebook, "move m1", "move r1")
    assert in_a_notebook.solved


def test_a_course_with_code_reaches_learners_only_once_the_teacher_allows_that_code(school, ada):
    save_course(school.folder / "mine.json", [treasure(4)], "Mine")
    school.room.shelves.choose("mine.json")
    teacher = school.teacher("Courses")
    school.catch_up()
    assert "4 Tech" not in html(ada) and "tech &gt;= least" in picker(teacher).html
    pick(teacher, "allow")
    school.catch_up()
    assert "4 Tech" in html(ada)
    save_course(school.folder / "mine.json", [treasure(3)], "Mine")
    assert "mine.json" not in [course.id for course in school.room.shelves.usable()]


def test_a_broken_course_file_is_explained_to_the_teacher_and_spoils_nothing(school, ada):
    save_course(school.folder / "mine.json", exercises("meepleship"))
    text = (school.folder / "mine.json").read_text("utf-8")
    (school.folder / "mine.json").write_text(text.replace('"timer"', '"timmer"'), "utf-8")
    assert "Did you mean &#x27;timer&#x27;" in picker(school.teacher("Courses")).html
    assert "Walk from the Cooler" in html(school.page_of(*school.room.roll.learners()))


def test_a_class_of_format_version_1_opens_whole(tmp_path):
    with sqlite3.connect(tmp_path / register.FILE) as file:
        file.executescript((SAMPLES / "class-1.sql").read_text("utf-8"))
    file.close()
    school = School(tmp_path)
    ada, ben = map(school.page_of, school.room.roll.learners())
    assert standing(school)[:4] == (2, 0, False, True)
    assert "Your choice is in" in html(ben) and "Choose" in html(ada)
    click(ada, "Lessons")
    assert [str(node.action) for node in lesson(ada).match.line()[1:]] == ["move m1", "move r1"]
    school.close()


def test_a_later_or_a_broken_register_is_refused_with_the_cause(school, tmp_path):
    school.room.register.run("PRAGMA user_version = 2")
    with pytest.raises(Error, match="Upgrade pbgames"):
        Room(school.folder)
    (other := tmp_path / "other").mkdir()
    (other / register.FILE).write_text("Not a register, but a note of some length. " * 9)
    with pytest.raises(Error, match=r"class\.sqlite: file is not a database"):
        Room(other)
