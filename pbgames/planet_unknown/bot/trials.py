"""How the bot prices techs and unusual choices: it tries them on a copy, and sees what it has."""

from pbgames.core.play.actions import Action
from pbgames.planet_unknown.bot.climbs import tech_worth
from pbgames.planet_unknown.bot.forecast import Forecast
from pbgames.planet_unknown.bot.values import Values
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.abilities import NewTech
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
        untried = values.of(values.state, values.seat) if values.trial else values  # As the others.
        values.worth = _worth(values, untried)
    # A track named in an answer, as for the flux token, is better if it has more to give.
    taste = (
        values.step(action.option) / 10
        if isinstance(action, Choose) and action.option in TRACKS
        else 0
    )
    return _after(values, values.state, action, look_further=True) - values.worth + taste


def _after(first: Values, state: Position, action: Action, look_further: bool) -> float:
    state = state.copy()
    state._events = []
    if state.next_event == UNKNOWN:  # A card that only a rival has seen is as good as undrawn.
        state.next_event = None
    turn.EFFECTS.play(state, state.task, action)
    urgent = first_urgent(state.pool)
    answers = choices_for(state, urgent) if urgent and look_further and not urgent.private else ()
    if answers and len(answers) <= MOST_ANSWERS and isinstance(answers[0], Choose | Regress):
        return max(_after(first, state, answer, look_further=False) for answer in answers)
    return _worth(first, first.of(state, state.seat))


def _worth(first: Values, values: Values) -> float:
    """What the seat has, beside what it had in the `first` position."""
    state, seat, player = values.state, values.seat, values.player
    banked = scoring.lifepod_medals.standard(state, seat) + first.prices.surprise(player)
    levels = player.corporation.charter.unlocked(player)
    if first.trial:
        earlier = first.player.corporation.charter.unlocked(first.player)
        banked += sum(first.tried_tech(level) for level in levels if level not in earlier)
    movement, waiting, carried = in_hand(values)
    if isinstance(values, Forecast):
        return banked + tracks(values) + working_techs(values) + movement + waiting + carried
    banked += first.prices.tracks * scoring.track_medals.standard(state, seat)
    prospects = sum(map(values.step, TRACKS)) * values.time_left
    techs = values.tech * sum(type(player.corporation.techs[n - 1]) is not NewTech for n in levels)
    progress = PROGRESS * sum(player.tracks.values())
    # Some gains tie exactly with the least that is worth a tech, so the order of this sum matters.
    return banked + prospects + techs + movement + waiting + progress + carried


def tracks(values: Forecast) -> float:
    """Their medals, and all that they are still expected to bring."""
    player, charter = values.player, values.player.corporation.charter
    spots = [charter.spot(player, tracker) for tracker in TRACKS]
    return sum(values.climb(track).standing(step, values.rounds) for track, step in spots)


def working_techs(values: Forecast) -> float:
    board = values.player.corporation
    levels = board.charter.working(board.charter.unlocked(values.player))
    return sum(tech_worth(board, level, values.rounds, values.weights) for level in levels)


def in_hand(values: Values) -> tuple[float, float, float]:
    """What the seat has still to spend, to resolve, and to deliver."""
    state, player = values.state, values.player
    is_acting = values.seat == state.seat
    movement = state.movement * values.weights.movement if is_acting and player.planet.rovers else 0
    carried = sum(values.blockage(1 << index) for index in grid.indexes(player.planet.loaded))
    effects = (*state.pool, *player.later) if is_acting else player.later
    return movement, sum(_pending(values, effect) for effect in effects), -carried / 4


def banked(values: Values) -> float:
    """What the seat would score if the game ended now, as far as can be seen."""
    return values.state.scores()[values.seat] + values.patch_worth * values.player.stored_patches


def _pending(values: Values, effect: Effect) -> float:
    boost = values.weights.boost
    match effect:
        case Resource(track=track, steps=steps):
            return values.step(track) * steps
        case Energy():
            return max(map(values.step, energy_offer(values.state, effect)), default=0)
        case Synergy(steps=steps):
            most = (
                boost * max(1, values.prices.tracks) * (1.5 if isinstance(values, Forecast) else 1)
            )
            return min(most, max(map(values.step, TRACKS))) * steps
        case PlacePatch():
            return values.patch_worth
        case DeployRover():
            return values.weights.rover if values.player.reserve_rovers else 0
        case ChooseCard(rank=rank):
            return values.civ_card(rank or 4)
        case PickObjective() | Remove(kept=True):
            return 2 * boost
        case Fall():
            return -boost
    return 0.0
