"""A planet on the board."""

import math

from pbgames.core.words import count, series
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.grid import Square
from pbgames.planet_unknown.components.planet import Line, Planet
from pbgames.planet_unknown.components.terrain import TERRAINS
from pbwidgets.boards.planet_unknown import art, features
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Box, Layer, Scene
from pbwidgets.drawing.shapes import Point

_LABELLED_FROM = 20  # Smaller squares leave no room for coordinates and medals.


class PlanetPicture:
    """A planet fitted into a box."""

    def __init__(self, planet: Planet, box: Box) -> None:
        self.planet = planet
        self.squares = grid.squares_of(planet.board.squares)
        self.rows, self.columns = len(planet.board.rows), len(planet.board.columns)
        size = min(box.width / (self.columns + 1.7), box.height / (self.rows + 1.5), 52)
        self.labelled = size >= _LABELLED_FROM
        if not self.labelled:
            size = min(box.width / (self.columns + 0.6), box.height / (self.rows + 0.6))
        self.size = size
        self.left = box.x - (self.columns + 0.15 * self.labelled) * size / 2
        self.top = box.y - (self.rows + 0.25 * self.labelled) * size / 2

    def centre(self, square: tuple[float, float]) -> Point:
        return self.left + (square[1] + 0.5) * self.size, self.top + (square[0] + 0.5) * self.size

    def box(self, square: tuple[float, float]) -> Box:
        x, y = self.centre(square)
        return Box(x - self.size / 2, y - self.size / 2, self.size, self.size)

    def draw(self, scene: Scene) -> None:
        self._draw_ground(scene["ground"])
        self._draw_tiles(scene["tiles"])
        features.draw_borders(scene["tiles"], self)
        self._draw_pieces(scene["pieces"])
        if self.labelled:
            self._draw_margins(scene)

    def draw_thumbnail(self, layer: Layer) -> None:
        planet, size = self.planet, self.size
        for square in self.squares:
            layer.stamp("box", *self.centre(square), size + 0.2, art.LAND)
        for terrain in TERRAINS:
            for square in grid.squares_of(planet.squares_with(terrain)):
                layer.stamp("box", *self.centre(square), size + 0.2, art.COLOURS[terrain])

    @property
    def _middle(self) -> Point:
        return self.centre(((self.rows - 1) / 2, (self.columns - 1) / 2))

    def _draw_ground(self, layer: Layer) -> None:
        board, size = self.planet.board, self.size
        across = size * (max(self.rows, self.columns) + 0.3)
        furthest = max(math.dist(self.centre(square), self._middle) for square in self.squares)
        # Round an oblong planet, a globe would run under the coordinates and the medals.
        if self.rows == self.columns and furthest < (across - size) / 2:
            layer.stamp("globe", *self._middle, across + size * 0.3, p.fade(art.ICE, 0.07))
            layer.stamp("globe", *self._middle, across, art.GLOBE)
        else:
            for square in grid.squares_of(board.squares | board.marked("H")):
                layer.stamp("box", *self.centre(square), size * 1.35, art.GLOBE, radius=size / 3)
        for square in grid.squares_of(board.squares):
            ice = board.ice & grid.bit(square)
            colour = art.ICE if ice else art.LAND
            layer.stamp("box", *self.centre(square), size - 1.2, colour, radius=size / 12)
            if ice:
                layer.stamp(
                    "flake", *self.centre(square), size * 0.5, p.mix(art.ICE, "#3d7fa8", 0.35)
                )
        features.draw_marks(layer, self)

    def _draw_tiles(self, layer: Layer) -> None:
        planet, size = self.planet, self.size
        for terrain in TERRAINS:
            for square in grid.squares_of(planet.squares_with(terrain)):
                icon = bool(planet.icons & grid.bit(square))
                art.terrain_square(layer, terrain, icon, *self.centre(square), size)
        pieces = [place.squares for place in planet.tiles]
        for squares in (*pieces, *([square] for square in grid.squares_of(planet.patches))):
            art.outline(layer, squares, self.left, self.top, size, p.INK, size / 16)
        for squares in pieces[-1:]:
            art.outline(layer, squares, self.left, self.top, size, "#ffffff", size / 12)

    def _draw_pieces(self, layer: Layer) -> None:
        planet = self.planet
        for square in grid.squares_of(planet.lifepods):
            art.lifepod(layer, *self.centre(square), self.size)
        for square in grid.squares_of(planet.meteorites):
            on_icon = bool(planet.icons & grid.bit(square))
            art.meteorite(layer, *self.centre(square), self.size, on_icon)
        for square in grid.squares_of(planet.rovers):
            art.rover(layer, *self.centre(square), self.size)
            if planet.holding("meteorite") & grid.bit(square):
                x, y = self.centre(square)
                lift = self.size * 0.55 if planet.loaded & grid.bit(square) else 0
                art.meteorite(layer, x, y - lift, self.size, True)

    def line_ends(self) -> list[tuple[Line, Box, Point]]:
        """Each line, the box of its medal, and the place of its label."""
        board = self.planet.board
        return [
            *(
                (line, self.box((r, self.columns + 0.1)), self.centre((r, -0.95)))
                for r, line in enumerate(board.rows)
            ),
            *(
                (line, self.box((self.rows + 0.1, c)), self.centre((-0.9, c)))
                for c, line in enumerate(board.columns)
            ),
        ]

    def _draw_margins(self, scene: Scene) -> None:
        full = self.planet.full_lines()
        for line, box, label in self.line_ends():
            scene["ground"].text(line.label, *label, p.SMALL - 1, p.MUTED)
            art.medal(scene["pieces"], line.medals, box.x, box.y, self.size * 0.62, line in full)
            bare = (line.squares & ~self.planet.counted().covered).bit_count()
            struck = (line.squares & self.planet.holding("meteorite")).bit_count()
            lacks = [
                bare and f"{count(bare, 'square')} to cover",
                struck and f"{count(struck, 'meteorite')} to clear",
            ]
            state = series(filter(None, lacks)) or "complete"
            scene.spot(box, tip=f"{count(line.medals, 'medal')} for {line}: {state}.")

    def describe(self, square: Square) -> str:
        planet, here = self.planet, grid.bit(square)
        terrain = planet.terrain_at(square)
        if terrain is None:
            ground = "ice, which water must cover to advance" if planet.is_ice(square) else "land"
        elif planet.patches & here:
            ground = "a biomass patch"
        else:
            ground = f"{terrain} terrain" + (", with its resource" if planet.icons & here else "")
        notes = (
            (planet.meteorites, "A meteorite: it spoils its row and column until it is collected."),
            (planet.lifepods, "A lifepod: collect it with a rover. Building on it destroys it."),
            (planet.rovers, "A rover: it collects what it drives onto."),
            (planet.loaded, "It carries a meteorite, which spoils this row and column."),
        )
        pieces = [note for mask, note in notes if mask & here]
        return "\n".join([f"{square}: {ground}.", *features.notes(planet, square), *pieces])
