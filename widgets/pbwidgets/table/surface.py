"""A match on its board, with the prompt above it and the log beside it."""

import re
import threading
from collections.abc import Hashable, Sequence
from html import escape
from typing import Any

import ipywidgets as w

from pbgames import CHANCE, Action, Error, Event, IllegalAction, Match, Node, Refusal
from pbgames.core.play.game import Bot
from pbwidgets.boards import board_for
from pbwidgets.boards.base import Board, Control, Form, name_of
from pbwidgets.boards.pointing import NotNow
from pbwidgets.drawing.canvas import Canvas
from pbwidgets.table import news, prompt, reports
from pbwidgets.table.closing import close_all
from pbwidgets.table.form import FormPanel
from pbwidgets.table.guarded import LOCK, Guarded
from pbwidgets.table.host import Host
from pbwidgets.table.log import Log
from pbwidgets.table.moves import MoveList
from pbwidgets.table.pages import Pages, Written
from pbwidgets.table.parts import ControlRow, styled
from pbwidgets.table.prompt import Command
from pbwidgets.table.shell import full_screen_button

_FOLLOW_AFTER = 0.1  # Seconds. A cell that plays many moves is drawn once, not for each.
_QUOTED = re.compile(r"(?<!\w)'([^']+)'(?!\w)")


