"""A designer's own questions: a position to start from, and measures of their own."""

import math
import numbers
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from msgspec.structs import replace

from pbgames.core.arguments import takes
from pbgames.core.errors import Error, within
from pbgames.core.matches.match import Match
from pbgames.core.mods.verbs import CommonVerbs
from pbgames.core.play.game import Bot, Game
from pbgames.core.play.state import State
from pbgames.playtest import rows
from pbgames.playtest.measures import is_built_in
from pbgames.playtest.rows import Reading, Row, Watcher
from pbgames.playtest.settings import Setting, from_numpy, opening_of

Measure: TypeAlias = Callable[..., Any]


class EachRound(NamedTuple):
    measure: Measure


def each_round(measure: Measure) -> EachRound:
    """Take a measure as each round ends, not just at the end. The report has it in `curves`."""
    if not callable(measure):
        raise Error(f"each_round takes a function of (state) or (state, seat), not {measure!r}.")
    return EachRound(measure)


class Questions(NamedTuple):
    """How each game of a run is played and measured. It travels to the workers."""

    start: dict[str, Any] | None = None
    names: tuple[str, ...] = ()
    at_end: Mapping[str, Measure] = {}
    by_round: Mapping[str, Measure] = {}

    @property
    def functions(self) -> list[Measure]:
        return [*self.at_end.values(), *self.by_round.values()]

    def play(
        self, game: Game, bots: Sequence[Bot], seed: int, stop: Callable[[], bool] | None = None
    ) -> Row | None:
        measuring = _Measuring(self)
        row = rows.play(game, bots, seed, stop, measuring)
        if not (row and row.scores and self.functions):
            return row
        return replace(
            row, measured=measuring.measured, curves=measuring.curves, slip=measuring.slip
        )

    def put_to(self, game: Game, setting: Setting) -> Setting:
        """The setting of a game's runs, once it is known that they can begin."""
        setting = replace(setting, measures=tuple(self.at_end), curves=tuple(self.by_round))
        if self.start is None:
            return setting
        with within(f"{setting.label} cannot begin from start"):
            opening_of(game, self.start, self.names)
        return replace(setting, start=self.start, names=self.names)


def questions_in(how: Mapping[str, Any]) -> Questions:
    given, at_end, by_round = how.get("measures"), {}, {}
    if not isinstance(given, Mapping | None):
        example = '{"tech": lambda state, seat: ...}'
        raise Error(f"measures must be a dict of functions, as in {example}, not {given!r:.60}.")
    for name, measure in (given or {}).items():
        _check_name(name)
        if isinstance(measure, EachRound):
            by_round[name] = measure = measure.measure
        else:
            at_end[name] = measure
        if not (callable(measure) and (takes(measure, 1) or takes(measure, 2))):
            raise Error(f"The measure {name!r} must be a function of (state) or (state, seat).")
    if (start := _start(how.get("start"))) is None:
        return Questions(None, (), at_end, by_round)
    return Questions(start.to_dict(), start.names, at_end, by_round)


def check_first(played: Sequence[Row]) -> None:
    """A measure that fails in the very first game is surely miswritten, so do not play on."""
    for row in played:
        if row.slip:
            raise Error(f"{row.slip} A measure may return None for a game that it does not fit.")


def _check_name(name: object) -> None:
    if not isinstance(name, str) or not name.strip() or ":" in name:
        raise Error(f"A measure's name is text with no colon, unlike {name!r}.")
    if is_built_in(name):
        raise Error(f"Reports already use the name {name!r}. Give your measure another.")


def _start(start: object) -> State | None:
    if isinstance(start, Match):
        start = start.state
    if start is None:
        return None
    if not isinstance(start, State) or start._blanked:
        raise Error(f"start must be a full position, such as match.state, not {start!r:.80}.")
    if start.to_act is None:
        raise Error("start is a finished game, so there is nothing left to play.")
    return start


class _Measuring(Watcher):
    def __init__(self, questions: Questions) -> None:
        self._questions = questions
        self.measured: dict[str, Reading] = {}
        self.curves: dict[str, dict[int, Reading]] = {name: {} for name in questions.by_round}
        self.slip = ""

    def opening(self, game: Game) -> State:
        return opening_of(game, self._questions.start, self._questions.names)

    def round_ended(self, state: State, number: int) -> None:
        for name, measure in self._questions.by_round.items():
            self.curves[name][number] = self._read(name, measure, state)

    def game_ended(self, state: State) -> None:
        for name, measure in self._questions.at_end.items():
            self.measured[name] = self._read(name, measure, state)

    def _read(self, name: str, measure: Measure, state: State) -> Reading:
        """On a copy, so that measuring a game cannot change it."""
        try:
            return _reading(measure, state.copy())
        except Exception as error:  # A measure is a user's code.
            why = str(error) if isinstance(error, Error) else f"It raised {error!r}."
            if isinstance(error, AttributeError) and _is_a_verb(state, error.name):
                why = f"state.{error.name} is a mods' verb, and this game has no mods."
            self.slip = self.slip or f"The measure {name!r} failed in round {state.round}. {why}"
            return None


def _is_a_verb(state: State, name: str | None) -> bool:
    verbs = getattr(state.game, "_verbs", None) or CommonVerbs
    return not state.game.mods and hasattr(verbs, str(name)) and not hasattr(state, str(name))


def _reading(measure: Measure, state: State) -> Reading:
    seats = range(len(state.names))
    if not takes(measure, 1):
        return tuple(_number(measure(state, seat)) for seat in seats)
    value = from_numpy(measure(state))
    if isinstance(value, str | Mapping) or not isinstance(value, Iterable):
        return _number(value)
    if len(each := tuple(map(_number, value))) != len(seats):
        raise Error(f"It gave {len(each)} values, where there are {len(seats)} seats.")
    return each


def _number(value: Any) -> bool | float | None:
    value = from_numpy(value)
    if value is None or isinstance(value, bool):
        return value
    if not isinstance(value, numbers.Real) or not abs(float(value)) < math.pow(10, 100):
        raise Error(f"It gave {value!r:.60}, which is not a number, True or False.")
    return float(value)
