"""Playing a run's games here, on this computer's cores, or on a Dask cluster.

Each game depends on its seed alone, and rows arrive in order. So the results are the same however
the work is shared, and a run that is cancelled is a shorter run.
"""

import contextlib
import functools
import itertools
import warnings
from collections import deque
from collections.abc import Callable, Generator, Sequence
from typing import Any, NamedTuple

from pbgames.core.errors import Error
from pbgames.core.game import Bot, Game
from pbgames.playtest.rows import Row, play, seed_of

_LARGEST_TASK = 20


class Seating(NamedTuple):
    game: Game
    bots: Sequence[Bot]


def rows_here(
    seatings: Sequence[Seating], seed: int, games: int, stop: Callable[[], bool]
) -> Generator[list[Row], None, None]:
    """For each seed in turn, a row for each variant."""
    for number in range(games):
        rows = [play(game, bots, seed_of(seed, number), stop) for game, bots in seatings]
        if None in rows:
            return
        yield [row for row in rows if row]


def rows_on_cores(
    seatings: Sequence[Seating], seed: int, games: int, workers: int
) -> Generator[list[Row], None, None]:
    import joblib

    parcel = _parcel(seatings)
    tasks = (joblib.delayed(_play)(parcel, seed, [number]) for number in range(games))
    results = joblib.Parallel(workers, return_as="generator")(tasks)
    try:
        for batch in results:
            yield from batch
    finally:
        with warnings.catch_warnings(action="ignore"):  # That tasks were cancelled.
            results.close()


def rows_on_cluster(
    seatings: Sequence[Seating], seed: int, games: int, client: Any
) -> Generator[list[Row], None, None]:
    parcel = _parcel(seatings)
    threads = max(1, sum(client.nthreads().values()))
    size = max(1, min(_LARGEST_TASK, games // (8 * threads)))
    tasks = (
        client.submit(_play, parcel, seed, range(first, min(first + size, games)), pure=False)
        for first in range(0, games, size)
    )
    waiting = deque(itertools.islice(tasks, 4 * threads))
    try:
        while waiting:
            yield from waiting[0].result()
            waiting.popleft()
            waiting.extend(itertools.islice(tasks, 1))
    finally:
        with contextlib.suppress(Exception):  # The cluster may be what failed.
            client.cancel(list(waiting))


def _parcel(seatings: Sequence[Seating]) -> bytes:
    """What builds each game, without its caches. Functions from a notebook travel by value."""
    import cloudpickle

    recipes = [(type(g), g.pack, g.overrides, g.options.to_dict(), bots) for g, bots in seatings]
    try:
        return bytes(cloudpickle.dumps(recipes))
    except Exception as error:
        raise Error(
            f"An override or a bot uses something that cannot be sent to a worker: {error}. "
            "Leave that out of it, or use workers=1."
        ) from None


@functools.lru_cache(1)
def _unpack(parcel: bytes) -> list[Seating]:
    import cloudpickle

    return [
        Seating(kind(pack=pack, overrides=overrides, **options), bots)
        for kind, pack, overrides, options, bots in cloudpickle.loads(parcel)
    ]


def _play(parcel: bytes, seed: int, numbers: Sequence[int]) -> list[list[Row | None]]:
    seatings = _unpack(parcel)
    return [[play(game, bots, seed_of(seed, n)) for game, bots in seatings] for n in numbers]
