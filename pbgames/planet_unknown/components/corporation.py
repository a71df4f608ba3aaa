"""A corporation board: five tracks, how trackers move on them, and the techs."""

from __future__ import annotations

import itertools
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar

from pbgames.core.errors import Error
from pbgames.planet_unknown.components.abilities import Ability, RoundMovement
from pbgames.planet_unknown.components.spaces import Space, Spot

if TYPE_CHECKING:
    from pbgames.planet_unknown.components.player_boards import PlayerBoards


class Charter(Ability, frozen=True, tag="standard"):
    """A corporation's own rule. This one is the standard: each tracker climbs its own track."""

    rule = "track.advance"
    plain: ClassVar[bool] = True  # Nothing done first can change where a resource leads.
    collides: ClassVar[bool] = False  # Trackers can block each other, and techs help them past.
    techs_from_track: ClassVar[bool] = True

    def spot(self, player: PlayerBoards, tracker: str) -> Spot:
        return Spot(tracker, player.tracks[tracker])

    def put(self, player: PlayerBoards, tracker: str, spot: Spot) -> None:
        player.tracks[tracker] = spot.step

    def ahead(self, player: PlayerBoards, tracker: str) -> list[Spot]:
        """Where one advance may take a tracker."""
        step = player.tracks[tracker]
        return player.corporation.spots[tracker][step + 1 : step + 2]

    def enabler(self, player: PlayerBoards, tracker: str, spot: Spot) -> Ability | None:
        """The tech, if any, without which the tracker could not advance to `spot`."""
        return None

    def behind(self, player: PlayerBoards, tracker: str) -> Spot | None:
        """Where one regress takes it."""
        step = player.tracks[tracker]
        return Spot(tracker, step - 1) if step else None

    def at_top(self, player: PlayerBoards, track: str) -> bool:
        return player.tracks[track] == player.corporation.top[track]

    def level_with(self, track: str, step: int) -> int:
        """The step of `track` that stands beside `step` of an ordinary one."""
        return step

    def tracker_medals(self, player: PlayerBoards, tracker: str) -> int:
        return player.corporation.medals(*self.spot(player, tracker))

    def scoring_lifepods(self, player: PlayerBoards) -> int:
        return player.lifepods

    def unlocked(self, player: PlayerBoards) -> tuple[int, ...]:
        return player.corporation.levels[player.tracks["tech"]]

    def working(self, levels: tuple[int, ...]) -> tuple[int, ...]:
        """Which of the unlocked levels are active."""
        return levels

    def check_board(self, corporation: Corporation) -> None:
        """Raise an `Error` if the pack's tracks do not suit this rule."""

    def check(self, player: PlayerBoards) -> None:
        """Raise an `Error` if a player read from a file breaks this rule."""


class Corporation:
    """Each track starts at step 0, which is empty."""

    def __init__(
        self,
        id: str,
        name: str,
        complexity: int,
        charter: Charter,
        tracks: Mapping[str, Sequence[Space]],
        techs: Sequence[Ability],
    ) -> None:
        self.id = id
        self.name = name
        self.complexity = complexity
        self.charter = charter
        self.ordinary = type(charter).ahead is Charter.ahead  # Trackers climb a step at a time.
        self.techs = tuple(techs)
        self.has_options = any(tech.optional for tech in techs)
        self.has_round_movement = any(isinstance(tech, RoundMovement) for tech in techs)
        self.tracks = {track: (Space(), *spaces) for track, spaces in tracks.items()}
        self.top = {track: len(spaces) for track, spaces in tracks.items()}
        self.spots = {t: [Spot(t, step) for step in range(top + 1)] for t, top in self.top.items()}
        self.with_benefits = {
            spot for spots in self.spots.values() for spot in spots if self.space(spot) != Space()
        }
        self._medals = {
            track: list(itertools.accumulate((space.medals for space in spaces), max))
            for track, spaces in self.tracks.items()
        }
        self.rovers = sum(space.rover for spaces in tracks.values() for space in spaces)
        for track, spaces in tracks.items():
            for space in spaces:
                if space.tech and (track != "tech" or space.tech > len(techs)):
                    raise Error(f"L{space.tech} must be on the tech track, and be in techs.")
        # The levels that each step of the tech track has unlocked.
        self.levels = tuple(
            tuple(space.tech for space in tracks["tech"][:step] if space.tech)
            for step in range(self.top["tech"] + 1)
        )
        self._abilities: dict[tuple[int, ...], tuple[Ability, ...]] = {}
        # The usual case, looked up at almost every step of a game.
        by_step_alone = type(charter).unlocked is Charter.unlocked
        self.by_tech_step = [self.abilities(levels) for levels in self.levels if by_step_alone]
        charter.check_board(self)

    def space(self, spot: Spot) -> Space:
        return self.tracks[spot.track][spot.step]

    def medals(self, track: str, step: int) -> int:
        """The highest medal at or below a step."""
        return self._medals[track][step]

    def abilities(self, levels: tuple[int, ...]) -> tuple[Ability, ...]:
        """The corporation's own rule, if it has one, and the techs that work at these levels."""
        found = self._abilities.get(levels)
        if found is None:
            own = () if type(self.charter) is Charter else (self.charter,)
            techs = [self.techs[level - 1] for level in self.charter.working(levels)]
            found = self._abilities[levels] = (*own, *techs)
        return found
