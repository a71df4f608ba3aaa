"""Stepping through a match, by step and by round, and between its lines."""

from collections.abc import Callable
from typing import Any

import ipywidgets as w

from pbgames import Node
from pbwidgets.table.host import Host
from pbwidgets.table.parts import Guard, button, set_visible, styled


class Timeline:
    def __init__(self, host: Callable[[], Host], guard: Guard) -> None:
        self._host = host
        self._showing = False
        self._tips: list[Node] = []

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
        self._slider = styled(w.IntSlider(readout=False), "pb-slider")
        self._label = styled(w.HTML(), "pb-step")
        self._lines = styled(w.Dropdown(tooltip="The lines that you have tried"), "pb-lines")
        slide = guard(lambda step: self._move(lambda line, at: step))
        switch = guard(lambda index: self._host().goto(self._tips[index]))
        self._slider.observe(lambda change: self._showing or slide(change.new), "value")
        self._lines.observe(lambda change: self._showing or switch(change.new), "index")
        steps = [*self._back, self._play, *self._forward]
        self.widget = styled(
            w.HBox([*steps, self._slider, self._label, self._lines]), "pb-timeline"
        )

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
        self._label.value = f"Round {node.round}, step {node.depth} of {len(line) - 1}"
        self._tips = [n for n in host.match.root.walk() if not n.children]
        self._showing = True
        try:
            # Two messages: given both at once, the browser clamps the value to the old maximum.
            self._slider.max = len(line) - 1
            self._slider.value = node.depth
            labels = tuple(self._describe(number, tip) for number, tip in enumerate(self._tips, 1))
            if labels != self._lines.options:
                self._lines.options = labels
            self._lines.index = self._tips.index(line[-1])
        finally:
            self._showing = False
        set_visible(self._lines, len(self._tips) > 1)

    def _describe(self, number: int, tip: Node) -> str:
        """A line is known by the step where it last left an older one."""
        path = tip.path()
        forks = [node for node in path if node.parent and node.parent.children[0] is not node]
        if not forks:
            return f"Line {number}: the first played"
        told = self._host().told(path)[forks[-1].depth]
        what = forks[-1].name or (told[0].text if told else "a hidden choice")
        return f"Line {number}, from step {forks[-1].depth}: {what}"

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
