"""Steps and actions that are declared by decorating a function."""

import inspect
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from msgspec.structs import astuple

from pbgames.core.arguments import check_arguments
from pbgames.core.errors import Error
from pbgames.core.machine.steps import Step, Task
from pbgames.core.play.actions import Action
from pbgames.core.play.chance import Chance
from pbgames.core.rulebook.rules import Refusal, Rule
from pbgames.core.simple.forms import kind_of, not_among

Function: TypeAlias = Callable[..., Any]
Choices: TypeAlias = Iterable[Any] | Callable[[Any, int], Iterable[Any]]
Prompt: TypeAlias = str | Callable[[Any, int], str]


class Stated:
    """A rule as a function: its name is the id, and its docstring the text."""

    def __init__(self, function: Function, *arguments: str) -> None:
        self.function = function
        name, text = function.__name__, inspect.getdoc(function)
        if not text:
            raise Error(f"The function {name} needs a docstring, which is the text of its rule.")
        check_arguments(function, arguments)
        title = name.replace("_", " ").capitalize()
        self.rule = Rule(name.replace("_", "-"), title, " ".join(text.split()), "", "book")

    def play(self, state: Any, seat: int | None, *arguments: Any, otherwise: str = "") -> None:
        """The function returns its line for the log, "" for none, or nothing for a usual one."""
        earlier = len(state._events)
        line = self.function(state, *arguments)
        if not isinstance(line, str):
            # It may have told a secret, which the usual line would give away.
            if any(event.rule == self.rule.id for event in state._events[earlier:]):
                return
            line = otherwise or state.game.rules[self.rule.id].text
        if line:
            state.tell(self.rule.id, line, about=seat)


class Declared(Stated):
    """An action. Its function takes the position, the seat, and then each field of its form."""

    def __init__(self, function: Function, form: str, choices: Choices | None) -> None:
        self.kind = kind_of(form)
        fields = self.kind.__struct_fields__
        super().__init__(function, "state", "seat", *fields)
        if bool(fields) != (choices is not None):
            raise Error(f"The action {form!r} needs choices if, and only if, it has a {{field}}.")
        self._choices = list(choices) if isinstance(choices, Iterator) else choices
        self._refusal: Function | None = None

    def refusal(self, function: Function) -> Function:
        """Decorates a function of the same arguments, which gives a reason or None."""
        check_arguments(function, ("state", "seat", *self.kind.__struct_fields__))
        self._refusal = function
        return function

    def values(self, state: Any, seat: int) -> list[Any]:
        if self._choices is None:
            return [()]
        given = self._choices(state, seat) if callable(self._choices) else self._choices
        # A table of counts is a bag, which holds each of its keys so many times.
        return list(Counter(given).elements() if isinstance(given, Mapping) else given)

    def action(self, value: Any) -> Action:
        """Several fields come together, as a tuple."""
        values = value if isinstance(value, tuple | list) else (value,)
        if len(values) != len(self.kind.__struct_fields__) or not all(map(_is_word, values)):
            raise Error(
                f"'{self.kind.form}' cannot take {value!r}. Each field needs a whole number, or "
                "one word with no capital letter."
            )
        return self.kind(*values)

    def candidates(self, state: Any, seat: int) -> list[Action]:
        return list(dict.fromkeys(map(self.action, self.values(state, seat))))

    def why_not(self, state: Any, seat: int, action: Action) -> Refusal | None:
        """For one of the candidates."""
        reason = self._refusal(state, seat, *astuple(action)) if self._refusal else None
        if not reason:
            return None
        return Refusal(self.rule.id, reason if isinstance(reason, str) else "Not now.")


def _is_word(value: Any) -> bool:
    """Whether it reads back as itself when it is typed."""
    if isinstance(value, str):
        return value.split() == [value.casefold()] and not value.lstrip("-").isdigit()
    return type(value) is int


class Menu(Step[Any]):
    """A decision. Each of its actions is added with `@menu.action(...)`."""

    def __init__(self, rule: str, prompt: Prompt) -> None:
        self.rule, self._prompt = rule, prompt
        self.declared: dict[type[Action], Declared] = {}
        self.kinds = self.declared

    def action(self, form: str, choices: Choices | None = None) -> Callable[[Function], Declared]:
        """`choices` gives the values of its fields: a list, or a function of (state, seat)."""

        def declare(function: Function) -> Declared:
            declared = Declared(function, form, choices)
            self.declared[declared.kind] = declared
            return declared

        return declare

    def prompt(self, state: Any, task: Task) -> str:
        return self._prompt(state, task.seat) if callable(self._prompt) else self._prompt

    def actions(self, state: Any, task: Task) -> Sequence[Action]:
        return [
            action
            for declared in self.declared.values()
            for action in declared.candidates(state, task.seat)
            if not declared.why_not(state, task.seat, action)
        ]

    def waits(self, state: Any, task: Task) -> bool:
        """A seat that can do nothing passes."""
        return bool(self.actions(state, task))

    def run(self, state: Any, task: Task) -> None:
        state.tell(self.rule, "has no move, and passes.", task.seat)

    def refusal(self, state: Any, task: Task, action: Action) -> Refusal | None:
        declared = self.declared[type(action)]
        if action in (candidates := declared.candidates(state, task.seat)):
            return declared.why_not(state, task.seat, action)
        return Refusal(declared.rule.id, not_among(action, candidates))

    def play(self, state: Any, task: Task, action: Action) -> None:
        seat, line = task.seat, f"{state.names[task.seat]} plays “{action}”."
        self.declared[type(action)].play(state, seat, seat, *astuple(action), otherwise=line)


class Roll(Step[Any]):
    """A die, or a draw from a bag. A face that is listed twice is twice as likely."""

    by_chance = True

    def __init__(self, name: str, function: Function, faces: Choices) -> None:
        self.name = name
        self.declared = Declared(function, f"{name} {{face}}", faces)

    def waits(self, state: Any, task: Task) -> bool:
        return bool(self.declared.values(state, task.seat))

    def prompt(self, state: Any, task: Task) -> str:
        return f"Chance settles the {self.name} for {state.names[task.seat]}."

    def chance(self, state: Any, task: Task) -> Chance:
        faces = self.declared.values(state, task.seat)
        # Sorted, so that the luck does not depend on the order in which a bag is kept.
        kinds = sorted(set(faces), key=lambda face: (isinstance(face, str), face))
        outcomes = list(map(self.declared.action, kinds))
        return Chance(self.name, outcomes, list(map(faces.count, kinds)))

    def play(self, state: Any, task: Task, action: Action) -> None:
        seat, (face,) = task.seat, astuple(action)
        self.declared.play(state, seat, seat, face, otherwise=f"The {self.name} gives {face}.")
