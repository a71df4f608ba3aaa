"""Editing a position of Living Planet, or of its SAGS draft."""

from collections.abc import Hashable, Sequence

from pbgames import Game
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import arranging
from pbwidgets.boards.base import Control, Sight
from pbwidgets.boards.edits import Edits, Setting, Tool
from pbwidgets.boards.living_planet.editing import drafting, forms, picture
from pbwidgets.boards.living_planet.editing.pieces import HEXAGON, PIPELINE, Pieces
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing.scene import Scene


class LivingPlanetEdits(Edits[Position]):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._pieces = Pieces(self)
        self._chart = Target("chart", "1")

    def prepare(self, state: Position) -> Position:
        return state if state.draft else arranging.settled(state)

    def settling(self, state: Position) -> str:
        return (
            "The set-up was not finished, so each choice and draw that was left has been made in "
            "the first way open. Check the Leader and the pieces."
        )

    def remarks(self) -> Sequence[str]:
        if self.state.draft or arranging.now(self.state) != arranging.UNDER_WAY:
            return ()
        return ["A step is under way, and is kept. To drop it, choose another under Turn, Next."]

    def tools(self) -> Sequence[Tool]:
        return [drafting.marker(self.state)] if self.state.draft else self._pieces.tools()

    def settings(self) -> Sequence[Setting]:
        state = self.state
        return list(drafting.settings(state) if state.draft else forms.settings(state, self.seat))

    def draw(self) -> Scene:
        sight = Sight(self.state, self.seat, acting=False)
        if self.state.draft:
            self.board.look(sight)
            self.board.click(self._chart)
            return self.board.draw()
        if self.tool != PIPELINE or self._pieces.end not in self.state.buildings:
            self._pieces.end = ""
        return picture.draw(sight, self._pieces)

    def controls(self) -> Sequence[Control]:
        turn = Control("Turn", Target("rotate"), "rotate-right", "r")
        return [turn] if self.tool == HEXAGON else []

    def select(self, target: Hashable) -> bool:
        if isinstance(target, Target) and target.kind == "chart":
            self._chart = target
            return True
        if not isinstance(target, Target):
            return False
        if target.kind == "rotate":
            self._pieces.degrees = (self._pieces.degrees + 60) % 360
            return True
        built = target.kind == "site" and target.which in self.state.buildings
        if self.tool == PIPELINE and built and self._pieces.end in ("", target.which):
            self._pieces.end = "" if self._pieces.end else target.which
            return True
        return False


EDITS = LivingPlanetEdits
