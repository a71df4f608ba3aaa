"""The table: a board, its prompt, a timeline, the seats' panels and the log."""

import threading
import traceback
from collections.abc import Callable, Hashable, Sequence
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as w

from pbgames import CHANCE, Action, Error, IllegalAction, Match, Node, Refusal
from pbgames.core.game import Bot
from pbgames.core.hooks import OverrideError
from pbgames.core.words import count
from pbwidgets.boards import board_for
from pbwidgets.boards.base import Form
from pbwidgets.drawing.canvas import Canvas
from pbwidgets.table import prompt, reports
from pbwidgets.table.form import FormPanel
from pbwidgets.table.host import Host
from pbwidgets.table.menu import Menu
from pbwidgets.table.parts import ControlRow, set_visible, styled
from pbwidgets.table.prompt import Command
from pbwidgets.table.timeline import Timeline

_CSS = Path(__file__).with_suffix(".css").read_text("utf-8")
_FOLLOW_AFTER = 0.1  # Seconds. A cell that plays many moves is drawn once, not for each.


class Table(w.VBox):
    """Play, watch or step through a match.

    Each of `seats` is "human", a built-in bot's name, or a bot function. `pace` is the pause, in
    seconds, after each step that a bot shows. `errors` collects what any callback has raised.
    """

    def __init__(
        self, match: Match, seats: Sequence[str | Bot] | None = None, *, pace: float = 0.45
    ) -> None:
        super().__init__()
        if not isinstance(pace, int | float) or not 0 <= pace <= 60:
            raise Error(f"pace must be from 0 to 60 seconds, not {pace!r}.")
        self.errors: list[Exception] = []
        self._pace = pace
        self._lock = threading.RLock()
        self._notice = ""
        self._seen: tuple[object, ...] = ()
        self._drawn: Node | None = None
        self._follower: threading.Timer | None = None
        self._menu = Menu(lambda: self._host, self._guard, self._seat, self._say)
        self._timeline = Timeline(lambda: self._host, self._guard)
        self._controls = ControlRow(self._guard(self._click))
        self._form = FormPanel(self._guard, lambda action: self._host.play([action]))
        self._prompt = styled(w.HTML(), "pb-prompt")
        self._message = styled(w.HTML(), "pb-notice")
        self._frame = styled(w.Box(), "pb-frame")
        self._trouble = styled(w.HTML(), "pb-trouble")
        self._panels = styled(w.HTML(), "pb-panels")
        self._log = styled(w.HTML(), "pb-log")
        self.children = [
            styled(w.HTML(f"<style>{_CSS}</style>"), "pb-style"),
            self._menu.widget,
            styled(w.HBox([self._prompt, self._controls.widget]), "pb-ask-bar"),
            self._message,
            self._form.widget,
            self._frame,
            self._timeline.widget,
            self._trouble,
            styled(w.HBox([self._panels, self._log]), "pb-reports"),
        ]
        styled(self, "pb-table", "pb-keys")
        with self._lock:
            self._seat(match, seats)
            self._draw()

    @property
    def match(self) -> Match:
        """The match on the table. Starting or opening a game there replaces it."""
        return self._host.match

    def wait(self) -> None:
        """Block until the bots have had their turn."""
        self._host.wait()

    def close(self) -> None:
        if hasattr(self, "_host"):
            self._host.stop()
        super().close()

    def __repr__(self) -> str:
        return f"<Table: {self.match.game.title}, {' v '.join(self.match.seats)}>"

    def _seat(self, match: Match, seats: Sequence[str | Bot] | None) -> None:
        host = Host(match, seats, self._lock, self._redraw, self._fail)
        board = board_for(match.game)
        former = getattr(self, "_host", None)
        if former is not None:
            former.stop()
        if former is None or former.match.game.id != match.game.id:
            click = self._guard(self._click)
            self._canvas = Canvas(
                board.layers, board.shapes, click, self._controls.press_key, self._lock
            )
            self._frame.children = [self._canvas.view]
        self._host, self._board, self._seen = host, board, ()
        host.pace = self._pace
        match._watch(self._follow)
        if match.differences:
            steps = count(len(match.differences), "saved step")
            self._say(f"The rules now differ at {steps}. {match.differences[0]}")
        if host.humans and match.node.onward is None:
            host.start()

    def _guard(self, callback: Callable[..., object]) -> Callable[..., None]:
        """An exception in a widget callback would otherwise be seen by nobody."""

        def guarded(*args: Any) -> None:
            with self._lock:
                self._notice = ""
                try:
                    callback(*args)
                except IllegalAction as error:
                    refused = Refusal(error.rule, error.reason)
                    self._notice = reports.refusal(self.match.game, refused)
                except Exception as error:
                    if isinstance(error, Error) and not isinstance(error, OverrideError):
                        self._notice = f'<div class="pb-refusal">{escape(str(error))}</div>'
                    else:
                        self._fail(error)
                self._redraw()

        return guarded

    def _say(self, text: str) -> None:
        self._notice = f'<div class="pb-said">{escape(text)}</div>'

    def _fail(self, error: Exception) -> None:
        self.errors.append(error)
        trace = escape("".join(traceback.format_exception(error)))
        self._trouble.value = (
            f"<b>Something went wrong. The match is unharmed.</b><pre>{trace}</pre>"
        )

    def _click(self, target: Hashable) -> None:
        host = self._host
        if isinstance(target, Command):
            self._command(target)
        elif not host.running and self._drawn is not self.match.node:
            self._say("The match has moved on since the board was drawn. Try again.")
        elif isinstance(target, Form):
            self._form.open(target)
        elif self.match.node.to_act == CHANCE and isinstance(target, Action):
            host.play([target])
        elif (actions := self._board.click(target)) and self._board.sight.acting:
            host.play(actions)
        elif actions:
            self._say("There is no decision for you to make at this step.")

    def _command(self, command: Command) -> None:
        host = self._host
        match command:
            case Command.UNDO:
                host.goto(host.last_decision() or self.match.node)
            case Command.RUN:
                host.start()
            case Command.STOP:
                host.stop()
            case Command.ROLL:
                self.match.roll()
                host.start()
            case Command.TAKE_SCREEN:
                host.take_screen()
            case Command.PEEK:
                host.toggle_peek()

    def _follow(self) -> None:
        """Catch up soon, in case it was a cell or another table that moved the match."""

        def catch_up() -> None:
            with self._lock:
                self._follower = None
                if self._drawn is not self.match.node and not self._host.running:
                    self._notice = ""
                    self._redraw()

        if self._follower is None:
            self._follower = follower = threading.Timer(_FOLLOW_AFTER, catch_up)
            follower.daemon = True
            follower.start()

    def _redraw(self) -> None:
        node = self.match.node
        try:
            self._draw()
        except Exception as error:
            # A cell holds no lock, and may move the match half-way through. We then draw again.
            if self.match.node is node:
                self._fail(error)

    def _draw(self) -> None:
        host, board, match = self._host, self._board, self.match
        self._drawn = match.node
        seen = (match.node, host.viewer, host.overlooked, host.running, host.open, host.everyone)
        if seen != self._seen:
            board.look(host.sight())
            self._form.close()
        self._canvas.show(board.draw())
        self._prompt.value, hint, controls = prompt.describe(host, board)
        self._controls.show(controls)
        if match.node.to_act is None:
            self._message.value = self._notice + reports.score_sheet(match)
        else:
            self._message.value = self._notice or f'<div class="pb-hint">{escape(hint)}</div>'
        self._menu.show(board)
        self._timeline.show()
        if seen != self._seen:
            self._panels.value = reports.panels(match, board)
            self._log.value = reports.log(host)
        set_visible(self._trouble, bool(self.errors))
        self._seen = seen
