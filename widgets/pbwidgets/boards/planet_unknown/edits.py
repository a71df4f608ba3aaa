"""Editing a position of Planet Unknown, or entering a real table's planets to score them."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any

from pbgames import Error, Game
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.grid import Square
from pbgames.planet_unknown.components.spaces import Spot
from pbgames.planet_unknown.components.terrain import BY_LETTER, TERRAINS
from pbgames.planet_unknown.components.tiles import Place, Tile
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules import arranging, scoring
from pbwidgets.boards.base import Control, Field, Sight
from pbwidgets.boards.edits import Data, Edits, Setting, Tool
from pbwidgets.boards.planet_unknown import art, words
from pbwidgets.boards.planet_unknown.board import PLANET, TRACKS, PlanetUnknownBoard
from pbwidgets.boards.planet_unknown.corporation import TracksPicture, tracker_spots
from pbwidgets.boards.planet_unknown.frame import frame_for
from pbwidgets.boards.planet_unknown.hand import Hand
from pbwidgets.boards.planet_unknown.painting import Painter
from pbwidgets.boards.planet_unknown.settings import STARTING_AFRESH, Forms
from pbwidgets.boards.planet_unknown.targets import Owner
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Layer, Scene

_BRUSHES = ("Paint", "Block", "Fill")
_PIECES = {
    "Meteorite": art.meteorite,
    "Lifepod": art.lifepod,
    "Rover": art.rover,
    "Patch": art.patch,
}
_REMARKED = ("objective.", "score.private", "score.tie", "score.shared", "score.winner", "solo.")


class PlanetUnknownEdits(Edits[Position]):
    board: PlanetUnknownBoard

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._terrain = TERRAINS[0]
        self._corner: Square | None = None  # The first of a block's two.
        self._hand = Hand()  # Only for how the tile is turned.

    def prepare(self, state: Position) -> Position:
        return arranging.played_past(state, ["setup"])

    def settling(self, state: Position) -> str:
        return "The forms need a table that is set up, so the deal has been finished at random."

    def tools(self) -> Sequence[Tool]:
        def tool(label: str, hint: str, edit: Callable[[Painter, Square], None]) -> Tool:
            return Tool(label, hint, partial(self._use, edit))

        def toggle(label: str, edit: Callable[[Painter, int], None]) -> Tool:
            hint = f"Click a square to add or remove its {label.lower()}."
            return tool(label, hint, lambda painter, square: edit(painter, grid.bit(square)))

        terrain, corner = self._terrain, "opposite corner" if self._corner else "first corner"
        return [
            tool(
                "Paint",
                f"Click a square for {terrain} (twice for its icon), or a space of a track.",
                self._paint,
            ),
            tool("Block", f"Click the {corner} of a block of {terrain}.", self._block),
            tool(
                "Fill",
                f"Click an uncovered area to fill it with {terrain}.",
                lambda painter, square: painter.fill(grid.bit(square), terrain),
            ),
            tool(
                "Erase",
                "Click a square to uncover it.",
                lambda painter, square: painter.erase(grid.bit(square)),
            ),
            toggle("Icon", Painter.icon),
            toggle("Meteorite", Painter.meteorite),
            toggle("Lifepod", Painter.lifepod),
            toggle("Rover", Painter.rover),
            toggle("Patch", Painter.patch),
            tool("Tile", "Choose a printed tile, and click where it lies.", self._lay)._replace(
                fields=self._tile_fields()
            ),
        ]

    def _use(self, edit: Callable[[Painter, Square], None], data: Data, target: Hashable) -> None:
        if isinstance(target, Spot):
            player = self.state.players[self.seat].copy()
            tracker = self._tracker_for(target.track)
            player.tracks[tracker] = target.step  # Only a move in play can cost a tech.
            player.corporation.charter.put(player, tracker, target)
            data["players"][self.seat].update(tracks=player.tracks, memo=player.memo)
        elif isinstance(target, Target) and isinstance(target.which, Square):
            edit(Painter(self.state, self.seat, data), target.which)
        elif isinstance(target, Target) and target.kind == "tech":
            Forms(self.state, self.seat, self.tell).toggle_tech(data, str(target.which))
        else:
            raise Error("Click a square of the planet, or a space of a track.")
        self._keep_in_step(data)

    def _tracker_for(self, track: str) -> str:
        """The one that a click on a track moves: another only if it is there and this is not."""
        spots = tracker_spots(self.state.players[self.seat])
        there = [tracker for tracker, spot in spots.items() if spot.track == track]
        return there[0] if there and track not in there else track

    def _keep_in_step(self, data: Data) -> None:
        state = self.state
        sealed = self.seat in arranging.sealed_seats(state) and not state.game.solo
        if sealed and data["players"][self.seat] != state.to_dict()["players"][self.seat]:
            name = state.names[self.seat]
            self.tell(f"{name} has begun this round, so rivals see this once all tiles are down.")
        arranging.keep_in_step(state, data)

    def _paint(self, painter: Painter, square: Square) -> None:
        here = grid.bit(square)
        if painter.planet.terrain_at(square) == self._terrain and not here & painter.planet.patches:
            painter.icon(here)
        else:
            painter.paint(here, self._terrain)

    def _block(self, painter: Painter, square: Square) -> None:
        corner, self._corner = self._corner or square, None
        (top, bottom), (left, right) = map(sorted, zip(corner, square, strict=True))
        block = grid.box(top, left, bottom, right)
        painter.paint(block & painter.planet.board.squares, self._terrain)

    def _tile_fields(self) -> tuple[Field, ...]:
        game = self.state.game
        pairs = [
            (f"{BY_LETTER[pair[0]]}, {BY_LETTER[pair[1]]}{words}", pair + mark)
            for pair in game.pack.tiles.pairs
            for mark, words in (("", ""), ("*", ", meteor"))
        ]
        shapes = tuple((shape, shape) for shape in sorted(game.components.slots))
        return Field("shape", "Shape", shapes), Field("pair", "Terrains", tuple(pairs))

    @property
    def _tile(self) -> Tile:
        return self.state.game.components.tile(f"{self.picked['shape']}-{self.picked['pair']}")

    def _lay(self, painter: Painter, square: Square) -> None:
        painter.lay(Place(self._tile, square, self._hand.degrees, self._hand.flipped).canonical())

    def controls(self) -> Sequence[Control]:
        if self.tool == "Tile":
            return [
                Control("Rotate", Target("rotate"), "rotate-right", "r"),
                Control("Flip", Target("flip"), "arrows-h", "f"),
            ]
        return [
            Control(
                terrain.capitalize(), terrain, "check" if terrain == self._terrain else "", letter
            )
            for letter, terrain in BY_LETTER.items()
        ]

    def select(self, target: Hashable) -> bool:
        match target:
            case str() if target in TERRAINS:
                self._terrain = target
            case Target("rotate"):
                self._hand.rotate()
            case Target("flip"):
                self._hand.flip()
            case Target("seat", int(seat)):
                self.seat, self._corner = seat, None
            case Target("square", Square() as square) if self.tool == "Block" and not self._corner:
                self._corner = square
            case _:
                return False
        return True

    def settings(self) -> Sequence[Setting]:
        def write(setting: Setting, data: Data, value: Any) -> None:
            if value == setting.value:
                return
            setting.write(data, value)
            if setting.label not in STARTING_AFRESH:
                self._keep_in_step(data)

        forms = Forms(self.state, self.seat, self.tell)
        return [setting._replace(write=partial(write, setting)) for setting in forms]

    def remarks(self) -> Sequence[str]:
        """How each objective stands, and who would win."""
        state = self.state.copy()
        state.ending, state._events = state.ending or "end.round", []
        scoring.narrate(state)
        return [event.text for event in state._events if event.rule.startswith(_REMARKED)]

    def draw(self) -> Scene:
        self.board.look(Sight(self.state, self.seat, acting=False))
        self.board.shown = self.seat
        scene = self.board.draw()
        planet = self.state.players[self.seat].planet
        frame, said = frame_for(planet.board, PLANET), words.squares(planet)
        self._draw_ghost(scene.preview("edit", on_map=True), frame.size)
        for square in frame.squares:
            scene.spot(
                frame.box(square),
                Target("square", square),
                caption=said[square].replace("\n", " "),
                preview="edit",
                shift=frame.centre(square),
                title=str(square),
                on_map=True,
            )
        for spot, cell in TracksPicture(self.state, Owner(self.seat), TRACKS).cells.items():
            caption = f"Put the {self._tracker_for(spot.track)} tracker on step {spot.step}."
            scene.spot(cell, spot, caption=caption, title=spot.title)
        if self.tool != "Block":
            self._corner = None
        elif self._corner:
            scene["marks"].box(frame.box(self._corner), line=p.LIT, stroke=3)
        return scene

    def _draw_ghost(self, ghost: Layer, size: float) -> None:
        if self.tool == "Tile":
            face = self._tile.face(self._hand.degrees, self._hand.flipped)
            left, top = -(face.handle.column + 0.5) * size, -(face.handle.row + 0.5) * size
            art.tile_from(ghost, face, left, top, size, p.LIT, 3)
            return
        if self.tool in _BRUSHES:
            art.resource(ghost, self._terrain, size / 2, -size / 2, size * 0.7)
        elif self.tool in _PIECES:
            _PIECES[self.tool](ghost, size / 2, -size / 2, size * 0.7)
        ghost.stamp("box", 0, 0, size, line="#ffffff", stroke=2.5, radius=4)


EDITS = PlanetUnknownEdits
