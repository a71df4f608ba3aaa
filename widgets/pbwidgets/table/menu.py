"""The bar above the prompt, and the drawers that it opens."""

import functools
from collections.abc import Callable, Sequence
from html import escape
from pathlib import Path
from typing import Any, TypeAlias

import ipywidgets as w

from pbgames import Match
from pbgames.core.game import Bot
from pbwidgets.boards.base import Board
from pbwidgets.export import export_html
from pbwidgets.table.autosave import Autosave
from pbwidgets.table.files import Files, autosave_label
from pbwidgets.table.host import Host
from pbwidgets.table.parts import Guard, button, set_visible, styled
from pbwidgets.table.setup import Setup

Seats: TypeAlias = Sequence[str | Bot] | None


class Menu:
    """It asks before anything that would lose a game or a file."""

    def __init__(
        self,
        host: Callable[[], Host],
        guard: Guard,
        seat: Callable[[Match, Seats], None],
        say: Callable[[str], None],
        autosave: Autosave,
        edit: Callable[[], None],
    ) -> None:
        self._host, self._guard, self._seat, self._say = host, guard, seat, say
        self._autosave = autosave
        self._resume = styled(button("Resume", guard(self._take_offer), "history"), "pb-resume")
        self._file: Path | None = None
        self._steps_saved = 0
        self._agreed: Callable[[], None] = lambda: None
        self._title = styled(w.HTML(), "pb-title")
        self._drawer = w.Box()
        self._question = w.HTML()
        self._yes = button("", guard(self._agree))
        self._yes.button_style = "warning"
        no = button("Cancel", guard(lambda: self._open(None)))
        self._asking = styled(w.HBox([self._question, self._yes, no]), "pb-drawer", "pb-ask")
        self._switches = {
            self._flip_everyone: ("All boards", "Show every seat's board at once"),
            self._flip_open: ("Open table", "Show all secrets, for teaching"),
            self._flip_chance: ("Choose luck", "Pick each roll and draw yourself"),
        }
        self._toggles = [button(n, guard(flip), tip=t) for flip, (n, t) in self._switches.items()]
        bar = [
            self._title,
            self._resume,
            *self._toggles,
            button(
                "Edit",
                guard(lambda: self._ask_to_edit(edit)),
                "pencil-square-o",
                "Edit the position",
            ),
            button("New game", guard(self._toggle_setup), "plus"),
            button("Save / open", guard(self._toggle_files), "save"),
        ]
        self.widget = w.VBox([styled(w.HBox(bar), "pb-menu"), self._drawer])

    def show(self, board: Board[Any]) -> None:
        host = self._host()
        # The seed gives away every secret to anyone with another notebook.
        secret = host.shared and board.has_secrets and host.match.node.to_act is not None
        seed = "" if secret else f" seed {host.match.seed}"
        self._title.value = f"<b>{escape(host.match.game.title)}</b>{seed}"
        states = (host.everyone, host.open, host.match.chance == "manual")
        useful = (board.has_seat_boards, board.has_secrets, True)
        for toggle, on, shown in zip(self._toggles, states, useful, strict=True):
            set_visible(toggle, shown)
            toggle.icon = "toggle-on" if on else "toggle-off"
        set_visible(self._resume, self._autosave.offer is not None)
        if offer := self._autosave.offer:
            self._resume.tooltip = f"Resume your unfinished game: {autosave_label(offer)}"
        set_visible(self._drawer, bool(self._drawer.children))

    # The drawers are built when first opened, which most tables never do.
    @functools.cached_property
    def _setup(self) -> Setup:
        return Setup(self._guard, self.replace)

    @functools.cached_property
    def _files(self) -> Files:
        def opened(match: Match, path: Path) -> None:
            self.replace(match, None, path)

        return Files(self._guard, lambda: self._host().match, self._save, self._export, opened)

    def _take_offer(self) -> None:
        # Another table may have gone on with that game since, under a new name.
        offer = self._autosave.offer
        if path := offer if offer and offer.exists() else self._autosave.latest_unfinished():
            self._files.open(path)
        self._autosave.offer = None

    def _toggle_setup(self) -> None:
        self._setup.show(self._host().match)
        self._toggle(self._setup.widget)

    def _toggle_files(self) -> None:
        self._files.show(self._file, self._autosave.listed())
        self._toggle(self._files.widget)

    def _toggle(self, drawer: Any) -> None:
        self._open(None if drawer in self._drawer.children else drawer)

    def _open(self, drawer: Any) -> None:
        self._drawer.children = () if drawer is None else (drawer,)

    def _ask(self, question: str, answer: str, then: Callable[[], None]) -> None:
        self._question.value, self._yes.description, self._agreed = escape(question), answer, then
        self._yes.tooltip = answer
        self._open(self._asking)

    def _agree(self) -> None:
        agreed, self._agreed = self._agreed, lambda: None
        self._open(None)
        agreed()

    def _ask_to_edit(self, edit: Callable[[], None]) -> None:
        if self._host().hides_something:
            self._ask("The editor shows every seat's secrets.", "Edit anyway", edit)
        else:
            edit()

    def _steps(self) -> int:
        return len(self._host().match.root.walk()) - 1

    def replace(
        self, match: Match, seats: Seats, file: Path | None = None, *, edited: bool = False
    ) -> None:
        def replace() -> None:
            self._open(None)
            self._seat(match, seats)
            resumed = file is not None and file.parent == self._autosave.folder
            self._file, self._steps_saved = None if resumed else file, self._steps()
            if resumed or edited:
                self._autosave.begin(file)

        if self._steps() > self._steps_saved and not self._autosave.keeps():
            self._ask("The game on the table has moves that are not saved.", "Discard it", replace)
        else:
            replace()

    def _export(self, path: Path) -> None:
        def export() -> None:
            host = self._host()
            export_html(host.match, path, seat=host.knower, secrets=host.open)
            self._open(None)
            what = "every secret" if host.open else "only what this screen may know"
            self._say(f"Wrote {path}, which opens in any browser. It shows {what}.")

        self._ask_to_replace(path, export)

    def _ask_to_replace(self, path: Path, write: Callable[[], None]) -> None:
        if path != self._file and path.exists():
            self._ask(f"There is already a file called {path}.", "Replace it", write)
        else:
            write()

    def _save(self, path: Path) -> None:
        def save() -> None:
            self._host().match.save(path)
            self._file, self._steps_saved = path, self._steps()
            self._open(None)
            self._say(f"Saved as {path}, with every line that you tried.")

        self._ask_to_replace(path, save)

    def _flip_everyone(self) -> None:
        self._host().everyone ^= True

    def _flip_open(self) -> None:
        self._host().open ^= True

    def _flip_chance(self) -> None:
        host = self._host()
        host.match.chance = "auto" if host.match.chance == "manual" else "manual"
        if host.match.chance == "manual" and host.match.game.secrets and not host.open:
            self._say("From now on this screen shows every draw and its odds, secret or not.")
        if host.match.node.onward is None and host.humans:
            host.start()
