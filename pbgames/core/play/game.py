"""A game: its rules, options and components, apart from any position."""

import functools
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeAlias

import msgspec

from pbgames.core.data.documents import check_version
from pbgames.core.data.files import FilePath
from pbgames.core.data.respelling import respelt
from pbgames.core.data.sheets import is_workbook
from pbgames.core.data.spelling import Speller, ids_in, spelt_as
from pbgames.core.errors import Error, IllegalAction, within
from pbgames.core.judging.strategy import Strategy
from pbgames.core.judging.subjects import Subjects
from pbgames.core.matches.match import ChanceMode, Match
from pbgames.core.mods.in_force import Mods, listed
from pbgames.core.mods.overriding import overridden, own_overrides
from pbgames.core.play.actions import Action, Readers, parse_action
from pbgames.core.play.secrets import Secret
from pbgames.core.play.state import State
from pbgames.core.play.view import View
from pbgames.core.rulebook.hooks import Hook, Hooks, Override, check_overrides
from pbgames.core.rulebook.options import Options
from pbgames.core.rulebook.packs import Pack, PackSource, empty_pack, load_pack
from pbgames.core.rulebook.rules import Rules, load_rules
from pbgames.core.teaching import examples

if TYPE_CHECKING:
    from pbgames.core.data.sources import Script
    from pbgames.core.mods.mod import Mod
    from pbgames.core.mods.rules import ModRule

Bot: TypeAlias = Callable[[View[Any], Sequence[Action], Random], Action]
_LONGEST_ACTION = 1000


