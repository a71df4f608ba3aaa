"""The kinds of component that a mod may add, or give new rules."""

from collections.abc import Collection
from typing import Any

from pbgames.authoring import known, require
from pbgames.core.mods.components import Component, ComponentKind
from pbgames.escape_velocity.components.cards import ACTION_CARDS
from pbgames.escape_velocity.position.state import Position

_OF_EQUIPMENT = ("symbol", "level", "cubes", "orbital", "copies", "effects", "here")


class ActionCard(ComponentKind):
    def add(self, pack: dict[str, Any], component: Component) -> None:
        known("detail", component.details, ["before"])
        if component.name in ACTION_CARDS:
            require(not component.details, "The book's cards keep their order.")
            return
        new = {"name": component.title, "basis": "mod"}
        entry = pack.setdefault("action_cards", {}).setdefault(component.name, new)
        entry.update(component.details)

    def holders(self, state: Position, name: str) -> Collection[int]:
        turns = (task for task in state.agenda if task.step in ("turn", "played"))
        return [task.seat for task in turns if task.what == name]


class Equipment(ComponentKind):
    def add(self, pack: dict[str, Any], component: Component) -> None:
        known("detail", component.details, _OF_EQUIPMENT)
        new = {"name": component.title, "symbol": "industry", "level": 1}
        pack["equipment"].setdefault(component.name, new).update(component.details, basis="mod")

    def holders(self, state: Position, name: str) -> Collection[int]:
        return [
            seat
            for seat, player in enumerate(state.players)
            if any(built.design == name for built in player.equipment)
        ]
