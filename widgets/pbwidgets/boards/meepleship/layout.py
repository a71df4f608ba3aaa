"""Where each area is drawn: any plan is centred, and made as large as the hull allows."""

import itertools

from pbgames.meepleship.components.ship import Ship
from pbwidgets.boards.meepleship import art
from pbwidgets.drawing.scene import Box

SIZES = {"room": (100, 58), "corridor": (90, 44), "elevator": (54, 44)}
_GAP = 4  # The least between two areas.
_SMALLEST = 0.3  # Below this scale, areas overlap rather than vanish.
_ZOOMS = [percent / 100 for percent in range(600, 0, -1)]


def lay_out(ship: Ship, deck: Box) -> tuple[dict[str, Box], float]:
    """Each area's box, and the scale of the boxes: below 1 on a crowded ship."""
    xs, ys = [a.x for a in ship.areas.values()], [a.y for a in ship.areas.values()]
    mid_x, mid_y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    offsets = {
        name: ((area.x - mid_x) * deck.width / 20.8, (mid_y - area.y) * deck.height / 20.8)
        for name, area in ship.areas.items()
    }
    sizes = {name: SIZES[area.kind] for name, area in ship.areas.items()}

    def clearance(one: str, other: str) -> float:
        """The scale at which these two would touch, before any zoom."""
        axes = zip(offsets[one], offsets[other], sizes[one], sizes[other], strict=True)
        return max(abs(a - b) / ((side + other_side) / 2 + _GAP) for a, b, side, other_side in axes)

    tightest = min(itertools.starmap(clearance, itertools.combinations(offsets, 2)), default=1)
    for zoom in _ZOOMS:
        scale = max(_SMALLEST, min(1, tightest * zoom))
        boxes = {}
        for name, (x, y) in offsets.items():
            width, height = (side * scale for side in sizes[name])
            left, top = deck.x + x * zoom - width / 2, deck.y + y * zoom - height / 2
            boxes[name] = Box(left, top, width, height)
        if all(_aboard(box, deck) for box in boxes.values()):
            break
    return boxes, scale


def _aboard(box: Box, deck: Box) -> bool:
    """Whether even the corner furthest from the middle is inside the hull."""
    across = (2 * abs(box.x - deck.x) + box.width) / deck.width
    down = (2 * abs(box.y - deck.y) + box.height) / deck.height
    return bool(across ** (2 / art.ROUNDNESS) + down ** (2 / art.ROUNDNESS) <= 1)
