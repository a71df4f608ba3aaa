"""Watching one game closely: what was offered and taken, and who led after each round."""

from collections import Counter, deque
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple

from pbgames.core.judging.subjects import Subject
from pbgames.core.matches.match import Rig
from pbgames.core.play.actions import Action, kinds_among, verb_of
from pbgames.core.play.chance import Chance
from pbgames.core.play.game import Bot, Game
from pbgames.core.play.state import State
from pbgames.core.play.view import View
from pbgames.playtest import rows
from pbgames.playtest.reviewing.loops import Loop, loop_at
from pbgames.playtest.reviewing.meddling import ACTION, Meddling, component_in, drawn_in, may_carry
from pbgames.playtest.rows import Row, Watcher

ROUND_BUDGET = 1_000  # A review plays thousands of games, and cannot wait long for each to stall.
_LONGEST_LIST = 500
_SEARCHED = 0.15  # The share of the decisions at which a search looks for loops and refusals.
_RECENT = 60


class Seen(NamedTuple):
    """One game. The counts are of decisions, for each seat and subject."""

    row: Row
    standings: list[tuple[int, ...]]
    first_roles: list[dict[str, str]]
    offered: Counter[tuple[int, Subject]]
    taken: Counter[tuple[int, Subject]]
    first_taken: dict[tuple[int, Subject], int]  # After how many decisions.
    drawn: set[Subject]  # The components that came by chance, and not by choice.
    played: set[str]  # The verbs of the seats and of chance.
    used: set[tuple[int, str]]  # Each seat's verbs, even where it had no choice.
    refusing: set[str]  # Rules that refused a move.
    loop: Loop | None
    recent: list[str]  # The verbs of the last decisions.


class Watch(NamedTuple):
    """A brief for a review's games. One that `searches` is slower, and plays the same."""

    meddling: Meddling | None = None
    searches: bool = False
    functions: tuple[Callable[..., Any], ...] = ()

    def play(
        self, game: Game, bots: Sequence[Bot], seed: int, stop: Callable[[], bool] | None = None
    ) -> Seen | None:
        eye = _Eye(game, self, Random(seed))
        row = rows.play(game, bots, seed, stop, eye)
        return eye.seen(row) if row else None


class _Eye(Watcher):
    round_budget = ROUND_BUDGET

    def __init__(self, game: Game, watch: Watch, rng: Random) -> None:
        self.game, self.watch, self.rng = game, watch, rng
        self.step = 0
        self.standings: list[tuple[int, ...]] = []
        self.first_roles: list[dict[str, str]] = []
        self.offered: Counter[tuple[int, Subject]] = Counter()
        self.taken: Counter[tuple[int, Subject]] = Counter()
        self.first_taken: dict[tuple[int, Subject], int] = {}
        self.drawn: set[Subject] = set()
        self.played: set[str] = set()
        self.used: set[tuple[int, str]] = set()
        self.refusing: set[str] = set()
        self.loop: Loop | None = None
        self.recent: deque[Action] = deque(maxlen=_RECENT)

    def seen(self, row: Row) -> Seen:
        return Seen(
            row=row,
            standings=self.standings,
            first_roles=self.first_roles,
            offered=self.offered,
            taken=self.taken,
            first_taken=self.first_taken,
            drawn=self.drawn,
            played=self.played,
            used=self.used,
            refusing=self.refusing,
            loop=self.loop,
            recent=[action.verb for action in self.recent] if row.status == "stalled" else [],
        )

    def seated(self, state: State, bots: Sequence[Bot]) -> Sequence[Bot]:
        if self.watch.meddling:
            bots = self.watch.meddling.seated(self.game, bots)
        return [self._watching(state, seat, bot) for seat, bot in enumerate(bots)]

    def rig(self, state: State) -> Rig:
        def settle(due: Chance, pick: Callable[[Chance], Action]) -> Action:
            outcome, meddling = pick(due), self.watch.meddling
            self.played.add(outcome.verb)
            if not (component := drawn_in(self.game, outcome)):
                return outcome
            seat = state.task.seat if hasattr(state, "task") else None
            if seat is None or seat not in range(len(state.names)):
                return outcome
            if meddling and (meddling.seat, meddling.subject) == (seat, component):
                return meddling.drawn(self.game, due, pick)
            self.drawn.add(component)
            self.offered[seat, component] += 1
            self._take(seat, component)
            return outcome

        return settle

    def round_ended(self, state: State, number: int) -> None:
        self.standings.append(state.scores())

    def _watching(self, state: State, seat: int, bot: Bot) -> Bot:
        def watched(view: View[Any], actions: Sequence[Action], rng: Random) -> Action:
            if not self.step:
                self.first_roles = list(map(state.roles, range(len(state.names))))
            if self.watch.searches and self.rng.random() < _SEARCHED:
                self._search(state)
            choice = bot(view, actions, rng)
            choice = choice if isinstance(choice, Action) else self.game.parse_action(choice)
            self._count(seat, actions, choice)
            self.step += 1
            return choice

        return watched

    def _count(self, seat: int, actions: Sequence[Action], choice: Action) -> None:
        self.played.add(choice.verb)
        self.used.add((seat, choice.verb))
        self.recent.append(choice)
        kinds = kinds_among(actions)
        if len(verbs := {choice.verb, *map(verb_of, kinds)}) > 1:
            self.offered.update((seat, Subject(ACTION, verb)) for verb in verbs)
            self._take(seat, Subject(ACTION, choice.verb))
        if len(actions) < _LONGEST_LIST and any(may_carry(self.game, kind) for kind in kinds):
            components = {component_in(self.game, action) for action in actions}
            if len(components) > 1:
                self.offered.update((seat, each) for each in components if each)
                if component := component_in(self.game, choice):
                    self._take(seat, component)

    def _take(self, seat: int, subject: Subject) -> None:
        self.taken[seat, subject] += 1
        self.first_taken.setdefault((seat, subject), self.step)

    def _search(self, state: State) -> None:
        self.loop = self.loop or loop_at(state, self.step, self.rng)
        refusals = map(state.why_not, set(self.recent))
        self.refusing |= {refusal.rule for refusal in refusals if refusal}
