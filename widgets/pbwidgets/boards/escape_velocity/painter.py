"""What every part of the board draws with: the position, and spots that light up by themselves."""

from pbgames import Action
from pbwidgets.boards.escape_velocity.pointing import Pointer
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Box, Scene


class Painter:
    """`seat` is the player whose mat is on show."""

    def __init__(self, scene: Scene, pointer: Pointer, seat: int) -> None:
        self.scene, self.pointer, self.seat = scene, pointer, seat
        self.state, self.game = pointer.state, pointer.state.game
        self.player = self.state.players[seat]

    def spot(
        self, box: Box, target: Target, tip: str = "", *, own: bool = False, glow: bool = True
    ) -> None:
        """An `own` spot is part of the mat, so it only explains itself on a rival's."""
        pointer = self.pointer
        if own and self.seat != pointer.seat:
            self.scene.spot(box, tip=tip)
            return
        lit, meant = pointer.lit(target), pointer.foreseen(target)
        picked = pointer.picked
        boarding = target.kind == "waiting" and picked.kind == "shuttle"
        held = picked._replace(thing="") if target.kind == "shuttle" else picked
        if target == held or (boarding and target.thing == picked.thing):
            self.scene["lights"].box(box, p.fade(p.GOLD, 0.15), p.GOLD, stroke=2.2, radius=4)
        elif lit and glow:
            self.scene["lights"].box(box, None, p.LIT, stroke=1.4, radius=4)
        caption = f"Click to {meant}" if lit and isinstance(meant, Action) else ""
        self.scene.spot(box, target, tip=tip, caption=caption, lit=lit)
