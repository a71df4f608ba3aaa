"""Options: the numbers and switches of a game that a designer is likely to try."""

import dataclasses
import numbers
from collections.abc import Callable, Mapping
from typing import Any, Self, TypeVar

import msgspec

from pbgames.core.data.spelling import once, spelt_as
from pbgames.core.errors import Error, unknown
from pbgames.core.words import series

T = TypeVar("T")


@dataclasses.dataclass(frozen=True)
class Reader:
    """Choices too many to list. `read` gives a value as it is stored, frozen, or raises."""

    read: Callable[[Any], Any]
    description: str

    def __contains__(self, value: object) -> bool:
        try:
            self.read(value)
        except (TypeError, ValueError, msgspec.ValidationError):
            return False
        return True


@dataclasses.dataclass(frozen=True)
class Option:
    """What one option allows: `choices` is a range of whole numbers, a tuple, or a `Reader`."""

    default: Any
    choices: range | tuple[Any, ...] | Reader
    help: str
    rule: str

    def accept(self, name: str, value: Any) -> Any:
        """The value as it is stored, or an error that says what would be right."""
        if isinstance(self.choices, Reader):
            if value in self.choices:
                return self.choices.read(value)
            wanted = self.choices.description
        elif isinstance(self.choices, range):
            whole = isinstance(value, numbers.Integral) and not isinstance(value, bool)
            if whole and int(value) in self.choices:
                return int(value)
            wanted = f"a whole number from {self.choices[0]} to {self.choices[-1]}"
        else:
            value = spelt_as(value, self.choices)
            # Types are compared too, since 1 == True.
            if any(type(value) is type(choice) and value == choice for choice in self.choices):
                return value
            wanted = series(map(repr, self.choices), "or")
        raise Error(f"The option {name} must be {wanted}, not {value!r}.")


def option(default: T, choices: range | tuple[T, ...] | Reader, help: str, rule: str) -> T:
    """Declare a field of an `Options` class."""
    about = Option(default, choices, help, rule)
    return dataclasses.field(default=default, metadata={"option": about})


@dataclasses.dataclass(frozen=True, kw_only=True)
class Options:
    """A game subclasses this, declaring `players` again and every other field with `option`."""

    players: int

    @classmethod
    def describe(cls) -> dict[str, Option]:
        """Each option's default, choices, help line and rule id, by name."""
        return {field.name: field.metadata["option"] for field in dataclasses.fields(cls)}

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> Self:
        known = cls.describe()
        values = once((spelt_as(name, known), value) for name, value in values.items())
        for name in values:
            if name not in known:
                raise Error(unknown("option", name, known))
        return cls(**{name: known[name].accept(name, value) for name, value in values.items()})

    def to_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.describe()}
