"""A game on the step machine: its class of position, its steps, and how it is scored."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from pbgames.core.errors import Error, within
from pbgames.core.machine.fields import fields_of
from pbgames.core.machine.position import Position
from pbgames.core.machine.step_table import Steps
from pbgames.core.machine.twists import Twist
from pbgames.core.mods.components import ComponentKind
from pbgames.core.mods.hiding import secrets_of
from pbgames.core.mods.in_force import InForce, Mods
from pbgames.core.mods.position import modded
from pbgames.core.mods.running import Listener
from pbgames.core.play.game import Game
from pbgames.core.play.state import Result
from pbgames.core.rulebook.packs import load_pack
from pbgames.core.words import series

CAP = "end.cap"


class Engine(Game):
    position: ClassVar[type[Position]]
    steps: ClassVar[Steps]
    twists: tuple[Twist[Any], ...] = ()
    position_version = 1
    # What mods are offered: the position with its safe verbs, and the kinds of component.
    _verbs: ClassVar[type[Position] | None] = None
    _component_kinds: ClassVar[Mapping[str, ComponentKind]] = {}
    _in_force = InForce(None)

    def __init__(self, /, *, mods: Mods = None, **settings: Any) -> None:
        super().__init__(**settings)
        if mods:
            self._take_on(InForce(mods))

    def _take_on(self, force: InForce) -> None:
        self._in_force, self.mods, self._mod_rules = force, force.mods, force.rules
        if force.components:
            data, self._pack_before_mods = force.pack_of(self), self.pack
            with within("With the mods' components"):
                self.pack = load_pack(data, self.pack_type, self.package)
        self.overrides = force.over(self.overrides)
        self.action_kinds = (*self.action_kinds, *force.kinds)
        self.secrets = (*self.secrets, *secrets_of(force))
        self.twists = (*self.twists, Listener())

    def _check_mods(self) -> None:
        self._in_force.check(self, self._book())

    @property
    def _position_class(self) -> type[Position]:
        return modded(self._verbs or self.position) if self.mods else self.position

    @property
    def position_type(self) -> Any:
        return fields_of(self._position_class).shape

    def initial_state(self) -> Any:
        state = self._position_class(self)
        state._begin()
        return state

    def _state_from_dict(self, fields: dict[str, Any], version: int) -> Any:
        state = self._position_class(self)
        if "extra" in fields and not hasattr(state, "extra"):
            raise Error("It has the fields of a mod, under extra, and this game has no mods.")
        fields_of(type(state)).read(state, fields)
        state._take_up()
        return state

    # What a game provides.

    @abstractmethod
    def begin(self, state: Any) -> None:
        """Set a new position out, and put its first tasks on the agenda."""

    @abstractmethod
    def breakdown(self, state: Any) -> Iterable[dict[str, int]]:
        """Each seat's score by source, if the game were scored now."""

    def ends_at_once(self, state: Any) -> bool:
        """Once there is an ending: whether the rest of the agenda is dropped."""
        return True

    def finish(self, state: Any) -> None:
        """Tell how the game has ended."""
        result = state.result()
        if not result.finished:
            state.tell(CAP, f"The game is stopped, unfinished, after round {state.round}.")
            return
        names = series(state.names[seat] for seat in result.winners)
        verb = "wins" if len(result.winners) == 1 else "share the win"
        state.tell(result.ending, f"The game ends. {names or 'Nobody'} {verb}.")

    def result(self, state: Any) -> Result:
        """The highest score wins."""
        if state.ending is None:
            raise Error(f"{self.title} has nothing left on its agenda, and no ending.")
        scores = state.scores()
        winners = tuple(seat for seat in state.seats if scores[seat] == max(scores))
        return Result(scores, winners, state.breakdown(), state.ending, state.ending != CAP)

    def resume(self, state: Any) -> None:
        """A position has been read. A game whose files hold no agenda rebuilds it here."""

    def check(self, state: Any) -> None:
        """Raise an `Error` if a position that was read from a file is impossible."""
