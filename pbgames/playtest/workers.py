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
from collections.abc import Callable, Generator, Sequence
from typing import Any, TypeAlias

from pbgames.playtest.parcels import Seating, unwrap, wrap
from pbgames.playtest.rows import Row, play, seed_of

Rows: TypeAlias = Generator[list[Row], None, None]  # For each seed in turn, a row for each variant.

_LARGEST_TASK = 20
# These are in seconds.
_TASK = 0.2  # Quick games share a task. A slow one has its own, so that a cancel cannot lose it.
_GLANCE = 0.01
_FETCH = 3
_IDLE = 300  # Then a worker leaves, even if the process that started it was killed.


def rows_here(seatings: Sequence[Seating], seed: int, games: int, cancel: threading.Event) -> Rows:
    for number in range(games):
        rows = [play(game, bots, seed_of(seed, number), cancel.is_set) for game, bots in seatings]
        if None in rows:
            return
        yield [row for row in rows if row]


def rows_on_cores(
    seatings: Sequence[Seating], seed: int, games: int, cancel: threading.Event, workers: int
) -> Rows:
    """The processes are this run's own: they have no stale code, and may be killed in mid-game."""
    import joblib
    from joblib.externals.loky import ProcessPoolExecutor

    if (workers := joblib.effective_n_jobs(workers)) == 1:
        yield from rows_here(seatings, seed, games, cancel)
        return
    parcel, workers = wrap(seatings), min(workers, games)
    pool = ProcessPoolExecutor(workers, timeout=_IDLE, initializer=_ignore_interrupts)
    tasks: deque[Any] = deque()
    try:
        submit = functools.partial(pool.submit, _play, parcel, seed)
        yield from _in_order(submit, tasks, games, workers, cancel)
    finally:
        # The pool's own thread raises if it is shut down with a task that it has yet to hand out.
        while not all(task.running() or task.done() for task in tasks):
            time.sleep(_GLANCE)
        pool.shutdown(kill_workers=True)


def rows_on_cluster(
    seatings: Sequence[Seating], seed: int, games: int, cancel: threading.Event, client: Any
) -> Rows:
    submit = functools.partial(client.submit, _play, wrap(seatings), seed, pure=False)
    threads = max(1, sum(client.nthreads().values()))
    tasks: deque[Any] = deque()
    try:
        yield from _in_order(submit, tasks, games, threads, cancel)
    finally:
        with contextlib.suppress(Exception):  # The cluster may be what failed.
            client.cancel(list(tasks))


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


def _play(parcel: bytes, seed: int, numbers: Sequence[int]) -> list[list[Row | None]]:
    seatings = unwrap(parcel)
    return [[play(game, bots, seed_of(seed, n)) for game, bots in seatings] for n in numbers]
