"""Which twists a game is played with."""

from pbgames.authoring import Twist
from pbgames.living_planet.components.setup import Setup
from pbgames.living_planet.options import LivingPlanetOptions
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules.achievements import FamousAchievement
from pbgames.living_planet.rules.sags.law import LawEnforcement
from pbgames.living_planet.rules.twists import economy, endings, exploration, gravity, points
from pbgames.living_planet.rules.twists.base import SpecialRule
from pbgames.living_planet.rules.twists.maelstrom import Maelstrom
from pbgames.living_planet.rules.twists.terrain import Terrain

_KINDS: tuple[type[SpecialRule], ...] = (
    *(Terrain, gravity.LightGravity, gravity.HighGravity, Maelstrom),
    *(economy.Taxes, economy.ResourceSubvention, economy.NoControl, economy.Substitutes),
    *(exploration.Sponsored, exploration.GreatExplorers, exploration.Locations),
    *(points.Unscored, points.Sets, points.Ships, endings.EarlyEnding),
)


def twists_of(setup: Setup, options: LivingPlanetOptions) -> tuple[Twist[Position], ...]:
    twists: list[Twist[Position]] = [twist for kind in _KINDS if (twist := kind(setup)).applies()]
    if setup.scenario.special_rules.law_enforcement:
        twists.append(LawEnforcement())
    if options.achievement:
        twists.append(FamousAchievement())
    return tuple(twists)
