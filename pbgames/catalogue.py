"""The games in the kit, by id."""

import importlib
from collections.abc import Mapping
from typing import Any

from pbgames.core.data.files import FilePath
from pbgames.core.data.spelling import spelt_as
from pbgames.core.errors import Error, unknown
from pbgames.core.matches import position_files, saves
from pbgames.core.matches.match import Match
from pbgames.core.play.game import Game
from pbgames.core.play.state import State
from pbgames.core.rulebook.hooks import Override

# Named rather than imported, so that using one game does not load the others.
ENGINES = {
    "planet-unknown": "pbgames.planet_unknown.game:PlanetUnknown",
    "living-planet": "pbgames.living_planet.game:LivingPlanet",
    "escape-velocity": "pbgames.escape_velocity.game:EscapeVelocity",
    "meepleship": "pbgames.meepleship.game:Meepleship",
}


def games() -> tuple[str, ...]:
    """The ids that `load` accepts."""
    return tuple(ENGINES)


def load(
    game: str,
    /,
    *,
    pack: FilePath | None = None,
    overrides: Mapping[str, Override] | None = None,
    **options: Any,
) -> Game:
    """A game's rules, with any options, a pack file of components, and overrides."""
    return _engine(game)(pack=pack, overrides=overrides, **options)


def open_match(path: FilePath, overrides: Mapping[str, Override] | None = None) -> Match:
    """A saved match. A file holds no code, so pass the overrides that it was played with."""
    return Match.restore(saves.read(path, _engine, overrides))


def open_position(path: FilePath, overrides: Mapping[str, Override] | None = None) -> State:
    """A position that `state.save` wrote. Its `game` has the options and pack that it had."""
    return position_files.read(path, _engine, overrides)


def _engine(game: str) -> type[Game]:
    game = spelt_as(game, ENGINES)
    if not isinstance(game, str) or game not in ENGINES:
        raise Error(unknown("game", game, ENGINES))
    module, name = ENGINES[game].split(":")
    engine: type[Game] = getattr(importlib.import_module(module), name)
    return engine
