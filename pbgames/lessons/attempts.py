"""Playing an exercise, and judging how it went."""

from collections.abc import Sequence
from random import Random
from typing import Any, Literal, TypeAlias

from pbgames.bots import bot_names, get_bot
from pbgames.bots.playing import ROUND_BUDGET, decide
from pbgames.core.actions import Action
from pbgames.core.errors import Error, IllegalAction
from pbgames.core.exercises import Exercise
from pbgames.core.history import Node
from pbgames.core.view import View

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
        return get_bot(game, bot_names(game)[0])(view, actions, rng)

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
            exercise, state = self.exercise, node.state
            solved, until = exercise.goal(state), exercise.until
            late = until(state) if until else state.round != exercise.start.round
            over = late or state.to_act is None
            self._verdicts[node] = "solved" if solved else "missed" if over else None
        return self._verdicts[node]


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
        raise Error(f"{name}: the solution does not reach the goal. {attempt.match.state.prompt}")
    try:
        attempt.follow(exercise.mistake)
    except IllegalAction:
        return
    if exercise.mistake and attempt.verdict == "solved":
        raise Error(f"{name}: the mistake reaches the goal too.")
