"""Making an exercise with no code: set the position, play the solution, choose the goal."""

import contextlib
import functools
import secrets
from collections.abc import Callable
from typing import Any

import ipywidgets as w
import msgspec

from pbgames import Error, Match, State
from pbgames.bots.playing import usual_bot
from pbgames.classroom.room import Room
from pbgames.core.data.records import Record, checked
from pbgames.core.matches.headers import Header, header_of
from pbgames.core.teaching.exercises import Exercise
from pbgames.core.teaching.goals import Goal
from pbgames.opening import game_under
from pbwidgets.boards.base import seat_to_act
from pbwidgets.classroom.goal_form import GoalForm
from pbwidgets.classroom.live import Slot
from pbwidgets.classroom.variants import VariantForm
from pbwidgets.explore.editor import PositionEditor
from pbwidgets.table.guarded import LOCK
from pbwidgets.table.host import HUMAN
from pbwidgets.table.parts import Guard, Quiet, button, set_visible, styled
from pbwidgets.table.question import Ask
from pbwidgets.table.setup import field_row
from pbwidgets.table.surface import Surface

_DRAFT = "exercise being made"
_STAGES = (
    "Choose the game.",
    "Set the position, and press <b>Play from here</b>. The learner takes the seat that is to act.",
    "Play the solution. Bots play the other seats. Then press <b>That is the solution</b>.",
    "Choose the goal, and type the task.",
)
_TEXTS = {
    "title": "A few words, for the list of lessons.",
    "task": "What the learner must do.",
    "idea": "To read first. You may leave this and the next two empty.",
    "hint": "Said when they press Hint.",
    "moral": "Said when they have solved it.",
}


class Draft(Record, frozen=True):
    """It is kept in the register, so that a reload loses none of it."""

    course: str
    stage: int = 0
    seed: int = 0
    header: Header | None = None
    position: dict[str, Any] = {}  # noqa: RUF012 (msgspec copies it)
    line: tuple[str, ...] = ()
    texts: dict[str, str] = {}  # noqa: RUF012
    goal: Goal | None = None


class _Editor(PositionEditor):
    _writes_files = False

    def __init__(self, state: State, changed: Callable[[State], None], *ends: Any) -> None:
        self._changed = changed
        super().__init__(state, *ends)

    def _cancel(self) -> None:
        self._leave()

    def _draw(self) -> None:
        self._changed(self.state)
        super()._draw()


class _Solving(Surface):
    def __init__(self, match: Match, changed: Callable[[Match], None]) -> None:
        super().__init__(pace=0.2)
        self._changed = changed
        self.children = [self._shell, *self._playing, self._trouble, self._pages.widget]
        seat, bot = match.root.to_act, usual_bot(match.game)
        with LOCK:
            self._seat(match, [HUMAN if each == seat else bot for each in range(len(match.names))])
            self._board.in_lesson = True
            self._host.start()
            self._begin()

    def _draw(self) -> None:
        self._changed(self.match)
        super()._draw()


