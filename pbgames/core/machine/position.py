"""A position on the step machine, and the one loop that plays it."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, TypeVar

import msgspec

from pbgames.core.machine import moments
from pbgames.core.machine.checks import known, require
from pbgames.core.machine.fields import fields_of
from pbgames.core.machine.steps import Automatic, Step, Task
from pbgames.core.machine.twists import Twist
from pbgames.core.play.actions import Action, OpenAction
from pbgames.core.play.chance import CHANCE, Chance
from pbgames.core.play.events import Event
from pbgames.core.play.state import Result, State
from pbgames.core.rulebook.rules import Refusal

if TYPE_CHECKING:
    from pbgames.core.machine.engine import Engine

A = TypeVar("A", bound=Action)


class Position(State):
    """Data alone: a game declares its fields here, and its rules in its steps."""

    if TYPE_CHECKING:
        game: Engine

    round: Annotated[int, msgspec.Meta(ge=1, le=99_999)]
    agenda: tuple[Task, ...]  # What is still to be done, the next thing first.
    ending: str | None  # The rule by which the game ends, once that is certain.
    _defaults: ClassVar[dict[str, Any]] = {}
    _asks: tuple[Any, ...] = ()  # A mod's rolls and choices, for which the agenda waits.

    def __init_subclass__(cls) -> None:
        # A class attribute of the same name would make each reading of a field slower.
        own = vars(cls).get("__annotations__", {})
        cls._defaults = {name: vars(cls)[name] for name in own if name in vars(cls)}
        for name in cls._defaults:
            delattr(cls, name)

    def __init__(self, game: Engine) -> None:
        super().__init__(game)
        self.seats = range(len(self.names))
        self.round, self.agenda, self.ending, self.to_act = 1, (), None, None
        self.sealing = False  # While it is set, each line about a seat is sealed.
        self.twists: tuple[Twist[Any], ...] = game.twists
        fields_of(type(self)).begin(self)

    @property
    def task(self) -> Task:
        """What is being decided or drawn."""
        return self.agenda[0]

    @property
    def step(self) -> Step[Any]:
        return self.game.steps[self.agenda[0].step]

    def push(self, *tasks: Any) -> None:
        """Do these next, in this order."""
        self.agenda = tasks + self.agenda

    def pop(self) -> None:
        self.agenda = self.agenda[1:]

    def tell(
        self,
        rule: str,
        text: str,
        seat: int | None = None,
        *,
        about: int | None = None,
        kept: Literal["secret", "sealed"] | None = None,
        cover: str | None = None,
        unseals: bool = False,
    ) -> None:
        """Add a line to the log. With a `seat`, the text follows that player's name.

        A whole sentence may be `about` a seat instead. One that is `kept` secret is for that seat
        alone, and the others are told `cover`; a sealed one is so until a line `unseals` it.
        """
        if seat is None:
            seat = about
        else:
            text = f"{self.names[seat]} {text}"
            cover = cover and f"{self.names[seat]} {cover}"
        if kept is None and (seat is None or not self.sealing):
            self._events.append(Event(rule, text, seat, None, cover, False, unseals))
        else:
            audience = () if seat is None else (seat,)
            self._events.append(Event(rule, text, seat, audience, cover, kept != "secret", unseals))

    @property
    def paused(self) -> bool:
        """Whether a mod's roll or choice is due. If so, `task` is only what comes after it."""
        return bool(self._asks)

    def _invoke(self, kind: str, name: str, seat: int) -> None:
        """A component is drawn, played or built. A mod's effect for it follows the step."""

    # A step asks these where it would compel a move, or pass a decision over.

    def _unbanned(self, seat: int, actions: Sequence[A]) -> Sequence[A]:
        """Those that no mod forbids."""
        return actions

    def _mods_offer(self) -> Sequence[Action]:
        """The mods' actions that may be taken at the next task."""
        return ()

    def _begin(self) -> None:
        self.game.begin(self)
        self.carry_on()

    def _take_up(self) -> None:
        """The fields have been read. Work out who is to act, and check it all."""
        game = self.game
        game.resume(self)
        known("step", (task.step for task in self.agenda), game.steps)
        require(self.agenda or self.ending, "A finished game needs an ending.")
        if self.agenda:
            automatic = isinstance(self.step, Automatic)
            require(not automatic, f"The step {self.task.step} needs no decision.")
            self.to_act = CHANCE if self.step.by_chance else self.task.seat
        game.check(self)
        for task in self.agenda:
            game.steps[task.step].check(self, task)

    def carry_on(self) -> None:
        """The loop: do whatever needs no decision, until a seat or chance must act."""
        game, steps = self.game, self.game.steps
        while self.agenda:
            if self.twists:  # Even an empty loop takes time.
                for twist in self.twists:
                    twist.watch(self)
                if self._asks:
                    return
            if self.ending and game.ends_at_once(self):
                break
            task = self.agenda[0]
            step = steps[task.step]
            if step.may_wait and step.waits(self, task):
                self.to_act = CHANCE if step.by_chance else task.seat
                return
            self.agenda = self.agenda[1:]
            step.run(self, task)
        self.agenda, self.to_act = (), None
        for twist in self.twists:
            twist.at(self, moments.GAME_END, None)
        game.finish(self)

    def veto(self, task: Any, action: Action) -> Refusal | None:
        """Why a twist forbids what is otherwise allowed."""
        for twist in self.twists:
            if refusal := twist.veto(self, task, action):
                return refusal
        return None

    # What every position answers.

    @property
    def private_decision(self) -> bool:
        return self.to_act not in (None, CHANCE) and self.step.private(self, self.task)

    def open_actions(self) -> Sequence[OpenAction]:
        if self.to_act in (None, CHANCE):
            return ()
        added = [each for twist in self.twists for each in twist.open_actions(self, self.task)]
        return (*self.step.open_actions(self, self.task), *added)

    def breakdown(self) -> tuple[dict[str, int], ...]:
        return tuple(self.game.breakdown(self))

    def _prompt(self) -> str:
        return self.step.prompt(self, self.task)

    def _actions(self) -> Sequence[Action]:
        task = self.agenda[0]
        actions = self.game.steps[task.step].actions(self, task)
        if not self.twists:
            return actions
        added = [action for twist in self.twists for action in twist.actions(self, task)]
        return [action for action in (*actions, *added) if not self.veto(task, action)]

    def _chance(self) -> Chance:
        task = self.agenda[0]
        return self.game.steps[task.step].chance(self, task)

    def _refusal(self, action: Action) -> Refusal | None:
        task = self.task
        if twist := self._twist_of(action):
            return twist.refusal(self, task, action) or self.veto(task, action)
        return self.step.why_not(self, task, action) or self.veto(task, action)

    def _apply(self, action: Action) -> None:
        task, twists = self.agenda[0], self.twists
        if twists and (owner := self._twist_of(action)):
            owner.play(self, task, action)
        else:
            step = self.game.steps[task.step]
            if not step.stays:
                self.agenda = self.agenda[1:]
            if twists:
                for twist in twists:
                    twist.before(self, task, action)
                step.play(self, task, action)
                for twist in twists:
                    twist.after(self, task, action)
            else:
                step.play(self, task, action)
        self.carry_on()

    def _twist_of(self, action: Action) -> Twist[Any] | None:
        return next((twist for twist in self.twists if type(action) in twist.kinds), None)

    def _result(self) -> Result:
        return self.game.result(self)

    def _unshare(self) -> None:
        fields_of(type(self)).unshare(self)

    def _to_dict(self) -> dict[str, Any]:
        return fields_of(type(self)).write(self)

    def _blank(self, seat: int | None) -> None:
        """A game with no secrets has nothing to remove."""

    def _fill(self, seat: int | None, rng: Random) -> None:
        """Nor anything to invent."""
