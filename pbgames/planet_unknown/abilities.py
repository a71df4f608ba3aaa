"""Where techs, planets and corporations plug into the standard rules.

The standard rules put each question to all of a player's abilities in turn, and never ask which
they are. An ability answers only the questions that concern it.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar, TypeVar

from pbgames.core.files import Record

if TYPE_CHECKING:
    from pbgames.planet_unknown.placement import Limit
    from pbgames.planet_unknown.state import Position
    from pbgames.planet_unknown.tiles import Tile

T = TypeVar("T")


class Ability(Record, frozen=True, tag_field="ability"):
    """A subclass's tag is its name in the pack, and its fields are its numbers there."""

    rule: ClassVar[str]

    def limits(self, state: Position, limits: tuple[Limit, ...]) -> tuple[Limit, ...]:
        """The limits on where any piece may go."""
        return limits

    def meteorite_lands(self, state: Position, tile: Tile, lands: bool) -> bool:
        return lands

    def water_steps(self, state: Position, steps: int) -> int:
        """How far a placed tile's water resource advances."""
        return steps

    def movement(self, state: Position, steps: int) -> int:
        """The movement claimed from a space of the rover track."""
        return steps

    def stores_patches(self) -> bool:
        return False


def adjust(state: Position, value: T, ask: Callable[[Ability, T], T]) -> T:
    """`value` once the acting player's abilities have had their say. Each change is narrated."""
    for ability in state.player.abilities:
        if (changed := ask(ability, value)) != value:
            credit(state, ability)
            value = changed
    return value


def credit(state: Position, ability: Ability) -> None:
    state.tell(ability.rule, f"{state.name} uses {state.game.rules[ability.rule].title}.")
