"""The charts, drawn: one large with dice on its edges, and all four small."""

import functools
import re
from collections.abc import Iterator, Mapping, Sequence

from pbgames.core.words import capital, count
from pbgames.living_planet.components.pack import COLOURS, FACES, ConditionEntry
from pbgames.living_planet.components.sags.charts import COLUMN_DICE, ROW_DICE, Square
from pbgames.living_planet.components.sags.modded import mods_rule
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.actions import Turn
from pbwidgets.boards.living_planet import art
from pbwidgets.boards.living_planet.sags import icons
from pbwidgets.boards.living_planet.sags.look import Look, Standing
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.lettering import width_of, wrap
from pbwidgets.drawing.remembering import remembered
from pbwidgets.drawing.scene import Box, Layer, Scene
from pbwidgets.drawing.shapes import Point

FRAME = "#3f9bff"
# At chances of 0, 1/6 and 1/3. It keeps clear of purple, which is a marked section's.
HEAT = ("#0b3a66", "#1c7a5e", "#c4560a")
_FRAME_NAMES = {"coins": "BANK", "ending": "ENDING", "landing": "LANDING ZONE", "minor": "MINOR"}
_SAID_BY_FRAME = re.compile(r"^Ends: | Landing Zone$")
# Fill, and how far the icon and the words fade into it.
_STYLES: dict[Standing, tuple[str, float]] = {
    "open": (p.RAISED, 0),
    "reached": (p.mix(p.RAISED, p.LIT, 0.24), 0),
    "fate": (p.RAISED, 0.08),
    "missed": (p.mix(p.PANEL, p.RAISED, 0.45), 0.3),
    "closed": (p.SPACE, 0.46),
    "marked": ("#5a3f9e", 0),
}


def draw_large(scene: Scene, layers: tuple[Layer, Layer], look: Look, box: Box) -> None:
    ground, over = layers
    chart, entry = look.focus, look.pack.charts[look.focus]
    left = look.charts.markers_left(look.picks, chart)
    grid = draw_panel(ground, box, f"Chart {chart}: {entry.title}", f"{count(left, 'marker')} left")
    _edge_dice(scene, ground, look, grid)
    for name, area in _areas(look, chart, grid):
        _section(ground, look, name, area.inset(2.5))
        _spot(scene, look, name, area)
    draw_frames(over, _frames(look, chart), grid)
    _legend(ground, look, box.left + 12, box.bottom - 11)
    if entry.basis == "stand-in":
        ours = "Stand-in layout" + (" and locations" if chart == 4 else "")
        ground.text(ours, box.right - 10, box.bottom - 11, p.TINY, p.MUTED, align="right")


def draw_panel(layer: Layer, box: Box, title: str, markers: str) -> Box:
    """A chart's ground and heading. Gives the place of its grid."""
    y = box.top + 18
    layer.box(box, p.PANEL, radius=10)
    layer.text(title, box.left + 12, y, p.LARGE, align="left", bold=True, room=box.width - 125)
    layer.text(markers, box.right - 12, y, colour=p.MUTED, align="right")
    return Box(box.left + 30, box.top + 58, box.width - 35, box.height - 81)


