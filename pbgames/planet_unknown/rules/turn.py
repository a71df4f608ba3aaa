"""One player's turn: a pool of pending effects in any order, with rovers and techs in between."""

from collections.abc import Sequence

from pbgames.authoring import Step, Task
from pbgames.core.play.actions import Action, Chain
from pbgames.core.rulebook.rules import Refusal
from pbgames.core.words import capital, series
from pbgames.planet_unknown.components.abilities import RoundMovement
from pbgames.planet_unknown.components.planet import water_on_ice
from pbgames.planet_unknown.position import actions as do
from pbgames.planet_unknown.position.effects import Effect, Resource, TakeTile, first_urgent
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules import dealing, modding, rovers, techs, triggers
from pbgames.planet_unknown.rules.placing import tile_of_the_turn
from pbgames.planet_unknown.rules.resolvers import RESOLVERS, choices_for

_DONE = do.Done()
_NO_PATCH = Refusal("patch.gain", "You have no patch. They come from the biomass track.")
_ONE_TILE = Refusal("tile.take", "You take one tile a round, once the station has turned.")
_NOT_ASKED = Refusal("round.effects", "No card, event or tech asks you to do that now.")
# Why an action is refused when no pending effect asks for one of its kind.
_UNASKED: dict[type[Action], Refusal] = {
    do.Turn: Refusal("round.station", "The station turns only as a round begins."),
    do.Place: _ONE_TILE,
    do.Take: _ONE_TILE,
    do.Advance: Refusal("track.advance", "Nothing is waiting to advance that tracker."),
    do.UseEnergy: Refusal("energy.area", "You have no energy resource to use."),
    do.Boost: Refusal("track.synergy", "You have no synergy boost to spend."),
    do.Patch: _NO_PATCH,
    do.StorePatch: _NO_PATCH,
    do.Deploy: Refusal("rover.deploy", "A rover is deployed only at a rover milestone."),
    do.Keep: Refusal("civ.milestone", "Civ cards are earned at milestones of the civ track."),
}


def pending(state: Position) -> list[Effect]:
    """The different effects that the acting player could resolve now."""
    possible = [e for e in _different(state.pool) if RESOLVERS[type(e)].possible(state, e)]
    return [e for e in possible if not modding.ban_on(state, e)] if state.twists else possible


def _different(pool: list[Effect]) -> list[Effect]:
    """An urgent effect stands alone."""
    different: list[Effect] = []
    for effect in pool:
        if effect.urgent:
            return [effect]
        if effect not in different:
            different.append(effect)
    return different


def optional_actions(state: Position) -> Sequence[Action]:
    """What the player may do, but need not."""
    if state.pool and first_urgent(state.pool):
        return ()
    if state.players[state.seat].corporation.has_options:
        return [*rovers.moves(state), *dict.fromkeys(techs.offers(state))]
    return rovers.moves(state)


def _unasked(state: Position, action: Action) -> Refusal:
    """Why no pending effect asks for this action."""
    if action == do.Advance("water") and _water_missed_ice(state):
        return Refusal("water.ice", "None of your tile's water lies on ice: it does not advance.")
    if isinstance(action, do.Turn) and state.game.clockwork:
        return Refusal("round.clockwork", "In this game the station turns by itself.")
    for ability in state.abilities():
        if reason := triggers.withholds(ability, state, action):
            return Refusal(ability.rule, reason)
    return _UNASKED.get(type(action), _NOT_ASKED)


def _refusal_by(state: Position, effect: Effect, action: Action) -> Refusal | None:
    return RESOLVERS[type(effect)].refusal(state, effect, action)


def _concerned(state: Position, action: Action) -> list[Effect]:
    concerned = []
    for effect in state.pool:
        if effect.urgent:
            return [effect] if effect.concerns(action) else []
        if effect.concerns(action):
            concerned.append(effect)
    return concerned


def _water_missed_ice(state: Position) -> bool:
    place = tile_of_the_turn(state)
    if place is None or "water" not in place.tile.resources:
        return False
    return not water_on_ice(state.player.planet, place)


def _resolved_by(state: Position, action: Action) -> Effect:
    """The first pending effect that allows a legal action."""
    concerned = _concerned(state, action)
    if len(concerned) == 1:
        return concerned[0]
    return min(concerned, key=lambda effect: _refusal_by(state, effect, action) is not None)


def settle(state: Position) -> bool:
    """Do all that needs no choice. True if a choice or a draw is left; False if the turn ends.

    It also stops wherever mods have something to hear, since they may add to the turn.
    """
    player, modded = state.players[state.seat], state.twists
    while True:
        if modded and modding.has_news(state):
            return True
        pool = state.pool
        if pool and (urgent := first_urgent(pool)):
            resolver = RESOLVERS[type(urgent)]
            if resolver.draw(state, urgent) or resolver.possible(state, urgent):
                return True
            pool.remove(urgent)
            resolver.lapse(state, urgent)
            continue
        last = None  # The one effect that could be resolved, if it needs no choice.
        for effect in pending(state) if modded else pool:
            if not effect.automatic:
                if RESOLVERS[type(effect)].possible(state, effect):
                    return True
            elif last is None:
                last = effect
            elif effect != last:
                return True
        if last is not None:
            has_options = state.movement or player.corporation.has_options
            if has_options and not _order_is_moot(state, last):
                return True
            if modded and state._mods_offer():
                return True
            state.engaged = True
            pool.remove(last)
            resolver = RESOLVERS[type(last)]
            resolver.resolve(state, last, resolver.choices(state, last)[0])
        elif player.later and state.phase != "tiles":
            pool.append(player.later[0])
            player.later = player.later[1:]
        else:
            break
    has_options = state.movement or player.corporation.has_options
    if has_options and state.engaged and state.phase != "event" and optional_actions(state):
        return True
    if modded and state.engaged and state._mods_offer():
        return True
    while pool:
        _lapse(state, pool.pop(0))
    if modded and modding.has_news(state):
        return True
    if state.phase == "event":
        player.movement_due += state.movement
    state.movement = 0
    return False


