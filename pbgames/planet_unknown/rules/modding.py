"""What a turn must know of mods, since it settles so much by itself."""

from pbgames.authoring import Refusal
from pbgames.core.mods.position import Modded
from pbgames.planet_unknown.position.effects import Effect, TakeTile
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules.resolvers import choices_for


def turn_is_open(state: Position) -> bool:
    """Whether the pool is still to be resolved. A mod's rule may run before or after that."""
    steps = (task.step for task in state.agenda if task.step in ("begin turn", "effects"))
    return next(steps, None) == "effects"


def has_news(state: Position) -> bool:
    """Whether triggers or effects may be due."""
    return isinstance(state, Modded) and state._run is not None and state._run.has_news


def ban_on(state: Position, effect: Effect) -> Refusal | None:
    """Why an effect is lost, if every way to resolve it is banned.

    A question cannot be passed over, and the round's tile is taken for its resources.
    """
    if not (isinstance(state, Modded) and state.game._in_force.bans):
        return None
    if effect.urgent or (isinstance(effect, TakeTile) and not effect.extra):
        return None
    choices = choices_for(state, effect)
    bans = state._bans(state.seat, choices)
    return bans[choices[0]] if choices and all(choice in bans for choice in choices) else None


def can_answer(state: Position) -> bool:
    """False only if the game is paused for a roll or a choice that has nothing to offer."""
    if not (state.paused and isinstance(state, Modded)):
        return True
    return state._asked.is_possible(state, state._asks[0])
