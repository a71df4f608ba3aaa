"""Components that a mod adds to a pack, or gives a new effect."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from typing import Any, ClassVar, NamedTuple


class Component(NamedTuple):
    """One component, as a mod declared it. `text` is that of all its rules together."""

    kind: str
    name: str
    title: str
    details: Mapping[str, Any]
    text: str = ""

    def holders(self, state: Any) -> Collection[int]:
        kind: ComponentKind = state.game._component_kinds[self.kind]
        return kind.holders(state, self.name)

    def is_face_down(self, state: Any) -> bool:
        kind: ComponentKind = state.game._component_kinds[self.kind]
        return kind.is_face_down(state, self.name)


class ComponentKind(ABC):
    """A game has one for each kind of component that is open to mods."""

    # If so, the game calls `state._invoke` when one is drawn, played or built.
    has_effect: ClassVar[bool] = True

    @abstractmethod
    def add(self, pack: dict[str, Any], component: Component) -> None:
        """Put it into the pack's plain data. If it is there already, change just its details."""

    @abstractmethod
    def holders(self, state: Any, name: str) -> Collection[int]:
        """The seats for which its rules hold now. For one that lies on the table, all or none."""

    def is_face_down(self, state: Any, name: str) -> bool:
        """If so it only scores, since any other rule would show who holds it."""
        return False
