"""What every part of the board draws with: the position, and spots that light up by themselves."""

from pbgames import Action
from pbgames.escape_velocity.position import actions as do
from pbwidgets.boards.base import name_of
from pbwidgets.boards.escape_velocity.pointing import Pointer
from pbwidgets.boards.pointing import NOTHING, Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Box, Scene

_FAINT = p.fade(p.LIT, 0.45)


class Painter:
    """`seat` is the player whose mat is on show. With `covered`, even its secrets stay hidden."""

    def __init__(self, scene: Scene, pointer: Pointer, seat: int, covered: bool) -> None:
        self.scene, self.pointer, self.seat, self.covered = scene, pointer, seat, covered
        self.state, self.game = pointer.state, pointer.state.game
        self.player = self.state.players[seat]

    def spot(
        self, box: Box, target: Target, title: str, tip: str = "", *, own: bool = False
    ) -> None:
        """An `own` spot is part of the mat, so it only explains itself on a rival's."""
        pointer = self.pointer
        if own and self.seat != pointer.seat:
            self.scene.spot(box, tip=tip, title=title)
            return
        meant = pointer.foreseen(target) if pointer.legal else NOTHING
        lit, picked = pointer.leads_on(target, meant), pointer.picked
        boarding = target.kind == "waiting" and picked.kind == "shuttle"
        held = picked._replace(thing="") if target.kind == "shuttle" else picked
        if target == held or (boarding and target.thing == picked.thing):
            self.scene["lights"].box(box, p.fade(p.GOLD, 0.15), p.GOLD, stroke=2.2, radius=4)
        elif lit:
            self.light(box, faint=self._is_aside(meant))
        caption = name_of(self.state, meant) if lit and isinstance(meant, Action) else ""
        self.scene.spot(box, target, tip=tip, caption=caption, lit=lit, title=title)

    def light(self, box: Box, *, faint: bool = False) -> None:
        colour, stroke = (_FAINT, 1) if faint else (p.LIT, 1.8)
        self.scene["lights"].box(box, None, colour, stroke=stroke, radius=4)

    def _is_aside(self, meant: Action | Target) -> bool:
        """Some free actions are nearly always possible. They must not outshine the card's own."""
        if isinstance(meant, Action):
            return isinstance(meant, do.Buy | do.SellStock)
        is_freight = meant.kind in ("shuttle", "cargo", "warehouse", "orbit")
        return is_freight and self.pointer.doing not in ("launch", "move")
