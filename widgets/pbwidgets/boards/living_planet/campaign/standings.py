"""The standings over time: a line for each corporation, which ends at its place in the list."""

import itertools
import math

from pbgames.living_planet import Campaign
from pbwidgets.boards.living_planet.campaign.sheet import placings
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import WIDTH, Box, Layer, Scene
from pbwidgets.drawing.shapes import Outline, Point, path
from pbwidgets.drawing.stars import draw_stars

LAYERS = ("stars", "grid", "lines", "list")
SHAPES: dict[str, Outline] = {
    "trophy": path("0,0 10,0 9.4,3.4 7,4.8 5.8,6.4 5.8,8 8,10 2,10 4.2,8 4.2,6.4 3,4.8 0.6,3.4")
}
PLOT = Box(56, 66, 600, 396)
LIST = Box(700, 48, 248, 456)
_MARKS = ("disc", "box", "star", "hexagon", "spark", "cross", "arrow")
_MOST = 12


def draw(campaign: Campaign) -> Scene:
    scene, history, results = Scene(LAYERS), campaign.history(), campaign.results
    draw_stars(scene["stars"])
    grid, totals = scene["grid"], history[-1]
    if not totals:
        grid.text("No corporation has a sheet yet.", WIDTH / 2, 250, p.LARGE, p.MUTED)
        return scene
    grid.text("Trophies, planet by planet", 20, 28, p.LARGE, align="left", bold=True)
    step = max(1, math.ceil(max(totals.values()) / 8))
    top = step * max(4, math.ceil(max(totals.values()) / step))
    gap = PLOT.width / max(1, len(results))

    def at(played: int, total: int) -> Point:
        return PLOT.left + played * gap, PLOT.bottom - PLOT.height * total / top

    for total in range(0, top + 1, step):
        _, y = at(0, total)
        grid.line((PLOT.left, y), (PLOT.right, y), p.RAISED, 1)
        grid.text(str(total), PLOT.left - 14, y, p.SMALL, p.MUTED, align="right")
    every = math.ceil(76 / gap)
    grid.text("Start", PLOT.left, PLOT.bottom + 20, p.SMALL, p.MUTED)
    for played, result in enumerate(results, 1):
        x, _ = at(played, 0)
        if played % every == 0:
            room = min(100, gap * every - 6) if played < len(results) else 76
            grid.text(result.planet, x, PLOT.bottom + 20, p.SMALL, room=room)
            grid.text(str(result.date), x, PLOT.bottom + 35, p.SMALL, p.MUTED)
        tip = "\n".join([f"{result.planet}, {result.date}", *placings(result, campaign.solo)])
        wide = min(gap, 80)
        scene.spot(Box(x - wide / 2, PLOT.top, wide, PLOT.height + 42), tip=tip)
    leaders = sorted(totals, key=lambda name: -totals[name])[:_MOST]
    height = min(52, LIST.height / len(leaders))
    for place, name in enumerate(leaders):
        index = list(totals).index(name)
        colour, mark = p.SEATS[index % len(p.SEATS)], _MARKS[index % len(_MARKS)]
        points = [at(played, then[name]) for played, then in enumerate(history)]
        box = Box(LIST.left, LIST.top + place * height, LIST.width, height - 5)
        scene["lines"].line(points[-1], (box.left, box.y), p.fade(colour, 0.35), 1)
        _line(scene["lines"], points, colour, mark, 2.5, marked=gap > 14)
        _line(scene.preview(name), points, colour, mark, 5, marked=gap > 14)
        layer, rank = scene["list"], 1 + sum(total > totals[name] for total in totals.values())
        layer.box(box, p.PANEL, p.GOLD if rank == 1 else p.LINE)
        layer.text(str(rank), box.left + 16, box.y, p.BODY, p.MUTED)
        layer.stamp(mark, box.left + 38, box.y, 13, colour)
        layer.text(name, box.left + 52, box.y, align="left", bold=True, room=136)
        layer.text(str(totals[name]), box.right - 28, box.y, p.LARGE, align="right", bold=True)
        layer.stamp("trophy", box.right - 16, box.y, 14, p.GOLD)
        scene.spot(box, tip=name, preview=name)
    if hidden := len(totals) - len(leaders):
        grid.text(f"and {hidden} more, under Sheets", LIST.x, 28, p.SMALL, p.MUTED)
    return scene


def _line(
    layer: Layer, points: list[Point], colour: str, mark: str, width: float, marked: bool
) -> None:
    for start, end in itertools.pairwise(points):
        layer.line(start, end, colour, width)
    for point in points if marked else points[-1:]:
        layer.stamp(mark, *point, 9 + width, colour, p.INK)
