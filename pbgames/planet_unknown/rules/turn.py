"""One player's turn: a pool of pending effects in any order, with rovers and techs in between."""

from collections.abc import Iterable, Sequence

from pbgames.authoring import Step, Task
from pbgames.core.play.actions import Action, Chain
from pbgames.core.rulebook.rules import Refusal
from pbgames.core.words import series
from pbgames.planet_unknown.components.abilities import RoundMovement
from pbgames.planet_unknown.components.planet import water_on_ice
from pbgames.planet_unknown.position import actions as do
from pbgames.planet_unknown.position.effects import Effect, Resource, TakeTile, first_urgent
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules import dealing, rovers, techs, triggers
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
    pool = state.pool
    if len(pool) < 2:
        return [pool[0]] if pool and RESOLVERS[type(pool[0])].possible(state, pool[0]) else []
    return [
        effect for effect in _different(pool) if RESOLVERS[type(effect)].possible(state, effect)
    ]


def _different(pool: list[Effect]) -> Iterable[Effect]:
    return [urgent] if (urgent := first_urgent(pool)) else dict.fromkeys(pool)


def optional_actions(state: Position) -> list[Action]:
    """What the player may do, but need not."""
    if state.pool and first_urgent(state.pool):
        return []
    return rovers.moves(state) + techs.offers(state) if state.movement else techs.offers(state)


def legal_actions(state: Position) -> Sequence[Action]:
    pool = state.pool
    options = state.movement or state.players[state.seat].corporation.has_options
    if len(pool) == 1 and not options:
        return RESOLVERS[type(pool[0])].choices(state, pool[0]) or [_DONE]
    lists = []
    for effect in pool if len(pool) < 2 else _different(pool):
        if choices := choices_for(state, effect):
            lists.append(choices)
    lists = lists or [[_DONE]]
    if options and (optional := optional_actions(state)):
        lists.append(optional)
    if len(lists) == 1:
        return lists[0]
    merged: list[Action] = []
    for actions in lists:
        if not isinstance(actions, list):
            return Chain(*lists)
        merged += actions
    return list(dict.fromkeys(merged))


def prompt(state: Position) -> str:
    effects, optional = pending(state), optional_actions(state)
    if any(
        isinstance(e, TakeTile) and isinstance(choices_for(state, e)[0], do.Take) for e in effects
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
        text = series([*tasks, "end your turn"], "or")
    return f"{text[0].upper()}{text[1:]}."


def refusal(state: Position, action: Action) -> Refusal | None:
    urgent = first_urgent(state.pool)
    if (
        urgent
        and not urgent.concerns(action)
        and (RESOLVERS[type(urgent)].possible(state, urgent) or action != _DONE)
    ):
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
    if refusals := [
        RESOLVERS[type(effect)].refusal(state, effect, action)
        for effect in _concerned(state, action)
    ]:
        return None if None in refusals else refusals[0]
    return _unasked(state, action)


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


def _concerned(state: Position, action: Action) -> list[Effect]:
    urgent = first_urgent(state.pool)
    return [effect for effect in ((urgent,) if urgent else state.pool) if effect.concerns(action)]


def _water_missed_ice(state: Position) -> bool:
    place = tile_of_the_turn(state)
    if place is None or "water" not in place.tile.resources:
        return False
    return not water_on_ice(state.player.planet, place)


def play(state: Position, action: Action) -> None:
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
    elif len(state.pool) == 1:
        effect = state.pool.pop()
        RESOLVERS[type(effect)].resolve(state, effect, action)
    else:
        concerned = _concerned(state, action)
        if len(concerned) > 1:
            concerned = [
                e for e in concerned if RESOLVERS[type(e)].refusal(state, e, action) is None
            ]
        state.pool.remove(concerned[0])
        RESOLVERS[type(concerned[0])].resolve(state, concerned[0], action)


def settle(state: Position) -> bool:
    """Do all that needs no choice. True if a choice or a draw is left; False if the turn ends."""
    player = state.players[state.seat]
    while True:
        last = None  # The one effect that could be resolved, if it needs no choice.
        if urgent := state.pool and first_urgent(state.pool):
            if RESOLVERS[type(urgent)].draw(state, urgent) or RESOLVERS[type(urgent)].possible(
                state, urgent
            ):
                return True
            state.pool.remove(urgent)
            RESOLVERS[type(urgent)].lapse(state, urgent)
            continue
        for effect in state.pool:
            if (last is None or effect != last) and RESOLVERS[type(effect)].possible(state, effect):
                if last or not effect.automatic:
                    return True
                last = effect
        if last:
            if not _order_is_moot(state, last):
                return True
            state.engaged = True
            state.pool.remove(last)
            RESOLVERS[type(last)].resolve(
                state, last, RESOLVERS[type(last)].choices(state, last)[0]
            )
        elif player.later and state.phase != "tiles":
            state.pool.append(player.later[0])
            player.later = player.later[1:]
        elif (
            state.engaged
            and state.phase != "event"
            and (state.movement or player.corporation.has_options)
            and (rovers.can_move(state) or techs.offers(state))
        ):
            return True
        else:
            break
    while state.pool:
        effect = state.pool.pop(0)
        RESOLVERS[type(effect)].lapse(state, effect)
    if state.phase == "event":
        player.movement_due += state.movement
    state.movement = 0
    return False


def _order_is_moot(state: Position, last: Effect) -> bool:
    """Whether nothing optional, done first, could change what a last resource does."""
    corporation = state.player.corporation
    driving_matters = not corporation.charter.plain or _unlocks_movement(state, last)
    if driving_matters and rovers.can_move(state):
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
            if (task.seat + 1) % len(state.names) != state.commander:
                state.tell("round.together", "is ready.", task.seat)

    def prompt(self, state: Position, task: Task) -> str:
        return prompt(state)

    def private(self, state: Position, task: Task) -> bool:
        urgent = first_urgent(state.pool)
        return urgent is not None and urgent.private

    def actions(self, state: Position, task: Task) -> Sequence[Action]:
        return legal_actions(state)

    def why_not(self, state: Position, task: Task, action: Action) -> Refusal | None:
        return refusal(state, action)

    def play(self, state: Position, task: Task, action: Action) -> None:
        play(state, action)
        if state.phase != "tiles":  # A stack stays covered until all have taken their tiles.
            state.push(dealing.TURN_UP)
