"""A scenario's special rules, as plug-ins. The base game has none."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pbgames.living_planet.rules.twists import economy, endings, exploration, gravity, points
from pbgames.living_planet.rules.twists.base import Twist
from pbgames.living_planet.rules.twists.maelstrom import Maelstrom
from pbgames.living_planet.rules.twists.terrain import Terrain

if TYPE_CHECKING:
    from pbgames.living_planet.components.setup import Setup

_KINDS: tuple[type[Twist], ...] = (
    *(Terrain, gravity.LightGravity, gravity.HighGravity, Maelstrom),
    *(economy.Taxes, economy.ResourceSubvention, economy.NoControl, economy.Substitutes),
    *(exploration.Sponsored, exploration.GreatExplorers, exploration.Locations),
    *(points.Unscored, points.Sets, points.Ships, endings.EarlyEnding),
)


def twists_of(setup: Setup) -> tuple[Twist, ...]:
    return tuple(twist for kind in _KINDS if (twist := kind(setup)).applies())
