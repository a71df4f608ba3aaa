"""The lower right of the board, where pages take turns: each decision opens the one it needs."""

from collections.abc import Sequence
from typing import NamedTuple

from pbgames import Action
from pbgames.escape_velocity.position.state import Position
from pbwidgets.boards.escape_velocity import cards, prices, seats
from pbwidgets.boards.escape_velocity.cards import Card
from pbwidgets.boards.escape_velocity.layout import PAGE, PAGE_TABS
from pbwidgets.boards.escape_velocity.painter import Painter
from pbwidgets.boards.pointing import NOTHING, Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Box

TITLES = {
    "actions": "Action cards",
    "research": "Research",
    "equipment": "Equipment",
    "prices": "All prices",
    "seats": "All seats",
}
_ROWS, _ROW_HEIGHT, _TAB = 3, 73, 86

Row = list[Card]


class Open(NamedTuple):
    """What is on show. A page with too many cards for its rows has further leaves."""

    page: str
    leaf: int = 0


def due(state: Position) -> str:
    """The page that the decision under way is made on."""
    step, _, what = state.task if state.agenda else ("", 0, "")
    if step == "choose" or state.phase == "setup":
        return "actions"
    if (step, what) == ("turn", "influence") and not state.turn.opened:
        return "prices"
    return "research" if (step, what) == ("turn", "research") else "equipment"


def leaves(paint: Painter, page: str) -> list[list[Row]]:
    """The rows of cards on each leaf of a page. What it does not need fills any spare rows."""
    match page:
        case "actions":
            needed, spare = (cards.actions, cards.face_up, cards.hand), cards.in_play
        case "research":
            needed, spare = (cards.face_up, cards.options, cards.hand), cards.in_play
        case "equipment":
            return _laid_out([cards.hand(paint), cards.in_play(paint)], cards.face_up(paint))
        case _:
            return [[]]
    return _laid_out([group(paint) for group in needed], spare(paint))


def _laid_out(groups: Sequence[list[Card]], spare: list[Card]) -> list[list[Row]]:
    """Each group starts a row of its own, if there is room for that."""
    rows = [row for group in groups for row in _rows(group)]
    if len(rows) > _ROWS:
        rows = _rows([card for group in groups for card in group])
    if len(rows) + len(_rows(spare)) <= _ROWS:
        rows += _rows(spare)
    return [rows[first : first + _ROWS] for first in range(0, len(rows), _ROWS)]


def _rows(group: list[Card]) -> list[Row]:
    rows: list[Row] = []
    room = 0.0
    for card in group:
        if card.width > room:
            rows.append([])
            room = PAGE.width
        rows[-1].append(card)
        room -= card.width + cards.GAP
    return rows


def leaf_for(paint: Painter, page: str, action: Action) -> int:
    """The leaf that has the card in hand, or else the card that a click plays this action with."""
    pointer = paint.pointer
    found = {
        card.target: index
        for index, rows in enumerate(leaves(paint, page))
        for row in rows
        for card in row
        if card.target != NOTHING
    }
    playing = (leaf for target, leaf in found.items() if pointer.foreseen(target) == action)
    return next(playing, found.get(pointer.picked, 0))


def draw(paint: Painter, shown: Open) -> None:
    _draw_tabs(paint, shown.page)
    if shown.page == "prices":
        prices.draw(paint)
    elif shown.page == "seats":
        seats.draw_all(paint)
    else:
        every = leaves(paint, shown.page)
        leaf = shown.leaf % len(every)
        for index, row in enumerate(every[leaf]):
            _draw_row(paint, row, PAGE.top + _ROW_HEIGHT * index)
        if len(every) > 1:
            _draw_more(paint, every, leaf)


def _draw_tabs(paint: Painter, shown: str) -> None:
    layer, pointer = paint.scene["mat"], paint.pointer
    needed = due(paint.state) if pointer.legal else ""
    layer.line((PAGE.left, PAGE_TABS.bottom), (PAGE.right, PAGE_TABS.bottom), p.LINE, 1)
    for index, (page, title) in enumerate(TITLES.items()):
        tab, is_open = (
            PAGE_TABS._replace(left=PAGE.left + _TAB * index, width=_TAB - 2),
            page == shown,
        )
        layer.box(tab, p.LINE if is_open else p.PANEL, radius=4)
        layer.text(title, tab.x, tab.y + 0.5, p.SMALL, p.TEXT if is_open else p.MUTED, bold=is_open)
        lit = page == needed and not is_open
        if lit:
            paint.light(tab)
        paint.scene.spot(tab, Target("page", page), lit=lit, title=f"{title} page")


def _draw_row(paint: Painter, row: Row, top: float) -> None:
    left, heading = PAGE.left, ""
    for card in row:
        if card.heading != heading:
            heading = card.heading
            paint.scene["page"].text(heading, left + 1, top + 6.5, p.TINY, p.MUTED, align="left")
        card.draw(Box(left, top + 12.5, card.width, cards.HEIGHT))
        left += card.width + cards.GAP


def _draw_more(paint: Painter, every: list[list[Row]], leaf: int) -> None:
    layer, box = paint.scene["mat"], PAGE_TABS._replace(left=PAGE.right - 96, width=96)
    layer.box(box, p.PAPER, radius=4)
    text = f"More: {leaf + 1} of {len(every)}"
    layer.text(text, box.x - 6, box.y + 0.5, p.SMALL, p.INK, bold=True)
    layer.stamp("arrow", box.right - 9, box.y, 9, p.INK)
    hidden = (card for rows in every[:leaf] + every[leaf + 1 :] for row in rows for card in row)
    if lit := any(paint.pointer.lit(card.target) for card in hidden):
        paint.light(box.inset(-1))
    paint.scene.spot(box, Target("more"), lit=lit, title="More cards")