def draw_small(scene: Scene, layer: Layer, look: Look, chart: int, box: Box) -> None:
    shown, entry = chart == look.focus, look.pack.charts[chart]
    layer.box(box, p.RAISED if shown else p.PANEL, p.TEXT if shown else None, stroke=1.5)
    if shown:
        layer.stamp("arrow", box.right + 3, box.y, 8, p.TEXT, height=12)
    layer.text(f"Chart {chart}", box.left + 6, box.top + 10, p.SMALL, align="left", bold=True)
    left = look.charts.markers_left(look.picks, chart)
    for marker in range(min(left, 5)):
        layer.stamp("disc", box.right - 10 - marker * 10, box.top + 10, 7.5, p.PAPER)
    if not left:
        used = "full" if look.count(chart, "marked") else "not used"
        layer.text(used, box.right - 6, box.top + 10, p.TINY, p.MUTED, align="right")
    grid = Box(box.left + 4, box.top + 19, box.width - 8, box.height - 23)
    reached = look.count(chart, "fate" if look.turning else "reached")
    caption = f"Show chart {chart}: {entry.title}."
    for name, area in _areas(look, chart, grid):
        standing, cell = look.standings[name], area.inset(0.9)
        if _heated(look, name):
            layer.box(cell, _heat(look, name), radius=2)
        elif standing == "marked":
            layer.box(cell, _STYLES[standing][0], radius=2)
            _marker(layer, look, name, cell.x, cell.y, 16)
        else:
            icon = icons.icon_of(name, look.pack.conditions[name])
            _small_section(layer, icon, standing, cell)
        target, tip = Target("chart", str(chart), name), "" if shown else look.tip(name)
        scene.spot(area, target, tip=tip, caption=caption, title=look.title(name))
    lit, target = look.acting and bool(reached) and not shown, Target("chart", str(chart))
    scene.spot(box._replace(height=19), target, caption=caption, lit=lit, title=f"chart {chart}")
    for squares in _frames(look, chart).values():
        _outline(layer, tuple(squares), grid, 1.2)


@remembered(1024)
def _small_section(layer: Layer, icon: icons.Icon, standing: Standing, cell: Box) -> None:
    lit, dull = standing == "reached", _STYLES[standing][1]
    rim = p.GOLD if standing == "fate" else None
    layer.box(cell, p.LIT if lit else p.SPACE, rim, stroke=0.6, radius=2)
    if icon.ground == "disc":
        icon = icons.Icon("disc", icon.colour)
    if lit or icon.ground == "hexagon":
        icon = icon._replace(ground="", colour=p.INK if lit else icon.colour)
    icons.draw(layer, icon, cell.x, cell.y, 10.5, p.SPACE, 0 if lit else dull * 1.2)


def cell_of(grid: Box, square: Square) -> Box:
    width, height = grid.width / len(FACES), grid.height / len(FACES)
    left, top = grid.left + (square[1] - 1) * width, grid.top + (square[0] - 1) * height
    return Box(left, top, width, height)


def _areas(look: Look, chart: int, grid: Box) -> Iterator[tuple[str, Box]]:
    """A section that is no rectangle is drawn square by square."""
    for name, (on, squares) in look.charts.sections.items():
        if on == chart:
            yield from ((name, box) for box in boxes_of(squares, grid))


@functools.lru_cache(512)
def boxes_of(squares: tuple[Square, ...], grid: Box) -> tuple[Box, ...]:
    rows, columns = zip(*squares, strict=True)
    first, last = cell_of(grid, (min(rows), min(columns))), cell_of(grid, max(squares))
    if (max(rows) - min(rows) + 1) * (max(columns) - min(columns) + 1) == len(squares):
        return (first._replace(width=last.right - first.left, height=last.bottom - first.top),)
    return tuple(cell_of(grid, square) for square in squares)


def _frames(look: Look, chart: int) -> dict[str, list[Square]]:
    frames: dict[str, list[Square]] = {}
    for name, section in look.charts.sections.items():
        if section.chart == chart and (frame := look.pack.conditions[name].frame):
            frames.setdefault(frame, []).extend(section.squares)
    return frames


def _sides(box: Box) -> list[tuple[Point, Point]]:
    """Top, right, bottom, left."""
    corners = [(box.left, box.top), (box.right, box.top), (box.right, box.bottom)]
    corners.append((box.left, box.bottom))
    return list(zip(corners, [*corners[1:], corners[0]], strict=True))


@remembered(64)
def _outline(layer: Layer, squares: tuple[Square, ...], grid: Box, width: float) -> None:
    for row, column in squares:
        beyond = (row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)
        for side, neighbour in zip(_sides(cell_of(grid, (row, column))), beyond, strict=True):
            if neighbour not in squares:
                layer.line(*side, FRAME, width)


@remembered(256)
def _dashes(layer: Layer, box: Box) -> None:
    for (x0, y0), (x1, y1) in _sides(box):
        steps = max(2, round((abs(x1 - x0) + abs(y1 - y0)) / 11))
        for step in range(steps):
            shares = (step + 0.3) / steps, (step + 0.7) / steps
            start, end = ((x0 + (x1 - x0) * share, y0 + (y1 - y0) * share) for share in shares)
            layer.line(start, end, p.GOLD, 1.2)


