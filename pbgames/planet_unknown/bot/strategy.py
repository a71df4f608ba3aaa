"""Planet Unknown's novice, heuristic and expert."""

from pbgames.core.judging.strategy import Strategy
from pbgames.planet_unknown.bot import trials
from pbgames.planet_unknown.bot.forecast import Forecast, tiles_left
from pbgames.planet_unknown.bot.heuristic import decide
from pbgames.planet_unknown.bot.weights import PlanetUnknownWeights
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules import scoring

GUESS = PlanetUnknownWeights(
    plans=1,
    spite=0.7,
    hole=0.7,
    line=0.2,
    square=0.1,
    hurry=0.2,
    distance=0.8,
    blockage=0.7,
    dry_water=0.0,
    tech=1.2,
    movement=0.35,
)
# A first-time player fits tiles together and takes what the tracks show. Meteorites, holes, ice,
# techs and objectives come as a surprise.
CARELESS = PlanetUnknownWeights(
    blockage=0, hole=0, spoilt_ice=0, crushed_lifepod=0, hurry=0, tech=0, neighbour=0, private=0
)


def _prospects(state: Position, seat: int) -> float:
    """What the tracks, the lines and the pieces on the planet should yet bring."""
    values = Forecast(state, seat, GUESS)
    values.rounds = tiles_left(state, seat, GUESS.tile_size, GUESS.waste)
    player, planet, prices = values.player, values.planet, values.prices
    tracks = trials.tracks(values) - prices.tracks * scoring.track_medals.standard(state, seat)
    lines = prices.planet * (values.lines.medals() - planet.line_medals())
    time_left = min(1, values.rounds / 15)
    rovers = GUESS.rover * planet.rovers.bit_count() * time_left
    lifepods = values.lifepod * planet.lifepods.bit_count() * time_left / 2
    size = state.game.options.meteorites_per_set
    meteorites = player.meteorites % size / size * time_left
    movement = GUESS.movement * player.movement_due if planet.rovers else 0
    return tracks + lines + rovers + lifepods + meteorites + movement + sum(trials.in_hand(values))


STRATEGY = Strategy(decide, GUESS, CARELESS, _prospects, point=0.1)
