"""A position: mutable, small, and with no history."""

from __future__ import annotations

import bisect
import itertools
import weakref
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, Self, cast

import msgspec

from pbgames.core.data.diffs import put
from pbgames.core.data.files import FilePath
from pbgames.core.display import shown
from pbgames.core.errors import Error, IllegalAction
from pbgames.core.matches import position_files
from pbgames.core.play.actions import Action, OpenAction
from pbgames.core.play.chance import CHANCE, Chance
from pbgames.core.play.events import Event
from pbgames.core.play.view import View
from pbgames.core.rulebook import marks
from pbgames.core.rulebook.hooks import REFUSAL
from pbgames.core.rulebook.rules import Refusal

if TYPE_CHECKING:
    from pbgames.core.play.game import Game

SEAT_NAMES = ("Red", "Blue", "Green", "Yellow", "Purple", "Orange")


class Result(msgspec.Struct, frozen=True):
    """How a game ended. `breakdown` has each seat's score by source; `ending` is a rule id."""

    scores: tuple[int, ...]
    winners: tuple[int, ...]
    breakdown: tuple[dict[str, int], ...]
    ending: str
    finished: bool = True
    summary: str = ""  # Where naming the winners would not say how it went.


class State(ABC):
    """The part of a position that all games share. A game fills in the abstract methods."""

    to_act: int | None
    round: int

    # Class-level defaults, so that a position that needs none of these copies faster.
    _views: tuple[weakref.ref[View[Any]], ...] = ()
    _blanked = False

    def __init__(self, game: Game) -> None:
        self.game = game
        self.names: tuple[str, ...] = SEAT_NAMES[: game.options.players]
        self._events: list[Event] = []

    @property
    def prompt(self) -> str:
        """What is asked of whoever is to act."""
        return "The game is over." if self.to_act is None else self._prompt()

    def scores(self) -> tuple[int, ...]:
        """Each seat's score if the game were scored now."""
        return tuple(sum(parts.values()) for parts in self.breakdown())

    def legal_actions(self) -> Sequence[Action]:
        if self.to_act is None:
            return ()
        return self._chance().actions if self.to_act == CHANCE else self._actions()

    def open_actions(self) -> Sequence[OpenAction]:
        """The kinds of action that are allowed now but are too many to list."""
        return ()

    def chance_outcomes(self) -> list[tuple[Action, float]]:
        """Each outcome with its probability. Empty unless chance is to act."""
        return self._chance().outcomes() if self.to_act == CHANCE else []

    def random_outcome(self, rng: Random) -> Action:
        """One of `chance_outcomes()`, by its probability, without listing the odds."""
        if self.to_act != CHANCE:
            raise Error("No roll or draw is due.")
        due = self._chance()
        if due.weights is None:
            return due.actions[int(rng.random() * len(due.actions))]
        bounds = list(itertools.accumulate(due.weights))  # As `rng.choices`, in half the time.
        return due.actions[bisect.bisect(bounds, rng.random() * bounds[-1], 0, len(bounds) - 1)]

    @property
    def chance_key(self) -> str | None:
        """The purpose of the roll or draw that is due."""
        return self._chance().key if self.to_act == CHANCE else None

    @property
    def private_decision(self) -> bool:
        """Whether this decision shows secrets, so that a shared screen must be handed over."""
        return False

    @property
    def cooperative(self) -> bool:
        """Whether all win or lose together, against the game."""
        return len(self.names) == 1

    def roles(self, seat: int) -> dict[str, str]:
        """What sets a seat apart, such as its company, so that playtests can count wins by it."""
        return {}

    def why_not(self, action: Action | str) -> Refusal | None:
        """The rule that forbids `action` now, or None if it is legal."""
        if not isinstance(action, Action):
            try:
                action = self.game.parse_action(action)
            except IllegalAction as error:
                return Refusal(error.rule, error.reason)
        if self.to_act is None:
            return Refusal("play.over", "The game is over.")
        if type(action) not in self.game.action_kinds:
            return Refusal("play.notation", f"'{action}' is no action of {self.game.title}.")
        if self.to_act != CHANCE:
            return self._refusal(action)
        if action in self._chance().actions:
            return None
        return Refusal("play.chance", f"'{action}' is not a possible outcome. {self.prompt}")

    def apply(self, action: Action | str, *, trusted: bool = False) -> list[Event]:
        """Play an action and return its events. An illegal one raises and changes nothing.

        `trusted` skips the check, for an action just taken from `legal_actions()`.
        """
        if self._blanked:
            raise Error("A view's position lacks the secrets. Play on view.sample(rng) instead.")
        if not isinstance(action, Action):
            action = self.game.parse_action(action)
        if not trusted and (refusal := self.why_not(action)):
            raise IllegalAction(refusal.rule, refusal.reason)
        if self._views:
            self._fix_views()
        events: list[Event] = []
        self._events = events
        if not self.game.overrides:
            self._apply(action)
            return events
        return self._apply_overridden(action, events)

    def _apply_overridden(self, action: Action, events: list[Event]) -> list[Event]:
        before = self.copy()
        choices: list[Event] = []
        if self.to_act != CHANCE:
            game = self.game
            if any(hook.returns is REFUSAL and hook.rule in game.overrides for hook in game.hooked):
                # What a legality override forbids is never played, so only the listing shows it.
                with marks.watching(choices) as listing:
                    len(before.legal_actions())
                listing.write(before, of_choices=True)
        try:
            with marks.watching(events) as step:
                self._apply(action)
        except Error:  # An override is a user's code, and may fail half-way through an action.
            self.__dict__ = before.__dict__
            raise
        step.write(before)
        return choices + events

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        if self._views:
            twin._views = ()
        twin._unshare()
        return twin

    def result(self) -> Result:
        if self.to_act is not None:
            raise Error("The game is not over. Use scores() for the standing so far.")
        return self._result()

    def view(self, seat: int | None) -> View[Self]:
        """All that `seat` may know or remember, and no more. None is a spectator."""
        view = View(self, self.game.check_seat(seat))
        self._views = (*[ref for ref in self._views if ref() is not None], weakref.ref(view))
        return view

    @property
    def _keeps_secrets(self) -> bool:
        return self.to_act is not None or not self.game.reveals_at_end

    def to_dict(self) -> dict[str, Any]:
        """The position as JSON-ready data, secrets included."""
        return {"game": self.game.id, "version": self.game.position_version, **self._to_dict()}

    def save(self, path: FilePath) -> None:
        """Write the position and its rules to a JSON file, which `pbgames.open_position` reads."""
        position_files.write(self, path)

    def edited(self, changes: Mapping[str, Any]) -> Self:
        """A checked copy with new values at dotted paths of `to_dict()`: {"meeples.m1": 3}."""
        state = self.game.state_from_dict(put(self.to_dict(), changes))
        state.names = self.names
        return cast("Self", state)

    def _repr_html_(self) -> str | None:
        return shown(self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and self.to_dict() == other.to_dict()

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        if self._blanked:  # Without its secrets it would not pass the checks on a position.
            return object.__new__, (type(self),), vars(self.copy())
        return self.game.state_from_dict, (self.to_dict(),), {"names": self.names}

    def __repr__(self) -> str:
        return f"<{self.game.title}, {self.standing()}>"

    def standing(self) -> str:
        if self.to_act is None:
            return f"over after round {self.round}"
        actor = "chance" if self.to_act == CHANCE else self.names[self.to_act]
        return f"round {self.round}, {actor} to act"

    def _fix_views(self) -> None:
        """Views are lazy, so any that is still held must look before the position changes."""
        for ref in self._views:
            if (view := ref()) is not None:
                view.position  # noqa: B018
        self._views = ()

    # What a game provides.

    def record(self, event: Event) -> None:
        """Add an event to those of the action being applied."""
        self._events.append(event)

    @abstractmethod
    def breakdown(self) -> tuple[dict[str, int], ...]:
        """Each seat's score by source, if the game were scored now."""

    @abstractmethod
    def _prompt(self) -> str: ...

    @abstractmethod
    def _actions(self) -> Sequence[Action]:
        """The legal actions of the seat that is to act: never none."""

    @abstractmethod
    def _chance(self) -> Chance:
        """The roll or draw that is due."""

    @abstractmethod
    def _refusal(self, action: Action) -> Refusal | None:
        """Why the seat that is to act may not play `action`, one of this game's."""

    @abstractmethod
    def _apply(self, action: Action) -> None:
        """Play a legal action and all that follows by itself, then set `to_act`."""

    @abstractmethod
    def _result(self) -> Result: ...

    @abstractmethod
    def _unshare(self) -> None:
        """On a shallow copy: copy whatever is mutable."""

    @abstractmethod
    def _blank(self, seat: int | None) -> None:
        """On a copy: remove all that `seat` may not know."""

    @abstractmethod
    def _fill(self, seat: int | None, rng: Random) -> None:
        """On a copy blanked for `seat`: invent what was removed."""

    @abstractmethod
    def _to_dict(self) -> dict[str, Any]: ...
