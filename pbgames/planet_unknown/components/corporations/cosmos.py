"""Cosmos Inc.: lifepods may cover spaces of the tracks, which trackers then jump over."""

from pbgames.core.errors import Error
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.abilities import Ability, Power, Small
from pbgames.planet_unknown.components.corporation import Charter
from pbgames.planet_unknown.components.planet import Planet
from pbgames.planet_unknown.components.player_boards import PlayerBoards
from pbgames.planet_unknown.components.spaces import Space, Spot


def covered(player: PlayerBoards) -> list[Spot]:
    return [spot for key in player.memo if (spot := Spot.read(key.removeprefix("lifepod ")))]


def uncovered(player: PlayerBoards, track: str, steps: range) -> list[Spot]:
    return [Spot(track, step) for step in steps if f"lifepod {track}{step}" not in player.memo]


class Cosmos(Charter, frozen=True, tag="cosmos"):
    rule = "corporation.cosmos"
    plain = False

    def ahead(self, player: PlayerBoards, tracker: str) -> list[Spot]:
        above = range(player.tracks[tracker] + 1, player.corporation.top[tracker] + 1)
        return uncovered(player, tracker, above)[:1]

    def behind(self, player: PlayerBoards, tracker: str) -> Spot | None:
        return next(reversed(uncovered(player, tracker, range(player.tracks[tracker]))), None)

    def tracker_medals(self, player: PlayerBoards, tracker: str) -> int:
        return max(space.medals for space in self._reached(player, tracker))

    def unlocked(self, player: PlayerBoards) -> tuple[int, ...]:
        levels = player.corporation.levels[player.tracks["tech"]]
        if not any(key.startswith("lifepod tech") for key in player.memo):
            return levels
        return tuple(space.tech for space in self._reached(player, "tech") if space.tech)

    def _reached(self, player: PlayerBoards, track: str) -> list[Space]:
        spots = uncovered(player, track, range(player.tracks[track] + 1))
        return [player.corporation.space(spot) for spot in spots]

    def scoring_lifepods(self, player: PlayerBoards) -> int:
        return player.lifepods - len(covered(player))

    def check(self, player: PlayerBoards) -> None:
        for track, step in covered(player):
            if not 0 < step < player.corporation.top[track] or step == player.tracks[track]:
                raise Error(f"No lifepod can lie on {track} step {step}.")
        if self.scoring_lifepods(player) < 0:
            raise Error("More lifepods lie on the tracks than have been collected.")


class DiagonalDrive(Ability, frozen=True, tag="diagonal-drive"):
    rule = "tech.diagonal-drive"

    def reach(self, planet: Planet, origin: int, reach: int) -> int:
        return reach | (beside := origin << 1 | origin >> 1) << grid.STRIDE | beside >> grid.STRIDE


class Reposition(Power, frozen=True):
    lifepods: Small = 1


class Reshuffle(Reposition, frozen=True, tag="reshuffle"):
    rule = "tech.reshuffle"
    once = "game"
    lifepods: Small = 3


class Dispatch(Reposition, frozen=True, tag="dispatch"):
    rule = "tech.dispatch"
    once = "round"


class PoweredLift(Ability, frozen=True, tag="powered-lift"):
    rule = "tech.powered-lift"
    optional = True


class PowerGrid(Ability, frozen=True, tag="power-grid"):
    """Free steps could repeat for ever, so there are at `most` so many in a round."""

    rule = "tech.power-grid"
    most: Small = 30
