"""What a sweep or a search may vary: an option, or a value at a dotted path in the pack."""

import itertools
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from pbgames.core.data.diffs import put
from pbgames.core.errors import Error, unknown
from pbgames.core.play.game import Game
from pbgames.core.rulebook.drafts import Draft, plain_pack
from pbgames.playtest.settings import from_numpy, spelt

MOST_VALUES = 1000
_NOT_COMPONENTS = ("game", "version", "complete", "basis")


def levers_of(game: Game) -> dict[str, Any]:
    """Each lever's present value. A list in the pack is a lever, and so is each of its entries."""
    return game.options.to_dict() | dict(_paths(plain_pack(game._own_pack), ""))


def axes_of(game: Game, given: object, others: Iterable[str] = ()) -> dict[str, list[Any]]:
    """The values to try for each lever. `others` are names that a slip may have meant."""
    if not isinstance(given, Mapping):
        example = '{"max_rounds": [10, 20]}'
        raise Error(f"Expected a dict of the values to try, as in {example}, not {given!r:.60}.")
    levers = levers_of(game)
    for name in given:
        if name not in levers:
            raise Error(_no_lever(game, name, levers, others))
    return {name: _values(name, values) for name, values in given.items()}


def varied(game: Game, values: Mapping[str, Any]) -> Game:
    """The game with its levers at these values. A changed component is marked a stand-in."""
    known = game.options.describe()
    options = {name: value for name, value in values.items() if name in known}
    if not (parts := {name: value for name, value in values.items() if name not in known}):
        return game.variant(**options)
    draft = Draft(game)
    draft.update(put(dict(draft), parts))
    return game.variant(pack=draft, **options)


def label_of(values: Mapping[str, Any]) -> str:
    return ", ".join(f"{name}={spelt(value)}" for name, value in values.items())


def _paths(data: Any, path: str) -> Iterator[tuple[str, Any]]:
    if isinstance(data, Mapping):
        parts = [(key, part) for key, part in data.items() if key not in _NOT_COMPONENTS]
    else:
        yield path, data
        parts = list(enumerate(data)) if isinstance(data, list) else []
    for key, part in parts:
        yield from _paths(part, f"{path}.{key}" if path else key)


def _no_lever(game: Game, name: object, levers: Iterable[str], others: Iterable[str]) -> str:
    stem = str(name)
    while stem:
        if beside := [lever for lever in levers if lever.startswith(f"{stem}.")]:
            return unknown("value in the pack at", name, beside)
        stem = stem.rpartition(".")[0]
    if "." in str(name):
        return unknown("value in the pack at", name, [lever for lever in levers if "." in lever])
    return unknown("option", name, [*game.options.describe(), *others])


def _values(name: str, values: Any) -> list[Any]:
    values = from_numpy(values)
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise Error(f"To vary {name}, give a list of values, not {values!r}.")
    listed = [from_numpy(value) for value in itertools.islice(values, MOST_VALUES + 1)]
    if not listed:
        raise Error(f"To vary {name}, give at least one value.")
    if len(listed) > MOST_VALUES:
        raise Error(f"To vary {name}, give at most {MOST_VALUES} values.")
    return listed