def _heated(look: Look, name: str) -> bool:
    return look.heat and look.standings[name] not in ("marked", "closed")


def _heat(look: Look, name: str) -> str:
    share = min(2, float(look.chances[name]) * 6)
    step = int(share >= 1)
    return p.mix(HEAT[step], HEAT[step + 1], share - step)


def _ground(layer: Layer, box: Box, standing: Standing, fill: str) -> None:
    rim = {"reached": p.LIT, "marked": p.PAPER}.get(standing)
    layer.box(box, fill, rim, stroke=2.4 if standing == "reached" else 1.2, radius=5)
    if standing == "fate":
        _dashes(layer, box.inset(0.5))


def _section(layer: Layer, look: Look, name: str, box: Box) -> None:
    entry, standing, heated = look.pack.conditions[name], look.standings[name], _heated(look, name)
    if look.turning and standing == "reached":
        standing = "open"  # What is lit now is what the token reaches.
    if standing == "closed" and not look.charts.markers_left(look.picks, entry.chart):
        standing = "missed"  # The heading says why, so a finished chart stays easy to read.
    fill, dull = (_heat(look, name), 0.0) if heated else _STYLES[standing]
    _ground(layer, box, "open" if heated else standing, fill)
    chance = f"{float(look.chances[name]):.1%}" if heated else ""
    draw_condition(layer, name, entry, look.title(name), box, fill, dull, chance)
    if heated:
        return
    draw_needs(layer, entry, bool(mods_rule(look.rules, name)), box, fill, dull)
    if standing == "marked":
        _marker(layer, look, name, box.right - 12, box.top + 13, 19)
    elif standing == "closed":
        layer.stamp("cross", box.right - 9, box.top + 11, 7, p.LINE)
    elif standing == "fate":
        layer.stamp("star", box.right - 10, box.top + 11, 11, p.GOLD)


def draw_condition(
    layer: Layer,
    name: str,
    entry: ConditionEntry,
    title: str,
    box: Box,
    fill: str,
    dull: float = 0,
    chance: str = "",
) -> None:
    """A section's icon and words, on a ground of `fill`."""
    label = _SAID_BY_FRAME.sub("", title)
    label = capital(label).replace(" MC", "|MC")  # Never parted from its sum.
    size = 11.0 if box.width < 130 or len(label) > 24 else 13.0
    while len(lines := wrap(label, box.width - 5, size)) > 2 and size > p.TINY:
        size -= 0.5
    lines, step = lines[:3], size + 1
    tall = min(27 if box.height < 100 else 44, box.height - 9 - step * len(lines))
    y = box.y - (step * len(lines) + 3) / 2
    icon = icons.icon_of(name, entry)
    if chance:
        icons.draw(layer, icon, box.x - 25, y, 16, fill)
        layer.text(chance, box.x + 11, y, 15, bold=True)
    else:
        icons.draw(layer, icon, box.x, y + 1, tall, fill, dull)
    for index, line in enumerate(lines):
        middle = y + tall / 2 + 4 + step * (index + 0.5)
        layer.text(line.replace("|MC", " MC"), box.x, middle, size, p.mix(p.TEXT, fill, dull))


def draw_needs(
    layer: Layer, entry: ConditionEntry, is_mods: bool, box: Box, fill: str, dull: float = 0
) -> None:
    """In a section's corner: its expansion, its mod and its player counts."""
    if entry.needs:
        colour = p.mix(icons.SETS[entry.needs], fill, max(0.2, dull))
        icons.expansion(layer, entry.needs, box.left + 9, box.top + 11, 10, colour)
    if is_mods:
        colour, top = p.mix(p.GOLD, fill, dull), box.top + (24 if entry.needs else 11)
        top += 13 * (len(entry.players) < len(COLOURS))
        layer.text("MOD", box.left + 4, top, p.TINY, colour, align="left", bold=True)
    if len(entry.players) < len(COLOURS):
        counts = f"{'/'.join(map(str, entry.players))}P"
        top = box.top + (24 if entry.needs else 11)
        ink = p.mix(p.TEXT, fill, dull)
        layer.text(counts, box.left + 4, top, p.TINY, ink, align="left")


