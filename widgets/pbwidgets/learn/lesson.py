"""An exercise on its board: the task, a hint, "show me", and the verdict."""

from collections.abc import Sequence
from html import escape

import ipywidgets as w

from pbgames import Action, Error
from pbgames.core.teaching.exercises import Exercise
from pbgames.lessons import courses
from pbgames.lessons.attempts import Attempt, check
from pbwidgets import markup
from pbwidgets.boards.base import Control
from pbwidgets.table.guarded import LOCK
from pbwidgets.table.host import HUMAN
from pbwidgets.table.parts import button, styled
from pbwidgets.table.prompt import STEPPED_BACK, Command
from pbwidgets.table.surface import Surface

_MISSED = "That did not reach the goal."


class Lesson(Surface):
    """`Lesson("meepleship", "fight")` shows a game's own exercise, and `Lesson(exercise)` yours."""

    def __init__(self, exercise: Exercise | str, name: str = "", *, pace: float = 0.45) -> None:
        super().__init__(pace)
        if isinstance(exercise, str):
            exercise = courses.exercise(exercise, name)
        elif isinstance(exercise, Exercise):
            check(exercise)
        else:
            raise Error(f"A lesson needs an Exercise, or a game and a name, not {exercise!r}.")
        self._exercise, self._attempt = exercise, self._attempt_at(exercise)
        self._showing = False
        self._task = styled(w.HTML(), "pb-task")
        buttons = [
            styled(button("Hint", self._guard(self._hint), "lightbulb-o"), "pb-once"),
            button("Show me", self._guard(self._show), "eye"),
            button("Retry", self._guard(self._retry), "refresh"),
        ]
        self.children = [
            self._shell,
            styled(w.HTML(_idea(exercise)), "pb-idea"),
            styled(w.HBox([self._task, *buttons[not exercise.hint :]]), "pb-task-bar"),
            *self._playing,
            self._trouble,
            self._pages.widget,
        ]
        styled(self, "pb-lesson")
        seats = range(exercise.start.game.options.players)
        with LOCK:
            opponent = self._attempt.opponent
            self._seat(
                self._attempt.match, [HUMAN if s == exercise.seat else opponent for s in seats]
            )
            self.match.seats = tuple(HUMAN if s == exercise.seat else "scripted" for s in seats)
            self._board.in_lesson = True
            self._host.pause = lambda node: self._attempt.settled_at() is node
            self._begin()

    @property
    def solved(self) -> bool:
        """Whether the line on the board reaches the goal."""
        return self._attempt.verdict == "solved"

    def __repr__(self) -> str:
        return f"<Lesson: {self._exercise.title}>"

    def _attempt_at(self, exercise: Exercise) -> Attempt:
        return Attempt(exercise)

    def _hint(self) -> None:
        self._say(f"Hint: {self._exercise.hint}")

    def _retry(self) -> None:
        self._showing = False
        self._host.goto(self.match.root)
        self._seen = ()

    def _show(self) -> None:
        """Lay the solution out as a line, for the learner to step along."""
        self._host.stop()
        self._attempt.follow(self._exercise.solution)
        self._retry()
        self._showing = True

    def _play(self, actions: Sequence[Action]) -> None:
        super()._play(actions)
        self._showing = False

    def _command(self, command: Command) -> None:
        if command is not Command.NEXT:
            super()._command(command)
            return
        # On to the learner's next decision.
        while self.match.node.onward and not self._attempt.verdict:
            self.match.redo()
            if self.match.node.to_act == self._exercise.seat:
                break

    def _asked(self) -> tuple[str, str, list[Control]]:
        asked, under, controls = super()._asked()
        exercise, node = self._exercise, self.match.node
        verdict = self._attempt.verdict
        if verdict and not self._notice:
            under = _verdict(exercise, verdict == "solved", self._showing)
        elif self._showing and node.onward and not self._notice:
            told = " ".join(event.text for event in self._host.told([node.onward])[0][:2])
            text = escape(told or str(node.onward.action))
            under = f'<div class="pb-said"><span><b>Next:</b> {text}</span></div>'
        elif not self._notice and node.to_act == exercise.seat:
            under = under.replace(STEPPED_BACK, "")
        if self._showing and not verdict:
            controls = [Control("Next step", Command.NEXT, "step-forward", "n", primary=True)]
        return asked, under, controls

    def _draw(self) -> None:
        super()._draw()
        done = self.solved and not self._showing
        mark = '<b class="pb-tick">✓ Solved.</b>' if done else "<b>Your task:</b>"
        self._task.value = f"{mark} {escape(self._exercise.task)}"


def _idea(exercise: Exercise) -> str:
    rules = exercise.start.game.rules
    listed = "".join(f"<p>{markup.rule_text(rules[rule])}</p>" for rule in exercise.rules)
    more = f"<details><summary>The rules in full</summary>{listed}</details>" if listed else ""
    ours = sorted({rules[rule].basis for rule in exercise.rules})
    return f"<p>{escape(exercise.idea)}{''.join(map(markup.basis_mark, ours))}</p>{more}"


def _verdict(exercise: Exercise, solved: bool, shown: bool) -> str:
    if not solved:
        text = f"<b>Not this time.</b> {escape(exercise.missed or _MISSED)} Press Retry, or Undo."
        return f'<div class="pb-said pb-missed" role="status"><span>{text}</span></div>'
    head = "That is one way. Press Retry to play it yourself." if shown else "✓ Solved."
    text = f"<b>{head}</b> {escape(exercise.moral)}"
    return f'<div class="pb-said pb-solved" role="status"><span>{text}</span></div>'
