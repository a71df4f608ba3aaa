"""Stepping through a match, by step and by round, and between its lines."""

from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets as w

from pbgames import Node
from pbwidgets.table.host import Host
from pbwidgets.table.lines import Tree, lines_of
from pbwidgets.table.parts import Guard, Quiet, button, set_visible, styled
from pbwidgets.table.picker import Picker


class Timeline:
    def __init__(self, host: Callable[[], Host], guard: Guard, touched: Callable[[], None]) -> None:
        self._host = host
        self._touched = touched
        self._quiet = Quiet()
        self._noted: Node | None = None

        def mover(icon: str, tip: str, pick: Callable[[list[Node], int], int]) -> Any:
            return styled(button("", guard(lambda: self._move(pick)), icon, tip), "pb-icon")

        self._back = [
            mover("fast-backward", "Go to the start", lambda line, at: 0),
            mover("backward", "Back a round", _round_back),
            mover("step-backward", "Back a step", lambda line, at: at - 1),
        ]
        self._forward = [
            mover("step-forward", "Forward a step", lambda line, at: at + 1),
            mover("forward", "Forward a round", _round_forward),
            mover("fast-forward", "Go to the end", lambda line, at: len(line)),
        ]
        self._play = styled(button("", guard(self._toggle), "play", "Play"), "pb-icon")
        self._slider = styled(w.IntSlider(readout=False, tooltip="Step"), "pb-slider")
        self._label = styled(w.HTML(), "pb-step")
        self._lines = styled(w.Dropdown(tooltip="The lines that you have tried"), "pb-lines")
        self._picture = styled(Picker(guard(self._pick)), "pb-tree")
        self._name = w.Text(placeholder="Name this line", continuous_update=False)
        self._note = styled(w.Text(placeholder="A note", continuous_update=False), "pb-wide")
        self._notes = styled(w.HBox([w.HTML("At this step"), self._name, self._note]), "pb-notes")
        set_visible(self._notes, False)
        pencil = styled(button("", self._toggle_notes, "pencil", "Name or annotate"), "pb-icon")
        observe = self._quiet.observe
        observe(self._slider, guard(lambda step: self._move(lambda line, at: step)))
        observe(self._lines, guard(lambda row: self._pick(row, 0)), "index")
        observe(self._name, guard(lambda text: self._annotate("name", text)))
        observe(self._note, guard(lambda text: self._annotate("note", text)))
        steps = [*self._back, self._play, *self._forward]
        row = w.HBox([*steps, self._slider, self._label, self._lines, pencil])
        self.widget = w.VBox([styled(row, "pb-timeline"), self._notes, self._picture])

    def show(self) -> None:
        host = self._host()
        node, line = host.match.node, host.match.line()
        for widget in self._back:
            widget.disabled = node.parent is None
        for widget in self._forward:
            widget.disabled = node.onward is None
        self._play.icon, self._play.tooltip = (
            ("pause", "Pause") if host.running else ("play", "Play")
        )
        self._play.disabled = not host.running and not host.can_run(replay=True)
        move = f" <b>{escape(host.move_name(node))}</b>" if node.parent else ""
        self._label.value = f"Round {node.round}, step {node.depth} of {len(line) - 1}{move}"
        lines = lines_of(host.match)
        self._tree, self._noted = Tree(lines), node
        with self._quiet:
            # Two messages: given both at once, the browser clamps the value to the old maximum.
            self._slider.max = len(line) - 1
            self._slider.value = node.depth
            if (labels := tuple(each.describe(host) for each in lines)) != self._lines.options:
                self._lines.options = labels
            self._lines.index = [each.own[-1] for each in lines].index(line[-1])
            self._name.value, self._note.value = str(node.name), str(node.note)
        branched = len(lines) > 1 or any(step.name or step.note for step in line)
        self._picture.html = self._tree.svg(node, line[-1]) if branched else ""
        set_visible(self._lines, len(lines) > 1)

    def _pick(self, row: str | int, across: float) -> None:
        if int(row) < len(self._tree.lines):
            self._host().goto(self._tree.node_at(int(row), across))

    def _toggle_notes(self) -> None:
        set_visible(self._notes, self._notes.layout.display == "none")

    def _annotate(self, field: str, text: str) -> None:
        setattr(self._noted, field, text.strip())
        self._touched()

    def _move(self, pick: Callable[[list[Node], int], int]) -> None:
        host = self._host()
        line = host.match.line()
        host.goto(line[max(0, min(pick(line, host.match.node.depth), len(line) - 1))])

    def _toggle(self) -> None:
        host = self._host()
        if host.running:
            host.stop()
        else:
            host.start(replay=True)


def _round_back(line: list[Node], at: int) -> int:
    return next(node.depth for node in line if node.round == line[max(at - 1, 0)].round)


def _round_forward(line: list[Node], at: int) -> int:
    return next((node.depth for node in line if node.round > line[at].round), len(line))
