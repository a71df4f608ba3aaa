"""Actions: small frozen values with a text form that a player could type."""

import functools
import itertools
import re
import typing
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Self, TypeAlias, TypeVar, overload

import msgspec

from pbgames.core.errors import Error, IllegalAction, unknown
from pbgames.core.words import series

Readers: TypeAlias = Mapping[Any, Callable[[str], Any]]
Text: TypeAlias = Annotated[str, "text"]  # A last field, which takes the rest of the line as typed.
Word: TypeAlias = int | str  # A number if it looks like one.

_FIELD = re.compile(r"\{(\w+)\}")
_PART = re.compile(r"\[([^]]*)]|([^[]+)")


class Action(msgspec.Struct, frozen=True, gc=False):
    """One decision, or one outcome of chance.

    `form` gives the text: each {field} is one word, a part in [brackets] is left out while its
    field has the default value, and a true flag is written as its own name.
    """

    form: ClassVar[str]

    def __str__(self) -> str:
        words = {
            name: name if (value := getattr(self, name)) is True else value
            for name in self.__struct_fields__
        }
        return "".join(
            part.format_map(words)
            for part, field, default in _parts(type(self))
            if field is None or getattr(self, field) != default
        )

    def __repr__(self) -> str:
        return f"<{self}>"

    @property
    def verb(self) -> str:
        """The first word of its text."""
        return verb_of(type(self))

    def canonical(self) -> Self:
        """The listed spelling of this action, where several mean the same."""
        return self


class Unreadable(Action, frozen=True):
    """A saved step whose text the present rules cannot read."""

    form = "{text}"
    text: str


class OpenAction(msgspec.Struct, frozen=True):
    """A kind of action that is allowed now, but has too many forms to list, such as an offer."""

    kind: type[Action]
    rule: str
    example: Action


def parse_action(text: str, kinds: Sequence[type[Action]], readers: Readers) -> Action:
    """The action that `text` spells. `readers` turn a word into a field's type."""
    line = " ".join(text.split())
    verb = line.partition(" ")[0].casefold()
    candidates = [kind for kind in kinds if verb_of(kind) == verb]
    if not candidates:
        verbs = dict.fromkeys(map(verb_of, kinds))
        raise IllegalAction("play.notation", unknown("action", verb, verbs))
    for kind in candidates:
        if found := _pattern(kind).fullmatch(line):
            types = _field_types(kind)
            read = {**_READERS, **readers}
            try:
                fields = {k: read[types[k]](word) for k, word in found.groupdict().items() if word}
                return kind(**fields).canonical()
            except Error as error:
                raise IllegalAction("play.notation", str(error)) from None
    forms = series((repr(_usage(kind)) for kind in candidates), "or")
    raise IllegalAction("play.notation", f"Cannot read {line!r}. Write it as {forms}.")


def is_read_as(text: str, kind: type[Action]) -> bool:
    return bool(_pattern(kind).fullmatch(text))


def _whole_number(word: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,9}", word):
        raise Error(f"Expected a whole number, not {word!r}.")
    return int(word)


def read_word(word: str) -> Word:
    return int(word) if re.fullmatch(r"-?[0-9]{1,9}", word) else word.casefold()


_READERS: Readers = {int: _whole_number, Word: read_word, str: str.casefold, bool: bool, Text: str}


@functools.cache
def verb_of(kind: type[Action]) -> str:
    return re.split(r"[ \[]", kind.form)[0]


@functools.cache
def _field_types(kind: type[Action]) -> dict[str, Any]:
    return typing.get_type_hints(kind, include_extras=True)


@functools.cache
def _parts(kind: type[Action]) -> list[tuple[str, str | None, Any]]:
    """Each stretch of the form, with the field and default that leave it out, if any."""
    defaults = {field.name: field.default for field in msgspec.structs.fields(kind)}
    parts: list[tuple[str, str | None, Any]] = []
    for optional, required in _PART.findall(kind.form):
        field = _FIELD.findall(optional)[0] if optional else None
        parts.append((optional or required, field, defaults[field] if field else None))
    return parts


def _usage(kind: type[Action]) -> str:
    types = _field_types(kind)
    return _FIELD.sub(lambda m: m[1] if types[m[1]] is bool else m[1].upper(), kind.form)


@functools.cache
def _pattern(kind: type[Action]) -> re.Pattern[str]:
    types = _field_types(kind)

    def word(field: re.Match[str]) -> str:
        shapes: dict[Any, str] = {bool: field[1], Text: ".+"}
        return f"(?P<{field[1]}>{shapes.get(types[field[1]], '[^ ]+')})"

    optional = kind.form.replace("[", "(?:").replace("]", ")?")
    return re.compile(_FIELD.sub(word, optional), re.IGNORECASE)


A = TypeVar("A", bound=Action, covariant=True)


class LazyActions(Sequence[A]):
    """A long list of actions, each built only when it is asked for."""

    size: int

    def _at(self, index: int) -> A:
        raise NotImplementedError

    def kinds(self) -> set[type[Action]]:
        """Unless a list says otherwise, its actions are all of one kind."""
        return {type(self._at(0))} if self.size else set()

    def __len__(self) -> int:
        return self.size

    @overload
    def __getitem__(self, index: int) -> A: ...
    @overload
    def __getitem__(self, index: slice) -> list[A]: ...
    def __getitem__(self, index: int | slice) -> A | list[A]:
        if isinstance(index, slice):
            return [self._at(i) for i in range(self.size)[index]]
        if not -self.size <= index < self.size:
            raise IndexError(f"There are only {self.size} actions.")
        return self._at(index % self.size)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        more = f", and {self.size - 3} more" if self.size > 3 else ""
        return f"[{', '.join(map(repr, self[:3]))}{more}]"


class Chain(LazyActions[Action]):
    """Several lists of actions as one."""

    def __init__(self, *parts: Sequence[Action]) -> None:
        self._parts = parts
        self.size = sum(map(len, parts))

    def _at(self, index: int) -> Action:
        for part in self._parts:
            if index < len(part):
                break
            index -= len(part)
        return part[index]

    def kinds(self) -> set[type[Action]]:
        return set().union(*map(kinds_among, self._parts))

    def __iter__(self) -> Iterator[Action]:
        return itertools.chain(*self._parts)


def kinds_among(actions: Sequence[Action]) -> set[type[Action]]:
    return actions.kinds() if isinstance(actions, LazyActions) else set(map(type, actions))
