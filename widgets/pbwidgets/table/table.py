"""The table: a board with a menu above it, and a timeline and tools for exploring below."""

import threading
from collections.abc import Callable, Sequence
from html import escape
from pathlib import Path

from pbgames import Error, Game, Match, State
from pbgames.bots import get_bot
from pbgames.core.data.files import FilePath
from pbgames.core.designs.design import is_design
from pbgames.core.play.game import Bot
from pbgames.core.words import count
from pbgames.designs import as_game
from pbgames.opening import open_file
from pbwidgets.boards.base import Control
from pbwidgets.explore import coach
from pbwidgets.explore.advice import Advice
from pbwidgets.explore.comparison import Comparison
from pbwidgets.explore.editor import PositionEditor
from pbwidgets.explore.scores import ScoreChart
from pbwidgets.keeping.keeper import Keeper
from pbwidgets.keeping.named import NamedFiles
from pbwidgets.keeping.offer import Offer
from pbwidgets.keeping.shelf import Kept, Shelf
from pbwidgets.keeping.work import Work, match_work
from pbwidgets.table.guarded import LOCK
from pbwidgets.table.hinting import Hinting
from pbwidgets.table.host import OWN_BOT, Host, default_seats
from pbwidgets.table.menu import Menu, Seats
from pbwidgets.table.prompt import Command
from pbwidgets.table.timeline import Timeline


