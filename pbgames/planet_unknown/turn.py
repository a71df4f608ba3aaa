"""One player's turn: a pool of pending effects in any order, with rover movement in between."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pbgames.core.actions import Action, Chain
from pbgames.core.rules import Refusal
from pbgames.core.words import series
from pbgames.planet_unknown import actions as do
from pbgames.planet_unknown import rovers
from pbgames.planet_unknown.civ import ChooseCard
from pbgames.planet_unknown.effects import Effect
from pbgames.planet_unknown.placing import TakeTile, water_on_ice

if TYPE_CHECKING:
    from pbgames.planet_unknown.state import Position

_DONE = do.Done()
_NO_PATCH = Refusal("patch.gain", "You have no patch. They come from the biomass track.")
_ONE_TILE = Refusal("tile.take", "You take one tile a round, once the station has turned.")
_NO_CARD = "Only a civ card that you have just kept lets you do that."
# Why an action is refused when no pending effect asks for one of its kind.
_UNASKED: dict[type[Action], Refusal] = {
    do.Turn: Refusal("round.station", "Only the commander turns the station, as a round begins."),
    do.Place: _ONE_TILE,
    do.Take: _ONE_TILE,
    do.Advance: Refusal("track.advance", "Nothing is waiting to advance that tracker."),
    do.UseEnergy: Refusal("energy.area", "You have no energy resource to use."),
    do.Boost: Refusal("track.synergy", "You have no synergy boost to spend."),
    do.Patch: _NO_PATCH,
    do.StorePatch: _NO_PATCH,
    do.Deploy: Refusal("rover.deploy", "A rover is deployed only at a rover milestone."),
    do.Keep: Refusal("civ.milestone", "Civ cards are earned at milestones of the civ track."),
    do.Collect: Refusal("card.collect-lifepods", _NO_CARD),
    do.Jump: Refusal("card.jump", _NO_CARD),
    do.Clear: Refusal("card.clear-line", _NO_CARD),
    do.Destroy: Refusal("card.destroy-meteorites", _NO_CARD),
}


def pending(state: Position) -> list[Effect]:
    """The different effects that the acting player could resolve now."""
    pool = state.pool
    if len(pool) < 2:
        return [pool[0]] if pool and pool[0].possible(state) else []
    different = [urgent] if (urgent := _urgent(state)) else dict.fromkeys(pool)
    return [effect for effect in different if effect.possible(state)]


def _urgent(state: Position) -> Effect | None:
    for effect in state.pool:
        if effect.urgent:
            return effect
    return None


def _concerned(state: Position, action: Action) -> list[Effect]:
    urgent = _urgent(state)
    return [effect for effect in ([urgent] if urgent else state.pool) if effect.concerns(action)]


def legal_actions(state: Position) -> Sequence[Action]:
    lists = [effect.choices(state) for effect in pending(state)] or [[_DONE]]
    if state.movement and not _urgent(state):
        lists.append(rovers.moves(state))
    if len(lists) == 1:
        return lists[0]
    merged: list[Action] = []
    for actions in lists:
        if not isinstance(actions, list):
            return Chain(*lists)
        merged += actions
    return list(dict.fromkeys(merged))


def prompt(state: Position) -> str:
    effects = pending(state)
    if any(isinstance(e, TakeTile) and isinstance(e.choices(state)[0], do.Take) for e in effects):
        return "Neither tile fits. Take one for its resources."
    tasks = [effect.label(state) for effect in effects]
    if not _urgent(state) and rovers.can_move(state):
        drive = f"drive your rovers ({state.movement} movement left)"
        tasks += [drive] if tasks else [f"{drive}, or end your turn"]
    text = series(tasks) + (", in any order" if len(tasks) > 1 else "") or "end your turn"
    return f"{text[0].upper()}{text[1:]}."


def refusal(state: Position, action: Action) -> Refusal | None:
    urgent = _urgent(state)
    if urgent and not urgent.concerns(action) and (urgent.possible(state) or action != _DONE):
        return Refusal(urgent.rule, f"First {urgent.label(state)}.")
    if isinstance(action, do.Move):
        return rovers.move_refusal(state, action)
    if isinstance(action, do.Done):
        tasks = series(effect.label(state) for effect in pending(state))
        return Refusal("round.effects", f"You must still {tasks}.") if tasks else None
    refusals = [effect.refusal(state, action) for effect in _concerned(state, action)]
    if refusals:
        return None if None in refusals else refusals[0]
    if action == do.Advance("water") and _water_missed_ice(state):
        return Refusal(
            "water.ice", "None of your tile's water lies on ice, so it does not advance."
        )
    return unasked(action)


def unasked(action: Action) -> Refusal:
    return _UNASKED.get(type(action)) or Refusal("play.chance", "Only chance does that.")


def _water_missed_ice(state: Position) -> bool:
    planet = state.player.planet
    if not planet.tiles or any(isinstance(effect, TakeTile) for effect in state.pool):
        return False
    return "water" in planet.tiles[-1].tile.resources and not water_on_ice(planet, planet.tiles[-1])


def play(state: Position, action: Action) -> None:
    if isinstance(action, do.Move):
        rovers.move(state, action)
    elif isinstance(action, do.Done):
        unspent = f", with {state.movement} movement unspent" if state.movement else ""
        state.tell("round.effects", f"{state.name} stops{unspent}.")
        state.movement = 0
    else:
        concerned = state.pool[:] if len(state.pool) == 1 else _concerned(state, action)
        if len(concerned) > 1:
            concerned = [e for e in concerned if e.refusal(state, action) is None]
        state.pool.remove(concerned[0])
        earlier = len(state.player.milestones)
        concerned[0].resolve(state, action)
        if state.phase != "tiles":
            _choose_at_once(state, earlier)


def _choose_at_once(state: Position, earlier: int) -> None:
    """A milestone reached outside the placing of tiles does not wait for the civ step."""
    player = state.player
    state.pool += [ChooseCard(rank) for rank in player.milestones[earlier:]]
    player.milestones = player.milestones[:earlier]


def settle(state: Position) -> bool:
    """Do all that needs no choice. True if the player is left with one; False if the turn ends."""
    player = state.player
    while True:
        effects = pending(state)
        if not effects and (urgent := _urgent(state)):
            state.pool.remove(urgent)
            urgent.lapse(state)
        elif len(effects) == 1 and effects[0].automatic:
            play(state, effects[0].choices(state)[0])
        elif effects:
            return True
        elif player.milestones and state.phase != "tiles":
            state.pool.append(ChooseCard(player.milestones[0]))
            player.milestones = player.milestones[1:]
        elif state.movement and rovers.can_move(state):
            return True
        else:
            break
    while state.pool:
        state.pool.pop(0).lapse(state)
    state.movement = 0
    return False
