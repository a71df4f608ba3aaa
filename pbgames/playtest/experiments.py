"""The three experiments: one set of rules, two side by side, or a range of options."""

import contextlib
import inspect
import itertools
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypedDict, Unpack

from pbgames.bots.playing import Bots, seat_bots, usual_bot
from pbgames.core.arguments import whole
from pbgames.core.errors import Error, unknown, within
from pbgames.core.play.game import Game
from pbgames.playtest import workers as pool
from pbgames.playtest.parcels import Seating
from pbgames.playtest.records import Results, Run
from pbgames.playtest.reports import Comparison, Report, Sweep
from pbgames.playtest.rows import Row
from pbgames.playtest.settings import book_of, changes, from_numpy, setting_of, spelt

GAMES = 200
_MOST_VARIANTS = 400
_QUIET_SECONDS = 2


class How(TypedDict, total=False):
    """How to play an experiment. docs/playtests.md describes each."""

    games: int
    bots: Bots
    seed: int
    workers: int
    client: Any
    progress: bool | Callable[[int, int], object]
    cancel: threading.Event | None


def simulate(game: Game, /, **how: Unpack[How]) -> Report:
    """Let bots play `games` games, and measure them.

    Takes games=200, the game's own bots, seed=1, workers=1 (-1 for all cores), a Dask client,
    progress, and an Event to cancel by. Interrupting keeps the games that have finished.
    """
    check_games(game)
    results = _run("simulation", {game.title: game}, book_of(game), how)
    return Report(results, 0, game, how.get("bots"))


def compare(base: Game, variant: Game, /, **how: Unpack[How]) -> Comparison:
    """Play both on the same seeds, and measure what changes. Takes what `simulate` takes."""
    check_games(base, variant)
    results = _run("comparison", {"base": base, "variant": variant}, base, how)
    return Comparison(results, [base, variant], how.get("bots"))


def sweep(game: Game, /, **given: Any) -> Sweep:
    """Play every value of one option, or every pair from two, on the same seeds.

    As in `sweep(game, actions_per_turn=[2, 3, 4], games=500)`. Also takes what `simulate` takes.
    """
    check_games(game)
    how: Any = {name: given.pop(name) for name in How.__annotations__ if name in given}
    axes = {name: _values(game, name, values) for name, values in given.items()}
    if len(axes) not in (1, 2):
        raise Error("A sweep takes one or two options, each with a list, such as players=[2, 3].")
    points = list(itertools.product(*axes.values()))
    if len(points) > _MOST_VARIANTS:
        raise Error(f"A sweep takes up to {_MOST_VARIANTS} variants, not {len(points)}.")
    variants, places = {}, []
    for point in points:
        label = ", ".join(f"{n}={spelt(value)}" for n, value in zip(axes, point, strict=True))
        if label in variants:
            raise Error(f"The sweep has {label} twice. List each value once, with its own name.")
        with within(label):
            variants[label] = game.variant(**dict(zip(axes, point, strict=True)))
        places.append([value if isinstance(value, int) else spelt(value) for value in point])
    listed = list(variants.values())
    at = next((at for at, variant in enumerate(listed) if not changes(game, variant)), 0)
    results = _run("sweep", variants, listed[at], how, axes=list(axes), points=places, base=at)
    return Sweep(results, listed, how.get("bots"))


def _values(game: Game, name: str, values: Any) -> list[Any]:
    if name not in (options := game.options.describe()):
        raise Error(unknown("option", name, [*options, *How.__annotations__]))
    values = from_numpy(values)
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise Error(f"To sweep {name}, give a list of values, not {values!r}.")
    listed = [from_numpy(value) for value in itertools.islice(values, 1000)]
    if not listed:
        raise Error(f"To sweep {name}, give at least one value.")
    return listed


def check_games(*games: Game) -> None:
    for game in games:
        if not isinstance(game, Game):
            raise Error(f"Expected a game, as pbgames.load or game.variant gives, not {game!r}.")
        if game.id != games[0].id:
            raise Error(f"{games[0].title} and {game.title} are not variants of one game.")


