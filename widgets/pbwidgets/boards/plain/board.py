"""Draws a position's fields as tiles, and offers a button for each move."""

import math
from collections.abc import Hashable, Mapping, Sequence
from html import escape

from pbgames import Action, State
from pbwidgets.boards.base import Board, Control, Field, Form, Sight, name_of
from pbwidgets.boards.plain.fields import Entry, entries
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.lettering import width_of, wrap
from pbwidgets.drawing.scene import Box, Layer, Scene
from pbwidgets.drawing.stars import draw_stars

_MOST_BUTTONS = 24  # Beyond that, the moves are a menu.
_MOST_COLUMNS = 6
_BIG = 40
_GAP = 10


class PlainBoard(Board[State]):
    layers = ("sky", "fields")
    has_seat_boards = False

    def look(self, sight: Sight[State]) -> None:
        self.sight, self._state = sight, sight.position
        self._moves = list(sight.position.legal_actions()) if sight.acting else []
        if sight.overlooked and sight.position._keeps_secrets:
            self._state = sight.position.copy()
            self._state._blank(None)
        self._table, self._seats = entries(self._state)

    def draw(self) -> Scene:
        scene, state = Scene(self.layers), self._state
        layer = scene["fields"]
        draw_stars(scene["sky"])
        layer.text(state.game.title, 20, 28, p.TITLE, align="left", bold=True, room=760)
        layer.text(f"Round {state.round}", 940, 28, p.LARGE, p.MUTED, align="right")
        rows = math.ceil(len(self._table) / _MOST_COLUMNS)
        table = Box(20, 56, 920, min(130 * rows, 240))
        _draw_tiles(scene, table, self._table, _MOST_COLUMNS, p.PANEL)
        top = table.bottom + 2 * _GAP if rows else table.top
        for seat, box in enumerate(Box(20, top, 920, 504 - top).split(len(state.names), gap=_GAP)):
            self._draw_seat(scene, box, seat)
        return scene

    def _draw_seat(self, scene: Scene, box: Box, seat: int) -> None:
        layer, state, colour = scene["fields"], self._state, p.SEATS[seat]
        acting = state.to_act == seat
        layer.box(box, p.PANEL, colour if acting else p.LINE, stroke=3 if acting else 1, radius=10)
        left, room = box.left + 12, box.width - 24
        name = f"{seat + 1}  {state.names[seat]}"
        layer.text(name, left, box.top + 22, p.LARGE, colour, align="left", bold=True, room=room)
        standing = f"Score {state.scores()[seat]}" + (", to act" if acting else "")
        layer.text(standing, left, box.top + 44, p.BODY, p.MUTED, align="left", room=room)
        rest = Box(left, box.top + 62, room, box.height - 74)
        _draw_tiles(scene, rest, self._seats[seat], max(1, int(room // 130)), p.RAISED)

    def click(self, target: Hashable) -> Sequence[Action]:
        return [target] if isinstance(target, Action) else []

    def controls(self) -> Sequence[Control]:
        if not self.sight.acting:
            return []
        labels = {name_of(self._state, move): move for move in self._moves}
        controls = [Control(label, move) for label, move in labels.items()]
        if len(controls) > _MOST_BUTTONS:
            menu = Field("move", "Move", tuple(labels.items()))
            controls = [Control("Choose a move", Form("Play", (menu,), lambda got: got["move"]))]
        # Typing is the way to an open action, and to being told why a move is illegal.
        read = self._state.game.parse_action
        typed = Form("Play", (Field("move", "Move", None),), lambda got: read(got["move"]), False)
        return [*controls, Control("Type a move", typed, "keyboard-o")]

    def hint(self) -> str:
        return "Press a move's button. Type any other move to be told why it is not allowed."

    def holdings(self, position: State, seat: int) -> Mapping[str, int]:
        numbers = {f"{{}} {entry.label}": entry.value for entry in entries(position)[1][seat]}
        counted = {thing: value for thing, value in numbers.items() if type(value) is int}
        return counted or super().holdings(position, seat)

    def in_words(self) -> Mapping[str, Sequence[str]]:
        seats = (f"{seat + 1} {name}" for seat, name in enumerate(self._state.names))
        groups = zip(("The table", *seats), (self._table, *self._seats), strict=True)
        return {heading: [f"{e.label}: {e.text}" for e in group] for heading, group in groups}

    def panel(self, seat: int) -> str:
        own = self._seats[seat]
        return "".join(f"<div>{escape(e.label)}: <b>{escape(e.text)}</b></div>" for e in own)


def _draw_tiles(scene: Scene, area: Box, shown: list[Entry], columns: int, fill: str) -> None:
    if not shown:
        return
    columns = min(columns, len(shown))
    boxes = area.split(columns, math.ceil(len(shown) / columns), gap=_GAP)
    for entry, box in zip(shown, boxes, strict=False):
        scene["fields"].box(box, fill, radius=8)
        _write(scene["fields"], box, entry)
        scene.spot(box, tip=f"{entry.label}: {entry.text}", title=entry.label)


def _write(layer: Layer, box: Box, entry: Entry) -> None:
    """As large as fits. What is cut short is whole in the tile's tip."""
    room, text = box.width - 16, entry.text
    if box.height < 50:
        layer.text(f"{entry.label}: {text}", box.x, box.y, p.BODY, room=room)
        return
    layer.text(entry.label, box.x, box.top + 15, p.BODY, p.MUTED, room=room)
    height, middle = box.height - 32, box.y + 10
    for size in (_BIG, p.TITLE, p.LARGE):
        if size <= height and width_of(text, size, True) <= room:
            layer.text(text, box.x, middle, size, p.GOLD, bold=True)
            return
    lines, fitting = wrap(text, room, p.BODY), int(height // 16)
    if len(lines) > fitting:
        lines[fitting - 1 :] = [" ".join(lines[fitting - 1 :])]
    for row, line in enumerate(lines):
        layer.text(line, box.x, middle + 16 * (row - (len(lines) - 1) / 2), p.BODY, room=room)
