"""The teacher's own courses: putting exercises in order, and making new ones."""

from collections.abc import Callable
from html import escape

import ipywidgets as w
from msgspec.structs import replace

from pbgames import Error
from pbgames.classroom.room import Room
from pbgames.classroom.shelves import UNTRUSTED, Course
from pbgames.core.data.spelling import tidy
from pbgames.core.teaching.exercises import Exercise
from pbgames.lessons.course_files import CourseFile
from pbwidgets.classroom.maker import Maker
from pbwidgets.table.pages import Page
from pbwidgets.table.parts import Guard, button, offer, set_visible, styled
from pbwidgets.table.picker import Picker
from pbwidgets.table.question import Ask

_LONGEST_TITLE = 60
_NONE_YET = (
    '<p class="pb-empty">Each game comes with a course. To make one of your own, type its title '
    "and press <b>New course</b>. A course file in the class's folder is listed here too.</p>"
)


class CoursesTab(Page):
    def __init__(self, room: Room, guard: Guard, ask: Ask, say: Callable[[str], None]) -> None:
        self._shelves, self._ask, self._say = room.shelves, ask, say
        self._wanted: str | None = None
        self._courses = w.Dropdown(tooltip="Your courses")
        self._courses.observe(guard(lambda _: None), "value")
        self._title = w.Text(placeholder="Title of a new course")
        new = styled(button("New course", guard(self._new), "plus"), "pb-once")
        self._list = styled(Picker(guard(self._pick)), "pb-course")
        self._ready_made = styled(w.Dropdown(tooltip="The games' own exercises"), "pb-lessons")
        add = styled(button("Add it", guard(self._add), "plus"), "pb-once")
        make = button("Make an exercise", guard(self._make), "pencil")
        give = button("Give this course to the class", guard(self._give), "check")
        self._adding = styled(w.HBox([self._ready_made, add, make, give]), "pb-class-tools")
        tools = styled(w.HBox([self._courses, self._title, new]), "pb-class-tools")
        self._overview = [tools, self._list, self._adding]
        self._maker = Maker(room, guard, ask, self._keep)
        self.widget = w.VBox()

    def show(self) -> None:
        shelves = self._shelves
        if self._maker.is_open:
            self._maker.show()
            self.widget.children = [self._maker.widget]
            return
        courses = shelves.courses()
        own = [(course.title, course.id) for course in courses if course.id not in shelves.games]
        offer(self._courses, own, self._wanted)
        self._wanted = None
        set_visible(self._courses, bool(own))
        ready_made = [
            (f"{course.title}: {step.title}", step)
            for course in courses
            if course.id in shelves.games
            for step in course.steps
        ]
        offer(self._ready_made, ready_made)
        course = next((each for each in courses if each.id == self._courses.value), None)
        self._list.html = _listing(course) if course else _NONE_YET
        set_visible(self._adding, bool(course and not course.problem))
        self.widget.children = self._overview

    def _course(self, name: str) -> Course:
        if found := next((each for each in self._shelves.courses() if each.id == name), None):
            return found
        raise Error(f"The course {name} is no longer in the class's folder.")

    def _file(self, name: str) -> CourseFile:
        course = self._course(name)
        if course.problem or not course.file:
            raise Error(course.problem)
        return course.file

    def _new(self) -> None:
        if not 0 < len(title := tidy(self._title.value)) <= _LONGEST_TITLE:
            raise Error(f"Type a title of up to {_LONGEST_TITLE} letters first.")
        self._wanted, self._title.value = self._shelves.new_course(title), ""

    def _add(self) -> None:
        self._keep(self._courses.value, self._ready_made.value.make())
        self._ready_made.index = (self._ready_made.index + 1) % len(self._ready_made.options)

    def _make(self) -> None:
        self._maker.open(self._courses.value)

    def _keep(self, course: str, exercise: Exercise) -> None:
        self._shelves.put(course, self._file(course).with_exercise(exercise))
        self._wanted = course
        self._say(f"“{exercise.title}” is saved in {course}.")

    def _give(self) -> None:
        course = self._course(self._courses.value)
        if not course.steps:
            raise Error("Add an exercise first.")
        self._shelves.choose(course.id)
        self._say(f"Everyone now takes “{course.title}”.")

    def _pick(self, picked: str, _: float) -> None:
        course, (deed, *key) = self._course(self._courses.value), picked.split(" ", 1)
        if deed == "allow" and course.file:
            self._shelves.allow(course.file)
            return
        keys = [step.key for step in course.steps]
        if key[0] not in keys:  # A second click on one that has gone.
            return
        file, index = self._file(course.id), keys.index(key[0])
        items = list(file.exercises)
        item = items.pop(index)
        if deed != "out":
            items.insert(max(0, index + (1 if deed == "down" else -1)), item)

        def write() -> None:
            self._shelves.put(course.id, replace(file, exercises=tuple(items)))

        if deed == "out" and item.own:
            self._ask(f"“{item.own.title}” is kept nowhere else.", "Delete it", write)
        else:
            write()


def _listing(course: Course) -> str:
    if course.problem == UNTRUSTED and course.file:
        return (
            "<p>This course's goals are Python code, which can do anything that you can on this "
            "computer. Allow it only if you trust whoever wrote it.</p>"
            f'<pre tabindex="0">{escape(course.file.code)}</pre>'
            '<button data-pick="allow">Allow this code to run</button>'
        )
    if course.problem:
        return f'<div class="pb-refusal">{escape(course.problem)}</div>'

    def row(key: str, title: str) -> str:
        deeds = {"up": "Earlier", "down": "Later", "out": "Take out"}
        buttons = (f'<button data-pick="{d} {escape(key)}">{deeds[d]}</button>' for d in deeds)
        return f"<li><div><span>{escape(title)}</span>{''.join(buttons)}</div></li>"

    rows = "".join(row(step.key, step.title) for step in course.steps)
    empty = "" if rows else " It has no exercises yet."
    return f'<p class="pb-source">Saved as {escape(course.id)}.{empty}</p><ol>{rows}</ol>'
