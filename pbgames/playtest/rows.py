"""Playing one game, and the row that is all that is kept of it."""

import hashlib
from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Literal, TypeAlias

from pbgames.bots.playing import Stalled, steps
from pbgames.core.data.records import Record
from pbgames.core.errors import Error
from pbgames.core.play.actions import Action, kinds_among, verb_of
from pbgames.core.play.chance import stable_hash
from pbgames.core.play.game import Bot, Game
from pbgames.core.play.state import State
from pbgames.core.play.view import View

Status: TypeAlias = Literal["finished", "unfinished", "stalled", "failed"]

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


def seed_of(seed: int, number: int) -> int:
    """The seed of one game of a run. Runs with neighbouring seeds share no games."""
    return stable_hash(seed, "game", number) % 10**12


def play(
    game: Game, bots: Sequence[Bot], seed: int, stop: Callable[[], bool] | None = None
) -> Row | None:
    """The row of one game, whatever goes wrong in it. None only if `stop` came true."""
    tally = _Tally()
    try:
        state = game.initial_state()
        opening = list(state._events)
        for tally.steps, played in enumerate(
            steps(state, [tally.watching(state, bot) for bot in bots], seed)
        ):
            events = played if tally.steps else opening + played
            if stop is not None and stop():
                return None
            for event in events:
                (tally.overridden if event.override else tally.fired)[event.rule] += 1
            tally.story.update("".join([e.rule for e in events if not e.override]).encode())
            if state.round != tally.rounds or state.to_act is None:
                tally.rounds = state.round
                tally.see(state.scores())
            if tally.steps >= GAME_BUDGET:
                raise Stalled(f"{GAME_BUDGET} decisions did not end the game.")
        result = state.result()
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
    )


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

    def watching(self, state: State, bot: Bot) -> Bot:
        def watched(view: View[Any], actions: Sequence[Action], rng: Random) -> Action:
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
