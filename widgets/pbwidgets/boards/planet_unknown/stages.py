"""The moments of a round that a position can be set to."""

import copy
from random import Random

import msgspec

from pbgames.planet_unknown.placing import TakeTile
from pbgames.planet_unknown.state import Position
from pbwidgets.boards.edits import Data

STAGES = {"station": "Turning the station", "tiles": "Taking tiles", "over": "The game is over"}


def settled(state: Position) -> Position:
    """Past the set-up; and since tiles are taken at once, before anyone has taken this round's."""
    state, rng = state.copy(), Random(0)
    while state.phase in ("setup", "objectives", "prepare"):
        state.apply(rng.choice(state.legal_actions()))
    data = copy.deepcopy(state.to_dict())
    if state.before:
        data.update(data["before"], movement=0)
        set_stage(data, "tiles")
    return state.edited(data)


def set_stage(data: Data, stage: str) -> None:
    """Whatever was pending is dropped."""
    for player in data["players"]:
        player.update(later=[], stuck=False, awake=None)
    if data["phase"] == "tiles":
        data["players"][data["seat"]]["movement_due"] += data["movement"]
    data.update(phase=stage, seat=data["commander"], pool=[], movement=0, engaged=False)
    data.update(before=None, ending=(data["ending"] or "end.no-fit") if stage == "over" else None)
    if stage != "tiles":
        data["event"] = None
        return
    first = data["players"][data["seat"]]
    data.update(
        pool=[msgspec.to_builtins(TakeTile())], engaged=True, movement=first["movement_due"]
    )
    first["movement_due"] = 0
    keep_in_step(data)


def keep_in_step(data: Data) -> None:
    """While tiles are taken, the others see the table as it was. An edit changes that too."""
    if data["phase"] == "tiles":
        data["before"] = copy.deepcopy({"players": data["players"], "station": data["station"]})
        data["before"]["players"][data["seat"]]["movement_due"] = data["movement"]
