"""Makeshift: trackers may change tracks as they climb."""

from pbgames.core.errors import Error
from pbgames.planet_unknown.components.abilities import Ability, Power, Small
from pbgames.planet_unknown.components.corporation import Charter
from pbgames.planet_unknown.components.player_boards import PlayerBoards
from pbgames.planet_unknown.components.spaces import Spot
from pbgames.planet_unknown.components.terrain import TRACKS


class Makeshift(Charter, frozen=True, tag="makeshift"):
    rule = "corporation.makeshift"
    collides = True

    def spot(self, player: PlayerBoards, tracker: str) -> Spot:
        return Spot(str(player.memo.get(f"{tracker} on", tracker)), player.tracks[tracker])

    def spots(self, player: PlayerBoards) -> list[Spot]:
        return [self.spot(player, tracker) for tracker in TRACKS]

    def put(self, player: PlayerBoards, tracker: str, spot: Spot) -> None:
        player.tracks[tracker] = spot.step
        player.remember(f"{tracker} on", None if spot.track == tracker else spot.track)

    def ahead(self, player: PlayerBoards, tracker: str) -> list[Spot]:
        track, step = self.spot(player, tracker)
        at, wraps = TRACKS.index(track), player.has(Wraparound)
        beside = [
            TRACKS[i % len(TRACKS)] for i in (at - 1, at + 1) if wraps or 0 <= i < len(TRACKS)
        ]
        spots = [Spot(lane, step + 1) for lane in (track, *beside)]
        if player.has(Sidestep):
            spots += [Spot(lane, step) for lane in beside]
        taken, top = self.spots(player), player.corporation.top
        return [spot for spot in spots if spot.step <= top[spot.track] and spot not in taken]

    def enabler(self, player: PlayerBoards, tracker: str, spot: Spot) -> Ability | None:
        track, step = self.spot(player, tracker)
        if {track, spot.track} == {TRACKS[0], TRACKS[-1]}:
            return Wraparound()
        return Sidestep() if spot.step == step else None

    def behind(self, player: PlayerBoards, tracker: str) -> Spot | None:
        track, step = self.spot(player, tracker)
        below = Spot(track, step - 1)
        return below if step and below not in self.spots(player) else None

    def highest(self, player: PlayerBoards, track: str) -> int:
        """The step of the leading tracker on a track: 0 if there is none."""
        return max((step for lane, step in self.spots(player) if lane == track), default=0)

    def at_top(self, player: PlayerBoards, track: str) -> bool:
        return self.highest(player, track) == player.corporation.top[track]

    def unlocked(self, player: PlayerBoards) -> tuple[int, ...]:
        return player.corporation.levels[self.highest(player, "tech")]

    def tracker_medals(self, player: PlayerBoards, tracker: str) -> int:
        track, step = self.spot(player, tracker)
        step = self.highest(player, track) if player.has(Slipstream) else step
        return player.corporation.medals(track, step)

    def check(self, player: PlayerBoards) -> None:
        spots, top = self.spots(player), player.corporation.top
        if len(set(spots)) < len(spots) or any(step > top.get(lane, -1) for lane, step in spots):
            raise Error("Each tracker must stand on a space of its own.")


class Wraparound(Ability, frozen=True, tag="wraparound"):
    rule = "tech.wraparound"


class Carpool(Ability, frozen=True, tag="carpool"):
    rule = "tech.carpool"
    extra: Small = 1

    def movement(self, player: PlayerBoards, steps: int) -> int:
        charter = player.corporation.charter
        sharing = sum(charter.spot(player, tracker).track == "rover" for tracker in TRACKS)
        return steps + self.extra if sharing >= 2 else steps


class Sidestep(Ability, frozen=True, tag="sidestep"):
    rule = "tech.sidestep"


class Backtrack(Power, frozen=True, tag="backtrack"):
    rule = "tech.backtrack"
    once = "round"


class Slipstream(Ability, frozen=True, tag="slipstream"):
    rule = "tech.slipstream"
    scores = True
