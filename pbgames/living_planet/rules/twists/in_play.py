"""Which twists a game is played with."""

from pbgames.authoring import Twist
from pbgames.living_planet.components.setup import Setup
from pbgames.living_planet.options import LivingPlanetOptions
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules.achievements import FamousAchievement
from pbgames.living_planet.rules.sags.law import LawEnforcement
from pbgames.living_planet.rules.twists import economy, endings, exploration, gravity, points
from pbgames.living_planet.rules.twists.maelstrom import Maelstrom
from pbgames.living_planet.rules.twists.terrain import Terrain


def twists_of(setup: Setup, options: LivingPlanetOptions) -> tuple[Twist[Position], ...]:
    rules, ends = setup.special, setup.scenario.endings
    runs_out = ends.no_units or ends.no_chips or ends.empty_pool or ends.hexagons_left is not None
    called_for = {
        Terrain: setup.barred,
        gravity.LightGravity: rules.scientist_range > 1,
        gravity.HighGravity: rules.scientist_step > 1 or rules.motorized_fuel,
        Maelstrom: rules.maelstrom,
        economy.Taxes: rules.trade_tax,
        economy.ResourceSubvention: rules.resource_subvention,
        economy.NoControl: not rules.fate_control,
        economy.Substitutes: setup.substitutes,
        exploration.Sponsored: rules.sponsorship,
        exploration.GreatExplorers: rules.extra_hexagons,
        exploration.Locations: setup.locations,
        points.Unscored: not (rules.money_points and rules.building_points),
        points.Sets: rules.set_points,
        points.Ships: setup.units["ship"],
        endings.EarlyEnding: runs_out,
    }
    twists: list[Twist[Position]] = [kind(setup) for kind, wanted in called_for.items() if wanted]
    if rules.law_enforcement:
        twists.append(LawEnforcement())
    if options.achievement:
        twists.append(FamousAchievement())
    return tuple(twists)
