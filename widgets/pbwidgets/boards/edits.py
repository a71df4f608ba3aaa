"""What the position editor asks of a game: tools for its board, and settings for its forms.

An edit changes `state.to_dict()` data in place, and the engine then accepts or refuses the result.
So an edit that takes a piece must also take it from its supply.
"""

import importlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from importlib.util import find_spec
from typing import Any, Generic, NamedTuple, TypeAlias

from pbgames import Error, Game
from pbgames.core.data.diffs import put
from pbwidgets.boards import BOARDS, own_board_for
from pbwidgets.boards.base import Board, Control, Field, S, Sight
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing.scene import Scene

Data: TypeAlias = dict[str, Any]
Labelled: TypeAlias = Sequence[tuple[str, Any]]


class Tool(NamedTuple):
    """`use(data, target)` answers a click on a spot. `fields` say which piece: see `picked`."""

    label: str
    hint: str
    use: Callable[[Data, Hashable], None]
    fields: tuple[Field, ...] = ()


class Setting(NamedTuple):
    """One entry of a form. Its `value` picks the control.

    A bool is a tick; a number takes a range; a list is several of the labelled `choices`; text
    with no choices is typed freely; anything else is one of the labelled `choices`.
    """

    group: str
    label: str
    value: Any
    write: Callable[[Data, Any], None]
    choices: range | Labelled = ()


def at(path: str) -> Callable[[Data, Any], None]:
    """The `write` of a setting that is simply one value in the position."""
    return lambda data, value: data.update(put(data, {path: value}))


def clicked(target: Hashable, wanted: str, *kinds: str) -> Target:
    """What a tool was used on, if it is of one of these kinds. `wanted` says what would do."""
    if not isinstance(target, Target) or target.kind not in kinds:
        raise Error(f"Click {wanted}.")
    return target


class Edits(ABC, Generic[S]):
    """The editor keeps these attributes up to date. Raise `pbgames.Error` to refuse an edit."""

    state: S
    seat = 0  # Whose pieces are being placed.
    tool = ""  # The label of the tool in hand.
    picked: dict[str, Any]  # The values of its fields, by name.

    def __init__(self, game: Game) -> None:
        self.board: Board[Any] = own_board_for(game)
        self.picked = {}
        self.told: list[str] = []

    def tell(self, text: str) -> None:
        """Say what else an edit had to change. The editor shows it if the edit is accepted."""
        self.told.append(text)

    def prepare(self, state: S) -> S:
        """The position to begin with. A game may first settle a half-finished turn."""
        return state

    def settling(self, state: S) -> str:
        """A sentence that tells the user what `prepare` changes in this position."""
        return "The step that was under way has been set aside."

    @abstractmethod
    def tools(self) -> Sequence[Tool]: ...

    @abstractmethod
    def settings(self) -> Sequence[Setting]: ...

    def draw(self) -> Scene:
        """The game's own board. Add spots and previews for the tool in hand."""
        self.board.look(Sight(self.state, self.seat, acting=False))
        return self.board.draw()

    def controls(self) -> Sequence[Control]:
        """Further buttons, such as Rotate. Their targets go to `select`."""
        return ()

    def remarks(self) -> Sequence[str]:
        """Lines to go under the score sheet."""
        return ()

    def select(self, target: Hashable) -> bool:
        """Take a click that changes only what is in hand or on show. False passes it on."""
        return False


def edits_for(game: Game) -> Edits[Any]:
    """Each board package has an `edits` module, whose `EDITS` is its class."""
    name = f"pbwidgets.boards.{game.id.replace('-', '_')}"
    own = game.id in BOARDS and find_spec(name)
    module = importlib.import_module(f"{name if own else 'pbwidgets.boards.plain'}.edits")
    edits: Edits[Any] = module.EDITS(game)
    return edits
