"""Sending a run's games, overrides, mods and bots to another process."""

import contextlib
import copyreg
import functools
import pickle
import site
import sys
import sysconfig
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, Protocol

import msgspec

from pbgames.core.errors import Error
from pbgames.core.play.game import Bot, Game
from pbgames.playtest.questions import Questions

_WRAPPING = threading.Lock()  # cloudpickle has one list of the modules that travel by value.


def _limits_as_a_call(limits: msgspec.Meta) -> tuple[Any, ...]:
    return functools.partial(msgspec.Meta, **dict(limits.__rich_repr__())), ()


# A game from a cell travels with its fields' types, and msgspec cannot pickle their limits.
copyreg.pickle(msgspec.Meta, _limits_as_a_call)


class Brief(Protocol):
    """How a game is to be played, and what is kept of it."""

    @property
    def functions(self) -> Sequence[Callable[..., Any]]:
        """Any of a user's that it holds."""

    def play(
        self, game: Game, bots: Sequence[Bot], seed: int, stop: Callable[[], bool] | None = None
    ) -> Any:
        """None only if `stop` came true."""


class Seating(NamedTuple):
    game: Game
    bots: Sequence[Bot]
    brief: Brief = Questions()

    def play(self, seed: int, stop: Callable[[], bool] | None = None) -> Any:
        return self.brief.play(self.game, self.bots, seed, stop)


class Parcel(NamedTuple):
    """The games are apart, so that a worker keeps them and their caches while the bots change."""

    games: bytes
    bots: bytes


def wrap(seatings: Sequence[Seating]) -> Parcel:
    """What builds each game, without its caches.

    A user's functions travel as they are in memory, since a worker's copy of their file may be
    older or newer. Where that cannot be done, the worker imports them.
    """
    games = list(dict.fromkeys(seating.game for seating in seatings))
    recipes = [
        (type(game), game._own_pack, game._own_overrides, game.mods, game.options.to_dict())
        for game in games
    ]
    tables = [(games.index(game), bots, brief) for game, bots, brief in seatings]
    with _WRAPPING:
        with contextlib.suppress(Exception), _by_value(_users_modules(seatings)):
            return _pickled(recipes, tables)
        try:
            return _pickled(recipes, tables)
        except Exception as error:
            raise Error(
                "A rule, a measure or a bot uses something that cannot be sent to a worker: "
                f"{error}. Leave that out of it, or use workers=1."
            ) from None


def _pickled(recipes: object, tables: object) -> Parcel:
    import cloudpickle

    return Parcel(cloudpickle.dumps(recipes), cloudpickle.dumps(tables))


@functools.lru_cache(1)
def unwrap(parcel: Parcel) -> list[Seating]:
    games = _games(parcel.games)
    return [Seating(games[at], bots, brief) for at, bots, brief in pickle.loads(parcel.bots)]


@functools.lru_cache(1)
def _games(recipes: bytes) -> list[Game]:
    return [
        kind._made(mods, pack=pack, overrides=overrides, **options)
        for kind, pack, overrides, mods, options in pickle.loads(recipes)
    ]


def _users_modules(seatings: Sequence[Seating]) -> list[ModuleType]:
    """The modules of rules, measures and bots, unless they are installed or part of the engine."""
    installed = [sysconfig.get_path("stdlib"), site.getusersitepackages(), *site.getsitepackages()]
    modules = {
        sys.modules.get(getattr(function, "__module__", ""))
        for game, bots, brief in seatings
        for function in (
            *game._own_overrides.values(),
            *(rule.function for rule in game._mod_rules.values()),
            *bots,
            *brief.functions,
        )
    }
    engines = ("pbgames.", *{game.package for game, _, _ in seatings if game.package})
    return [
        module
        for module in modules
        if module is not None
        and not module.__name__.startswith(engines)
        and (file := getattr(module, "__file__", None))
        and not any(Path(file).is_relative_to(folder) for folder in installed)
    ]


@contextlib.contextmanager
def _by_value(modules: Iterable[ModuleType]) -> Iterator[None]:
    import cloudpickle

    with contextlib.ExitStack() as undo:
        for module in modules:
            if module.__name__ not in cloudpickle.list_registry_pickle_by_value():
                cloudpickle.register_pickle_by_value(module)
                undo.callback(cloudpickle.unregister_pickle_by_value, module)
        yield
