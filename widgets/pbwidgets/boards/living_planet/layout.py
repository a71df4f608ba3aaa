"""Where each part of the board lies on the stage."""

from pbwidgets.drawing.scene import Box

LEFT = Box(4, 4, 172, 506)
LEADER = Box(4, 4, 172, 166)
FORECAST = Box(4, 174, 172, 336)
MAP = Box(179, 2, 582, 459)
TRAY = Box(180, 464, 580, 46)
RIGHT = Box(764, 4, 192, 506)

HEXAGON = 96  # Its width on the map: the least that has room for all its lettering.
LARGEST = 1.7  # How far a small map is enlarged.
ON_MAP = ("ground", "pipelines", "buildings", "marks", "units")
LAYERS = ("stars", *ON_MAP, "leader", "dice", "panel", "seats", "market", "tray")