class Surface(Guarded):
    """What a table, a lesson and a rule's example share. Each lays out the parts its own way."""

    _board: Board[Any]

    def __init__(self, pace: float) -> None:
        super().__init__()
        if not isinstance(pace, int | float) or not 0 <= pace <= 60:
            raise Error(f"pace must be from 0 to 60 seconds, not {pace!r}.")
        self._pace = pace
        self._seen: tuple[object, ...] = ()
        self._drawn: Node | None = None
        self._revision_drawn = 0
        self._follower: threading.Timer | None = None
        self._controls = ControlRow(self._guard(self._click))
        self._follow_up = ControlRow(self._guard(self._click))  # Under the words that it acts on.
        self._form = FormPanel(self._guard, lambda action: self._play([action]))
        self._moves = MoveList(self._guard, self._play_listed)
        self._prompt = styled(w.HTML(), "pb-prompt")
        self._message = styled(w.HTML(), "pb-notice")
        self._frame = styled(w.Box(), "pb-frame")
        self._log = Log(self._point_at)
        self._pointed: Event | None = None
        ask = w.HBox([self._prompt, self._controls.widget, full_screen_button()])
        asking = (self._follow_up.widget, self._form.widget, self._moves.widget)
        side = w.VBox([self._message, *asking, self._log])
        play = styled(w.HBox([self._frame, styled(side, "pb-side")]), "pb-play")
        self._playing: list[Any] = [styled(ask, "pb-ask-bar"), play]
        self._pages = Pages(self._guard)
        self._pages.add("Seats", lambda: Written(self._panels, "pb-panels"))
        self._pages.add("Board in words", lambda: Written(lambda: reports.in_words(self._board)))
        styled(self, "pb-keys")

    @property
    def match(self) -> Match:
        """The match on show. Starting or opening a game at a table replaces it."""
        return self._host.match

    def wait(self) -> None:
        """Block until the bots have had their turn."""
        self._host.wait()

    def _rest(self) -> None:
        self._host.stop()
        if self._follower:
            self._follower.cancel()
            self._follower = None

    def _moment(self) -> object:
        return self.match.node

    def _seat(self, match: Match, seats: Sequence[str | Bot] | None) -> None:
        host = self._host_for(match, seats)
        board = board_for(match.game)
        former = getattr(self, "_host", None)
        if former is not None:
            former.stop()
        if former is None or (former.match.game.id, self._board.layers) != (
            match.game.id,
            board.layers,
        ):
            click = self._guard(self._click)
            close_all(*self._frame.children)
            self._canvas = Canvas(board.layers, board.shapes, click, self._press_key, LOCK)
            self._frame.children = [self._canvas.view]
        self._host, self._board, self._seen = host, board, ()
        host.pace = self._pace
        match._tree.watch(self._follow)

    def _host_for(self, match: Match, seats: Sequence[str | Bot] | None) -> Host:
        return Host(match, seats, LOCK, self._redraw, self._fail)

    def _press_key(self, key: str) -> None:
        self._follow_up.press_key(key)
        self._controls.press_key(key)

    def _panels(self) -> str:
        return reports.panels(self._board, self.match.seats)

    def _refuse(self, error: IllegalAction) -> None:
        reason = _QUOTED.sub(self._named_move, error.reason)
        self._notice = reports.refusal(self.match.game, Refusal(error.rule, reason))

    def _named_move(self, quoted: re.Match[str]) -> str:
        """A reason may quote an action's text, which is how a program would write the move."""
        try:
            action = self.match.game.parse_action(quoted[1])
        except IllegalAction:
            return quoted[0]
        return f"“{name_of(self._board.sight.position, action)}”"

    def _click(self, target: Hashable) -> None:
        host, self._pointed = self._host, None
        if isinstance(target, Command):
            self._command(target)
        elif not host.running and self._drawn is not self.match.node:
            self._say("The match has moved on since the board was drawn. Try again.")
        elif isinstance(target, Form) and target.shows_secrets and host.covered:
            self._say("The form would show what you hold. Press Peek first.")
        elif isinstance(target, Form):
            self._moves.close()
            self._form.open(target)
        elif self.match.node.to_act == CHANCE and isinstance(target, Action):
            self._play([target])
        elif (actions := self._board.click(target)) and self._board.sight.acting:
            self._play(actions)
        elif actions:
            raise NotNow

    def _play(self, actions: Sequence[Action]) -> None:
        self._host.play(actions, self._board.looks)
        self._touched()

    def _play_listed(self, action: Action) -> None:
        if self._drawn is self.match.node:
            self._play([action])

    def _touched(self) -> None:
        """A person has changed the match."""

    def _command(self, command: Command) -> None:
        host = self._host
        match command:
            case Command.UNDO:
                host.goto(host.last_decision() or self.match.node)
            case Command.RUN:
                host.start()
            case Command.STOP:
                host.stop()
            case Command.ROLL if self.match.node.to_act == CHANCE:
                self.match.roll()
                self._touched()
                host.start()
            case Command.TAKE_SCREEN:
                host.take_screen()
            case Command.PEEK:
                host.toggle_peek()
            case Command.READ:
                host.read_look()
            case Command.PUT_AWAY:
                host.look = None
            case Command.MOVES:
                self._toggle_moves()

    def _toggle_moves(self) -> None:
        if self._moves.is_open:
            self._moves.close()
        elif self._host.covered:
            self._say("The list would show what you hold. Press Peek first.")
        elif self._board.sight.acting:
            self._form.close()
            self._moves.open(self._board.sight.position)

    def _point_at(self, event: Event | None) -> None:
        """Pointing is no move, so it leaves the prompt and any message as they are."""
        self._pointed = event
        if self._seen and self._drawn is self.match.node:
            self._shielded(self._draw_board)

    def _spoken_of(self) -> Event | None:
        """Words whose places are to be ringed on the board."""
        return self._pointed

    def _follow(self) -> None:
        """Catch up soon, in case it was a cell or another table that changed the match."""

        def catch_up() -> None:
            with LOCK:
                self._follower = None
                changed = self._revision_drawn != self.match._tree.revision
                if changed and not self._host.running:
                    self._notice = ""
                    self._touched()
                    self._redraw()

        if self._follower is None and self._built:
            self._follower = follower = threading.Timer(_FOLLOW_AFTER, catch_up)
            follower.daemon = True
            follower.start()

    def _try_to_draw(self) -> None:
        node = self.match.node
        try:
            self._draw()
        except Exception as error:
            # A cell holds no lock, and may move the match half-way through. We then draw again.
            if self.match.node is node:
                self._fail(error)

    def _described(self) -> tuple[str, str, list[Control]]:
        return prompt.describe(self._host, self._board)

    def _asked(self) -> tuple[str, str, list[Control]]:
        """The prompt and what stands under it, both as HTML, and the buttons."""
        asked, hint, controls = self._described()
        if self._trouble.layout.display != "none":  # Its traceback may be out of sight.
            hint = "Something went wrong. The cause is under the board."
        under = self._notice or f'<div class="pb-hint">{escape(hint)}</div>'
        if self.match.node.to_act is None:
            under = self._notice + reports.narrow_score_sheet(self.match.state)
        return asked, under, controls

    def _draw(self) -> None:
        """The browser takes messages in turn, so they go in the order in which a person looks."""
        host, board, match = self._host, self._board, self.match
        self._revision_drawn = match._tree.revision
        self._drawn = match.node
        seen = (match.node, host.viewer, host.overlooked, host.running, host.open, host.everyone)
        is_new = seen != self._seen
        is_new_sight = is_new and not (self._seen and self._looks_the_same())
        if is_new_sight:
            self._seen, self._pointed = (), None  # So that the board looks again, if this fails.
            board.look(host.sight())
        self._draw_board()
        self._prompt.value, self._message.value, controls = self._asked()
        self._show_controls(controls)
        if is_new_sight:
            self._form.close()
            self._moves.close()
        if is_new:
            latest = news.gather(host, board)
            self._canvas.remark(latest.bubbles)
            self._log.show(match.game, latest)
        self._seen = seen
        self._pages.show()

    def _looks_the_same(self) -> bool:
        """Whether a new step leaves alone what is in hand, and any open form."""
        return False

    def _show_controls(self, controls: list[Control]) -> None:
        self._follow_up.show([each for each in controls if each.target is Command.FOLLOW_HINT])
        above = (each for each in controls if each.target is not Command.FOLLOW_HINT)
        # Undo keeps its place at the end, so that it can be pressed again and again.
        self._controls.show(sorted(above, key=lambda control: control.target is Command.UNDO))

    def _draw_board(self) -> None:
        board, spoken_of = self._board, self._spoken_of()
        board.visiting = spoken_of.seat if spoken_of else None
        scene = board.draw()
        board.visiting = None
        if spoken_of:
            scene.pointed = list(board.spots_named(spoken_of, scene))
        self._canvas.show(scene)
