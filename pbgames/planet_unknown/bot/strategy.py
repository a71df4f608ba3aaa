"""Planet Unknown's novice, heuristic and expert."""

from pbgames.core.judging.strategy import Strategy
from pbgames.planet_unknown.bot import trials
from pbgames.planet_unknown.bot.forecast import Forecast
from pbgames.planet_unknown.bot.heuristic import decide
from pbgames.planet_unknown.bot.remaining import tiles_left
from pbgames.planet_unknown.bot.weights import PlanetUnknownWeights
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules import scoring

GUESS = PlanetUnknownWeights(
    plans=1,
    spite=0.7,
    movement=0.28,
    tech=1.2,
    civ_card=1.7,
    civ_rank=0.68,
    meteorite=0.48,
    private=1.4,
    square=0.15,
    hurry=0.38,
    open_side=0.2,
    hole=0.7,  # This and the next are low, as the odds of lines count most of it.
    line=0.2,
    blockage=0.7,
    dry_water=0.15,
    distance=0.8,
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
    values.patches = 0  # They are counted by themselves, and not in the odds of lines.
    player, planet, prices = values.player, values.planet, values.prices
    to_come = trials.tracks(values) - prices.tracks * scoring.track_medals.standard(state, seat)
    # Counted in full, a medal that is only expected would make the same one in hand seem no gain.
    climbed = trials.PROGRESS * prices.tracks * sum(player.tracks.values())
    tracks = to_come / 2 + climbed * min(1, values.rounds / 3) + trials.working_techs(values)
    lines = prices.planet * (values.lines.medals() - planet.line_medals())
    time_left = min(1, values.rounds / 15)
    rovers = GUESS.rover * planet.rovers.bit_count() * time_left
    lifepods = values.lifepod * planet.lifepods.bit_count() * time_left / 2
    size = state.game.options.meteorites_per_set
    meteorites = player.meteorites % size / size * time_left
    movement = GUESS.movement * player.movement_due if planet.rovers else 0
    in_hand = movement + values.patch_worth * player.stored_patches + sum(trials.in_hand(values))
    return tracks + lines + rovers + lifepods + meteorites + in_hand


STRATEGY = Strategy(decide, GUESS, CARELESS, _prospects, point=0.1)
