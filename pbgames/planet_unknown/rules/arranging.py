"""Setting a position out by hand, for the position editor."""

import copy
from collections.abc import Collection
from random import Random
from typing import Any, TypeAlias

import msgspec
from msgspec.structs import replace

from pbgames.authoring import Error
from pbgames.planet_unknown.components.event_cards import NoMilestonesEvent
from pbgames.planet_unknown.position.effects import TakeTile
from pbgames.planet_unknown.position.state import Position

Data: TypeAlias = dict[str, Any]  # As `to_dict()` gives it.
STAGES = ("station", "tiles", "over")  # The phases that a position can be set to.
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


def stack_of(station: Data, shape: str) -> list[str]:
    """A stack's tiles, the top one first."""
    stack = station["stacks"][shape]
    return [*filter(None, [stack["top"]]), *stack["below"].split()]


def restack(station: Data, shape: str, tiles: list[str]) -> None:
    station["stacks"][shape] = {"top": next(iter(tiles), None), "below": " ".join(tiles[1:])}


def put_in_force(state: Position, data: Data, number: int | None) -> None:
    """Make an event this round's. Its gains and losses are skipped."""
    data["event"] = number
    techs_wait = isinstance(state.game.pack.events.get(number or 0), NoMilestonesEvent)
    for player, own in zip(state.players, data["players"], strict=True):
        charter = player.corporation.charter
        waits = techs_wait and charter.techs_from_track
        own["awake"] = list(charter.unlocked(player)) if waits else None


def forget_looks(data: Data) -> None:
    """Who saw which card no longer holds once the decks are changed."""
    if any(effect.get("borrowed") == "yes" for effect in data["pool"]):
        raise Error("A civ card has been lent for a choice. Let that choice be made first.")
    data["civ_log"] = [handling for handling in data["civ_log"] if handling["what"] == "keep"]
