"""The board as the editor shows it: lit, and previewed, for the tool in hand."""

from pbgames import Action
from pbgames.living_planet.components import geometry
from pbgames.living_planet.components.pieces import unit_title
from pbgames.living_planet.components.planet import DEGREES
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.state import Position
from pbwidgets.boards.base import Sight
from pbwidgets.boards.living_planet import board, economy, hexagons, leader, scenery, words
from pbwidgets.boards.living_planet.editing import pieces as tools
from pbwidgets.boards.living_planet.editing.pieces import Pieces
from pbwidgets.boards.living_planet.hand import Hand
from pbwidgets.boards.living_planet.planet import MapPicture
from pbwidgets.boards.living_planet.standing import standing
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Box, Scene
from pbwidgets.drawing.stars import draw_stars

_MAP = board.MAP._replace(height=board.LEFT.height)  # There is no tray.


class _Hand(Hand):
    def __init__(self, pieces: Pieces) -> None:
        super().__init__(pieces.state, acting=False)
        self.pieces, self.site = pieces, pieces.end

    def meaning(self, target: Target) -> Action | None:
        if target.kind != "site":
            return do.DONE  # Anything but None, which stands for zooming.
        second = self.site and self.site != target.which and target.which in self.state.buildings
        return do.Connect(self.site, target.which).canonical() if second else None

    def lit(self, target: Target) -> bool:
        if isinstance(pipe := self.meaning(target), do.Connect):
            return not self.pieces.unconnectable(pipe.one, pipe.other)
        building = target.kind == "site" and self.pieces.edits.tool == tools.BUILDING
        return building and not self.pieces.unbuildable(target.which)


class _Map(MapPicture):
    def __init__(self, pieces: Pieces) -> None:
        super().__init__(pieces.state, _Hand(pieces), _MAP)
        self.pieces, self.tool = pieces, pieces.edits.tool
        if self.tool == tools.HEXAGON:
            self.gaps = self.planet.rim()
            self.fit()

    def _pipeline_caption(self, action: do.Connect) -> str:
        if (action.one, action.other) in self.state.pipelines:
            return "Click to take this Pipeline away."
        refused = self.pieces.unconnectable(action.one, action.other)
        return refused.reason if refused else "Click to connect them."

    def _gaps(self, scene: Scene) -> None:
        if not self.gaps:
            return
        pieces, layer, width = self.pieces, scene["marks"], self.width
        entry = self.pack.hexagons[pieces.edits.picked["hexagon"]]
        ghost = scene.preview("ghost")
        hexagons.draw(ghost, self.state.setup, entry, pieces.degrees // 60, (0, 0), width)
        for cell in self.gaps:
            x, y = self.at(geometry.centre(*cell, self.pack.scale.hexagon))
            reason = pieces.misfit(cell, pieces.degrees)
            fill, line = (p.PANEL, p.LINE) if reason else (p.fade(p.LIT, 0.16), p.LIT)
            layer.stamp("hexagon", x, y, (width - 8) * scenery.TALL, fill, line, stroke=2)
            turnable = not all(pieces.misfit(cell, degrees) for degrees in DEGREES)
            note = "fits" if not reason else "turn it" if turnable else ""
            layer.text(note, x, y, p.SMALL, p.MUTED if reason else p.LIT)
            area, target = hexagons.outline(x, y, width), Target("gap", str(cell))
            caption = reason or "Click to place it here."
            scene.spot(area, target, caption=caption, preview="ghost", shift=(x, y), lit=not reason)

    def _units(self, scene: Scene, before: Position | None) -> None:
        super()._units(scene, before)
        if self.tool in (tools.UNIT, tools.WOUND, tools.REMOVE):
            for (seat, name), (x, y, size) in standing(self, self.state).items():
                caption = f"{self.state.names[seat]}'s {unit_title(name)}."
                area = Box(x - size * 0.55, y - size * 0.55, size * 1.1, size * 1.1)
                scene.spot(area, Target("piece", f"{seat} {name}"), caption=caption)

    def draw_in_hand(self, scene: Scene, box: Box) -> None:
        layer, setup = scene["panel"], self.state.setup
        entry = self.pack.hexagons[self.pieces.edits.picked["hexagon"]]
        layer.box(box, p.PANEL)
        layer.text(f"In hand: {entry.name}", box.x, box.top + 16, bold=True, room=box.width - 16)
        hexagons.draw(
            layer, setup, entry, self.pieces.degrees // 60, (box.x, box.y), box.width - 20
        )
        scene.spot(box, Target("rotate"), caption=words.hexagon(setup, entry))


def draw(sight: Sight[Position], pieces: Pieces) -> Scene:
    scene, state, picture = Scene(board.LivingPlanetBoard.layers), sight.position, _Map(pieces)
    draw_stars(scene["stars"])
    picture.draw(scene, None)
    leader.draw_board(scene, state, picture.hand, board.LEADER, None)
    if picture.gaps:
        picture.draw_in_hand(scene, board.FORECAST)
    else:
        leader.draw_forecast(scene, state, picture.hand, board.FORECAST, picture, True)
    economy.draw_seats(scene, sight, board.RIGHT)
    seats = economy.SEAT_HEIGHT * len(state.seats)
    rest = board.RIGHT._replace(top=board.RIGHT.top + seats, height=board.RIGHT.height - seats)
    economy.draw_market(scene, state, picture.hand, rest)
    return scene