class Maker:
    """`keep` is given the course and the finished exercise."""

    def __init__(
        self, room: Room, guard: Guard, ask: Ask, keep: Callable[[str, Exercise], None]
    ) -> None:
        self._room, self._guard, self._ask, self._keep = room, guard, ask, keep
        kept = room.register.setting(_DRAFT)
        self._draft = checked(kept, Draft) if kept else None
        self._slot = Slot()
        self._quiet = Quiet()
        self._rules = VariantForm(room.shelves, guard, "Set the position", self._take_rules)
        self._goal = GoalForm(guard, lambda goal: self._change(goal=goal))
        self._texts = {name: w.Text(tooltip=name.capitalize()) for name in _TEXTS}
        for name, field in self._texts.items():
            self._quiet.observe(field, functools.partial(self._type, name))
        rows = [field_row(name.capitalize(), _TEXTS[name], self._texts[name]) for name in _TEXTS]
        self._last_page = styled(w.VBox([self._goal.widget, *rows]), "pb-texts")
        self._stage = styled(w.HTML(), "pb-about")
        self._back = button("Back", guard(self._step_back), "chevron-left")
        self._onward = styled(button("", guard(self._step_on), "check"), "pb-once")
        self._onward.button_style = "primary"
        give_up = button("Discard", guard(self._ask_to_discard), "times", "Discard this exercise")
        self._bar = styled(w.HBox([self._stage, self._back, self._onward, give_up]), "pb-task-bar")
        self.widget = w.VBox()

    @property
    def is_open(self) -> bool:
        return self._draft is not None

    def open(self, course: str) -> None:
        self._store(self._draft or Draft(course))

    def show(self) -> None:
        draft = self._draft
        assert draft
        self._stage.value = f"<b>Step {draft.stage + 1} of 4.</b> {_STAGES[draft.stage]}"
        label = "Save the exercise" if draft.stage == 3 else "That is the solution"
        self._onward.description = self._onward.tooltip = label
        self._onward.disabled = not draft.line
        set_visible(self._onward, draft.stage >= 2)
        set_visible(self._back, draft.stage >= 1)
        self.widget.children = [self._bar, self._page(draft)]

    def _page(self, draft: Draft) -> Any:
        if draft.stage == 0:
            self._slot.clear()
            self._rules.show()
            return self._rules.widget
        if draft.stage == 1:
            ends = self._guard(self._take_position), self._guard(self._step_back)
            self._slot.fill(1, lambda: _Editor(self._start(), self._note_position, *ends))
        elif draft.stage == 2:
            self._slot.fill(2, lambda: _Solving(self._match(), self._note_line))
        else:
            if self._slot.key != 3:
                self._slot.fill(3, w.Box)
                self._fill_in(draft)
            return self._last_page
        return self._slot.widget

    def _fill_in(self, draft: Draft) -> None:
        self._goal.begin(self._match().node, draft.goal)
        with self._quiet:
            for name, field in self._texts.items():
                field.value = draft.texts.get(name, "")

    # The draft.

    def _store(self, draft: Draft | None) -> None:
        if draft != self._draft:
            self._room.register.settle(_DRAFT, msgspec.to_builtins(draft))
            self._draft = draft

    def _change(self, **changes: Any) -> None:
        if self._draft:
            self._store(msgspec.structs.replace(self._draft, **changes))

    def _type(self, name: str, text: str) -> None:
        with LOCK:
            self._change(texts={**(self._draft.texts if self._draft else {}), name: text})

    def _note_position(self, state: State) -> None:
        position = msgspec.json.decode(msgspec.json.encode(state.to_dict()))
        if self._draft and position != self._draft.position:
            self._change(position=position, line=(), goal=None)

    def _note_line(self, match: Match) -> None:
        self._change(line=tuple(str(node.action) for node in match.node.path()[1:]))

    def _start(self) -> State:
        assert self._draft and self._draft.header
        game = game_under(self._draft.header, self._room.shelves.code)
        return game.state_from_dict(self._draft.position)

    def _match(self) -> Match:
        assert self._draft
        start = self._start()
        match = start.game.new_match(self._draft.seed, start=start)
        with contextlib.suppress(Error):  # A mod's file may have changed since.
            for move in self._draft.line:
                match.play(move)
        return match

    # From stage to stage.

    def _take_rules(self) -> None:
        seed = secrets.randbelow(1_000_000)
        state = self._rules.rules().new_match(seed, start=self._rules.start).state
        header = checked(msgspec.to_builtins(header_of(state)), Header)
        try:
            game_under(header, self._room.shelves.code)
        except Error:
            raise Error(
                "An exercise holds no code. To use this design's, start the class with its "
                "Python files as --mods and --overrides."
            ) from None
        self._note_position(state)
        self._change(stage=1, seed=seed, header=header)

    def _take_position(self, state: State) -> None:
        assert self._draft
        start = state.game.new_match(self._draft.seed, start=state).state
        if seat_to_act(start.to_act) is None:
            raise Error("The game is over in this position, so there is nothing to solve.")
        self._note_position(start)
        self._change(stage=2)

    def _step_back(self) -> None:
        if self._draft and self._draft.stage:
            self._change(stage=self._draft.stage - 1)

    def _step_on(self) -> None:
        if (draft := self._draft) and draft.stage == 3:
            self._keep(draft.course, self._exercise(draft))
            self._discard()
        elif draft and draft.stage == 2:
            if not draft.line:
                raise Error("Play at least one move first.")
            if self._slot.held._host.running:
                raise Error("Wait for the bots to finish their moves.")
            self._change(stage=3)

    def _exercise(self, draft: Draft) -> Exercise:
        texts = {name: draft.texts.get(name, "").strip() for name in _TEXTS}
        if not (texts["title"] and texts["task"]):
            raise Error("Type a title and a task first.")
        if not draft.goal:
            raise Error("Choose at least one condition for the goal.")
        path = self._match().node.path()
        own = [node for node in path if node.parent and node.parent.to_act == path[0].to_act]
        return Exercise(
            start=path[0].state,
            goal=draft.goal,
            solution=[str(node.action) for node in own],
            rules=[each.of for each in draft.goal.conditions if each.kind == "rule"],
            seed=draft.seed,
            **texts,  # type: ignore[arg-type]
        )

    def _ask_to_discard(self) -> None:
        if self._draft and self._draft.stage:
            self._ask("This exercise has not been saved.", "Discard it", self._discard)
        else:
            self._discard()

    def _discard(self) -> None:
        self._store(None)
        self._slot.clear()
