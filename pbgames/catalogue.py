"""The games by id: the kit's own, those of installed packages, and those registered in a cell."""

import contextlib
import inspect
import pkgutil
import re
from collections.abc import Mapping
from importlib import metadata
from typing import Any, TypeVar

from pbgames.core.data.files import FilePath
from pbgames.core.data.spelling import spelt_as
from pbgames.core.errors import Error, unknown
from pbgames.core.matches import position_files, saves
from pbgames.core.matches.headers import Code
from pbgames.core.matches.match import Match
from pbgames.core.mods.in_force import Mods
from pbgames.core.play.game import Game
from pbgames.core.play.state import State
from pbgames.core.rulebook.hooks import Override
from pbgames.core.rulebook.packs import PackSource
from pbgames.core.words import series

GROUP = "pbgames.games"

# Named rather than imported, so that using one game does not load the others.
_BUILT_IN = {
    "planet-unknown": "pbgames.planet_unknown.game:PlanetUnknown",
    "living-planet": "pbgames.living_planet.game:LivingPlanet",
    "escape-velocity": "pbgames.escape_velocity.game:EscapeVelocity",
    "meepleship": "pbgames.meepleship.game:Meepleship",
}
ENGINES: dict[str, str | type[Game]] = dict(_BUILT_IN)
G = TypeVar("G", bound=type[Game])


def games() -> tuple[str, ...]:
    """The ids that `load` accepts."""
    return tuple(_every_engine())


def register(game: G) -> G:
    """Add a class of game under its id. Registering that id again replaces it."""
    if not (isinstance(game, type) and issubclass(game, Game)):
        raise Error(f"register needs a class of game, such as a TurnGame's, not {game!r}.")
    check_id(getattr(game, "id", None))
    if inspect.isabstract(game):
        raise Error(f"The class {game.__name__} lacks {series(sorted(game.__abstractmethods__))}.")
    standard = game()  # A slip shows now, and not in the middle of a game.
    standard.rules  # noqa: B018 (reading them checks their text)
    sources = standard.initial_state().breakdown()
    if len(sources) != standard.options.players or not all(isinstance(s, dict) for s in sources):
        raise Error('breakdown must give a dict for each seat, as in [{"coins": 3}, {"coins": 0}].')
    ENGINES[game.id] = game
    return game


def check_id(game_id: object) -> None:
    if not isinstance(game_id, str) or not re.fullmatch("[a-z][a-z0-9]*(-[a-z0-9]+)*", game_id):
        raise Error(
            f"A game's id is small letters, digits and hyphens, such as 'push-your-luck', "
            f"not {game_id!r}."
        )
    if game_id in _BUILT_IN:
        raise Error(f"{game_id} is one of the kit's own games. Choose another id.")


def working_games() -> list[Game]:
    """Each game under its standard rules. Another's broken package must not spoil a menu."""
    found = []
    for game in games():
        with contextlib.suppress(Error):
            found.append(load(game))
    return found


def load(
    game: str,
    /,
    *,
    pack: PackSource = None,
    overrides: Mapping[str, Override] | None = None,
    mods: Mods = None,
    **options: Any,
) -> Game:
    """A game's rules, with any options, a pack file of components, overrides and mods."""
    return _engine(game)._made(mods, pack=pack, overrides=overrides, **options)


def open_match(
    path: FilePath, overrides: Mapping[str, Override] | None = None, *, mods: Mods = None
) -> Match:
    """A saved match. A file holds no code, so pass the overrides and mods that it had."""
    return Match.restore(saves.read(path, _engine, Code(overrides, mods)))


def open_position(
    path: FilePath, overrides: Mapping[str, Override] | None = None, *, mods: Mods = None
) -> State:
    """A position that `state.save` wrote. Its `game` has the options and pack that it had."""
    return position_files.read(path, _engine, Code(overrides, mods))


def _every_engine() -> dict[str, str | type[Game]]:
    """Packages are looked for afresh, since one may be installed while a notebook runs."""
    installed = metadata.entry_points(group=GROUP)
    return ENGINES | {point.name: point.value for point in installed if point.name not in ENGINES}


def _engine(game: str) -> type[Game]:
    engines = ENGINES if isinstance(game, str) and game in ENGINES else _every_engine()
    game = spelt_as(game, engines)
    if not isinstance(game, str) or game not in engines:
        hint = " A game of your own must first be installed, or passed to pbgames.register."
        raise Error(unknown("game", game, engines) + hint)
    if not isinstance(engine := engines[game], str):
        return engine
    try:
        found: type[Game] = pkgutil.resolve_name(engine)
    except Exception as error:  # A package is its author's code.
        raise Error(f"The game {game} cannot be loaded from {engine}: {error!r}.") from error
    if getattr(found, "id", None) != game:
        raise Error(f"The entry point {game} names {engine}, which is no game with that id.")
    return found
