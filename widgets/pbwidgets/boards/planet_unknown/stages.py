"""The moments of a round that a position can be set to, and editing while a round is under way."""

import copy
from collections.abc import Collection
from random import Random

import msgspec
from msgspec.structs import replace

from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules.placing import TakeTile
from pbwidgets.boards.edits import Data
from pbwidgets.boards.planet_unknown.painting import restack, stack_of

STAGES = {"station": "Turning the station", "tiles": "Taking tiles", "over": "The game is over"}
CHOOSING_OBJECTIVES = ("setup", "objectives")
SETTING_UP = (*CHOOSING_OBJECTIVES, "prepare")


def played_past(state: Position, phases: Collection[str]) -> Position:
    """With what is left of these phases drawn and chosen at random."""
    state, rng = state.copy(), Random(0)
    while state.phase in phases:
        state.apply(rng.choice(state.legal_actions()))
    return state


def sealed_seats(state: Position) -> list[int]:
    """The seats that have begun this round's turn, which the others do not see yet."""
    if state.before is None:
        return []
    players = len(state.players)
    ready = (state.seat - state.commander) % players
    seats = [(state.commander + turn) % players for turn in range(ready)]
    at_the_start = replace(state.before[0][state.seat], movement_due=0)
    untouched = state.player == at_the_start and state.pool == [TakeTile()]
    return seats if untouched else [*seats, state.seat]


def under_way(state: Position) -> bool:
    """Whether it stands inside a step that the players take one after another."""
    return state.phase not in STAGES or bool(sealed_seats(state))


def set_stage(data: Data, stage: str) -> None:
    """Whatever was pending is dropped."""
    for player in data["players"]:
        player.update(later=[], stuck=False, awake=player["awake"] if stage == "tiles" else None)
    if data["phase"] == "tiles":
        data["players"][data["seat"]]["movement_due"] += data["movement"]
    data.update(phase=stage, seat=data["commander"], pool=[], movement=0, engaged=False)
    data.update(before=None, ending=(data["ending"] or "end.no-fit") if stage == "over" else None)
    if stage != "tiles":
        data["event"] = None
        return
    data["before"] = copy.deepcopy({"players": data["players"], "station": data["station"]})
    first = data["players"][data["seat"]]
    data.update(
        pool=[msgspec.to_builtins(TakeTile())], engaged=True, movement=first["movement_due"]
    )
    first["movement_due"] = 0


def keep_in_step(state: Position, data: Data) -> None:
    """Carry an edit of `state` into the table as the others see it while tiles are taken.

    A seat that has begun its turn stays as it was there, and its tile stays on its stack.
    """
    if state.before is None or data["before"] is None:
        return
    before, sealed = data["before"], sealed_seats(state)
    for seat, seen in enumerate(before["players"]):
        if seat not in sealed:
            seen.update(copy.deepcopy(data["players"][seat]), movement_due=seen["movement_due"])
    station = before["station"] = copy.deepcopy(data["station"])
    laid = {place.tile.name for seat in sealed for place in state.before[0][seat].planet.tiles}
    station["scrapped"] = [tile for tile in station["scrapped"] if tile not in laid]
    stacks = zip(station["stacks"], state.before[1].stacks, state.station.stacks, strict=True)
    for shape, was, now in stacks:
        taken = [tile.name for tile in was.top if tile not in (*now.top, *now.middle)]
        rest = [tile for tile in stack_of(station, shape) if tile not in (*laid, *taken)]
        restack(station, shape, taken + rest)
        station["scrapped"] = [tile for tile in station["scrapped"] if tile not in taken]
