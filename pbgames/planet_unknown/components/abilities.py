"""Where planets, corporations, techs and events plug into the standard rules.

The standard rules put each question to all of a player's abilities in turn, and never ask which
they are. An ability answers only the questions that concern it. Those that take a `state` are
asked about its acting player.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, TypeVar

import msgspec

from pbgames.core.data.records import Record
from pbgames.core.rulebook.rules import Refusal

if TYPE_CHECKING:
    from pbgames.core.play.actions import Action
    from pbgames.planet_unknown.components.grid import Square
    from pbgames.planet_unknown.components.limits import Limits
    from pbgames.planet_unknown.components.planet import Planet
    from pbgames.planet_unknown.components.spaces import Space
    from pbgames.planet_unknown.components.tiles import Tile
    from pbgames.planet_unknown.position.actions import Place
    from pbgames.planet_unknown.position.player import Player
    from pbgames.planet_unknown.position.state import Position

T = TypeVar("T")
Small = Annotated[int, msgspec.Meta(ge=0, le=99)]


class Ability(Record, frozen=True, tag_field="ability"):
    """A subclass's tag is its name in the pack, and its fields are its numbers there."""

    rule: ClassVar[str]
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
        return limits

    def meteorite_lands(self, lands: bool) -> bool:
        return lands

    def resource_steps(self, planet: Planet, place: Place, resource: str, steps: int) -> int:
        """How far a resource will advance, judged on the planet as it was before the tile."""
        return steps

    def tile_placed(self, state: Position, place: Place) -> None:
        pass

    def tile_set_aside(self, state: Position, tile: Tile) -> None:
        """The tile fitted nowhere, and was taken for its resources."""

    def resource_taken(self, state: Position) -> None:
        """One of the tile's two resources is about to be resolved."""

    # Tracks.

    def water_steps(self, steps: int) -> int:
        """How far a placed tile's water advances, asked only as it is resolved."""
        return steps

    def energy_tracks(self, tracks: list[str]) -> list[str]:
        return tracks

    def benefits(self, player: Player, track: str, space: Space) -> Space:
        """What a space gives when it is claimed."""
        return space

    def claimed(self, state: Position, space: Space) -> None:
        pass

    def boosts(self, boosts: int) -> int:
        """How many synergy boosts are gained, from any source."""
        return boosts

    def movement(self, player: Player, steps: int) -> int:
        """The movement claimed from a space of the rover track."""
        return steps

    # Rovers. Squares are bitboards here.

    def reach(self, planet: Planet, origin: int, reach: int) -> int:
        """The squares that are one step from `origin`."""
        return reach

    def barred(self, planet: Planet) -> int:
        """The squares that no rover may drive or jump onto."""
        return 0

    def free_squares(self, state: Position) -> int:
        """The squares that cost no movement to step onto."""
        return 0

    def free_step_taken(self, state: Position) -> None:
        pass

    def teleports(self, state: Position, origin: int) -> int:
        """The squares that one movement may take a rover straight to."""
        return 0

    def teleported(self, state: Position) -> None:
        pass

    def rover_arrived(self, state: Position, square: Square) -> None:
        pass

    def lifepod_collected(self, state: Position) -> None:
        pass

    def meteorite_collected(self, state: Position) -> None:
        pass

    # The course of the game.

    def prepare(self, state: Position) -> None:
        """Before the first round."""

    def round_movement(self, player: Player) -> int:
        """Movement for this round's turn, judged as the round begins."""
        return 0

    def gained(self, state: Position) -> None:
        """This tech has just been unlocked."""

    def lost(self, state: Position) -> None:
        """This tech has just been locked again."""

    def withholds(self, state: Position, action: Action) -> str:
        """Why no effect is pending for this action, if this ability is the cause."""
        return ""

    def uses(self, state: Position) -> Sequence[str]:
        """What the player may now use this on: "" if it needs no target."""
        return ()

    def use(self, state: Position, on: str) -> None:
        raise NotImplementedError

    def counted(self, planet: Planet) -> Planet:
        """The planet as energy, lines and objectives see it."""
        return planet

    def planet_medals(self, planet: Planet) -> int:
        return 0


class Power(Ability, frozen=True):
    """A tech that the player chooses to use, `once` a round or a game."""

    once: ClassVar[Literal["round", "game"]]
    optional = True

    def ready(self, state: Position) -> bool:
        """Whether there is anything to use it on."""
        return True

    def work(self, state: Position) -> None:
        raise NotImplementedError

    def spent(self, state: Position) -> bool:
        used = state.player.memo.get(f"used {self.tag}")
        return used is not None and (self.once == "game" or used == state.round)

    def spend(self, state: Position) -> None:
        state.player.remember(f"used {self.tag}", state.round)

    def uses(self, state: Position) -> Sequence[str]:
        return ("",) if not self.spent(state) and self.ready(state) else ()

    def use(self, state: Position, on: str) -> None:
        self.spend(state)
        self.work(state)


class RoundMovement(Ability, frozen=True):
    """A tech that gives movement once a round: as the round begins, or else as it is unlocked."""

    def gained(self, state: Position) -> None:
        player = state.player
        paid = player.memo.get(f"paid {self.tag}") == state.round
        if not paid and (movement := self.round_movement(player)):
            player.remember(f"paid {self.tag}", state.round)
            state.movement += movement
            state.tell(self.rule, f"{state.name} gains {movement} movement from the new tech.")

    def lost(self, state: Position) -> None:
        # It paid as the round began, so winning it back in this round gives no more.
        if self.round_movement(state.player):
            state.player.remember(f"paid {self.tag}", state.round)


def adjust(state: Position, value: T, ask: Callable[[Ability, T], T]) -> T:
    """`value` once the acting player's abilities have had their say. Each change is narrated."""
    for ability in state.abilities():
        if (changed := ask(ability, value)) != value:
            credit(state, ability)
            value = changed
    return value


def inactive(state: Position, tech: Ability) -> Refusal | None:
    """Why one of the techs of the acting player's corporation does not work now."""
    player = state.player
    if tech in player.techs:
        return None
    corporation, charter = player.corporation, player.corporation.charter
    level, title = corporation.techs.index(tech) + 1, state.game.rules[tech.rule].title
    unlocked = level in charter.unlocked(player)
    if unlocked and player.awake is not None and level not in player.awake:
        return Refusal("event.no-milestones", f"{title} works only from the next round.")
    passed = level in corporation.levels[player.tracks["tech"]]
    if unlocked or passed or not charter.techs_from_track:
        return Refusal(charter.rule, f"{title} is not active.")
    return Refusal("tech.unlock", f"{title} has not been unlocked.")


def credit(state: Position, ability: Ability) -> None:
    title = state.game.rules[ability.rule].title
    state.tell(ability.rule, f"{title} takes effect for {state.name}.")
