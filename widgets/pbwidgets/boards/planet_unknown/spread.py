"""Cards to choose from, laid out down the side. Too many for that are turned in pages."""

import functools
from typing import NamedTuple

from pbgames import Action
from pbwidgets.boards.base import name_of
from pbwidgets.boards.planet_unknown import cards, words
from pbwidgets.boards.planet_unknown.cards import CardFace
from pbwidgets.boards.planet_unknown.hand import Hand
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.lettering import width_of, wrap
from pbwidgets.drawing.remembering import remembered
from pbwidgets.drawing.scene import Box, Layer, Scene

_SIZES = (15, 13, 12, p.SMALL)
_GAP, _MARGIN, _PAGER, _TALLEST = 4, 9, 28, 140
_LEADING = 1.2


class Page(NamedTuple):
    size: float
    cards: list[tuple[Action, CardFace, Box]]


def pages(hand: Hand, box: Box) -> list[Page]:
    faces = cards.choices(hand.state, hand.choosing) if hand.choosing else {}
    return _paged(tuple(faces.items()), box) if faces else []


@functools.lru_cache(4)
def _paged(faces: tuple[tuple[Action, CardFace], ...], box: Box) -> list[Page]:
    for size in _SIZES:
        if len(groups := _grouped(faces, box, size)) == 1:
            break
    else:
        size, box = p.SMALL + 1, box._replace(height=box.height - _PAGER)
        groups = _grouped(faces, box, size)
    laid = []
    for group in groups:
        needs = [_height(face, box.width, size) for _, face in group]
        spare = (box.height - sum(needs) - _GAP * (len(group) - 1)) / len(group)
        page, top = Page(size, []), box.top
        for (action, face), need in zip(group, needs, strict=True):
            height = min(need + spare, max(need, _TALLEST))
            page.cards.append((action, face, Box(box.left, top, box.width, height)))
            top += height + _GAP
        laid.append(page)
    return laid


def _grouped(
    faces: tuple[tuple[Action, CardFace], ...], box: Box, size: float
) -> list[list[tuple[Action, CardFace]]]:
    groups: list[list[tuple[Action, CardFace]]] = []
    room = 0.0
    for action, face in faces:
        if (need := _height(face, box.width, size)) > room:
            groups.append([])
            room = box.height
        groups[-1].append((action, face))
        room -= need + _GAP
    return groups


def _lines(face: CardFace, width: float, size: float) -> tuple[list[str], str, list[str]]:
    """The name, what stands beside it, and the text. The kind goes where there is room."""
    room, kind = width - 2 * _MARGIN, face.kind + words.ours(face.basis)
    name = wrap(face.name, room, size, bold=True)
    if size >= p.BODY:
        return name, "", [*wrap(kind, room, size), *wrap(face.text, room, size)]
    if width_of(face.name, size, bold=True) + width_of(kind, p.SMALL) < room:
        return name, kind, wrap(face.text, room, size)
    return name, "", wrap(f"{kind}. {face.text}", room, size)


def _height(face: CardFace, width: float, size: float) -> float:
    name, _, text = _lines(face, width, size)
    return (len(name) + len(text)) * size * _LEADING + 13


def draw_spread(scene: Scene, hand: Hand, laid: list[Page], box: Box) -> None:
    layer, page = scene["depot"], laid[hand.page]
    for action, face, place in page.cards:
        _draw_card(layer, face, place, page.size)
        scene.preview(str(action)).box(place.inset(-1), line="#ffffff", stroke=4, radius=9)
        caption = f"{name_of(hand.state, action)}."
        title = f"{face.name}: {face.text}"
        scene.spot(place, action, caption=caption, preview=str(action), lit=True, title=title)
    pager = Box(box.left, box.bottom - _PAGER + _GAP, box.width, _PAGER - _GAP)
    for number, tab in enumerate(pager.split(len(laid), gap=_GAP) if laid[1:] else ()):
        is_open, title = number == hand.page, f"Page {number + 1}"
        layer.box(tab, p.LIT if is_open else p.PANEL, p.LIT, radius=12)
        label = title if tab.width > 50 else str(number + 1)
        layer.text(label, tab.x, tab.y + 0.5, p.SMALL + 1, p.INK if is_open else p.TEXT, bold=True)
        tip = "\n".join(face.name for _, face, _ in laid[number].cards)
        scene.spot(tab, Target("page", number), tip=tip, lit=not is_open, title=title)


@remembered(32)
def _draw_card(layer: Layer, face: CardFace, box: Box, size: float) -> None:
    (name, kind, text), step = _lines(face, box.width, size), size * _LEADING
    band, left = (
        Box(box.left + 3, box.top + 3, box.width - 6, len(name) * step + 4),
        box.left + _MARGIN,
    )
    layer.box(box, p.PAPER, p.LIT, stroke=2, radius=8)
    layer.box(band, face.colour, radius=5)
    for index, line in enumerate(name):
        y = band.top + 2.5 + (index + 0.5) * step
        layer.text(line, left, y, size, p.INK, align="left", bold=True)
    layer.text(kind, box.right - _MARGIN, band.y + 0.5, p.SMALL, p.INK, align="right")
    top = (band.bottom + box.bottom - (len(text) - 1) * step) / 2
    for index, line in enumerate(text):
        layer.text(line, left, top + index * step, size, p.INK, align="left")
