"""The teacher's grid of who has solved what, and any learner's attempt on a board."""

from collections.abc import Sequence
from html import escape

import ipywidgets as w

from pbgames.classroom import progress
from pbgames.classroom.progress import Standing, Standings
from pbgames.classroom.roll import Learner
from pbgames.classroom.room import Room
from pbgames.classroom.shelves import Course, Step
from pbgames.core.words import count
from pbgames.lessons.attempts import Attempt
from pbwidgets.classroom.joining import presence
from pbwidgets.classroom.live import Slot
from pbwidgets.table.guarded import LOCK
from pbwidgets.table.host import HUMAN
from pbwidgets.table.pages import Page
from pbwidgets.table.parts import Guard, button, offer, styled
from pbwidgets.table.picker import Picker
from pbwidgets.table.surface import Surface
from pbwidgets.table.timeline import Timeline

_EXPORT = '<a href="/teacher/progress.csv" download class="pb-link">Export to CSV</a>'
_KEY = (
    '<p class="pb-key"><span class="pb-cell pb-done">✓</span> solved '
    '<span class="pb-cell pb-done pb-shown">✓</span> solved after “Show me” '
    '<span class="pb-cell pb-begun">1</span> begun '
    '<span class="pb-cell pb-stuck">3!</span> stuck: three tries or three refusals '
    '<span class="pb-cell pb-at"></span> is there now. '
    "A number counts tries. Click a square to see the attempt.</p>"
)


class AttemptView(Surface):
    """Every line that a learner has tried. Moves made here change nothing of theirs."""

    def __init__(self, attempt: Attempt) -> None:
        super().__init__(pace=0.45)
        self._timeline = Timeline(lambda: self._host, self._guard, self._touched)
        task = styled(w.HTML(f"<b>The task:</b> {escape(attempt.exercise.task)}"), "pb-task")
        self.children = [
            self._shell,
            styled(w.HBox([task]), "pb-task-bar"),
            *self._playing,
            self._timeline.widget,
            self._trouble,
            self._pages.widget,
        ]
        self.present(attempt)

    def present(self, attempt: Attempt) -> None:
        with LOCK:
            self._seat(attempt.match, [HUMAN] * len(attempt.match.names))
            self._host.open = self._board.in_lesson = True
            self._begin()

    def _draw(self) -> None:
        super()._draw()
        self._timeline.show()


class ProgressTab(Page):
    def __init__(self, room: Room, guard: Guard) -> None:
        self._room = room
        self._opened: tuple[int, str] | None = None
        self._revision = -1
        self._courses = w.Dropdown(tooltip="The course to show")
        self._courses.observe(guard(lambda _: None), "value")
        self._grid = styled(Picker(guard(self._pick)), "pb-grid")
        tools = styled(w.HBox([w.HTML("Show"), self._courses, w.HTML(_EXPORT)]), "pb-class-tools")
        self._overview = [tools, self._grid]
        self._attempt = Slot()
        self._about = styled(w.HTML(), "pb-about")
        back = button("Back to the grid", guard(self._close), "th")
        self._close_up = [w.HBox([back, self._about]), self._attempt.widget]
        self.widget = w.VBox()

    def show(self) -> None:
        room = self._room
        standings, learners = progress.standings(room.register), room.roll.learners()
        courses = room.courses_in_use(standings)
        steps = {step.key: step for course in courses for step in course.steps}
        learner = next((x for x in learners if self._opened and x.id == self._opened[0]), None)
        if learner and self._opened and self._opened[1] in steps:
            self._show_attempt(learner, steps[self._opened[1]], standings)
            self.widget.children = self._close_up
            return
        offer(self._courses, [("every course in use", ""), *((c.title, c.id) for c in courses)])
        shown = (course for course in courses if self._courses.value in ("", course.id))
        grids = "".join(_grid(course, learners, standings) for course in shown)
        empty = '<p class="pb-empty">Nobody has joined yet. Show the link on the Join tab.</p>'
        self._grid.html = grids + _KEY if learners else empty
        self.widget.children = self._overview

    def _show_attempt(self, learner: Learner, step: Step, standings: Standings) -> None:
        standing = standings.get((learner.id, step.key), Standing())
        sheet = progress.Sheet(self._room.register, learner.id, step.key)
        if self._attempt.key != self._opened:
            self._attempt.fill(self._opened, lambda: AttemptView(sheet.attempt(step.make())))
        elif standing.revision != self._revision:
            self._attempt.held.present(sheet.attempt(step.make()))
        self._revision = standing.revision
        who = f"<b><bdi>{escape(learner.name)}</bdi>, {escape(step.title)}.</b>"
        self._about.value = f"{who} {escape(_in_words(standing))}"

    def _pick(self, picked: str, _: float) -> None:
        learner, key = picked.split(" ", 1)
        self._opened = int(learner), key

    def _close(self) -> None:
        self._opened = None
        self._attempt.clear()


