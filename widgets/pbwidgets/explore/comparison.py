"""Two lines side by side, with what differs between them marked."""

from collections.abc import Callable, Iterable
from html import escape
from typing import Any

import ipywidgets as w
import msgspec

from pbgames import Node
from pbwidgets import markup
from pbwidgets.boards import board_for
from pbwidgets.boards.base import Board
from pbwidgets.drawing import palette
from pbwidgets.drawing.lettering import width_of
from pbwidgets.drawing.scene import STAGE, Box, Label, Layer, Scene, Stamp
from pbwidgets.drawing.svg import still_layers, svg
from pbwidgets.table.host import Host
from pbwidgets.table.lines import lines_of
from pbwidgets.table.pages import Page
from pbwidgets.table.parts import Guard, Quiet, set_visible, styled

_STORY_LINES = 40
_LARGEST_MARK = 130  # A frame or a backdrop that differs would ring half the board.


class Comparison(Page):
    def __init__(self, host: Callable[[], Host], guard: Guard) -> None:
        self._host = host
        self._drawn: object = None
        self._quiet = Quiet()
        self._sides = [w.Dropdown(tooltip=f"The {side} line") for side in ("left", "right")]
        self._back = w.IntSlider(readout=False, continuous_update=False, tooltip="Steps along")
        for control, trait in [*((side, "index") for side in self._sides), (self._back, "value")]:
            self._quiet.observe(control, guard(lambda _: None), trait)
        self._choice = styled(w.HBox([self._sides[0], self._back, self._sides[1]]), "pb-sides")
        self._page = w.HTML()
        self.widget = w.VBox([self._choice, self._page])

    def choose(self, left: Node, right: Node, steps: int) -> None:
        """Show the lines that these steps are on, so many steps after they part."""
        self.show()
        lines = lines_of(self._host().match)
        with self._quiet:
            for side, node in zip(self._sides, (left, right), strict=True):
                side.index = next(at for at, line in enumerate(lines) if node in line.own)
        self.show()
        with self._quiet:
            self._back.value = steps

    def show(self) -> None:
        host = self._host()
        lines = lines_of(host.match)
        set_visible(self._choice, len(lines) > 1)
        if len(lines) == 1:
            self._page.value = "There is only one line so far. Step back, and play another move."
            self._drawn = None
            return
        labels = tuple(line.describe(host) for line in lines)
        with self._quiet:
            if labels != self._sides[0].options:
                tip = host.match.line()[-1]
                here = next(i for i, line in enumerate(lines) if line.own[-1] is tip)
                for side, index in zip(self._sides, (0, here or 1), strict=True):
                    side.options = labels
                    side.index = index
            paths = [lines[side.index].own[-1].path() for side in self._sides]
            fork = sum(one is other for one, other in zip(*paths, strict=False)) - 1
            longest = max(map(len, paths)) - 1 - fork
            if longest != self._back.max:
                self._back.max = longest
                self._back.value = longest
        paths = [path[: fork + self._back.value + 1] for path in paths]
        drawn = (paths[0][-1], paths[1][-1], host.open, host.viewer, host.overlooked, host.everyone)
        if drawn != self._drawn:
            self._drawn, self._page.value = drawn, _side_by_side(host, paths, fork)