class Table(Hinting):
    """Play, watch or step through a match. A game or a design's folder begins a new one.

    Each of `seats` is "human", a built-in bot's name, or a bot function. `pace` is the pause, in
    seconds, after each step that a bot shows. With `hints`, a button asks a bot what it would do:
    the usual one for True, or else the one that is given, as in hints="expert".
    """

    def __init__(
        self,
        match: Match | Game | FilePath,
        seats: Sequence[str | Bot] | None = None,
        *,
        pace: float = 0.45,
        hints: bool | str | Bot = False,
        autosave: bool = True,
    ) -> None:
        super().__init__(pace, hints)
        if isinstance(match, Game) or is_design(match):
            match = as_game(match).new_match()  # type: ignore[arg-type]
        if not isinstance(match, Match):
            raise Error(
                f"A table needs a match, such as game.new_match(), or a design, not {match!r}."
            )
        self._autosave = autosave
        if self._adviser:
            # A wrong name is an error now, not at the first hint.
            get_bot(match.game, self._adviser)
        self._editor: PositionEditor | None = None
        self._file: Path | None = None
        self._named = NamedFiles(self._question.ask)
        self._offer = Offer(self._guard, self._open)

        def host() -> Host:
            return self._host

        self._menu = Menu(self, self._guard)
        self._timeline = Timeline(host, self._guard, self._touched)
        self._pages.add("Scores", lambda: ScoreChart(host, self._guard))
        self._pages.add("Compare lines", lambda: Comparison(host, self._guard))
        self._pages.add("What is good here?", lambda: Advice(host, self._guard, self._play))
        reveal = self._shell.reveal
        self._pages.add(coach.TITLE, lambda: coach.Coach(host, self._guard, self._touched, reveal))
        self._layout = [
            self._shell,
            self._menu.widget,
            *self._playing,
            self._timeline.widget,
            self._trouble,
            self._pages.widget,
        ]
        self.children = self._layout
        with LOCK:
            self._seat(match, seats)
            self._unsaved = len(match._tree.nodes) > max(match._stored, 1)
            self._begin()

    def edit(self) -> "Table":
        """Open the position editor, as the Edit button does."""
        self._guard(self._edit)()
        return self

    def wait(self) -> None:
        """Block until the bots have had their turn, and an opened match has been checked."""
        super().wait()
        self._checker.join()

    def __repr__(self) -> str:
        return f"<Table: {self.match.game.title}, {' v '.join(self.match.seats)}>"

    def _rest(self) -> None:
        super()._rest()
        self._pages.stop()
        for keeper in self._keepers():
            keeper.flush()
        self._redraw()

    def _seat(self, match: Match, seats: Seats) -> None:
        super()._seat(match, seats)
        self._pages.stop()
        shelf, failed = self._shelf_for(match.game), self._guard(self._object)
        self._keeper = Keeper(shelf, lambda: self._work_of(match), failed, match)
        self._file, self._unsaved = None, False
        self._renew_offer()
        self._checker = threading.Thread(target=self._check_steps, args=(match,), daemon=True)
        self._checker.start()
        if self._host.humans and match.node.onward is None:
            self._host.start()

    def _check_steps(self, match: Match) -> None:
        """Say if the rules have changed since the match was saved. It plays every saved step."""
        try:
            differences = match.differences
        except Exception as error:
            self._guard(self._fail)(error)
            return
        with LOCK:
            if differences and self.match is match:
                steps = count(len(differences), "saved step")
                self._say(f"The rules now differ at {steps}. {differences[0]}")
                self._redraw()

    # Keeping the work.

    def _shelf_for(self, game: Game) -> Shelf | None:
        return Shelf(f"table {game.id}") if self._autosave else None

    def _work_of(self, match: Match) -> Work:
        return match_work(match)

    def _keepers(self) -> list[Keeper]:
        return [self._keeper, self._editor.keeper] if self._editor else [self._keeper]

    def _renew_offer(self) -> None:
        self._offer.look(self._shelf_for(self.match.game), self._keepers())

    def _touched(self) -> None:
        self._unsaved = True
        self._keeper.touch()

    def _unfinished_work(self) -> Work | None:
        """What a person has done here, and has neither finished nor saved."""
        if self._editor and self._editor.changed:
            return self._editor.work()
        work = self._work_of(self.match)
        return work if self._unsaved and not work.finished else None

    def _unless_work_is_lost(self, then: Callable[[], None]) -> None:
        if self._unsaved and not self._keeper.is_safe():
            question = "The game on the table has moves that are not saved."
            (self._editor or self)._question.ask(question, "Discard it", then)
        else:
            then()

    def _start(self, match: Match, seats: Seats, then: Callable[[], None] = lambda: None) -> None:
        """Put another match on the table, and call `then`."""

        def start() -> None:
            self._menu.close_drawer()
            self._seat(match, seats)
            then()

        self._unless_work_is_lost(start)

    def _seats_for(self, match: Match) -> Seats:
        """A file cannot hold a bot of the user's own, but this table may have it."""
        alike = (match.game.id, len(match.names)) == (self.match.game.id, len(self.match.names))
        if alike and match.seats == self.match.seats:
            bots = self._host.bots
            return [bots[i] if kind == OWN_BOT else kind for i, kind in enumerate(match.seats)]
        return default_seats(match)

    def _open(self, file: Path | Kept) -> None:
        opened = open_file(file.path if isinstance(file, Kept) else file, self.match.game)
        if self._editor:
            self._leave_editor()
        if isinstance(file, Kept) and isinstance(opened, State):
            self._take_up(opened, file)
            return
        match = opened if isinstance(opened, Match) else opened.game.new_match(start=opened)

        def remember() -> None:
            if isinstance(file, Kept):
                self._take_up(match, file)
            elif opened is match:
                self._file = file
                self._named.remember(file)

        self._start(match, self._seats_for(match), remember)

    def _take_up(self, work: Match | State, kept: Kept) -> None:
        """Go on with kept work: the match that has just been seated, or a position to edit."""
        if isinstance(work, State):
            self._edit(work, kept)
        else:
            self._keeper.touch(kept)
            self._touched()
            self._renew_offer()

    def _save(self, path: Path) -> None:
        def save() -> None:
            self.match.save(path)
            self._file, self._unsaved = path, False
            self._menu.close_drawer()
            self._say(f"Saved as {path}, with every line that you tried.")

        self._named.write(path, save)

    # The position editor.

    def _edit(self, state: State | None = None, resumed: Kept | None = None) -> None:
        self._host.stop()
        self._menu.close_drawer()
        if not self._editor:
            state, shelf = state or self.match.state, self._shelf_for(self.match.game)
            play, leave = self._play_edited, self._guard(self._leave_editor)
            self._editor = PositionEditor(state, play, leave, shelf, resumed)
            self._editor.errors = self.errors
            self._renew_offer()
            # A cell that opens the editor hides the menu, and with it any position to resume.
            offer = [self._offer.widget] if self._offer.has("position") else []
            self.children = [self._shell, *offer, self._editor]

    def _leave_editor(self) -> None:
        editor, self._editor, self.children = self._editor, None, self._layout
        if editor:
            editor.close()
        self._renew_offer()

    def _play_edited(self, state: State) -> None:
        old, editor = self.match, self._editor
        assert editor
        match = state.game.new_match(old.seed, start=state, chance=old.chance)
        match.seats = old.seats

        def play() -> None:
            self._seat(match, self._seats_for(match))
            self._touched()
            if self._keeper.is_safe():
                editor.keeper.discard()
            self._leave_editor()

        self._unless_work_is_lost(self._guard(play))

    # The review.

    def _command(self, command: Command) -> None:
        if command is Command.REVIEW:
            self._pages.open(coach.TITLE).start()
            self._shell.reveal("pb-pages")
        else:
            super()._command(command)

    def _asked(self) -> tuple[str, str, list[Control]]:
        asked, under, controls = super()._asked()
        node = self.match.node
        if node.note and not self._notice:
            note = f'<div class="pb-said"><span><b>Note:</b> {escape(str(node.note))}</span></div>'
            under = note + under if node.to_act is None else note
        if node.to_act is None and self._host.humans:
            controls.append(Control(coach.TITLE, Command.REVIEW, "graduation-cap"))
        return asked, under, controls

    def _draw(self) -> None:
        try:
            super()._draw()
        finally:  # Where an override fails, the way back must still work.
            self._menu.show(self._board)
            self._timeline.show()
            self._keeper.soon()
