"""What the charter and techs of Cosmos Inc. do in play."""

from collections.abc import Sequence

from pbgames.planet_unknown.components.corporations.cosmos import (
    Cosmos,
    PoweredLift,
    PowerGrid,
    Reposition,
    covered,
    uncovered,
)
from pbgames.planet_unknown.components.spaces import Spot
from pbgames.planet_unknown.components.terrain import TRACKS
from pbgames.planet_unknown.components.tiles import Place
from pbgames.planet_unknown.position.effects import LiftLifepod, PutLifepod
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules import tracks, triggers
from pbgames.planet_unknown.rules.resolvers import QuestionResolver, resolves


@triggers.lifepod_collected.of(Cosmos)
def _(charter: Cosmos, state: Position) -> None:
    state.pool.append(PutLifepod())


@resolves(PutLifepod)
class PutLifepodResolver(QuestionResolver[PutLifepod]):
    def options(self, state: Position, effect: PutLifepod) -> dict[str, str]:
        player, options = state.player, {"score": "Keep the lifepod to score"}
        if player.corporation.charter.scoring_lifepods(player):
            for track in TRACKS:
                for spot in uncovered(player, track, range(1, player.corporation.top[track])):
                    if spot.step != player.tracks[track]:
                        options[str(spot)] = f"Put the lifepod on {spot.title}"
        return options

    def answer(self, state: Position, effect: PutLifepod, option: str) -> None:
        player, spot = state.player, Spot.read(option)
        where = f"on {spot.title}" if spot else "in the scoring area"
        state.tell(effect.rule, f"puts a lifepod {where}.", state.seat)
        if spot:
            before = player.corporation.charter.unlocked(player)
            player.remember(f"lifepod {spot}", 1)
            tracks.update_techs(state, before)


@resolves(LiftLifepod)
class LiftLifepodResolver(QuestionResolver[LiftLifepod]):
    def options(self, state: Position, effect: LiftLifepod) -> dict[str, str]:
        player = state.player
        options = {str(spot): f"Lift the lifepod from {spot.title}" for spot in covered(player)}
        if player.corporation.charter.scoring_lifepods(player):
            options["score"] = "Lift a scoring lifepod"
        return {**options, "none": "Lift no more"}

    def answer(self, state: Position, effect: LiftLifepod, option: str) -> None:
        if option == "none":
            state.tell(effect.rule, "leaves the lifepods where they are.", state.seat)
            return
        player = state.player
        before = player.corporation.charter.unlocked(player)
        player.remember(f"lifepod {option}", None)
        state.tell(effect.rule, "picks up a lifepod.", state.seat)
        tracks.update_techs(state, before)
        more = [LiftLifepod(effect.left - 1)] if effect.left > 1 else []
        state.pool[:0] = [PutLifepod(), *more]


@triggers.ready.of(Reposition)
def _(tech: Reposition, state: Position) -> bool:
    return state.player.lifepods > 0


@triggers.work.of(Reposition)
def _(tech: Reposition, state: Position) -> None:
    state.pool.append(LiftLifepod(tech.lifepods))


@triggers.tile_placed.of(PoweredLift)
def _(tech: PoweredLift, state: Position, place: Place) -> None:
    if "energy" in place.tile.resources:
        state.player.remember("energy tile", state.round)


@triggers.uses.of(PoweredLift)
def _(tech: PoweredLift, state: Position) -> Sequence[str]:
    player = state.player
    usable = player.memo.get("energy tile") == state.round and player.lifepods > 0
    return ("",) if usable else ()


@triggers.use.of(PoweredLift)
def _(tech: PoweredLift, state: Position, on: str) -> None:
    state.player.remember("energy tile", None)
    state.pool.append(LiftLifepod())


@triggers.free_squares.of(PowerGrid)
def _(tech: PowerGrid, state: Position) -> int:
    if _taken(state) >= tech.most:
        return 0
    return state.player.planet.counted().squares_with("energy")


@triggers.free_step_taken.of(PowerGrid)
def _(tech: PowerGrid, state: Position) -> None:
    state.player.remember("free steps", _taken(state) + 1)
    state.player.remember("free steps in", state.round)


def _taken(state: Position) -> int:
    memo = state.player.memo
    steps = memo.get("free steps")
    return steps if isinstance(steps, int) and memo.get("free steps in") == state.round else 0