def _side_by_side(host: Host, paths: list[list[Node]], fork: int) -> str:
    boards: list[Board[Any]] = []
    for path in paths:
        boards.append(board_for(host.match.game))
        boards[-1].look(host.sight_of(path[-1], paths[0][fork].to_act))
    scenes = [board.draw() for board in boards]
    marks = Layer()
    for box in differences(*scenes):
        marks.box(box.inset(-3), None, palette.POINTED, stroke=3)
    columns = []
    for path, board, scene in zip(paths, boards, scenes, strict=True):
        scene.layers["marks"] = marks
        story = [event.text for step in host.told(path)[fork + 1 :] for event in step]
        more = ["…"] if len(story) > _STORY_LINES else []
        told = "".join(f"<li>{escape(text)}</li>" for text in story[:_STORY_LINES] + more)
        move = host.move_name(path[fork + 1]) if path[fork + 1 :] else ""
        when = f"round {path[-1].round}, step {path[-1].depth}"
        columns.append(
            f"<div><h4>{escape(move)} <small>{when}</small></h4>"
            f"{svg(scene, board.shapes, STAGE, '100%')}<ul>{told}</ul></div>"
        )
    about = (
        f"The lines part after step {fork}; the slider walks along both from there. "
        "Pink frames mark what differs."
    )
    return (
        f'<p class="pb-source">{about}</p><div class="pb-pair">{"".join(columns)}</div>'
        f"{_score_differences(host, [path[-1] for path in paths])}"
    )


def _score_differences(host: Host, nodes: list[Node]) -> str:
    names, rows = host.match.names, []
    positions = [n.state if host.open else n.state.view(host.knower).position for n in nodes]
    for seat, pair in enumerate(zip(*(p.breakdown() for p in positions), strict=True)):
        left, right = ({**parts, "total": sum(parts.values())} for parts in pair)
        for part in {**left, **right}:
            one, other = left.get(part, 0), right.get(part, 0)
            if one != other:
                who = markup.seat_name(seat, names[seat])
                cells = f"<td>{one}</td><td>{other}</td><td><b>{other - one:+}</b></td>"
                rows.append(f"<tr><th>{who} {escape(part)}</th>{cells}</tr>")
    if not rows and host.shared:
        return (
            "<p>No score that is public yet differs. Secret points are left out, and so are moves "
            "made at the same time, until everyone has made theirs.</p>"
        )
    if not rows:
        return "<p>The scores are the same on both lines.</p>"
    head = "<tr><th>Scores that differ</th><th>Left</th><th>Right</th><th>Difference</th></tr>"
    return f'<table class="pb-sheet"><thead>{head}</thead><tbody>{"".join(rows)}</tbody></table>'


def differences(one: Scene, other: Scene) -> list[Box]:
    """Frames round whatever is drawn in only one of two scenes."""
    left, right = _drawn(one), _drawn(other)
    boxes = (_bounds(left.get(key) or right[key]) for key in sorted(left.keys() ^ right.keys()))
    return _merged(box for box in boxes if max(box.width, box.height) <= _LARGEST_MARK)


def _drawn(scene: Scene) -> dict[bytes, Stamp | Label]:
    things: list[Stamp | Label] = []
    for layer in still_layers(scene):
        things.extend(layer.stamps)
        things.extend(layer.labels)
    # The last field is the motion, which says only where a thing came from.
    return {msgspec.json.encode(msgspec.structs.astuple(thing)[:-1]): thing for thing in things}


def _bounds(thing: Stamp | Label) -> Box:
    if isinstance(thing, Stamp):
        width, height = abs(thing.width), abs(thing.height)
        if thing.angle:
            width = height = max(width, height)
        return Box(thing.x - width / 2, thing.y - height / 2, width, height)
    width = min(width_of(thing.text, thing.size, thing.bold), _LARGEST_MARK)
    left = thing.x - width * {"left": 0, "center": 0.5, "right": 1}[thing.align]
    return Box(left, thing.y - thing.size / 2, width, max(thing.size, palette.SMALL))


def _merged(boxes: Iterable[Box]) -> list[Box]:
    merged: list[Box] = []
    for box in boxes:
        while near := next((other for other in merged if _touch(box.inset(-7), other)), None):
            merged.remove(near)
            left, top = min(box.left, near.left), min(box.top, near.top)
            right, bottom = max(box.right, near.right), max(box.bottom, near.bottom)
            box = Box(left, top, right - left, bottom - top)
        merged.append(box)
    return merged


def _touch(a: Box, b: Box) -> bool:
    return a.left < b.right and b.left < a.right and a.top < b.bottom and b.top < a.bottom