def _lapse(state: Position, effect: Effect) -> None:
    if state.twists and (ban := modding.ban_on(state, effect)):
        state.tell(ban.rule, f"cannot {effect.label}. {ban.reason}", state.seat)
    else:
        RESOLVERS[type(effect)].lapse(state, effect)


def _order_is_moot(state: Position, last: Effect) -> bool:
    """Whether nothing optional, done first, could change what a last resource does."""
    corporation = state.player.corporation
    driving_matters = not corporation.charter.plain or _unlocks_movement(state, last)
    if driving_matters and rovers.moves(state):
        return False
    return not (corporation.has_options and techs.offers(state))


def _unlocks_movement(state: Position, last: Effect) -> bool:
    """Whether it unlocks a tech that pays by where the rovers then stand."""
    if not state.movement or not isinstance(last, Resource):
        return False
    corporation = state.player.corporation
    ahead = corporation.charter.ahead(state.player, last.track)
    levels = [corporation.space(spot).tech for spot in ahead]
    return any(isinstance(corporation.techs[level - 1], RoundMovement) for level in levels if level)


class Effects(Step[Position]):
    """The pool is one step. It stays on the agenda until nothing is left to do."""

    rule = "round.effects"
    stays = True

    def waits(self, state: Position, task: Task) -> bool:
        return settle(state) and (state.phase == "tiles" or not dealing.effect_draw(state))

    def run(self, state: Position, task: Task) -> None:
        if state.pool:  # Chance resolves its first effect.
            state.push(dealing.FOR_AN_EFFECT, task)
        elif state.sealing:
            state.sealing = False
            if (state.seat + 1) % len(state.names) != state.commander:
                state.tell("round.together", "is ready.", state.seat)
            state.sealing = bool(state.twists)  # What is done at the turn's end is part of it.

    def prompt(self, state: Position, task: Task) -> str:
        effects, optional = pending(state), optional_actions(state)
        if any(
            isinstance(e, TakeTile) and isinstance(choices_for(state, e)[0], do.Take)
            for e in effects
        ):
            return "Neither tile fits. Take one for its resources."
        tasks = [effect.label for effect in effects]
        if any(isinstance(action, do.Move | do.Teleport) for action in optional):
            tasks.append(f"drive your rovers ({state.movement} movement left)")
        if effects:
            text = series(tasks) + (", in any order" if len(tasks) > 1 else "")
        else:
            if any(isinstance(action, do.Use) for action in optional):
                tasks.append("use a tech")
            if state.twists and state._mods_offer():
                tasks.append("take a mod's action")
            text = series([*tasks, "end your turn"], "or")
        return f"{capital(text)}."

    def private(self, state: Position, task: Task) -> bool:
        urgent = first_urgent(state.pool)
        return urgent is not None and urgent.private

    def actions(self, state: Position, task: Task) -> Sequence[Action]:
        pool = state.pool
        if state.twists and not pending(state):  # What is left may be banned.
            return [_DONE, *optional_actions(state)]
        has_options = state.movement or state.players[state.seat].corporation.has_options
        if len(pool) == 1 and not has_options:
            return RESOLVERS[type(pool[0])].choices(state, pool[0]) or [_DONE]
        listed: list[Action] = []
        lazy: list[Sequence[Action]] = []  # Placements, which are too many to build.
        for effect in _different(pool):
            choices = RESOLVERS[type(effect)].choices(state, effect)
            if type(choices) is list:
                listed += choices
            elif choices:
                lazy += (listed, choices)
                listed = []
        if not (listed or lazy):
            listed.append(_DONE)
        elif len(pool) > 1 and not lazy:
            listed = [*dict.fromkeys(listed)]
        if has_options:
            listed += optional_actions(state)
        return Chain(*lazy, listed) if lazy else listed

    def why_not(self, state: Position, task: Task, action: Action) -> Refusal | None:
        urgent = first_urgent(state.pool)
        if urgent and not urgent.concerns(action) and (action != _DONE or pending(state)):
            return Refusal(urgent.rule, f"First {urgent.label}.")
        match action:
            case do.Move():
                return rovers.move_refusal(state, action)
            case do.Teleport():
                return rovers.teleport_refusal(state, action)
            case do.Use():
                return techs.refusal(state, action)
            case do.Done():
                tasks = series(effect.label for effect in pending(state))
                return Refusal("round.effects", f"You must still {tasks}.") if tasks else None
        if refusals := [_refusal_by(state, effect, action) for effect in _concerned(state, action)]:
            return None if None in refusals else refusals[0]
        return _unasked(state, action)

    def play(self, state: Position, task: Task, action: Action) -> None:
        state.engaged = True
        if type(action) is do.Move:
            rovers.move(state, action)
        elif type(action) is do.Teleport:
            rovers.teleport(state, action)
        elif type(action) is do.Use:
            techs.use(state, action)
        elif type(action) is do.Done:
            unspent = f", with {state.movement} movement unspent" if state.movement else ""
            state.tell("round.effects", f"stops{unspent}.", state.seat)
            state.movement, state.engaged = 0, False
        else:
            effect = state.pool[0] if len(state.pool) == 1 else _resolved_by(state, action)
            state.pool.remove(effect)
            RESOLVERS[type(effect)].resolve(state, effect, action)
        if state.phase != "tiles":  # A stack stays covered until all have taken their tiles.
            state.push(dealing.TURN_UP)


EFFECTS = Effects()
