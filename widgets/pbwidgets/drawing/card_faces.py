"""A card, and a table of numbers, drawn large in the middle of the stage."""

from collections.abc import Sequence

from pbwidgets.drawing import palette as p
from pbwidgets.drawing.lettering import width_of, wrap
from pbwidgets.drawing.scene import STAGE, Box, Layer

CARD_WIDTH = 63  # Millimetres: a poker card, which is 88 high.
CARD = Box(STAGE.x - 173, 20, 346, 346 * 88 / 63)
_FADED = "#5c5540"
_MARGIN = 22


def draw_card(
    layer: Layer,
    kind: str,
    title: str,
    text: str,
    foot: str = "",
    colour: str = p.RAISED,
    card: Box = CARD,
) -> Box:
    """Gives the window under its title, for a picture on a layer above."""
    inner = card.inset(_MARGIN)
    layer.box(card, p.PAPER, "#b9ad8c", radius=18)
    layer.text(kind.upper(), inner.left, inner.top + 6, 17, _FADED, align="left", room=inner.width)
    head = Box(inner.left, inner.top + 22, inner.width, 72)
    write(layer, title, head, 32, bold=True)
    height = 96 if len(text) > 150 else 150
    window = Box(inner.left, head.bottom + 4, inner.width, height)
    layer.box(window, colour, radius=10)
    body = Box(inner.left, window.bottom + 12, inner.width, inner.bottom - window.bottom - 46)
    write(layer, text, body, 24)
    layer.text(
        foot, inner.left, inner.bottom - 10, 22, p.INK, align="left", bold=True, room=inner.width
    )
    return window


def write(
    layer: Layer, text: str, box: Box, largest: float, colour: str = p.INK, *, bold: bool = False
) -> None:
    """Wrapped, in the largest lettering at which all of it fits."""
    size, words = largest, text.split()
    while size > p.TINY and (
        len(wrap(text, box.width, size, bold)) * size * 1.2 > box.height
        or any(width_of(word, size, bold) > box.width for word in words)
    ):
        size -= 1
    for row, line in enumerate(wrap(text, box.width, size, bold)):
        y = box.top + (row + 0.5) * size * 1.2
        layer.text(line, box.left, y, size, colour, align="left", bold=bold)


def draw_table(layer: Layer, title: str, rows: Sequence[tuple[str, str]]) -> Box:
    most = 13
    shown = [*rows[: most - 1], ("and more", "…")] if len(rows) > most else rows
    pitch = min(44, 410 / max(len(shown), 1))
    height = max(200, 84 + pitch * len(shown))
    box = Box(STAGE.x - 250, 262 - height / 2, 500, height)
    inner, size = box.inset(_MARGIN), min(26, pitch * 0.7)
    layer.box(box, p.PANEL, p.LINE, radius=14)
    layer.text(
        title, inner.left, box.top + 36, 32, p.GOLD, align="left", bold=True, room=inner.width
    )
    for index, (label, value) in enumerate(shown):
        y = box.top + 70 + pitch * (index + 0.5)
        taken = min(width_of(label, size), inner.width * 0.62)
        layer.text(label, inner.left, y, size, p.MUTED, align="left", room=taken)
        room = inner.width - taken - 16
        layer.text(value, inner.right, y, size, align="right", bold=True, room=room)
    return box
