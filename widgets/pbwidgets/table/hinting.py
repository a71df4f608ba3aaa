"""The Hint button: what a bot would do, lit on the board and ready to play."""

from pbgames import Action, Event, Node
from pbgames.core.play.game import Bot
from pbgames.lessons.advice import suggest
from pbwidgets.boards.base import Control, name_of
from pbwidgets.table.prompt import Command
from pbwidgets.table.surface import Surface


class Hinting(Surface):
    """`hints` is False for none, True for the usual bot's, or else the bot to ask."""

    def __init__(self, pace: float, hints: bool | str | Bot) -> None:
        super().__init__(pace)
        self._hints = hints
        self._adviser = hints if isinstance(hints, str) or callable(hints) else None
        self._hinted: tuple[Node, str, Action] | None = None

    def _command(self, command: Command) -> None:
        node = self.match.node
        if command not in (Command.HINT, Command.FOLLOW_HINT):
            super()._command(command)
        elif command is Command.FOLLOW_HINT and self._hinted and self._hinted[0] is node:
            self._play([self._hinted[2]])
        elif self._host.covered:
            self._say("The hint would give away what you hold. Press Peek first.")
        elif self._board.sight.acting:
            view = node.state.view(node.to_act)
            action = suggest(view, self._adviser)
            who = f"{self._adviser} bot" if isinstance(self._adviser, str) else "bot"
            self._say(f"The {who} would do this: {name_of(view.position, action)}.")
            self._hinted = node, self._notice, action
            self._board.take_up(action)

    def _hint_on_show(self) -> Action | None:
        if self._hinted and self._hinted[:2] == (self.match.node, self._notice):
            return self._hinted[2]
        return None

    def _spoken_of(self) -> Event | None:
        if self._pointed or not (hinted := self._hint_on_show()):
            return self._pointed
        return Event("", name_of(self._board.sight.position, hinted), self.match.node.to_act)

    def _asked(self) -> tuple[str, str, list[Control]]:
        asked, under, controls = super()._asked()
        if self._hints and self._board.sight.acting:
            if self._hint_on_show():
                controls.append(Control("Play the hint", Command.FOLLOW_HINT, "play", "p"))
            controls.append(Control("Hint", Command.HINT, "lightbulb-o", "h"))
        return asked, under, controls
