"""A planet on the board, and the pointer's work on it."""

from pbgames.core.words import count, series
from pbgames.planet_unknown import actions as do
from pbgames.planet_unknown import grid
from pbgames.planet_unknown.grid import Square
from pbgames.planet_unknown.placing import water_on_ice
from pbgames.planet_unknown.planet import Line, Planet
from pbgames.planet_unknown.terrain import TERRAINS
from pbwidgets.boards.planet_unknown import art
from pbwidgets.boards.planet_unknown.hand import Hand
from pbwidgets.boards.planet_unknown.targets import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Box, Layer, Scene
from pbwidgets.drawing.shapes import Point

_LABELLED_FROM = 20  # Smaller squares leave no room for coordinates and medals.


class PlanetPicture:
    """A planet fitted into a box."""

    def __init__(self, planet: Planet, box: Box) -> None:
        self.planet = planet
        self.rows, self.columns = len(planet.board.rows), len(planet.board.columns)
        size = min(box.width / (self.columns + 1.7), box.height / (self.rows + 1.5))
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

    def draw(self, scene: Scene, hand: Hand | None) -> None:
        self._draw_ground(scene["ground"])
        self._draw_tiles(scene["tiles"])
        self._draw_pieces(scene["pieces"])
        if self.labelled:
            self._draw_margins(scene)
        if hand and hand.tool:
            self._offer_squares(scene, hand)
        else:
            for square in grid.squares_of(self.planet.board.squares):
                scene.spot(self.box(square), Target("square", square), tip=self._describe(square))
        if hand and hand.has(do.Clear):
            self._offer_lines(scene)

    def draw_thumbnail(self, layer: Layer) -> None:
        planet, size = self.planet, self.size
        layer.stamp("disc", *self._middle, size * max(self.rows, self.columns), art.LAND)
        for terrain in TERRAINS:
            for square in grid.squares_of(planet.squares_with(terrain)):
                layer.stamp("box", *self.centre(square), size + 0.2, art.COLOURS[terrain])

    @property
    def _middle(self) -> Point:
        return self.centre(((self.rows - 1) / 2, (self.columns - 1) / 2))

    def _draw_ground(self, layer: Layer) -> None:
        board, size = self.planet.board, self.size
        across = size * (max(self.rows, self.columns) + 0.3)
        layer.stamp("globe", *self._middle, across + size * 0.3, p.fade(art.ICE, 0.07))
        layer.stamp("globe", *self._middle, across, art.GLOBE)
        for square in grid.squares_of(board.squares):
            ice = board.ice & grid.bit(square)
            colour = art.ICE if ice else art.LAND
            layer.stamp("box", *self.centre(square), size - 1.2, colour, radius=size / 12)
            if ice:
                layer.stamp(
                    "flake", *self.centre(square), size * 0.5, p.mix(art.ICE, "#3d7fa8", 0.35)
                )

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

    def _line_ends(self) -> list[tuple[Line, Box, Point]]:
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
        for line, box, label in self._line_ends():
            scene["ground"].text(line.label, *label, p.SMALL - 1, p.MUTED)
            art.medal(scene["pieces"], line.medals, box.x, box.y, self.size * 0.62, line in full)
            bare = (line.squares & ~self.planet.covered).bit_count()
            struck = (line.squares & self.planet.meteorites).bit_count()
            lacks = [
                bare and f"{count(bare, 'square')} to cover",
                struck and f"{count(struck, 'meteorite')} to clear",
            ]
            state = series(filter(None, lacks)) or "complete"
            scene.spot(box, tip=f"{count(line.medals, 'medal')} for {line}: {state}.")

    def _describe(self, square: Square) -> str:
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
        )
        return "\n".join([f"{square}: {ground}.", *(note for mask, note in notes if mask & here)])

    def _offer_squares(self, scene: Scene, hand: Hand) -> None:
        assert hand.tool
        if hand.tool.kind is do.Place:
            self._offer_placements(scene, hand)
        elif hand.tool.kind is do.Move:
            self._offer_routes(scene, hand)
        else:
            self._offer_single_squares(scene, hand)
        if hand.tool.kind in (do.Move, do.Jump) and hand.rover:
            scene["lights"].box(self.box(hand.rover).inset(-1), line=p.LIT, stroke=3, radius=8)

    def _light(self, scene: Scene, square: Square) -> None:
        x, y = self.centre(square)
        for colour, stroke in ((p.INK, 4), (p.LIT, 2)):
            scene["lights"].box(self.box(square).inset(2.5), line=colour, stroke=stroke, radius=4)
        pieces = self.planet.meteorites | self.planet.lifepods | self.planet.icons
        if not pieces & grid.bit(square):
            scene["lights"].stamp("disc", x, y, self.size * 0.3, p.LIT, p.INK)

    def _offer_placements(self, scene: Scene, hand: Hand) -> None:
        squares = grid.squares_of(self.planet.board.squares)
        if hand.tile is None:
            for square in squares:
                scene.spot(self.box(square), Target("square", square), tip=self._describe(square))
            return
        face, size = hand.tile.face(hand.degrees, hand.flipped), self.size
        left, top = -(face.handle.column + 0.5) * size, -(face.handle.row + 0.5) * size
        for name, colour, mark in (("fits", p.LIT, "tick"), ("refused", p.BAD, "cross")):
            ghost = scene.preview(name)
            art.tile_from(ghost, face, left, top, size, colour, 3)
            # See-through, so that ice and lifepods show beneath it.
            for stamp in ghost.stamps:
                if stamp.fill and stamp.fill != colour:
                    stamp.fill, stamp.line = (
                        p.fade(stamp.fill, 0.85 if name == "fits" else 0.5),
                        None,
                    )
            ghost.stamp("disc", size / 2, -size / 2, size * 0.55, colour, p.INK)
            ghost.stamp(mark, size / 2, -size / 2, size * 0.3, p.INK)
        for square in squares:
            place = hand.placement(square)
            if fits := place in hand.legal:
                self._light(scene, square)
            scene.spot(
                self.box(square),
                Target("square", square),
                caption=self._foresee(place) if fits else "It cannot go here. Click to see why.",
                preview="fits" if fits else "refused",
                shift=self.centre(square),
                lit=fits,
            )

    def _foresee(self, place: do.Place) -> str:
        planet, notes = self.planet, [f"Place {place.tile} at {place.square}."]
        if "water" in place.tile.resources:
            notes.append(
                "Water on ice." if water_on_ice(planet, place) else "Water misses the ice."
            )
        after = planet.with_tile(place)
        if "energy" in place.tile.resources:
            energy = grid.squares_of(place.mask & after.squares_with("energy"))[0]
            notes.append(f"Energy touches {series(after.energy_tracks(energy))}.")
        for kind, standing in (("lifepod", planet.lifepods), ("rover", planet.rovers)):
            if crushed := (place.mask & standing).bit_count():
                notes.append(f"Destroys {count(crushed, kind)}!")
        filled = [
            line
            for line in planet.board.lines
            if line.squares & place.mask and not line.squares & ~after.covered
        ]
        return " ".join([*notes, f"Fills {series(filled)}." if filled else ""]).strip()

    def _offer_routes(self, scene: Scene, hand: Hand) -> None:
        routes, movement = hand.routes(), hand.state.movement
        for square in grid.squares_of(self.planet.board.squares):
            route = routes.get(square, [])
            lit = 0 < len(route) <= movement
            if self.planet.rovers & grid.bit(square):
                caption = "This rover drives next." if square == hand.rover else "Drive this rover."
            elif lit:
                self._light(scene, square)
                self._draw_route(scene.preview(str(square)), route)
                caption = f"Drive to {square} for {len(route)} of your {movement} movement."
            else:
                caption = f"{square} is out of reach."
            target = Target("square", square)
            scene.spot(self.box(square), target, caption=caption, preview=str(square), lit=lit)

    def _draw_route(self, layer: Layer, route: list[do.Move]) -> None:
        for colour, width in ((p.INK, self.size / 4), ("#ffffff", self.size / 8)):
            for move in route:
                layer.line(self.centre(move.origin), self.centre(move.target), colour, width)
        art.rover(layer, *self.centre(route[-1].target), self.size * 0.8)

    def _offer_single_squares(self, scene: Scene, hand: Hand) -> None:
        assert hand.tool
        ghost = scene.preview("piece")
        if hand.tool.kind is do.Patch:
            art.patch(ghost, 0, 0, self.size * 1.3)
        elif hand.tool.kind in (do.Deploy, do.Jump):
            art.rover(ghost, 0, 0, self.size)
        ghost.stamp("box", 0, 0, self.size, line="#ffffff", stroke=2.5, radius=4)
        for square in grid.squares_of(self.planet.board.squares):
            (action,) = hand.on_square(square)
            if lit := action in hand.legal:
                self._light(scene, square)
            scene.spot(
                self.box(square),
                Target("square", square),
                caption=self._describe(square).replace("\n", " "),
                preview="piece" if lit else "",
                shift=self.centre(square),
                lit=lit,
            )

    def _offer_lines(self, scene: Scene) -> None:
        for line, box, _ in self._line_ends():
            scene["lights"].stamp("disc", box.x, box.y, self.size * 0.85, line=p.LIT, stroke=2)
            squares = grid.squares_of(line.squares)
            art.outline(scene.preview(str(line)), squares, self.left, self.top, self.size, p.LIT, 3)
            hit = count((line.squares & self.planet.meteorites).bit_count(), "meteorite")
            action, caption = do.Clear(line.label.lower()), f"Destroy {hit} in {line}."
            scene.spot(box, action, caption=caption, preview=str(line), lit=True)