def _grid(course: Course, learners: Sequence[Learner], standings: Standings) -> str:
    def standing(learner: Learner, step: Step) -> Standing:
        return standings.get((learner.id, step.key), Standing())

    def row(learner: Learner) -> str:
        own = [standing(learner, step) for step in course.steps]
        cells = map(_cell, [learner] * len(own), course.steps, own)
        solved = sum(each.is_solved for each in own)
        return (
            f'<tr><th scope="row">{presence(learner)}<bdi>{escape(learner.name)}</bdi></th>'
            f"{''.join(cells)}<td>{solved}</td><td>{_refusals(own, 2)}</td></tr>"
        )

    heads = (
        f'<th scope="col"><span title="{title}">{number}. {title}</span></th>'
        for number, title in enumerate((escape(step.title) for step in course.steps), 1)
    )
    columns = [[standing(learner, step) for learner in learners] for step in course.steps]
    sums = (f"<td>{sum(each.is_solved for each in column)}</td>" for column in columns)
    everyone = [each for column in columns for each in column]
    return (
        f'<table><thead><tr><th scope="col">{escape(course.title)}</th>{"".join(heads)}'
        '<th scope="col">Solved</th><th scope="col">Refused most by</th></tr></thead>'
        f"<tbody>{''.join(map(row, learners))}</tbody>"
        f'<tfoot><tr><th scope="row">The whole class</th>{"".join(sums)}<td></td>'
        f"<td>{_refusals(everyone, 4)}</td></tr></tfoot></table>"
    )


def _cell(learner: Learner, step: Step, standing: Standing) -> str:
    looks = {
        "pb-done": standing.is_solved,
        "pb-shown": standing.is_solved and standing.was_shown,
        "pb-begun": standing.has_begun and not standing.is_solved,
        "pb-stuck": standing.is_stuck,
        "pb-at": learner.is_here and learner.place.exercise == step.key,
    }
    text = f"{standing.tries or '·'}{'!' * standing.is_stuck}" if standing.has_begun else ""
    if standing.is_solved:
        text = f"✓{standing.tries if standing.tries > 1 else ''}"
    classes = " ".join(name for name, applies in looks.items() if applies)
    about = escape(f"{learner.name}, {step.title}. {_in_words(standing)}")
    return (
        f'<td><button data-pick="{learner.id} {escape(step.key)}" class="pb-cell {classes}" '
        f'title="{about}" aria-label="{about}">{text}</button></td>'
    )


def _in_words(standing: Standing) -> str:
    if not standing.has_begun:
        return "Not begun."
    parts = [
        "Solved" if standing.is_solved else "Not solved",
        count(standing.tries, "try", "tries"),
    ]
    parts += [count(standing.hints, "hint")] * bool(standing.hints)
    parts += ["pressed “Show me”"] * standing.was_shown
    refused = ", ".join(f"{title} ({times})" for title, times in standing.refusals)
    return f"{', '.join(parts)}." + (f" Refused by: {refused}." if refused else "")


def _refusals(some: Sequence[Standing], most: int) -> str:
    found = progress.most_refused(some, most)
    return ", ".join(f"{escape(title)} <b>({times})</b>" for title, times in found)
