"""How the bot prices techs and unusual choices: it tries them on a copy, and sees what it has."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pbgames.core.play.actions import Action
from pbgames.planet_unknown.bot import values as bot_values
from pbgames.planet_unknown.bot.values import Values
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.terrain import TRACKS
from pbgames.planet_unknown.position.actions import Choose, Regress
from pbgames.planet_unknown.position.effects import Effect, first_urgent
from pbgames.planet_unknown.rules import scoring, turn
from pbgames.planet_unknown.rules.civ import UNKNOWN, ChooseCard
from pbgames.planet_unknown.rules.collecting import Remove
from pbgames.planet_unknown.rules.objectives import PickObjective
from pbgames.planet_unknown.rules.patches import PlacePatch
from pbgames.planet_unknown.rules.resources import Energy, Resource
from pbgames.planet_unknown.rules.rovers import DeployRover
from pbgames.planet_unknown.rules.tracks import Fall, Synergy

if TYPE_CHECKING:
    from pbgames.planet_unknown.position.state import Position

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
    turn.play(state, action)
    urgent = first_urgent(state.pool)
    answers = urgent.choices(state) if urgent and look_further and not urgent.private else ()
    if answers and len(answers) <= MOST_ANSWERS and isinstance(answers[0], Choose | Regress):
        return max(_after(state, answer, look_further=False) for answer in answers)
    return _worth(Values(state))


def _worth(values: Values) -> float:
    state, player = values.state, values.player
    banked = scoring.track_medals(state, state.seat) + scoring.lifepod_medals(state, state.seat)
    prospects = sum(map(values.step, TRACKS)) * values.time_left
    techs = len(player.corporation.charter.unlocked(player)) * values.tech
    movement = state.movement * bot_values.MOVEMENT * bool(player.planet.rovers)
    carried = sum(values.blockage(1 << index) for index in grid.indexes(player.planet.loaded))
    waiting = sum(_pending(values, effect) for effect in (*state.pool, *player.later))
    progress = PROGRESS * sum(player.tracks.values())
    return banked + prospects + techs + movement + waiting + progress - carried / 4


def _pending(values: Values, effect: Effect) -> float:
    match effect:
        case Resource(track=track, steps=steps):
            return values.step(track) * steps
        case Energy():
            return max(map(values.step, effect.offered(values.state)), default=0)
        case Synergy(steps=steps):
            return min(bot_values.STEP, max(map(values.step, TRACKS))) * steps
        case PlacePatch():
            return bot_values.PATCH
        case DeployRover():
            return bot_values.ROVER * bool(values.player.reserve_rovers)
        case ChooseCard(rank=rank):
            return values.civ_card(rank or 4)
        case PickObjective() | Remove(kept=True):
            return 2 * bot_values.STEP
        case Fall():
            return -bot_values.STEP
    return 0.0
