"""What the table asks of a game's board."""

import dataclasses
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from pbgames import CHANCE, Action, Event, State
from pbgames.core.words import capital
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing.scene import Scene, Spot
from pbwidgets.drawing.shapes import Outline

S = TypeVar("S", bound=State)
_LONGEST_HINT = 150


@dataclasses.dataclass(frozen=True)
class Sight(Generic[S]):
    """What the screen may show."""

    position: S  # As `seat` knows it, or whole at an open table.
    seat: int | None  # Whose eyes these are.
    acting: bool  # Whether `seat` is to act, and a person at this screen plays it.
    overlooked: bool = False  # Others share the screen: keep even this seat's secrets covered.
    everyone: bool = False  # Show every seat's board at once.


def seat_to_act(to_act: int | None) -> int | None:
    """None while chance is to act, and once the game is over."""
    return None if to_act == CHANCE else to_act


class Control(NamedTuple):
    """A button for a choice that has no place on the board. `key` presses it too."""

    label: str
    target: Hashable
    icon: str = ""
    key: str = ""
    primary: bool = False
    enabled: bool = True


def name_of(position: State, action: Action) -> str:
    """A move's one name, wherever the screen speaks of it."""
    return position.game._move_name(position, action)


def hint_of(ways: Sequence[str]) -> str:
    """The first way to play on, and as many of the others as there is room for."""
    hint, *others = ways
    for way in others:
        if len(hint) + len(way) < _LONGEST_HINT:
            hint += f" {way}"
    return hint


def move_button(
    position: State,
    action: Action,
    icon: str = "",
    key: str = "",
    *,
    primary: bool = False,
    note: str = "",
) -> Control:
    """The button for a move. `note` follows its name, as a price or the odds may."""
    name = name_of(position, action)
    return Control(f"{name}: {note}" if note else name, action, icon, key, primary)


class Field(NamedTuple):
    """One entry of a form: a whole number in a range, one of some labelled values, or any text."""

    name: str
    label: str
    choices: range | tuple[tuple[str, Hashable], ...] | None
    row: str = ""  # Fields with the same heading share a row.


class Form(NamedTuple):
    """A control's target, for an open action such as an offer. `build` takes the values by name."""

    title: str
    fields: tuple[Field, ...]
    build: Callable[[dict[str, Any]], Action]
    shows_secrets: bool = True  # If not, it opens on a shared screen without a peek.


class Place(NamedTuple):
    """A place as the rules name it. It has a `seat` if it is on that seat's own board."""

    which: Any
    seat: int | None = None


class Board(ABC, Generic[S]):
    """Draws a sight, and turns clicks into actions. It holds what is selected, but no rule."""

    layers: tuple[str, ...]
    shapes: Mapping[str, Outline] = {}
    places: tuple[str, ...] = ()  # The kinds of target that a mod may light or mark.
    has_seat_boards = True  # If not, `Sight.everyone` changes nothing.
    offers_luck = False  # It draws chance's outcomes as spots, in place of buttons.
    looks: tuple[str, ...] = ()  # The rules under which a move asks to see a secret.
    in_lesson = False  # A task stands above the board, so a hint names no other goal.
    answers: tuple[str, ...] = ()  # The rules under which an offer is accepted or declined.
    visiting: int | None = None  # While a line of the log is pointed at, the seat that it is about.
    sight: Sight[S]

    def look(self, sight: Sight[S]) -> None:
        """Take in a new position, and drop any selection that it outdates."""
        self.sight = sight

    @abstractmethod
    def draw(self) -> Scene: ...

    @abstractmethod
    def click(self, target: Hashable) -> Sequence[Action]:
        """The actions that a click on a spot or a control stands for: none if it only selects.

        An illegal action is returned like any other, so that the engine can say why. A click that
        stands for no action at all raises `NotNow`.
        """

    def controls(self) -> Sequence[Control]:
        return ()

    def hint(self) -> str:
        """How to do with the mouse what the prompt asks."""
        return ""

    def take_up(self, action: Action) -> None:
        """Put in hand whatever a hinted move needs, such as its tile, turned the right way."""

    def spots_named(self, event: Event, scene: Scene) -> Sequence[Spot]:
        """The places that a line of the log, or the name of a move, speaks of.

        One that names none points to its seat: to the spot whose title is that player's name.
        """
        who = "" if event.seat is None else self.sight.position.names[event.seat]
        text = event.text.removeprefix(who)  # A player may be called Mars.
        titled = [spot for spot in scene.spots if spot.title]
        named = [spot for spot in titled if _speaks_of(text, spot.title)]
        return named or [spot for spot in titled if spot.title == who]

    def holdings(self, position: S, seat: int) -> Mapping[str, int]:
        """What a seat has, so that it can be told of gains and losses.

        A key is a noun to count, or has a place for the number: "lifepod", "${}", "{} Tech".
        The position may be a spectator's. Whatever is hidden in it is left out.
        """
        return {"point": position.scores()[seat]}

    def in_words(self) -> Mapping[str, Sequence[str]]:
        """All that the board shows, as lines under headings, for someone who cannot see it."""
        said = (" ".join((spot.tip or spot.caption).split()) for spot in self.draw().spots)
        return {"The board": [line for line in dict.fromkeys(said) if line]}

    def outcome(self, action: Action) -> str:
        """The button for one outcome of chance. The prompt has said what is rolled or drawn."""
        label = str(action).partition(" ")[2] or str(action)
        return capital(label)

    def place_of(self, target: Hashable) -> Place | None:
        if isinstance(target, Target) and target.kind in self.places and not target.thing:
            return Place(target.which)
        return None

    @abstractmethod
    def panel(self, seat: int) -> str:
        """HTML for a seat's panel, with all text escaped."""

    def shared_panel(self) -> str:
        """HTML for a section that follows the seats' panels."""
        return ""


def _speaks_of(text: str, title: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(title)}(?!\w)", text, re.IGNORECASE))
