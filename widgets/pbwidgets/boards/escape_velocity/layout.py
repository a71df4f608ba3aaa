"""Where each part of the board lies on the stage."""

import math

from pbgames.escape_velocity.components.box import Box as EscapeVelocityBox
from pbwidgets.drawing.scene import Box

SEATS = Box(426, 3, 530, 45)
LOCATIONS = Box(426, 63, 530, 210)
PAGE_TABS = Box(426, 276, 530, 18)
PAGE = Box(426, 295, 530, 218)

SHUTTLES_ABREAST = 4
_FLEET_HEADING, _BERTH = 20, 50


def fleet(game: EscapeVelocityBox) -> tuple[Box, Box]:
    """The heading of the shuttles under the map, and their own area."""
    height = _BERTH * math.ceil(game.pack.counts.shuttles / SHUTTLES_ABREAST)
    top = PAGE.bottom - height
    return Box(4, top - _FLEET_HEADING, 417, _FLEET_HEADING - 2), Box(4, top, 417, height)


def window(game: EscapeVelocityBox) -> Box:
    return Box(0, 0, 422, fleet(game)[0].top - 1)
