"""Playing one game, and the row that is all that is kept of it."""

import hashlib
from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Literal, TypeAlias

from pbgames.bots.playing import ROUND_BUDGET, Stalled, steps
from pbgames.core.data.records import Record
from pbgames.core.errors import Error
from pbgames.core.matches.match import Rig
from pbgames.core.play.actions import Action, kinds_among, verb_of
from pbgames.core.play.chance import stable_hash
from pbgames.core.play.game import Bot, Game
from pbgames.core.play.state import State
from pbgames.core.play.view import View

Status: TypeAlias = Literal["finished", "unfinished", "stalled", "failed"]
# What a user's measure gave: a value, one for each seat, or None where it does not apply.
Reading: TypeAlias = bool | float | tuple[bool | float | None, ...] | None

# For a game whose own cap on rounds is missing or overridden.
GAME_BUDGET = 100_000


class Row(Record, frozen=True, omit_defaults=True):
    """One game. One that stalled or failed has no result, and `trouble` says why."""

    seed: int
    status: Status
    steps: int
    rounds: int
    trace: str  # A digest of the rules fired and the scores: did two variants play alike?
    fired: dict[str, int]
    overridden: dict[str, int] = {}  # noqa: RUF012 (msgspec copies it)
    lead_changes: int = 0
    scores: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    breakdown: tuple[dict[str, int], ...] = ()
    roles: tuple[dict[str, str], ...] = ()
    ending: str = ""
    trouble: str = ""
    choices: str = ""  # A digest of the seats' decisions alone.
    # Kinds of action, by their first word: those taken, and those offered but never taken.
    taken: tuple[str, ...] = ()
    ignored: tuple[str, ...] = ()
    order: tuple[int, ...] = ()  # The seats in their first turn order.
    # A user's measures, at the end and by round; and the first of them to fail.
    measured: dict[str, Reading] = {}  # noqa: RUF012
    curves: dict[str, dict[int, Reading]] = {}  # noqa: RUF012
    slip: str = ""


class Watcher:
    """Looks on as one game is played, and may have a hand in it."""

    round_budget = ROUND_BUDGET

    def opening(self, game: Game) -> State:
        return game.initial_state()

    def seated(self, state: State, bots: Sequence[Bot]) -> Sequence[Bot]:
        return bots

    def rig(self, state: State) -> Rig | None:
        return None

    def round_ended(self, state: State, number: int) -> None:
        """`state` stands at the next decision, or at the end of the game."""

    def game_ended(self, state: State) -> None:
        pass


def seed_of(seed: int, number: int) -> int:
    """The seed of one game of a run. Runs with neighbouring seeds share no games."""
    return stable_hash(seed, "game", number) % 10**12


def play(
    game: Game,
    bots: Sequence[Bot],
    seed: int,
    stop: Callable[[], bool] | None = None,
    watcher: Watcher | None = None,
) -> Row | None:
    """The row of one game, whatever goes wrong in it. None only if `stop` came true."""
    tally, watcher = _Tally(), watcher or Watcher()
    try:
        state = watcher.opening(game)
        opening = list(state._events)
        seated = [tally.watching(state, bot) for bot in watcher.seated(state, bots)]
        for tally.steps, played in enumerate(
            steps(state, seated, seed, None, watcher.round_budget, watcher.rig(state))
        ):
            events = played if tally.steps else opening + played
            if stop is not None and stop():
                return None
            for event in events:
                (tally.overridden if event.override else tally.fired)[event.rule] += 1
            tally.story.update("".join([e.rule for e in events if not e.override]).encode())
            if state.round != tally.rounds or state.to_act is None:
                for number in range(tally.rounds or state.round, _next_to_end(state)):
                    watcher.round_ended(state, number)
                tally.rounds = state.round
                tally.see(state.scores())
            if tally.steps >= GAME_BUDGET:
                raise Stalled(f"{GAME_BUDGET} decisions did not end the game.")
        result = state.result()
        watcher.game_ended(state)
        roles = tuple(map(state.roles, range(len(result.scores))))
    except Stalled as error:
        return tally.row(seed, "stalled", trouble=str(error))
    except Exception as error:  # Overrides and bots are users' code.
        return tally.row(
            seed, "failed", trouble=str(error) if isinstance(error, Error) else repr(error)
        )
    tally.story.update(repr((result.scores, result.winners, result.ending)).encode())
    return tally.row(
        seed,
        "finished" if result.finished else "unfinished",
        scores=result.scores,
        winners=result.winners,
        breakdown=result.breakdown,
        roles=roles if any(roles) else (),
        ending=result.ending,
        order=tuple(tally.order) if 1 < len(tally.order) == len(result.scores) else (),
    )


def _next_to_end(state: State) -> int:
    return state.round + (state.to_act is None)


class _Tally:
    def __init__(self) -> None:
        self.steps = self.rounds = self.lead_changes = 0
        self.leader: int | None = None
        self.fired: Counter[str] = Counter()
        self.overridden: Counter[str] = Counter()
        self.story = hashlib.blake2b(digest_size=6)
        self.choices: list[Action] = []
        self.offered: set[type[Action]] = set()
        self.has_open_action = False
        self.order: list[int] = []

    def watching(self, state: State, bot: Bot) -> Bot:
        def watched(view: View[Any], actions: Sequence[Action], rng: Random) -> Action:
            if len(self.order) < len(state.names):
                self._see_order(state)
            self.offered |= kinds_among(actions)
            if not self.has_open_action and (offers := state.open_actions()):
                self.has_open_action = True  # They are slow to work out, so once will do.
                self.offered |= {offer.kind for offer in offers}
            choice = bot(view, actions, rng)
            self.choices.append(
                choice if isinstance(choice, Action) else state.game.parse_action(choice)
            )
            return choice

        return watched

    def _see_order(self, state: State) -> None:
        if (order := state.game._subjects.turn_order(state)) is not None:
            self.order = list(order)
        elif state.to_act is not None and state.to_act not in self.order:
            self.order.append(state.to_act)

    def see(self, scores: Sequence[int]) -> None:
        """The standing between rounds. A tie leaves the lead where it was."""
        self.story.update(repr(scores).encode())
        best = max(scores)
        if self.steps and scores.count(best) == 1:
            leader = scores.index(best)
            self.lead_changes += self.leader not in (None, leader)
            self.leader = leader

    def row(self, seed: int, status: Status, **rest: object) -> Row:
        taken = {action.verb for action in self.choices}
        choices = "\n".join(map(str, self.choices))
        return Row(
            seed,
            status,
            self.steps,
            self.rounds,
            self.story.hexdigest(),
            dict(self.fired),
            dict(self.overridden),
            self.lead_changes,
            choices=hashlib.blake2b(choices.encode(), digest_size=6).hexdigest(),
            taken=tuple(sorted(taken)),
            ignored=tuple(sorted(set(map(verb_of, self.offered)) - taken)),
            **rest,  # type: ignore[arg-type]
        )
