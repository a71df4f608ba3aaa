"""A planet on the board."""

import functools
import itertools
import math

from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.grid import Square
from pbgames.planet_unknown.components.planet import Planet
from pbgames.planet_unknown.components.terrain import TERRAINS
from pbwidgets.boards.planet_unknown import art, features
from pbwidgets.boards.planet_unknown.frame import Frame, frame_for
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.remembering import remembered
from pbwidgets.drawing.scene import Box, Layer, Scene


def draw_planet(scene: Scene, frame: Frame, planet: Planet) -> None:
    _draw_ground(scene["ground"], frame)
    _draw_tiles(scene["tiles"], frame, planet)
    _draw_pieces(scene["pieces"], frame, planet)


def draw_thumbnail(layer: Layer, planet: Planet, box: Box) -> None:
    frame = frame_for(planet.board, box)
    _draw_runs(layer, frame, planet.board.squares, art.LAND)
    for terrain in TERRAINS:
        _draw_runs(layer, frame, planet.squares_with(terrain), art.COLOURS[terrain])


@remembered(128)
def _draw_runs(layer: Layer, frame: Frame, squares: int, colour: str) -> None:
    """One box for each unbroken run of squares along a row."""
    firsts, lasts = squares & ~(squares << 1), squares & ~(squares >> 1)
    for first, last in zip(grid.squares_of(firsts), grid.squares_of(lasts), strict=True):
        _draw_run(layer, frame, first, last.column, colour)


@remembered(1024)
def _draw_run(layer: Layer, frame: Frame, first: Square, last: int, colour: str) -> None:
    x, y = frame.centre((first.row, (first.column + last) / 2))
    width = (last - first.column + 1) * frame.size
    layer.stamp("box", x, y, width + 0.2, colour, height=frame.size + 0.2)


@remembered(32)
def _draw_ground(layer: Layer, frame: Frame) -> None:
    board, size = frame.board, frame.size
    middle = frame.centre(((frame.rows - 1) / 2, (frame.columns - 1) / 2))
    across = size * (max(frame.rows, frame.columns) + 0.3)
    furthest = max(math.dist(frame.centre(square), middle) for square in frame.squares)
    # Round an oblong planet, a globe would run under the names and the medals.
    if frame.rows == frame.columns and furthest < (across - size) / 2:
        layer.stamp("globe", *middle, across + size * 0.2, p.fade(art.ICE, 0.07))
        layer.stamp("globe", *middle, across, art.GLOBE)
    else:
        for square in grid.squares_of(board.squares | board.marked("H")):
            layer.stamp("box", *frame.centre(square), size * 1.35, art.GLOBE, radius=size / 3)
    for square in frame.squares:
        ice = board.ice & grid.bit(square)
        colour = art.ICE if ice else art.LAND
        layer.stamp("box", *frame.centre(square), size - 1.2, colour, radius=size / 12)
        if ice:
            layer.stamp("flake", *frame.centre(square), size * 0.5, p.mix(art.ICE, "#3d7fa8", 0.35))
    features.draw_marks(layer, frame)
    for line, _, at in frame.line_ends if frame.labelled else ():
        layer.text(line.label, *at, p.SMALL + 1, p.MUTED, bold=True)


@remembered(32)
def _draw_tiles(layer: Layer, frame: Frame, planet: Planet) -> None:
    for terrain in TERRAINS:
        squares = planet.squares_with(terrain)
        _draw_terrain(layer, frame, terrain, squares, squares & planet.icons)
    tiles = [place.mask for place in planet.tiles]
    for piece in itertools.chain(tiles, map(grid.bit, grid.squares_of(planet.patches))):
        draw_outline(layer, frame, piece, p.INK, frame.size / 16)
    for piece in tiles[-1:]:
        draw_outline(layer, frame, piece, "#ffffff", frame.size / 12)
    features.draw_borders(layer, frame)


@remembered(128)
def _draw_terrain(layer: Layer, frame: Frame, terrain: str, squares: int, icons: int) -> None:
    for square in grid.squares_of(squares):
        _draw_square(layer, frame, square, terrain, bool(icons & grid.bit(square)))


@remembered(2048)
def _draw_square(layer: Layer, frame: Frame, square: Square, terrain: str, icon: bool) -> None:
    art.terrain_square(layer, terrain, icon, *frame.centre(square), frame.size)


@remembered(512)
def draw_outline(layer: Layer, frame: Frame, squares: int, colour: str, width: float) -> None:
    art.outline(layer, squares, frame.left, frame.top, frame.size, colour, width)


def _draw_pieces(layer: Layer, frame: Frame, planet: Planet) -> None:
    _draw_lifepods(layer, frame, planet.lifepods)
    _draw_meteorites(layer, frame, planet.meteorites, planet.meteorites & planet.icons)
    for square in grid.squares_of(planet.rovers):
        x, y = frame.centre(square)
        art.rover(layer, x, y, frame.size)
        if planet.holding("meteorite") & grid.bit(square):
            lift = frame.size * 0.55 if planet.loaded & grid.bit(square) else 0
            art.meteorite(layer, x, y - lift, frame.size, True)
    if frame.labelled:
        _draw_medals(layer, frame, _full_lines(planet))


@remembered(32)
def _draw_lifepods(layer: Layer, frame: Frame, squares: int) -> None:
    for square in grid.squares_of(squares):
        art.lifepod(layer, *frame.centre(square), frame.size)


@remembered(32)
def _draw_meteorites(layer: Layer, frame: Frame, squares: int, on_icons: int) -> None:
    for square in grid.squares_of(squares):
        art.meteorite(layer, *frame.centre(square), frame.size, bool(on_icons & grid.bit(square)))


@functools.lru_cache(32)
def _full_lines(planet: Planet) -> tuple[str, ...]:
    return tuple(line.label for line in planet.full_lines())


@remembered(32)
def _draw_medals(layer: Layer, frame: Frame, full: tuple[str, ...]) -> None:
    for line, box, _ in frame.line_ends:
        art.medal(layer, line.medals, box.x, box.y, box.width, line.label in full)
