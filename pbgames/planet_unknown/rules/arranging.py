"""Setting a position out by hand, for the position editor."""

import copy
from collections.abc import Callable, Collection
from random import Random
from typing import Any, TypeAlias

import msgspec
from msgspec.structs import replace

from pbgames.authoring import Error
from pbgames.planet_unknown.components.event_cards import NoMilestonesEvent
from pbgames.planet_unknown.position.effects import TakeTile
from pbgames.planet_unknown.position.state import Position

Data: TypeAlias = dict[str, Any]  # As `to_dict()` gives it.
Tell: TypeAlias = Callable[[str], None]  # Takes a sentence on what else an edit had to change.
STAGES = ("station", "tiles", "over")  # The phases that a position can be set to.
CHOOSING_OBJECTIVES = ("setup", "objectives")
SETTING_UP = (*CHOOSING_OBJECTIVES, "prepare")


def played_past(state: Position, phases: Collection[str]) -> Position:
    """With what is left of these phases drawn and chosen at random."""
    state, rng = state.copy(), Random(0)
    while state.phase in phases:
        state.apply(rng.choice(state.legal_actions()))
    return state


def finish(state: Position, tell: Tell, phases: Collection[str], data: Data) -> None:
    """An edit that makes sense only after these phases of the set-up ends them."""
    if state.phase in phases:
        data.update(played_past(state, phases).to_dict())
        tell("The set-up's other choices have been made at random.")


def sealed_seats(state: Position) -> list[int]:
    """The seats that have begun this round's turn, which the others do not see yet."""
    if state.before is None:
        return []
    order = state.clockwise()
    seats = list(order[: order.index(state.seat)])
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


def set_top_tile(shape: str, data: Data, tile: str) -> None:
    station = data["station"]
    tiles = stack_of(station, shape)
    if tile in station["scrapped"]:
        station["scrapped"][station["scrapped"].index(tile)] = tiles.pop(0)
    restack(station, shape, [tile, *(other for other in tiles if other != tile)])


def set_stack_height(shape: str, data: Data, height: int) -> None:
    """Tiles leave from the foot of the stack. They stand for those painted on the planets."""
    station = data["station"]
    tiles = stack_of(station, shape) + [t for t in station["scrapped"] if t.startswith(f"{shape}-")]
    if not 0 <= height <= len(tiles):
        raise Error(f"From 0 to {len(tiles)} {shape} tiles are to be had.")
    station["scrapped"] = [t for t in station["scrapped"] if t not in tiles] + tiles[height:]
    restack(station, shape, tiles[:height])


def put_in_force(state: Position, data: Data, number: int | None) -> None:
    """Make an event this round's. Its gains and losses are skipped."""
    data["event"] = number
    techs_wait = isinstance(state.game.pack.events.get(number or 0), NoMilestonesEvent)
    for player, own in zip(state.players, data["players"], strict=True):
        charter = player.corporation.charter
        waits = techs_wait and charter.techs_from_track
        own["awake"] = list(charter.unlocked(player)) if waits else None


def hold_civ_cards(state: Position, tell: Tell, seat: int, data: Data, wanted: list[int]) -> None:
    """A card that was never dealt takes the place of one that was."""
    cards, held = state.game.pack.civ_cards, state.cards(seat)
    _forget_looks(data)
    for card in held.keys() - wanted:
        data["civ_decks"][cards[card].rank - 1].append(card)
        data["civ_log"] = [h for h in data["civ_log"] if h["card"] != card]
    for card in (card for card in wanted if card not in held):
        _check_not_kept(state, data, card)
        rank = cards[card].rank
        deck = data["civ_decks"][rank - 1]
        if card in deck:
            deck.remove(card)
        elif deck:
            tell(f"It takes the place of {cards[deck.pop()].name} in the rank {rank} deck.")
        data["civ_log"].append({"what": "keep", "rank": rank, "seat": seat, "card": card})


def set_civ_deck(state: Position, rank: int, data: Data, cards: list[int]) -> None:
    _forget_looks(data)
    for card in cards:
        _check_not_kept(state, data, card)
    data["civ_decks"][rank - 1] = sorted(set(cards))


def _check_not_kept(state: Position, data: Data, card: int) -> None:
    for handling in data["civ_log"]:
        if handling["card"] == card:
            name = state.game.pack.civ_cards[card].name
            raise Error(f"{state.names[handling['seat']]} has {name}.")


def _forget_looks(data: Data) -> None:
    """Who saw which card no longer holds once the decks are changed."""
    if any(effect.get("borrowed") == "yes" for effect in data["pool"]):
        raise Error("A civ card has been lent for a choice. Let that choice be made first.")
    data["civ_log"] = [handling for handling in data["civ_log"] if handling["what"] == "keep"]


def set_objective(state: Position, tell: Tell, index: int, data: Data, card: int) -> None:
    """The card between one pair of neighbours. If another pair has it, the two change places."""
    finish(state, tell, CHOOSING_OBJECTIVES, data)
    former, data["objectives"][index] = data["objectives"][index], None
    _free_objective(state, tell, data, card, [former])
    data["objectives"][index] = card


def hold_objectives(
    state: Position, tell: Tell, seat: int, place: str, data: Data, cards: list[int]
) -> None:
    finish(state, tell, CHOOSING_OBJECTIVES, data)
    own = (seat, place)
    data["goals"] = [goal for goal in data["goals"] if (goal["seat"], goal["place"]) != own]
    for card in dict.fromkeys(cards):
        drawn = {*cards, *data["objectives"], *(goal["card"] for goal in data["goals"])}
        undrawn = [number for number in state.game.pack.objectives if number not in drawn]
        _free_objective(state, tell, data, card, undrawn)
        data["goals"].append({"seat": seat, "card": card, "place": place})


def _free_objective(state: Position, tell: Tell, data: Data, card: int, spare: list[int]) -> None:
    """Take an objective card from wherever it is. One between neighbours gets a `spare`."""
    cards = state.game.pack.objectives
    for goal in [goal for goal in data["goals"] if goal["card"] == card]:
        data["goals"].remove(goal)
        if goal["place"] != "gone":
            tell(f"{state.names[goal['seat']]} had that card, and has lost it.")
    if card in data["objectives"] and spare:
        index = data["objectives"].index(card)
        data["objectives"][index] = spare[0]
        tell(f"That card was objective {index + 1}, which is now {cards[spare[0]].name}.")
