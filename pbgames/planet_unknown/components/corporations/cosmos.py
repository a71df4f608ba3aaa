"""Cosmos Inc.: lifepods may cover spaces of the tracks, which trackers then jump over."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pbgames.core.errors import Error
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.abilities import Ability, Power, Small
from pbgames.planet_unknown.components.corporation import Charter
from pbgames.planet_unknown.components.planet import Planet
from pbgames.planet_unknown.components.spaces import Space, Spot
from pbgames.planet_unknown.components.terrain import TRACKS
from pbgames.planet_unknown.position.actions import Place
from pbgames.planet_unknown.position.effects import Question
from pbgames.planet_unknown.position.player import Player
from pbgames.planet_unknown.rules import tracks

if TYPE_CHECKING:
    from pbgames.planet_unknown.position.state import Position


def covered(player: Player) -> list[Spot]:
    return [spot for key in player.memo if (spot := Spot.read(key.removeprefix("lifepod ")))]


def _clear(player: Player, track: str, steps: range) -> list[Spot]:
    return [Spot(track, step) for step in steps if f"lifepod {track}{step}" not in player.memo]


class Cosmos(Charter, frozen=True, tag="cosmos"):
    rule = "corporation.cosmos"
    plain = False

    def ahead(self, player: Player, tracker: str) -> list[Spot]:
        above = range(player.tracks[tracker] + 1, player.corporation.top[tracker] + 1)
        return _clear(player, tracker, above)[:1]

    def behind(self, player: Player, tracker: str) -> Spot | None:
        return next(reversed(_clear(player, tracker, range(player.tracks[tracker]))), None)

    def tracker_medals(self, player: Player, tracker: str) -> int:
        return max(space.medals for space in self._reached(player, tracker))

    def unlocked(self, player: Player) -> tuple[int, ...]:
        levels = player.corporation.levels[player.tracks["tech"]]
        if not any(key.startswith("lifepod tech") for key in player.memo):
            return levels
        return tuple(space.tech for space in self._reached(player, "tech") if space.tech)

    def _reached(self, player: Player, track: str) -> list[Space]:
        spots = _clear(player, track, range(player.tracks[track] + 1))
        return [player.corporation.space(spot) for spot in spots]

    def scoring_lifepods(self, player: Player) -> int:
        return player.lifepods - len(covered(player))

    def lifepod_collected(self, state: Position) -> None:
        state.pool.append(PutLifepod())

    def check(self, player: Player) -> None:
        for track, step in covered(player):
            if not 0 < step < player.corporation.top[track] or step == player.tracks[track]:
                raise Error(f"No lifepod can lie on {track} step {step}.")
        if self.scoring_lifepods(player) < 0:
            raise Error("More lifepods lie on the tracks than have been collected.")


class PutLifepod(Question, frozen=True, tag="put-lifepod"):
    """The lifepod waits in the scoring area until this is answered."""

    rule = "corporation.cosmos"

    def label(self, state: Position) -> str:
        return "put the lifepod on a track, or keep it to score"

    def options(self, state: Position) -> dict[str, str]:
        player, options = state.player, {"score": "Keep it to score"}
        if player.corporation.charter.scoring_lifepods(player):
            for track in TRACKS:
                for spot in _clear(player, track, range(1, player.corporation.top[track])):
                    if spot.step != player.tracks[track]:
                        options[str(spot)] = f"Cover {player.corporation.space(spot)}"
        return options

    def answer(self, state: Position, option: str) -> None:
        player, spot = state.player, Spot.read(option)
        where = f"on {spot.track} step {spot.step}" if spot else "in the scoring area"
        state.tell(self.rule, f"{state.name} puts a lifepod {where}.")
        if spot:
            before = player.corporation.charter.unlocked(player)
            player.remember(f"lifepod {spot}", 1)
            tracks.update_techs(state, before)


class LiftLifepod(Question, frozen=True, tag="lift-lifepod"):
    """The first half of repositioning, with how many lifepods are `left` to move."""

    rule = "corporation.cosmos"
    left: Small = 1

    def label(self, state: Position) -> str:
        return "pick a lifepod to reposition"

    def options(self, state: Position) -> dict[str, str]:
        player = state.player
        options = {str(spot): "Lift this lifepod" for spot in covered(player)}
        if player.corporation.charter.scoring_lifepods(player):
            options["score"] = "One from the scoring area"
        return {**options, "none": "Move no more"}

    def answer(self, state: Position, option: str) -> None:
        if option == "none":
            state.tell(self.rule, f"{state.name} leaves the lifepods where they are.")
            return
        player = state.player
        before = player.corporation.charter.unlocked(player)
        player.remember(f"lifepod {option}", None)
        state.tell(self.rule, f"{state.name} picks up a lifepod.")
        tracks.update_techs(state, before)
        state.pool[:0] = [PutLifepod(), *[LiftLifepod(self.left - 1)] * (self.left > 1)]


class DiagonalDrive(Ability, frozen=True, tag="diagonal-drive"):
    rule = "tech.diagonal-drive"

    def reach(self, planet: Planet, origin: int, reach: int) -> int:
        return reach | (beside := origin << 1 | origin >> 1) << grid.STRIDE | beside >> grid.STRIDE


class _Reposition(Power, frozen=True):
    lifepods: Small = 1

    def ready(self, state: Position) -> bool:
        return state.player.lifepods > 0

    def work(self, state: Position) -> None:
        state.pool.append(LiftLifepod(self.lifepods))


class Reshuffle(_Reposition, frozen=True, tag="reshuffle"):
    rule = "tech.reshuffle"
    once = "game"
    lifepods: Small = 3


class Dispatch(_Reposition, frozen=True, tag="dispatch"):
    rule = "tech.dispatch"
    once = "round"


class PoweredLift(Ability, frozen=True, tag="powered-lift"):
    rule = "tech.powered-lift"
    optional = True

    def tile_placed(self, state: Position, place: Place) -> None:
        if "energy" in place.tile.resources:
            state.player.remember("energy tile", state.round)

    def uses(self, state: Position) -> Sequence[str]:
        player = state.player
        return [""] * (player.memo.get("energy tile") == state.round and player.lifepods > 0)

    def use(self, state: Position, on: str) -> None:
        state.player.remember("energy tile", None)
        state.pool.append(LiftLifepod())


class PowerGrid(Ability, frozen=True, tag="power-grid"):
    """Free steps could repeat for ever, so there are at `most` so many in a round."""

    rule = "tech.power-grid"
    most: Small = 30

    def free_squares(self, state: Position) -> int:
        if self._taken(state) >= self.most:
            return 0
        return state.player.planet.counted().squares_with("energy")

    def free_step_taken(self, state: Position) -> None:
        state.player.remember("free steps", self._taken(state) + 1)
        state.player.remember("free steps in", state.round)

    def _taken(self, state: Position) -> int:
        memo = state.player.memo
        steps = memo.get("free steps")
        return steps if isinstance(steps, int) and memo.get("free steps in") == state.round else 0
