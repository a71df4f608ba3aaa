"""Playing a run's games here, on this computer's cores, or on a Dask cluster.

Each game depends on its seed alone, and rows arrive in order. So the results are the same however
the work is shared, and a run that is cancelled is a shorter run.
"""

import contextlib
import functools
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

from pbgames.core.arguments import whole
from pbgames.core.errors import Error
from pbgames.playtest.parcels import Parcel, Seating, unwrap, wrap
from pbgames.playtest.rows import Row, seed_of

Rows: TypeAlias = Generator[list[Row], None, None]  # For each seed in turn, a row for each seating.

_LARGEST_TASK = 20
# These are in seconds.
_TASK = 0.2  # Quick games share a task. A slow one has its own, so that a cancel cannot lose it.
_GLANCE = 0.01
_FETCH = 3
_IDLE = 300  # Then a worker leaves, even if the process that started it was killed.


class Draw(NamedTuple):
    """Who plays which seed. Groups of `together` seatings take the seeds in turn."""

    seed: int
    together: int
    numbers: Sequence[int] = ()  # Which of the seed's games each turn is, if not the next.

    def play(
        self, seatings: Sequence[Seating], turn: int, stop: Callable[[], bool] | None = None
    ) -> list[Any]:
        first = turn * self.together % len(seatings)
        seed = seed_of(self.seed, self.numbers[turn] if self.numbers else turn)
        return [seating.play(seed, stop) for seating in seatings[first : first + self.together]]


class Crew(NamedTuple):
    """Those who play the games. With no `submit`, that is this process."""

    submit: Callable[..., Any] | None
    size: int
    tasks: deque[Any]  # Handed out, and not yet taken back.

    def rows(
        self, seatings: Sequence[Seating], draw: Draw, games: int, cancel: threading.Event
    ) -> Rows:
        if self.submit is None:
            return _here(seatings, draw, games, cancel)
        submit = functools.partial(self.submit, _play, wrap(seatings), draw)
        return _in_order(submit, self.tasks, games, self.size, cancel)


def failure_to_start(error: Exception) -> Error:
    return Error(f"The workers failed: {error!r}. Try workers=1.")


def check_crew(workers: Any, client: Any) -> None:
    workers = whole("workers", workers)
    if workers < 1 and workers != -1:
        raise Error(f"workers must be 1 or more, or -1 for all cores, not {workers}.")
    if client is not None and not hasattr(client, "nthreads"):
        raise Error(f"client must be a dask.distributed.Client, not {client!r}.")


@contextlib.contextmanager
def crew_of(workers: Any, client: Any, games: int) -> Iterator[Crew]:
    """It may play several runs, one after another."""
    with _on_cores(int(workers), games) if client is None else _on_cluster(client) as crew:
        yield crew


@contextlib.contextmanager
def _on_cores(workers: int, games: int) -> Iterator[Crew]:
    """The processes are this run's own: they have no stale code, and may be killed in mid-game."""
    if workers == -1:
        import joblib

        workers = joblib.effective_n_jobs(workers)
    if workers == 1:
        yield Crew(None, 1, deque())
        return
    from joblib.externals.loky import ProcessPoolExecutor

    workers = min(workers, games)
    pool = ProcessPoolExecutor(workers, timeout=_IDLE, initializer=_ignore_interrupts)
    crew = Crew(pool.submit, workers, deque())
    try:
        yield crew
    finally:
        # The pool's own thread raises if it is shut down with a task that it has yet to hand out.
        while not all(task.running() or task.done() for task in crew.tasks):
            time.sleep(_GLANCE)
        pool.shutdown(kill_workers=True)


@contextlib.contextmanager
def _on_cluster(client: Any) -> Iterator[Crew]:
    try:
        threads = max(1, sum(client.nthreads().values()))
    except Exception as error:
        raise failure_to_start(error) from error
    crew = Crew(functools.partial(client.submit, pure=False), threads, deque())
    try:
        yield crew
    finally:
        with contextlib.suppress(Exception):  # The cluster may be what failed.
            client.cancel(list(crew.tasks))


def _here(seatings: Sequence[Seating], draw: Draw, games: int, cancel: threading.Event) -> Rows:
    for number in range(games):
        rows = draw.play(seatings, number, cancel.is_set)
        if None in rows:
            return
        yield rows


def _in_order(
    submit: Callable[[range], Any],
    tasks: deque[Any],
    games: int,
    workers: int,
    cancel: threading.Event,
) -> Rows:
    """Keep two tasks out for each worker. The caller disposes of any that are left in `tasks`."""
    began, sent, received = time.monotonic(), 0, 0
    while received < games and not cancel.is_set():
        while sent < games and sum(not task.done() for task in tasks) < 2 * workers:
            pace = received / workers / (time.monotonic() - began + _TASK)
            size = max(1, min(int(pace * _TASK), _LARGEST_TASK, (games - sent) // (2 * workers)))
            tasks.append(submit(range(sent, sent + size)))
            sent += size
        if (batch := _result(tasks[0])) is None:
            cancel.wait(_GLANCE)
        else:
            tasks.popleft()
            received += len(batch)
            yield from batch


def _result(task: Any) -> list[list[Row]] | None:
    """None if it is not ready. A cluster may lose a result between finishing and fetching it."""
    with contextlib.suppress(TimeoutError):
        return task.result(_FETCH) if task.done() else None
    return None


def _ignore_interrupts() -> None:
    """Ctrl+C reaches every process of a terminal. It is for the run to end its workers."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _play(parcel: Parcel, draw: Draw, numbers: Sequence[int]) -> list[list[Row | None]]:
    seatings = unwrap(parcel)
    return [draw.play(seatings, number) for number in numbers]
