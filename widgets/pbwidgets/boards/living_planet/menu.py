"""The pool of buildings, for the square that was clicked."""

from pbgames.living_planet.components.pieces import MONEY
from pbgames.living_planet.rules.action_phase import constructing
from pbwidgets.boards.living_planet import art, words
from pbwidgets.boards.living_planet.hand import Hand
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.lettering import width_of, wrap
from pbwidgets.drawing.scene import Box, Scene

_MENU_ROWS = 20


def draw(scene: Scene, hand: Hand, box: Box) -> None:
    state, layer = hand.state, scene["panel"]
    kinds = state.setup.kinds
    if len(kinds) > _MENU_ROWS:  # Leave out what could never stand on this square.
        square = state.planet.sites[hand.site].square
        kinds = {kind: entry for kind, entry in kinds.items() if entry.suits(square)}
    layer.box(box, p.PANEL)
    layer.text("Construct", box.left + 8, box.top + 14, align="left", bold=True)
    if any(entry.basis == "stand-in" for entry in kinds.values()):
        layer.text("* stand-in cost", box.right - 6, box.top + 15, p.TINY, p.MUTED, align="right")
    rows = Box(box.left + 4, box.top + 27, box.width - 8, box.height - 31).split(
        1, max(14, len(kinds)), 2
    )
    for (kind, entry), row in zip(kinds.items(), rows, strict=False):
        target = Target("kind", kind)
        lit, picked = hand.lit(target), kind == hand.kind
        art.choice(layer, row, lit, picked, p.SPACE)
        art.emblem(layer, entry, row.left + 11, row.y, 14)
        materials = constructing.price(state, hand.seat, kind)
        star = "*" if entry.basis == "stand-in" else ""
        money, x = f"{materials.pop(MONEY)}{star}", row.right - 3
        for material in [good for good, n in materials.items() for _ in range(min(n, 3))]:
            art.resource(layer, material, x - 6, row.y, 10)
            x -= 12
        layer.text(money, x - 1, row.y, p.SMALL, p.GOLD, align="right")
        room = x - width_of(money, p.SMALL) - row.left - 24
        lines = wrap(entry.name, room, p.SMALL)
        size = p.TINY if lines[1:] else p.SMALL
        lines = wrap(entry.name, room, size)
        for index, line in enumerate([lines[0], " ".join(lines[1:])] if lines[1:] else lines):
            y = row.y + (index - 0.5) * size * bool(lines[1:])
            ink = p.TEXT if lit else p.MUTED
            layer.text(line, row.left + 22, y, size, ink, align="left", room=room)
        tip = f"{entry.name}.{words.building_type(state, entry)}"
        scene.spot(row, target, tip=tip, lit=lit, title=entry.name)
