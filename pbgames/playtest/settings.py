"""The rules that a run was played under, as data, and how two sets of rules differ."""

import json
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import msgspec

from pbgames import catalogue
from pbgames.core.data.records import Record
from pbgames.core.errors import Error, within
from pbgames.core.matches.headers import NOT_OPTIONS, Code, StoredPack, mods_named
from pbgames.core.mods.rules import Ban
from pbgames.core.play.game import Game
from pbgames.core.play.state import State
from pbgames.core.words import series

_LONGEST_VALUE = 60


class Setting(Record, frozen=True, omit_defaults=True):
    """All that a report says of a game, so that a saved one reads the same without the engine."""

    label: str
    game: str
    title: str
    names: tuple[str, ...]
    cooperative: bool
    options: dict[str, Any]
    overrides: tuple[str, ...]
    changes: tuple[str, ...]  # From the base of a comparison or a sweep; otherwise from the book.
    rules: dict[str, str]  # Titles by id.
    stand_in_rules: tuple[str, ...]
    stand_in_parts: tuple[str, ...]
    pack: dict[str, Any]
    mods: tuple[str, ...] = ()
    keenest_bot: str = ""  # The built-in bot to turn to, if any can win this game.
    mod_rules: tuple[str, ...] = ()  # Those that the log would show, if they came up.
    # A user's own questions: the names of their measures, and the position that games begin from.
    measures: tuple[str, ...] = ()
    curves: tuple[str, ...] = ()
    start: dict[str, Any] | None = None


class Change(NamedTuple):
    """One way in which a variant differs. `kind` is "option", "component", "override" or "mod"."""

    kind: str
    name: str
    before: Any = None
    after: Any = None

    def __str__(self) -> str:
        if self.kind == "override":
            return f"{self.name} {'overridden' if self.after else 'not overridden'}"
        if self.kind == "mod":
            how = "removed" if self.after is None else "changed" if self.before else "added"
            return f"the mod {self.name} {how}"
        if self.before is None or self.after is None:
            return f"{self.name} {'removed' if self.after is None else 'added'}"
        return f"{self.name} {spelt(self.before)} → {spelt(self.after)}"


def setting_of(game: Game, label: str, base: Game) -> Setting:
    state, pack = game.initial_state(), _plain(game._own_pack)
    return Setting(
        label=label,
        game=game.id,
        title=game.title,
        names=state.names,
        cooperative=state.cooperative,
        options=_plain(game.options.to_dict()),
        overrides=tuple(sorted(game._own_overrides)),
        changes=tuple(map(str, changes(base, game))),
        rules={id: rule.title for id, rule in game.rules.items() if not id.startswith("play.")},
        stand_in_rules=tuple(id for id, rule in game.rules.items() if rule.basis == "stand-in"),
        stand_in_parts=tuple(name for name, part in pack.items() if _has_stand_in(part)),
        pack=pack,
        keenest_bot="expert" if game._strategy else "" if state.cooperative else "search",
        mods=tuple(mod.id for mod in game.mods),
        mod_rules=tuple(id for id, rule in game._mod_rules.items() if not isinstance(rule, Ban)),
    )


def game_of(setting: Setting, code: Code, opener: str) -> Game:
    """The game that a saved setting describes. `opener` is the function that takes its code."""
    given = code.overrides or {}
    if missing := [rule for rule in setting.overrides if rule not in given]:
        raise Error(
            f"These games were played with overrides of {series(missing)}. A file holds no "
            f"code, so pass them: {opener}(path, overrides={{{missing[0]!r}: function}})."
        )
    for name in NOT_OPTIONS & setting.options.keys():
        raise Error(f"There is no option {name!r}.")
    overrides = {rule: given[rule] for rule in setting.overrides}
    mods = mods_named(setting.mods, code.mods, f"give {opener}")
    pack: Any = StoredPack(setting.pack)
    with within("The figures stand, but the rules that they were measured under do not load"):
        return catalogue.load(
            setting.game, pack=pack, overrides=overrides, mods=mods, **setting.options
        )


def opening_of(game: Game, start: Mapping[str, Any] | None, names: tuple[str, ...]) -> State:
    if start is None:
        return game.initial_state()
    if len(names) != game.options.players:
        raise Error(f"That position is for {len(names)} players, not {game.options.players}.")
    state = game.state_from_dict(start)
    state.names = names
    return state


def book_of(game: Game) -> Game:
    """The game with nothing changed, and with as many players if the book allows that many."""
    try:
        return type(game)(players=game.options.players)
    except Error:
        return type(game)()


def changes(base: Game, variant: Game) -> list[Change]:
    before, after = _plain(base.options.to_dict()), _plain(variant.options.to_dict())
    found = [Change("option", k, before[k], after[k]) for k in after if before[k] != after[k]]
    if base._own_pack is not variant._own_pack:
        found += _components(_plain(base._own_pack), _plain(variant._own_pack), "")
    found = _folded(found)
    for rule in {**base._own_overrides, **variant._own_overrides}:
        old, new = base._own_overrides.get(rule), variant._own_overrides.get(rule)
        if old is not new:
            found.append(Change("override", rule, old, new))
    were, are = ({mod.id: mod for mod in game.mods} for game in (base, variant))
    for name in were | are:
        if name not in were or name not in are or were[name]._differs_from(are[name]):
            found.append(Change("mod", name, were.get(name), are.get(name)))
    return found


def _folded(found: list[Change]) -> list[Change]:
    """An option may name an entry that came into the pack with it, as a scenario does."""
    added = {each.name: each for each in found if each.kind == "component" and each.before is None}
    folded = list(found)
    for change in found:
        if change.kind == "option" and (entry := added.get(f"{change.name}s.{change.after}")):
            folded[folded.index(change)] = change._replace(after=entry.after)
            folded.remove(entry)
    return folded


def spelt(value: Any) -> str:
    """An option's or a component's value, short enough for a label."""
    try:
        plain = _plain(value)
    except (TypeError, ValueError, RecursionError):  # No option takes it, as its check will say.
        return type(value).__name__
    if isinstance(plain, dict) and isinstance(plain.get("name"), str):
        plain = plain["name"]
    text = ", ".join(map(spelt, plain)) if isinstance(plain, list) else str(plain)
    return text if len(text) <= _LONGEST_VALUE else f"{text[: _LONGEST_VALUE - 1]}…"


def from_numpy(value: Any) -> Any:
    """NumPy's numbers and arrays as Python's own, and anything else as it is."""
    return value.tolist() if hasattr(type(value), "tolist") else value


def _components(old: Any, new: Any, path: str) -> Iterator[Change]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in {**old, **new}:
            if key != "basis":
                yield from _components(old.get(key), new.get(key), f"{path}.{key}".lstrip("."))
    elif old != new:
        yield Change("component", path, old, new)


def _has_stand_in(part: Any) -> bool:
    if isinstance(part, Mapping):
        return part.get("basis") == "stand-in" or any(map(_has_stand_in, part.values()))
    return isinstance(part, list) and any(map(_has_stand_in, part))


def _plain(value: Any) -> Any:
    return json.loads(msgspec.json.encode(value, enc_hook=_unwrapped))


def _unwrapped(value: Any) -> Any:
    plain = from_numpy(value)
    return str(value) if plain is value else plain
