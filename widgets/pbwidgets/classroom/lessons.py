"""A learner's way through a course: one lesson at a time, with every step kept."""

from collections.abc import Callable, Sequence

import ipywidgets as w

from pbgames import Action, Error, Game, IllegalAction
from pbgames.classroom import progress
from pbgames.classroom.roll import Place
from pbgames.classroom.room import Room
from pbgames.classroom.shelves import Course, Step
from pbgames.core.teaching.exercises import Exercise
from pbgames.lessons.attempts import Attempt
from pbwidgets.boards.base import Control
from pbwidgets.classroom.live import Slot
from pbwidgets.learn.lesson import Lesson
from pbwidgets.table.guarded import LOCK
from pbwidgets.table.parts import Guard, Quiet, button, offer, set_visible, styled
from pbwidgets.table.prompt import Command

SHOWN = "Show me"


class KeptLesson(Lesson):
    """`go_on` opens the next lesson, if there is one."""

    def __init__(
        self, exercise: Exercise, sheet: progress.Sheet, go_on: Callable[[], None] | None
    ) -> None:
        self._sheet, self._go_on = sheet, go_on
        self._kept: object = None
        self._has_missed = False  # If so, the next move begins another try.
        super().__init__(exercise)
        with LOCK:
            if not self._attempt.verdict:  # The page may have gone while a bot was thinking.
                self._host.start()
                self._redraw()

    def _attempt_at(self, exercise: Exercise) -> Attempt:
        return self._sheet.attempt(exercise)

    def _hint(self) -> None:
        self._sheet.count("hints")
        super()._hint()

    def _show(self) -> None:
        self._sheet.count("was_shown")
        super()._show()
        if not (end := self.match.line()[-1]).name:
            end.name = SHOWN

    def _play(self, actions: Sequence[Action]) -> None:
        if len(self.match._tree.nodes) >= progress.MOST_STEPS:
            raise Error(f"An exercise keeps at most {progress.MOST_STEPS:,} steps.")
        is_new_try = self.match.node is self.match.root or self._has_missed or self._showing
        is_settled = self._attempt.verdict is not None
        super()._play(actions)
        if is_new_try and not is_settled:
            self._has_missed = False
            self._sheet.count("tries")

    def _refuse(self, error: IllegalAction) -> None:
        super()._refuse(error)
        self._sheet.count_refusal(self.match.game.rules[error.rule])

    def _command(self, command: Command) -> None:
        if command is Command.NEXT_LESSON and self._go_on:
            self._go_on()
        else:
            super()._command(command)

    def _asked(self) -> tuple[str, str, list[Control]]:
        asked, under, controls = super()._asked()
        if self.solved and not self._showing and self._go_on:
            controls = [Control("Next lesson", Command.NEXT_LESSON, "arrow-right", primary=True)]
        return asked, under, controls

    def _draw(self) -> None:
        """It is written down first, so that nothing is shown that a crash could lose."""
        now = self.match._tree.revision, self._showing
        if now != self._kept and self.match.root.children:
            self._has_missed |= self._attempt.verdict == "missed"
            self._sheet.keep(self.match, self.solved and not self._showing, self._showing)
            self._kept = now
        super()._draw()


class LessonsTab:
    """`bar` goes beside the page's tabs, and `widget` under them."""

    def __init__(self, room: Room, learner: int, guard: Guard) -> None:
        self._room, self._learner = room, learner
        self._slot = Slot()
        self._quiet = Quiet()
        self._courses = w.Dropdown(tooltip="Course")
        self._steps = styled(w.Dropdown(tooltip="Lesson"), "pb-lessons")
        self._quiet.observe(self._courses, guard(lambda course: self._go(course, "")))
        self._quiet.observe(self._steps, guard(lambda key: self._go(self._courses.value, key)))
        self._next = guard(lambda: self._turn(1))
        self._back = button("", guard(lambda: self._turn(-1)), "chevron-left", "Previous lesson")
        self._forward = button("", self._next, "chevron-right", "Next lesson in the course")
        styled(self._back, "pb-once")
        styled(self._forward, "pb-once")
        self._tally = styled(w.HTML(), "pb-tally-of-course")
        parts = [self._courses, self._back, self._steps, self._forward, self._tally]
        self.bar = styled(w.HBox(parts), "pb-class-tools")
        self.widget = self._slot.widget

    @property
    def game(self) -> Game | None:
        return self._slot.held.match.game if self._slot.held else None

    def show(self, place: Place) -> None:
        shelves = self._room.shelves
        usable = {course.id: course for course in shelves.usable()}
        course = (
            usable.get(shelves.chosen) or usable.get(place.course) or next(iter(usable.values()))
        )
        standings = progress.standings(self._room.register, self._learner)
        solved = {key for (_, key), standing in standings.items() if standing.is_solved}
        steps = {step.key: step for step in course.steps}
        unsolved = (step for step in course.steps if step.key not in solved)
        step = steps.get(place.exercise) or next(unsolved, course.steps[0])
        if (place.course, place.exercise) != (course.id, step.key):
            self._go(course.id, step.key)
        labels = [
            (f"{'✓ ' * (each.key in solved)}{number}. {each.title}", each.key)
            for number, each in enumerate(course.steps, 1)
        ]
        with self._quiet:
            offer(self._courses, [(each.title, each.id) for each in usable.values()], course.id)
            offer(self._steps, labels, step.key)
        set_visible(self._courses, shelves.chosen not in usable)
        self._back.disabled = step is course.steps[0]
        self._forward.disabled = step is course.steps[-1]
        done = len(solved & steps.keys())
        self._tally.value = (
            "All solved!" if done == len(steps) else f"{done} of {len(steps)} solved"
        )
        self._slot.fill((course.id, step.key), lambda: self._lesson(course, step))

    def _lesson(self, course: Course, step: Step) -> KeptLesson:
        sheet = progress.Sheet(self._room.register, self._learner, step.key)
        return KeptLesson(step.make(), sheet, None if step is course.steps[-1] else self._next)

    def _turn(self, by: int) -> None:
        steps, index = self._steps.options, self._steps.index + by
        if index in range(len(steps)):
            self._go(self._courses.value, steps[index][1])

    def _go(self, course: str, exercise: str) -> None:
        self._room.roll.move(self._learner, course=course, exercise=exercise)
