"""Choosing an exercise's goal from among the things that its solution has changed."""

import functools
from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets as w
from msgspec.structs import replace

from pbgames import Node
from pbgames.core.teaching import goals
from pbgames.core.teaching.goals import Condition, Goal
from pbgames.core.words import count
from pbwidgets.table.closing import close_all
from pbwidgets.table.parts import Guard, Quiet, button, offer, styled
from pbwidgets.table.setup import field_row

_ABOUT = "These are the things that your solution changed. Any line that meets them all will pass."


class GoalForm:
    """`changed` is given the goal, or None while it has no condition."""

    def __init__(self, guard: Guard, changed: Callable[[Goal | None], None]) -> None:
        self._guard, self._changed = guard, changed
        self._conditions: list[Condition] = []
        self._quiet = Quiet()
        self._menu = w.Dropdown(tooltip="Add a condition")
        self._deadline = w.Dropdown(tooltip="Deadline")
        self._quiet.observe(self._menu, guard(self._add))
        self._quiet.observe(self._deadline, guard(lambda _: self._tell()))
        self._rows = styled(w.VBox(), "pb-conditions")
        deadline = field_row("Deadline", "After that, the try has missed.", self._deadline)
        self.widget = w.VBox([field_row("Goal", _ABOUT, self._menu), self._rows, deadline])

    def begin(self, end: Node, goal: Goal | None) -> None:
        """`end` is the last step of the solution."""
        path = end.path()
        self._start, seat = path[0].state, path[0].to_act
        assert seat is not None
        choices = [(self._in_words(each), each) for each in goals.achieved(end, seat)]
        moves = sum(node.to_act == seat for node in path[:-1])
        # What the round's last step brings about is in time.
        rounds = path[-2].round - path[0].round + 1
        by_round = "this round" if rounds == 1 else f"round {path[-2].round}"
        deadlines = [
            (f"By the end of {by_round}", (rounds, None)),
            (f"Within {count(moves, 'move')}, as in the solution", (rounds, moves)),
            ("By the end of the round after", (rounds + 1, None)),
        ]
        self._conditions = list(goal.conditions) if goal else []
        with self._quiet:
            offer(self._menu, [("Add a condition…", ""), *choices], "")
            offer(self._deadline, deadlines, (goal.rounds, goal.moves) if goal else ())
        self._list_rows()

    def _in_words(self, condition: Condition) -> str:
        subject = condition.subject(self._start)
        return subject if condition.kind == "win" else f"{subject}: {_test_in_words(condition)}"

    def _add(self, condition: Condition | str) -> None:
        if isinstance(condition, Condition) and condition not in self._conditions:
            self._conditions.append(condition)
        with self._quiet:
            self._menu.index = 0
        self._list_rows()

    def _take_out(self, index: int) -> None:
        del self._conditions[index : index + 1]
        self._list_rows()

    def _adjust(self, index: int, field: str, change: Any) -> None:
        self._conditions[index] = replace(self._conditions[index], **{field: change.new})
        self._tell()

    def _list_rows(self) -> None:
        former = self._rows.children
        self._rows.children = [self._row(*each) for each in enumerate(self._conditions)]
        close_all(*former)
        self._tell()

    def _row(self, index: int, condition: Condition) -> Any:
        take_out = self._guard(functools.partial(self._take_out, index))
        cross = styled(button("", take_out, "times", "Take this condition out"), "pb-once")
        if condition.kind == "win" or type(condition.value) is not int:
            return w.HBox([cross, w.HTML(escape(self._in_words(condition)))])
        test = w.Dropdown(options=("at least", "at most", "exactly"), value=condition.test)
        value = w.IntText(condition.value)
        for field, control in (("test", test), ("value", value)):
            control.observe(self._guard(functools.partial(self._adjust, index, field)), "value")
        return w.HBox([cross, w.HTML(escape(condition.subject(self._start))), test, value])

    def _tell(self) -> None:
        conditions = tuple(self._conditions)
        self._changed(Goal(conditions, *self._deadline.value) if conditions else None)


def _test_in_words(condition: Condition) -> str:
    if type(condition.value) is int:
        return f"{condition.test} {condition.value}"
    return {True: "yes", False: "no", None: "none"}.get(condition.value, str(condition.value))
