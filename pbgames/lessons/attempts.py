"""Playing an exercise, and judging how it went."""

from collections.abc import Sequence
from random import Random
from typing import Any, Literal, TypeAlias

from pbgames.bots import get_bot
from pbgames.bots.playing import ROUND_BUDGET, decide, usual_bot
from pbgames.core.errors import Error, IllegalAction, unknown
from pbgames.core.matches.history import Node
from pbgames.core.play.actions import Action
from pbgames.core.play.state import State
from pbgames.core.play.view import View
from pbgames.core.teaching.exercises import Exercise
from pbgames.core.teaching.goals import Goal

Verdict: TypeAlias = Literal["solved", "missed"]


class Attempt:
    """One match on an exercise. Every try is a line of it."""

    def __init__(self, exercise: Exercise) -> None:
        game = exercise.start.game
        self.exercise = exercise
        self.match = game.new_match(exercise.seed, start=exercise.start)
        self.match._script = tuple(game.parse_action(str(text)) for text in exercise.luck)
        self._verdicts: dict[Node, Verdict | None] = {}

    def opponent(self, view: View[Any], actions: Sequence[Action], rng: Random) -> Action:
        """The bot of the other seats."""
        game = view.game
        for text in self.exercise.others:
            if view.position.why_not(text) is None:
                return game.parse_action(str(text))
        return get_bot(game, usual_bot(game))(view, actions, rng)

    def settled_at(self) -> Node | None:
        """The first step of the current line that solves or misses the exercise."""
        return next((node for node in self.match.node.path() if self._judge(node)), None)

    @property
    def verdict(self) -> Verdict | None:
        node = self.settled_at()
        return self._judge(node) if node else None

    def follow(self, line: Sequence[str]) -> None:
        """From the start, play the learner's actions until they or the exercise run out."""
        match, actions = self.match, list(line)
        match.goto(match.root)
        while not self._judge(match.node) and match.node.depth < ROUND_BUDGET:
            if match.node.to_act != self.exercise.seat:
                match.play(decide(self.opponent, match.node, match.seed))
            elif actions:
                match.play(actions.pop(0))
            else:
                return

    def _judge(self, node: Node) -> Verdict | None:
        if node not in self._verdicts:
            if self._is_solved(node):
                self._verdicts[node] = "solved"
            else:
                is_over = self._is_too_late(node) or node.to_act is None
                self._verdicts[node] = "missed" if is_over else None
        return self._verdicts[node]

    def _is_solved(self, node: Node) -> bool:
        if isinstance(goal := self.exercise.goal, Goal):
            return goal.is_reached(node, self.exercise.seat)
        return self._ask("goal", node.state)

    def _is_too_late(self, node: Node) -> bool:
        exercise = self.exercise
        if exercise.until:
            return self._ask("until", node.state)
        if isinstance(exercise.goal, Goal):
            return exercise.goal.is_too_late(node, exercise.seat)
        return node.round != exercise.start.round

    def _ask(self, test: Literal["goal", "until"], state: State) -> bool:
        try:
            return bool(getattr(self.exercise, test)(state))
        except Exception as error:
            why = f"{type(error).__name__}: {error}. It is given one argument, the position."
            if isinstance(error, AttributeError) and error.name and error.obj is not None:
                known = [name for name in dir(error.obj) if not name.startswith("_")]
                why = unknown(f"{type(error.obj).__name__} attribute", error.name, known)
            raise Error(f"The exercise {self.exercise.title!r}: {test} failed. {why}") from error


def check(exercise: Exercise) -> None:
    """Raise unless there is something to do, the solution passes, and the mistake does not."""
    attempt = Attempt(exercise)
    name = f"The exercise {exercise.title!r}"
    if attempt.verdict:
        raise Error(f"{name} is {attempt.verdict} before the first move. Check goal and until.")
    try:
        attempt.follow(exercise.solution)
    except IllegalAction as error:
        step = attempt.match.node.depth + 1
        raise Error(f"{name}: step {step} of the solution is illegal. {error}") from None
    if attempt.verdict != "solved":
        state = attempt.match.state
        why = (
            f"It is too late by step {attempt.match.node.depth} ({state.standing()}): see until."
            if attempt.verdict
            else f"After its last action, the learner is still asked: {state.prompt}"
        )
        raise Error(f"{name}: the solution does not reach the goal. {why}")
    try:
        attempt.follow(exercise.mistake)
    except IllegalAction:
        return
    if exercise.mistake and attempt.verdict == "solved":
        raise Error(f"{name}: the mistake reaches the goal too.")
