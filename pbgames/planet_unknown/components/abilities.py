"""What planets, corporations, techs and events change in the standard rules.

An ability is data, and answers questions about one player's own boards. Whatever it does to a
position is in `rules/`: see `triggers`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, TypeVar

import msgspec

from pbgames.core.data.records import Record
from pbgames.planet_unknown.components.limits import without

if TYPE_CHECKING:
    from pbgames.planet_unknown.components.limits import Limits
    from pbgames.planet_unknown.components.planet import Planet
    from pbgames.planet_unknown.components.player_boards import PlayerBoards
    from pbgames.planet_unknown.components.spaces import Space
    from pbgames.planet_unknown.components.tiles import Place, Tile

T = TypeVar("T", bound=msgspec.Struct)
Small = Annotated[int, msgspec.Meta(ge=0, le=99)]


class Ability(Record, frozen=True, tag_field="ability"):
    """A subclass's tag is its name in the pack, and its fields are its numbers there."""

    rule: ClassVar[str]
    frees_placement: ClassVar[bool] = False  # Pieces need not touch earlier ones.
    stores_patches: ClassVar[bool] = False
    declines_meteorites: ClassVar[bool] = False
    carries_meteorites: ClassVar[bool] = False
    borrows_civ_card: ClassVar[bool] = False
    scores: ClassVar[bool] = False  # Whether it changes how medals are counted.
    optional: ClassVar[bool] = False  # Whether `uses` or `teleports` can offer anything.

    @property
    def tag(self) -> str:
        return str(self.__struct_config__.tag)

    # Placing.

    def limits(self, planet: Planet, tile: Tile | None, limits: Limits) -> Limits:
        """The limits on where a tile, or a patch (None), may go."""
        return without(limits, "placement.adjacent") if self.frees_placement else limits

    def meteorite_lands(self, lands: bool) -> bool:
        return lands

    def resource_steps(self, planet: Planet, place: Place, resource: str, steps: int) -> int:
        """How far a resource will advance, judged on the planet as it was before the tile."""
        return steps

    # Tracks.

    def water_steps(self, steps: int) -> int:
        """How far a placed tile's water advances, asked only as it is resolved."""
        return steps

    def energy_tracks(self, tracks: list[str]) -> list[str]:
        return tracks

    def benefits(self, player: PlayerBoards, track: str, space: Space) -> Space:
        """What a space gives when it is claimed."""
        return space

    def boosts(self, boosts: int) -> int:
        """How many synergy boosts are gained, from any source."""
        return boosts

    def movement(self, player: PlayerBoards, steps: int) -> int:
        """The movement claimed from a space of the rover track."""
        return steps

    # Rovers. Squares are bitboards here.

    def reach(self, planet: Planet, origin: int, reach: int) -> int:
        """The squares that are one step from `origin`."""
        return reach

    def barred(self, planet: Planet) -> int:
        """The squares that no rover may drive or jump onto."""
        return 0

    # Rounds and scoring.

    def round_movement(self, player: PlayerBoards) -> int:
        """Movement for this round's turn, judged as the round begins."""
        return 0

    def counted(self, planet: Planet) -> Planet:
        """The planet as energy, lines and objectives see it."""
        return planet

    def planet_medals(self, planet: Planet) -> int:
        return 0


class Power(Ability, frozen=True):
    """A tech that the player chooses to use, `once` a round or a game."""

    once: ClassVar[Literal["round", "game"]]
    optional = True


class RoundMovement(Ability, frozen=True):
    """A tech that gives movement once a round: as the round begins, or else as it is unlocked."""


class NewTech(Ability, frozen=True, tag="new"):
    """A tech that the book lacks. A mod knows it by its `id`, and gives it its rules."""

    id: Annotated[str, msgspec.Meta(pattern=r"^[a-z0-9][a-z0-9-]{0,29}\Z")]
    name: str

    @property
    def tag(self) -> str:
        return self.id

    @property
    def rule(self) -> str:  # type: ignore[override]
        return f"tech.{self.id}"


def tagged_kinds(base: type[T]) -> list[type[T]]:
    """The subclasses that a file can name. By default a tag is only the class's name."""
    found = []
    for kind in base.__subclasses__():
        if kind.__struct_config__.tag != kind.__name__:
            found.append(kind)
        found += tagged_kinds(kind)
    return found
