"""How any experiment is played: its arguments, its progress, and stopping early."""

import contextlib
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypedDict

from pbgames.bots.playing import Bots
from pbgames.core.arguments import takes, whole
from pbgames.core.errors import Error, unknown
from pbgames.core.matches.match import Match
from pbgames.core.play.state import State
from pbgames.playtest.parcels import Seating
from pbgames.playtest.questions import check_first
from pbgames.playtest.rows import Row
from pbgames.playtest.settings import from_numpy
from pbgames.playtest.workers import Crew, Draw, check_crew, crew_of, failure_to_start

GAMES = 200
_QUIET_SECONDS = 2


class Playing(TypedDict, total=False):
    """docs/playtests.md describes each."""

    games: int
    seed: int
    workers: int
    client: Any
    progress: bool | Callable[[int, int], object]
    cancel: threading.Event | None


class Asking(Playing, total=False):
    measures: Mapping[str, Any] | None
    start: State | Match | None


class How(Asking, total=False):
    bots: Bots


def games_and_seed(how: Mapping[str, Any], kind: type, games: int = GAMES) -> tuple[int, int]:
    for name in how.keys() - kind.__annotations__.keys():
        hint = " To change an option, pass game.variant(...)."
        raise Error(unknown("argument", name, kind.__annotations__) + hint)
    return whole("games", how.get("games", games), least=1), whole("seed", how.get("seed", 1))


class Session:
    """Once it has `stopped`, which says why, it plays no more."""

    def __init__(
        self, crew: Crew, cancel: threading.Event, advance: Callable[[int], object], total: int
    ) -> None:
        self._crew, self._cancel, self._advance, self._total = crew, cancel, advance, total
        self._has_played = False
        self._done = 0
        self.stopped = ""

    def play(
        self, seatings: Sequence[Seating], seed: int, seeds: int, together: int | None = None
    ) -> list[list[Row]]:
        """The rows of each seed that was finished.

        All the seatings play every seed, and the progress counts seeds. Or else groups of
        `together` take the seeds in turn, and it counts games.
        """
        return self._play(seatings, Draw(seed, together or len(seatings)), seeds, together or 1)

    def play_each(self, games: Sequence[tuple[Seating, int]], seed: int) -> list[Any]:
        """What is kept of each game that was finished. Each has its seating, and its number."""
        draw = Draw(seed, 1, [number for _, number in games])
        played = self._play([seating for seating, _ in games], draw, len(games), 1)
        return [kept for (kept,) in played]

    def skip_to(self, done: int) -> None:
        """Move the progress on, past games that were allowed for and not needed."""
        if not self.stopped:
            self._count(done - self._done)

    def _count(self, more: int) -> None:
        if (more := min(more, self._total - self._done)) > 0:
            self._done += more
            self._advance(more)

    def _play(
        self, seatings: Sequence[Seating], draw: Draw, seeds: int, each: int
    ) -> list[list[Row]]:
        played: list[list[Row]] = []
        if self.stopped or not seeds:
            return played
        stopped = "it was cancelled"
        try:
            with contextlib.closing(self._crew.rows(seatings, draw, seeds, self._cancel)) as source:
                while not self._cancel.is_set() and (rows := self._next(source)):
                    if not self._has_played:
                        check_first([row for row in rows if isinstance(row, Row)])
                    played.append(rows)
                    self._has_played = True
                    self._count(each)
        except KeyboardInterrupt:
            pass
        except _WorkerFailed as failure:
            stopped = f"a worker failed: {failure}"
        self.stopped = stopped if len(played) < seeds else ""
        return played

    def _next(self, source: Iterator[list[Row]]) -> list[Row] | None:
        """A worker that dies must not take the finished games with it."""
        try:
            return next(source, None)
        except Error:
            raise
        except Exception as error:
            if self._has_played:
                raise _WorkerFailed(repr(error)) from error
            raise failure_to_start(error) from error


class _WorkerFailed(Exception):
    pass


@contextlib.contextmanager
def session(how: Playing, total: int, unit: str = "seed") -> Iterator[Session]:
    check_playing(how)
    cancel = cancel_event(how)
    with (
        _progress(how.get("progress", True), total, unit) as advance,
        crew_of(how.get("workers", 1), how.get("client"), total) as crew,
    ):
        yield Session(crew, cancel, advance, total)


def check_playing(how: Playing) -> None:
    cancel_event(how)
    _check_progress(how.get("progress", True))
    check_crew(how.get("workers", 1), how.get("client"))


def cancel_event(how: Playing) -> threading.Event:
    cancel: object = how.get("cancel")
    if cancel is None or cancel is False:
        return threading.Event()
    if not isinstance(cancel, threading.Event):
        raise Error(f"cancel must be a threading.Event, not {cancel!r}.")
    return cancel


@contextlib.contextmanager
def _progress(progress: Any, total: int, unit: str) -> Iterator[Callable[[int], object]]:
    if callable(progress):
        done = 0

        def advance(more: int) -> None:
            nonlocal done
            done += more
            progress(done, total)

        yield advance
        return
    from tqdm.auto import tqdm

    with tqdm(
        total=total, unit=unit, delay=_QUIET_SECONDS, leave=False, disable=not progress
    ) as bar:
        yield bar.update
        bar.total = bar.n  # Some runs need fewer games. A notebook would leave that bar in red.


def _check_progress(progress: Any) -> None:
    is_switch = progress is None or isinstance(from_numpy(progress), int)
    if not (is_switch or takes(progress, 2)):
        raise Error(
            f"progress must be True, False or a function of (done, games), not {progress!r}."
        )


def names_of(bots: Bots) -> list[str]:
    """A user's bot is named in brackets, so that it is never taken for a built-in one."""
    listed = [bots] if isinstance(bots, str) or callable(bots) else bots
    return [
        bot if isinstance(bot, str) else f"[{getattr(bot, '__name__', type(bot).__name__)}]"
        for bot in listed
    ]
