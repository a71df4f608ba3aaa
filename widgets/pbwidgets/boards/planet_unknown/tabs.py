"""The row of players at the top of the board."""

from collections.abc import Sequence

from pbgames.core.words import count
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules import solo
from pbwidgets.boards.planet_unknown import art
from pbwidgets.boards.planet_unknown.planet import draw_thumbnail
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Box, Scene


def draw_tabs(
    scene: Scene,
    state: Position,
    box: Box,
    scores: Sequence[int],
    shown: int | None,
    back: int | None,
) -> None:
    """`back` is the tab to light, for a player who is to act while another's planet is on show."""
    layer, tabs = scene["seats"], box.split(max(len(state.players), 4), gap=4)
    for seat, (name, score, tab) in enumerate(zip(state.names, scores, tabs, strict=False)):
        border = p.SEATS[seat] if seat == shown else p.LIT if seat == back else None
        layer.box(tab, p.RAISED if seat == shown else p.PANEL, border, stroke=2)
        draw_thumbnail(layer, state.players[seat].planet, Box(tab.left + 3, tab.top + 2, 38, 38))
        role = "commander" if seat == state.commander else ""
        role = f"target {solo.target(state.game)}" if state.game.solo else role
        y = tab.top + 14 if role else tab.y
        art.seat_badge(layer, seat, tab.left + 52, y)
        layer.text(name, tab.left + 63, y + 0.5, align="left", bold=True, room=tab.width - 96)
        if role:
            layer.text(role, tab.left + 44, tab.top + 32, p.SMALL + 1, p.MUTED, align="left")
        art.medal(layer, score, tab.right - 17, tab.y, 28)
        medals = count(score, "medal")
        tip = f"{name} has {medals} so far, hidden cards aside. Click to see the planet."
        scene.spot(tab, Target("seat", seat), tip=tip, lit=seat == back, title=name)
