"""An exercise's goal as data, so that it can be chosen from a form and kept without code."""

import operator
from collections.abc import Iterator
from typing import Annotated, Any, Literal, TypeAlias

import msgspec

from pbgames.core.data.diffs import value_at
from pbgames.core.data.records import Record
from pbgames.core.errors import Error, unknown
from pbgames.core.matches.history import Node
from pbgames.core.play.state import State
from pbgames.core.words import capital

Test: TypeAlias = Literal["at least", "at most", "exactly"]
TOTAL = "total"
_TESTS = {"at least": operator.ge, "at most": operator.le, "exactly": operator.eq}
_MACHINERY = ("game", "version", "round", "agenda", "before", "ending")


class Condition(Record, frozen=True):
    """What `of` names depends on the kind.

    For a score it is one of the learner's sources of points, or "total". For a rule it is an id,
    and the rule's lines in the log are counted. For a value or a count it is a dotted path in the
    position, as `state.edited` takes. A win needs nothing more.
    """

    kind: Literal["win", "score", "rule", "value", "count"]
    of: str = ""
    test: Test = "at least"
    value: Any = 1

    def __post_init__(self) -> None:
        if type(self.value) is not int and (self.kind, self.test) != ("value", "exactly"):
            raise Error(f"A goal's {self.kind} needs a whole number, not {self.value!r}.")

    def reading(self, node: Node, seat: int) -> Any:
        state = node._state
        match self.kind:
            case "win":
                return int(state.to_act is None and seat in state.result().winners)
            case "score":
                parts = state.breakdown()[seat]
                return sum(parts.values()) if self.of == TOTAL else parts.get(self.of, 0)
            case "rule":
                events = (event for step in node.path() for event in step.events)
                return sum(e.rule == self.of and e.seat in (seat, None) for e in events)
        found = value_at(msgspec.to_builtins(state.to_dict()), self.of)
        return len(found or ()) if self.kind == "count" else found

    def holds(self, node: Node, seat: int) -> bool:
        found = self.reading(node, seat)
        is_comparable = self.test == "exactly" or isinstance(found, int)
        return is_comparable and bool(_TESTS[self.test](found, self.value))

    def subject(self, state: State) -> str:
        match self.kind:
            case "win":
                return "Win the game"
            case "score":
                return "Score" if self.of == TOTAL else f"Score for {self.of}"
            case "rule":
                return f"Times that “{state.game.rules[self.of].title}” applies"
        words = _in_words(self.of, state)
        return f"{words}, how many" if self.kind == "count" else words


class Goal(Record, frozen=True):
    """All the conditions at once, within so many rounds, and perhaps so many moves."""

    conditions: Annotated[tuple[Condition, ...], msgspec.Meta(min_length=1)]
    rounds: Annotated[int, msgspec.Meta(ge=1)] = 1
    moves: Annotated[int, msgspec.Meta(ge=1)] | None = None

    def check(self, start: State) -> None:
        for condition in self.conditions:
            if condition.kind == "rule" and condition.of not in start.game.rules:
                raise Error(unknown("rule", condition.of, start.game.rules))

    def is_reached(self, node: Node, seat: int) -> bool:
        return all(condition.holds(node, seat) for condition in self.conditions)

    def is_too_late(self, node: Node, seat: int) -> bool:
        path = node.path()
        if node.round >= path[0].round + self.rounds:
            return True
        made = sum(step.to_act == seat for step in path[:-1])
        return self.moves is not None and made >= self.moves and node.to_act == seat


def achieved(end: Node, seat: int) -> list[Condition]:
    """Each thing that a line of play has changed, as a condition that its end just meets."""
    start = end.path()[0]
    sources = dict.fromkeys([TOTAL, *end._state.breakdown()[seat]])
    rules = dict.fromkeys(event.rule for step in end.path() for event in step.events)
    position = msgspec.to_builtins(end._state.to_dict())
    parts = (key for key in position if key not in _MACHINERY)
    details = [each for key in parts for each in _readable(key, position[key])]
    whose = {each: _seat_at(each.of, position, end._state) for each in details}
    # The likeliest goals come first.
    asked = [
        Condition("win"),
        *(Condition("score", source) for source in sources),
        *(each for each in details if whose[each] == seat),
        *(Condition("rule", rule) for rule in rules),
        *(each for each in details if whose[each] is None),
    ]
    found = []
    for condition in asked:
        before, after = condition.reading(start, seat), condition.reading(end, seat)
        if before != after:
            found.append(Condition(condition.kind, condition.of, _test_for(before, after), after))
    return found


def _test_for(before: object, after: object) -> Test:
    if type(before) is int and type(after) is int:
        return "at least" if after > before else "at most"
    return "exactly"


def _readable(path: str, part: Any) -> Iterator[Condition]:
    if isinstance(part, dict):
        for key, inner in part.items():
            yield from _readable(f"{path}.{key}", inner)
    elif isinstance(part, list | tuple):
        yield Condition("count", path)
        for index, inner in enumerate(part):
            if not isinstance(inner, str):  # Where a name stands in a list says little.
                yield from _readable(f"{path}.{index}", inner)
    else:
        yield Condition("value", path)


def _seat_at(path: str, position: dict[str, Any], state: State) -> int | None:
    """A list with an entry for each seat is taken to be about the players."""
    first, index, *_ = f"{path}.".split(".")
    is_by_seat = isinstance(part := position.get(first), list | tuple) and len(part) == len(
        state.names
    )
    return int(index) if is_by_seat and index in map(str, range(len(state.names))) else None


def _in_words(path: str, state: State) -> str:
    position = state.to_dict()
    words = [str(int(word) + 1) if word.isdecimal() else word for word in path.split(".")]
    if (seat := _seat_at(path, position, state)) is not None:
        is_the_player = isinstance(position[words[0]][seat], dict) and words[2:]
        about = words[2:] if is_the_player else [words[0], *words[2:]]
        words = [f"{state.names[seat]}'s", *about]
    text = " ".join(words).replace("_", " ")
    return capital(text)
