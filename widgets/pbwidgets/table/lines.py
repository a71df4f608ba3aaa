"""The lines of a match, and their tree as a picture."""

import bisect
import itertools
import math
from html import escape
from typing import NamedTuple

from pbgames import Match, Node
from pbwidgets.drawing.lettering import shorten
from pbwidgets.table.host import Host

WIDTH, ROW, LEFT, RIGHT = 940, 22, 150, 925


class Line(NamedTuple):
    """`own` is the stretch from where it left an older line to its end."""

    number: int
    own: list[Node]

    @property
    def title(self) -> str:
        names = (str(node.name) for node in reversed(self.own) if node.name)
        return next(names, f"Line {self.number}")

    def describe(self, host: Host) -> str:
        first = self.own[0]
        if first.parent is None:
            return f"{self.title}: the first played"
        move = host.move_name(first)
        return f"{self.title}, from step {first.depth}{': ' if move else ''}{move}"


def lines_of(match: Match) -> list[Line]:
    stretches: list[list[Node]] = []
    for node in match.root.walk():
        if node.parent is None or node.parent.children[0] is not node:
            stretches.append([])
        stretches[-1].append(node)
    return [Line(number, own) for number, own in enumerate(stretches, 1)]


class Tree:
    """A row for each line. Long stretches with no fork are squeezed, so that the forks show."""

    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        ends = {max(0, line.own[0].depth - 1) for line in lines}
        self._depths = sorted(ends | {line.own[-1].depth for line in lines})
        gaps = (math.sqrt(b - a) for a, b in itertools.pairwise(self._depths))
        along = [0.0, *itertools.accumulate(gaps)]
        scale = min((RIGHT - LEFT) / (along[-1] or 1), 140)
        self._xs = [LEFT + distance * scale for distance in along]

    def x(self, depth: int) -> float:
        at = bisect.bisect_left(self._depths, depth)
        if self._depths[at] == depth:
            return self._xs[at]
        (d0, d1), (x0, x1) = self._depths[at - 1 : at + 1], self._xs[at - 1 : at + 1]
        return x0 + (x1 - x0) * (depth - d0) / (d1 - d0)

    def node_at(self, row: int, across: float) -> Node:
        """A click on a line's name goes to its end."""
        own, x = self.lines[row].own, across * WIDTH
        return own[-1] if x < LEFT - 8 else min(own, key=lambda node: abs(self.x(node.depth) - x))

    def svg(self, current: Node, tip: Node) -> str:
        rows = {node: row for row, line in enumerate(self.lines) for node in line.own}
        on_show = set(tip.path())
        parts = [self._row(row, rows, on_show) for row in range(len(self.lines))]
        ring = f'<circle class="pb-here" cx="{self.x(current.depth):.0f}" cy="{_y(rows[current])}"'
        height = ROW * len(self.lines)
        return f'<svg viewBox="0 0 {WIDTH} {height}">{"".join(parts)}{ring} r="7"/></svg>'

    def _row(self, row: int, rows: dict[Node, int], on_show: set[Node]) -> str:
        line, y = self.lines[row], _y(row)
        first, last = line.own[0], line.own[-1]
        start = f"M{self.x(0):.0f} {y}"
        if first.parent:
            x = self.x(first.parent.depth)
            start = f"M{x:.0f} {_y(rows[first.parent])}V{y - 8}q0 8 8 8"
        drawn = [f'<path d="{start}H{self.x(last.depth):.0f}"/>']
        if shared := [node for node in line.own if node in on_show]:
            drawn.append(f'<path class="pb-taken" d="{start}H{self.x(shared[-1].depth):.0f}"/>')
        dotted = -math.inf
        for node in line.own:
            x = self.x(node.depth)
            if node.name or node.note:
                said = escape(f"{node.name}\n{node.note}".strip())
                mark = f'd="M{x:.0f} {y - 6}l6 6-6 6-6-6z"'
                drawn.append(f'<path class="pb-marked" {mark}><title>{said}</title></path>')
            elif x - dotted >= 9 or node is last:
                drawn.append(f'<circle cx="{x:.0f}" cy="{y}" r="2.5"/>')
            else:
                continue
            dotted = x
        weight = "bold" if last in on_show else "normal"
        title = escape(shorten(line.title, LEFT - 18, 12, bold=True))
        return (
            f'<g data-pick="{row}"><rect y="{row * ROW}" width="{WIDTH}" height="{ROW}"/>'
            f'<text x="4" y="{y + 4}" font-weight="{weight}">{title}</text>{"".join(drawn)}</g>'
        )


def _y(row: int) -> int:
    return row * ROW + ROW // 2