def draw_frames(layer: Layer, frames: Mapping[str, Sequence[Square]], grid: Box) -> None:
    for frame, squares in frames.items():
        _outline(layer, tuple(squares), grid, 2.5)
        top = min(row for row, _ in squares)
        cells = [cell_of(grid, square) for square in squares if square[0] == top]
        label, x = _FRAME_NAMES.get(frame, frame.upper()), min(cell.right for cell in cells)
        wide = width_of(label, p.TINY, bold=True) + 8
        layer.box(Box(x - wide / 2, cells[0].top - 5.5, wide, 11), FRAME, radius=5)
        layer.text(label, x, cells[0].top, p.TINY, p.INK, bold=True)


def _marker(layer: Layer, look: Look, name: str, x: float, y: float, size: float) -> None:
    index = look.picks.index(name)
    layer.stamp("disc", x, y, size, p.SEATS[look.seats[index]] if look.seats else p.PAPER, p.INK)
    layer.text(str(index + 1), x, y + 0.5, art.legible(size * 0.6), p.INK, bold=True)


def _spot(scene: Scene, look: Look, name: str, area: Box) -> None:
    scene.spot(
        area,
        Target("section", name),
        tip=look.tip(name),
        caption=look.caption(name),
        lit=look.is_lit(name),
        title=look.title(name),
    )


def dice_round(grid: Box) -> Iterator[tuple[str, int, Point]]:
    """Where each face of each die is shown."""
    for value in FACES:
        cell = cell_of(grid, (value, value))
        for colour in COLOURS:
            if colour in ROW_DICE:
                x, y = grid.left - 14, cell.y + (ROW_DICE.index(colour) - 0.5) * 25
            else:
                x, y = cell.x + (COLUMN_DICE.index(colour) - 0.5) * 25, grid.top - 15
            yield colour, value, (x, y)


def _edge_dice(scene: Scene, layer: Layer, look: Look, grid: Box) -> None:
    shown = dict(zip(COLOURS, look.dice, strict=False))
    for colour, value, (x, y) in dice_round(grid):
        rolled, asked = shown.get(colour) == value, colour == look.rolling
        lit = asked or (look.turning and not rolled)
        dull = 0 if rolled or lit else 0.6 if shown or look.rolling else 0.15
        area, paint = Box(x - 12, y - 12, 24, 24), p.SEATS[COLOURS.index(colour)]
        if rolled or lit:
            layer.box(area, p.TEXT if rolled else p.LIT)
        art.die(layer, value, x, y, 20 if rolled else 18, p.mix(paint, p.PANEL, dull))
        said = f"{colour.title()} {value}: a {'row' if colour in ROW_DICE else 'column'} die."
        title = f"{colour} {value}"
        if asked:
            scene.spot(area, do.Roll(colour, value), caption=said, lit=True, title=title)
        elif len(shown) == len(COLOURS) and look.fate and not rolled:
            caption = f"A click spends your Fate Control token, turning {colour} to {value}."
            scene.spot(area, Turn(colour, value), caption=caption, lit=lit, title=title)
        else:
            scene.spot(area, caption=said)


def _legend(layer: Layer, look: Look, x: float, y: float) -> None:
    keys: list[tuple[Standing, str]] = [("marked", "marked"), ("closed", "closed")]
    if look.heat:
        layer.text(
            "Exact chance that the next roll reaches it", x, y, p.TINY, p.MUTED, align="left"
        )
        return
    if len(look.dice) == len(COLOURS):
        keys = [("reached", "in reach"), ("fate", "by Fate Control"), *keys]
    for standing, words in keys:
        _ground(layer, Box(x, y - 5, 16, 10), standing, _STYLES[standing][0])
        layer.text(words, x + 21, y, p.TINY, p.MUTED, align="left")
        x += width_of(words, p.TINY) + 31
    layer.box(Box(x, y - 5, 16, 10), None, FRAME, stroke=2, radius=1)
    layer.text("one marker", x + 21, y, p.TINY, p.MUTED, align="left")
