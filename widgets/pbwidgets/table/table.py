"""The table: a board with a menu above it, and a timeline and tools for exploring below."""

from collections.abc import Sequence
from html import escape

from pbgames import Action, Match, Node, State
from pbgames.core.game import Bot
from pbgames.core.words import count
from pbgames.lessons.advice import describe, suggest
from pbwidgets.boards.base import Control
from pbwidgets.explore.editor import PositionEditor
from pbwidgets.explore.tools import Tools
from pbwidgets.table.autosave import Autosave
from pbwidgets.table.guarded import LOCK
from pbwidgets.table.host import Host
from pbwidgets.table.menu import Menu
from pbwidgets.table.prompt import Command
from pbwidgets.table.reruns import retire_earlier_runs
from pbwidgets.table.surface import Surface
from pbwidgets.table.timeline import Timeline


class Table(Surface):
    """Play, watch or step through a match.

    Each of `seats` is "human", a built-in bot's name, or a bot function. `pace` is the pause, in
    seconds, after each step that a bot shows. With `hints`, a button asks the bot what it would do.
    """

    def __init__(
        self,
        match: Match,
        seats: Sequence[str | Bot] | None = None,
        *,
        pace: float = 0.45,
        hints: bool = False,
        autosave: bool = True,
    ) -> None:
        super().__init__(pace)
        self._hints = hints
        self._hinted: tuple[Node, Action] | None = None
        self._autosave = Autosave(autosave, self._guard(self._object))
        self._editor: PositionEditor | None = None

        def host() -> Host:
            return self._host

        self._menu = Menu(host, self._guard, self._seat, self._say, self._autosave, self._edit)
        self._timeline = Timeline(host, self._guard, self._touched)
        self._tools = Tools(host, self._guard, self._reports, self._play)
        self._layout = [
            self._style,
            self._menu.widget,
            *self._playing,
            self._timeline.widget,
            self._trouble,
            self._tools.widget,
        ]
        self.children = self._layout
        with LOCK:
            self._seat(match, seats)
            retire_earlier_runs(self._rest)
            self._redraw()  # A match may stand just where an override fails.

    def edit(self) -> "Table":
        """Open the position editor, as the Edit button does."""
        self._guard(self._edit)()
        return self

    def close(self) -> None:
        if hasattr(self, "_host"):
            self._rest()
        super().close()

    def __repr__(self) -> str:
        return f"<Table: {self.match.game.title}, {' v '.join(self.match.seats)}>"

    def _rest(self) -> None:
        """Stop all that runs in the background."""
        self._host.stop()
        self._tools.stop()
        self._autosave.flush()
        self._redraw()

    def _seat(self, match: Match, seats: Sequence[str | Bot] | None) -> None:
        super()._seat(match, seats)
        self._tools.stop()
        self._autosave.follow(match)
        if match.differences:
            steps = count(len(match.differences), "saved step")
            self._say(f"The rules now differ at {steps}. {match.differences[0]}")
        if self._host.humans and match.node.onward is None:
            self._host.start()

    def _touched(self) -> None:
        self._autosave.begin()

    def _edit(self) -> None:
        self._host.stop()
        self._editor = PositionEditor(self.match.state, self._guard(self._leave_editor))
        self._editor.errors = self.errors
        self.children = [self._editor]

    def _leave_editor(self, state: State | None) -> None:
        self._editor, self.children = None, self._layout
        if state is not None:
            host, old = self._host, self.match
            seats = [
                host.bots[i] if kind == "own bot" else kind for i, kind in enumerate(old.seats)
            ]
            match = old.game.new_match(old.seed, start=state, chance=old.chance)
            self._menu.replace(match, seats, edited=True)

    def _command(self, command: Command) -> None:
        node = self.match.node
        if command not in (Command.HINT, Command.FOLLOW_HINT):
            super()._command(command)
        elif self._hinted and self._hinted[0] is node:
            self._play([self._hinted[1]])
        elif self._host.covered:
            self._say("The hint would give away what you hold. Press Peek first.")
        elif self._board.sight.acting:
            view = node.state.view(node.to_act)
            self._hinted = node, suggest(view)
            self._say(f"The bot would do this: {describe(view, self._hinted[1])}")

    def _asked(self) -> tuple[str, str, list[Control]]:
        asked, under, controls = super()._asked()
        node = self.match.node
        if node.note and not self._notice and node.to_act is not None:
            under = f'<div class="pb-said"><span><b>Note:</b> {escape(str(node.note))}</span></div>'
        if self._hints and self._board.sight.acting:
            given = self._hinted and self._hinted[0] is node
            hint = Control("Hint", Command.HINT, "lightbulb-o")
            controls.append(
                Control("Play the hint", Command.FOLLOW_HINT, "play") if given else hint
            )
        return asked, under, controls

    def _draw(self) -> None:
        super()._draw()
        self._menu.show(self._board)
        self._timeline.show()
        self._tools.show()
        self._autosave.soon()