def _run(kind: Any, variants: Mapping[str, Game], against: Game, how: How, **rest: Any) -> Results:
    for name in how.keys() - How.__annotations__.keys():
        hint = " To change an option, pass game.variant(...)."
        raise Error(unknown("argument", name, How.__annotations__) + hint)
    games = whole("games", how.get("games", GAMES), least=1)
    seed = whole("seed", how.get("seed", 1))
    bots, cancel = how.get("bots", usual_bot(against)), _cancel_event(how.get("cancel"))
    seatings = [Seating(game, seat_bots(game, bots)) for game in variants.values()]
    settings = [setting_of(game, label, against) for label, game in variants.items()]
    source = _source(seatings, seed, games, how, cancel)
    played: list[list[Row]] = []
    stopped = "it was cancelled"
    with contextlib.closing(source), _progress(how.get("progress", True), games) as advance:
        try:
            while not cancel.is_set() and (rows := _next(source, played)):
                played.append(rows)
                advance(len(played))
        except KeyboardInterrupt:
            pass
        except _WorkerFailed as failure:
            stopped = f"a worker failed: {failure}"
    return Results(
        kind=kind,
        seed=seed,
        asked=games,
        bots=_names(bots),
        stopped=stopped if len(played) < games else "",
        runs=[Run(setting, [rows[at] for rows in played]) for at, setting in enumerate(settings)],
        **rest,
    )


def _cancel_event(cancel: object) -> threading.Event:
    if cancel is None or cancel is False:
        return threading.Event()
    if not isinstance(cancel, threading.Event):
        raise Error(f"cancel must be a threading.Event, not {cancel!r}.")
    return cancel


class _WorkerFailed(Exception):
    pass


def _next(source: Iterator[list[Row]], played: Sequence[object]) -> list[Row] | None:
    """A worker that dies must not take the finished games with it."""
    try:
        return next(source, None)
    except Error:
        raise
    except Exception as error:
        if played:
            raise _WorkerFailed(repr(error)) from error
        raise Error(f"The workers failed: {error!r}. Try workers=1.") from error


def _source(
    seatings: Sequence[Seating], seed: int, games: int, how: How, cancel: threading.Event
) -> pool.Rows:
    workers, client = whole("workers", how.get("workers", 1)), how.get("client")
    if workers < 1 and workers != -1:
        raise Error(f"workers must be 1 or more, or -1 for all cores, not {workers}.")
    if client is not None:
        if not hasattr(client, "nthreads"):
            raise Error(f"client must be a dask.distributed.Client, not {client!r}.")
        return pool.rows_on_cluster(seatings, seed, games, cancel, client)
    if workers == 1:
        return pool.rows_here(seatings, seed, games, cancel)
    return pool.rows_on_cores(seatings, seed, games, cancel, workers)


@contextlib.contextmanager
def _progress(progress: Any, games: int) -> Iterator[Callable[[int], object]]:
    _check_progress(progress)
    if callable(progress):
        yield lambda done: progress(done, games)
        return
    from tqdm.auto import tqdm

    with tqdm(
        total=games, unit="seed", delay=_QUIET_SECONDS, leave=False, disable=not progress
    ) as bar:
        yield lambda done: bar.update()


def _check_progress(progress: Any) -> None:
    if progress is None or isinstance(from_numpy(progress), int):
        return
    try:
        inspect.signature(progress).bind("done", "games")
    except ValueError:  # Some built-in functions, such as print, do not say what they take.
        return
    except TypeError:
        raise Error(
            f"progress must be True, False or a function of (done, games), not {progress!r}."
        ) from None


def _names(bots: Bots) -> list[str]:
    """A user's bot is named in brackets, so that it is never taken for a built-in one."""
    listed = [bots] if isinstance(bots, str) or callable(bots) else bots
    return [
        bot if isinstance(bot, str) else f"[{getattr(bot, '__name__', type(bot).__name__)}]"
        for bot in listed
    ]
