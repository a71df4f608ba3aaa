"""How the bot prices techs and unusual choices: it tries them on a copy, and sees what it has."""

from pbgames.core.play.actions import Action
from pbgames.planet_unknown.bot.values import MOVEMENT, PATCH, ROVER, STEP, Values
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.terrain import TRACKS
from pbgames.planet_unknown.position.actions import Choose, Regress
from pbgames.planet_unknown.position.cards import UNKNOWN
from pbgames.planet_unknown.position.effects import (
    ChooseCard,
    DeployRover,
    Effect,
    Energy,
    Fall,
    PickObjective,
    PlacePatch,
    Remove,
    Resource,
    Synergy,
    first_urgent,
)
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules import scoring, turn
from pbgames.planet_unknown.rules.resolvers import choices_for
from pbgames.planet_unknown.rules.resources import energy_offer

PROGRESS = 0.35  # For each step climbed, whatever it gave. It also keeps sidesteps from looping.
MOST_ANSWERS = 10  # A question with more is not looked into.


def gain(values: Values, action: Action) -> float:
    if values.worth is None:
        values.worth = _worth(values)
    # A track named in an answer, as for the flux token, is better if it has more to give.
    taste = (
        values.step(action.option) / 10
        if isinstance(action, Choose) and action.option in TRACKS
        else 0
    )
    return _after(values.state, action, look_further=True) - values.worth + taste


def _after(state: Position, action: Action, look_further: bool) -> float:
    state = state.copy()
    state._events = []
    if state.next_event == UNKNOWN:  # A card that only a rival has seen is as good as undrawn.
        state.next_event = None
    turn.EFFECTS.play(state, state.task, action)
    urgent = first_urgent(state.pool)
    answers = choices_for(state, urgent) if urgent and look_further and not urgent.private else ()
    if answers and len(answers) <= MOST_ANSWERS and isinstance(answers[0], Choose | Regress):
        return max(_after(state, answer, look_further=False) for answer in answers)
    return _worth(Values(state))


def _worth(values: Values) -> float:
    state, player = values.state, values.player
    banked = scoring.track_medals(state, state.seat) + scoring.lifepod_medals(state, state.seat)
    prospects = sum(map(values.step, TRACKS)) * values.time_left
    techs = len(player.corporation.charter.unlocked(player)) * values.tech
    movement = state.movement * MOVEMENT if player.planet.rovers else 0
    carried = sum(values.blockage(1 << index) for index in grid.indexes(player.planet.loaded))
    waiting = sum(_pending(values, effect) for effect in (*state.pool, *player.later))
    progress = PROGRESS * sum(player.tracks.values())
    return banked + prospects + techs + movement + waiting + progress - carried / 4


def _pending(values: Values, effect: Effect) -> float:
    match effect:
        case Resource(track=track, steps=steps):
            return values.step(track) * steps
        case Energy():
            return max(map(values.step, energy_offer(values.state, effect)), default=0)
        case Synergy(steps=steps):
            return min(STEP, max(map(values.step, TRACKS))) * steps
        case PlacePatch():
            return PATCH
        case DeployRover():
            return ROVER if values.player.reserve_rovers else 0
        case ChooseCard(rank=rank):
            return values.civ_card(rank or 4)
        case PickObjective() | Remove(kept=True):
            return 2 * STEP
        case Fall():
            return -STEP
    return 0.0