class Game(ABC):
    """One set of rules. It never changes: `variant` makes another."""

    id: ClassVar[str]
    title: ClassVar[str]
    package: ClassVar[str]  # Holds rules.toml and pack.toml. A small game may have none.
    position_version: ClassVar[int]
    options_type: ClassVar[type[Options]]
    pack_type: ClassVar[type[Pack]]
    action_kinds: tuple[type[Action], ...]
    hooked: ClassVar[tuple[Hook[Any, ..., Any], ...]] = ()
    secrets: tuple[Secret, ...] = ()
    reveals_at_end: ClassVar[bool] = False  # Whether a finished game's views hide nothing.
    bots: ClassVar[Mapping[str, Bot]] = {}
    _strategy: ClassVar[Strategy | None] = None
    _subjects: ClassVar[Subjects] = Subjects()
    mods: tuple["Mod", ...] = ()
    # Of a design that has been opened. A variant of it has neither.
    name = ""
    notes = ""
    _mod_rules: Mapping[str, "ModRule"] = {}
    _pack_before_mods: Pack | None = None

    def __init__(
        self,
        /,
        *,
        pack: PackSource = None,
        overrides: Mapping[str, Override] | None = None,
        **options: Any,
    ) -> None:
        self.options = self.options_type.from_dict(options)
        if self.package:
            self.pack = load_pack(pack, self.pack_type, self.package)
        else:
            self.pack = empty_pack(pack, self.id)
        self.overrides = own_overrides(check_overrides(overrides, self.hooks))

    # Mods add to the pack and to the overrides. Files and variants start from what was there.

    @property
    def _own_pack(self) -> Pack:
        return self._pack_before_mods or self.pack

    @property
    def _own_overrides(self) -> dict[str, Override]:
        return own_overrides(self.overrides)

    @classmethod
    def _made(cls, mods: Mods, /, **settings: Any) -> Self:
        if is_workbook(settings.get("pack")) and cls.package:
            from pbgames.core.components.workbook_reading import made_from

            path = settings.pop("pack")
            return made_from(path, cls, lambda pack: cls._made(mods, pack=pack, **settings))
        if not listed(mods):
            return cls(**settings)
        game = cls(mods=mods, **settings)
        game._check_mods()
        return game

    def _check_mods(self) -> None:
        """This must wait until the game is whole, since it reads the rules."""
        raise Error(f"{self.title} is not on the step machine, so it cannot take mods.")

    @functools.cached_property
    def rules(self) -> Rules:
        """The rules in force, by id, with this game's own numbers in their text."""
        rules = self._book()
        for rule_id, override in self.overrides.items():
            rules[rule_id] = overridden(rules[rule_id], override)
        return Rules(rules | {key: each.rule for key, each in self._mod_rules.items()})

    @functools.cached_property
    def hooks(self) -> Hooks:
        """The signature of an override, for each rule that may have one."""
        return Hooks({hook.rule: hook.signature for hook in self.hooked})

    @property
    def position_type(self) -> Any:
        """The shape of `state.to_dict()`."""
        return Any

    def variant(
        self,
        *,
        pack: PackSource = None,
        overrides: Mapping[str, Override] | None = None,
        mods: Mods = None,
        **options: Any,
    ) -> Self:
        """This game with other options, another pack, or further overrides and mods.

        A mod takes the place of one with the same id.
        """
        by_id = {mod.id: mod for mod in (*self.mods, *listed(mods))}
        return self._made(
            list(by_id.values()),
            pack=self._own_pack if pack is None else pack,
            overrides={**self._own_overrides, **check_overrides(overrides, self.hooks)},
            **{**self.options.to_dict(), **options},
        )

    def new_match(
        self,
        seed: int | None = None,
        names: Sequence[str] | None = None,
        *,
        start: State | None = None,
        chance: ChanceMode = "auto",
    ) -> Match:
        """A match from the set-up, or from `start`. With chance="manual" you play the luck."""
        return Match.begin(self, seed, names, start, chance)

    def save(self, folder: FilePath, notes: str | None = None) -> None:
        """Keep this variant whole, as a design that `pbgames.open_design` reads.

        A warning names any mod or override whose source could not be kept.
        """
        from pbgames.core.designs import design

        design.write(self, folder, notes)

    def _as_source(self, script: "Script") -> str:
        """A mod's function may look something up in the game that it was written for."""
        if self.mods or self.overrides or self.pack != type(self)().pack:
            raise Error(f"Cannot keep the variant {self!r}. In a rule, use state.game instead.")
        script.define("pbgames", sys.modules["pbgames"])
        return f"pbgames.load({script.arguments([self.id], self.options.to_dict(), 'an option')})"

    def example(self, rule_id: str) -> Match | None:
        """A match that stands just before the rule applies or refuses, if we have one.

        `redo()` applies the rule. For a refusal, `match.node.note` names the move to try.
        """
        found = examples.find(self, rule_id)
        return found.match if found else None

    def parse_action(self, text: str) -> Action:
        if not isinstance(text, str):
            raise IllegalAction("play.notation", f"Expected an action or its text, not {text!r}.")
        if len(text) > _LONGEST_ACTION:
            raise IllegalAction(
                "play.notation", f"An action has at most {_LONGEST_ACTION} letters."
            )
        return _parse(self, text)

    def state_from_dict(self, data: Mapping[str, Any]) -> State:
        """The position that `state.to_dict()` described."""
        if not isinstance(data, Mapping) or spelt_as("game", data) not in data:
            raise Error("Expected a position, as state.to_dict() gives it.")
        fields = dict(data)
        if spelt_as(game := fields.pop(spelt_as("game", data)), [self.id]) != self.id:
            raise Error(f"This position is from {game!r}, not {self.id!r}.")
        version = fields.pop(spelt_as("version", fields), None)
        check_version(version, self.position_version, "position")
        with within("The position"):
            try:
                return self._state_from_dict(fields, version)
            except Error:  # As written first, which is quick and cannot alter what is right.
                fields = respelt(fields, self.position_type, self._speller)
            return self._state_from_dict(fields, version)

    def check_seat(self, seat: int | None) -> int | None:
        if seat is None or seat in range(self.options.players):
            return None if seat is None else int(seat)
        raise Error(
            f"There is no seat {seat!r}. Seats run from 0 to {self.options.players - 1}, "
            "and None is a spectator."
        )

    @functools.cached_property
    def _speller(self) -> Speller:
        return Speller(self._ids())

    def _ids(self) -> Iterator[str]:
        """The names that a position may use."""
        yield from ids_in(msgspec.to_builtins(self.pack, str_keys=True))
        yield from ids_in(self.initial_state().to_dict())
        yield from self.rules

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __repr__(self) -> str:
        changed = [
            f"{name}={value!r}"
            for name, about in self.options.describe().items()
            if (value := getattr(self.options, name)) != about.default or name == "players"
        ]
        changed += [f"{rule} overridden" for rule in self._own_overrides]
        changed += [f"mod {mod.id}" for mod in self.mods]
        name = f" “{self.name}”" if self.name else ""
        return f"<{self.title}{name}: {', '.join(changed)}>"

    # What a game provides.

    @abstractmethod
    def initial_state(self) -> State:
        """The position before the set-up's rolls and draws."""

    @abstractmethod
    def _state_from_dict(self, fields: dict[str, Any], version: int) -> State:
        """Build and check a position, bringing an older version up to date."""

    def _book(self) -> Rules:
        """The rules before any override or mod."""
        return load_rules(self.package, self._figures())

    def _figures(self) -> dict[str, object]:
        """The values that rules.toml may name in braces."""
        return self.options.to_dict()

    def _move_name(self, position: Any, action: Action) -> str:
        """What a player calls a move, as in "Fly shuttle 2 to Ceres". No two legal ones share it.

        The position is as the seat to act knows it, and the move need not be legal there.
        """
        return action.verb.replace("-", " ").capitalize() + str(action).removeprefix(action.verb)

    def _readers(self) -> Readers:
        """How to read one word of an action, for each field type beyond int, str and bool."""
        return {}


# Positions spell out actions, and a saved match repeats them at every step.
@functools.lru_cache(1024)
def _parse(game: Game, text: str) -> Action:
    return parse_action(text, game.action_kinds, game._readers())
