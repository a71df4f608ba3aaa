"""The board as the editor shows it: lit, and previewed, for the tool in hand."""

from pbgames import Action
from pbgames.living_planet.components.planet import DEGREES
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.state import Position
from pbwidgets.boards.base import Sight
from pbwidgets.boards.living_planet import economy, layout, leader, notes, tray, words
from pbwidgets.boards.living_planet.editing import pieces as tools
from pbwidgets.boards.living_planet.editing.pieces import Pieces
from pbwidgets.boards.living_planet.hand import Hand
from pbwidgets.boards.living_planet.planet import MapPicture
from pbwidgets.boards.living_planet.standing import standing
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing.scene import Box, Scene
from pbwidgets.drawing.stars import draw_stars

_MAP = layout.MAP._replace(height=layout.TRAY.bottom - layout.MAP.top)  # There is no tray.


class _Hand(Hand):
    def __init__(self, pieces: Pieces) -> None:
        super().__init__(pieces.state, acting=False)
        self.pieces, self.site = pieces, pieces.end

    def meaning(self, target: Target) -> Action | None:
        if target.kind != "site":
            return None
        second = self.site and self.site != target.which and target.which in self.state.buildings
        return do.Connect(self.site, target.which).canonical() if second else None

    def lit(self, target: Target) -> bool:
        if isinstance(pipe := self.meaning(target), do.Connect):
            return not self.pieces.unconnectable(pipe.one, pipe.other)
        building = target.kind == "site" and self.pieces.edits.tool == tools.BUILDING
        return building and not self.pieces.unbuildable(target.which)


class _Map(MapPicture):
    def __init__(self, pieces: Pieces) -> None:
        super().__init__(pieces.state, _Hand(pieces), _MAP, {})
        self.pieces, self.tool = pieces, pieces.edits.tool
        if self.tool == tools.HEXAGON:
            self.gaps = self.planet.rim()

    def _pipeline_caption(self, action: do.Connect) -> str:
        if (action.one, action.other) in self.state.pipelines:
            return "Click to take this Pipeline away."
        refused = self.pieces.unconnectable(action.one, action.other)
        return refused.reason if refused else "Click to connect them."

    def _gaps(self, scene: Scene) -> None:
        if not self.gaps:
            return
        pieces = self.pieces
        self._ghost(scene, pieces.edits.picked["hexagon"], pieces.degrees)
        for cell in self.gaps:
            reason = pieces.misfit(cell, pieces.degrees)
            turnable = not all(pieces.misfit(cell, degrees) for degrees in DEGREES)
            self._gap(scene, cell, reason, "fits" if not reason else "turn it" if turnable else "")

    def _units(self, scene: Scene, before: Position | None) -> None:
        super()._units(scene, before)
        if self.tool in (tools.UNIT, tools.WOUND, tools.REMOVE):
            for (seat, name), (x, y, size) in standing(self, self.state).items():
                title, target = (
                    words.unit(self.state, seat, name),
                    Target("piece", f"{seat} {name}"),
                )
                area = Box(x - size * 0.55, y - size * 0.55, size * 1.1, size * 1.1)
                scene.spot(area, target, caption=f"{title}.", title=title, on_map=True)


def draw(sight: Sight[Position], pieces: Pieces) -> Scene:
    scene, state, picture = Scene(layout.LAYERS), sight.position, _Map(pieces)
    draw_stars(scene["stars"])
    picture.draw(scene, None)
    leader.draw_board(scene, state, picture.hand, layout.LEADER, None)
    floor = leader.draw_forecast(scene, picture, layout.FORECAST, not picture.gaps)
    notes.draw(scene, picture.notes, floor)
    if picture.gaps:
        tray.draw_in_hand(scene, state.setup, pieces.edits.picked["hexagon"], pieces.degrees)
    economy.draw(scene, sight, picture.hand, layout.RIGHT)
    return scene
