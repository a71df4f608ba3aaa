"""The bar above the prompt, and the drawers that it opens."""

import functools
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any, Protocol, TypeAlias

import ipywidgets as w

from pbgames import Match
from pbgames.core.play.game import Bot
from pbwidgets.boards.base import Board
from pbwidgets.export import export_html
from pbwidgets.keeping.named import NamedFiles
from pbwidgets.keeping.offer import Offer
from pbwidgets.keeping.shelf import Kept, Shelf
from pbwidgets.table.files import Files
from pbwidgets.table.host import Host
from pbwidgets.table.parts import Guard, button, set_visible, styled
from pbwidgets.table.question import Question
from pbwidgets.table.setup import Setup

Seats: TypeAlias = Sequence[str | Bot] | None


class Owner(Protocol):
    """What the menu asks of its table."""

    _host: Host
    _question: Question
    _offer: Offer
    _named: NamedFiles
    _file: Path | None

    def _say(self, text: str) -> None: ...
    def _edit(self) -> None: ...
    def _start(self, match: Match, seats: Seats) -> None: ...
    def _open(self, file: Path | Kept) -> None: ...
    def _save(self, path: Path) -> None: ...


class Menu:
    def __init__(self, table: Owner, guard: Guard) -> None:
        self._table, self._guard = table, guard
        self._title = styled(w.HTML(), "pb-title")
        self._drawer = w.Box()
        self._switches = {
            self._flip_everyone: ("All boards", "Show every seat's board at once"),
            self._flip_open: ("Open table", "Show all secrets, for teaching"),
            self._flip_chance: ("Choose luck", "Pick each roll and draw yourself"),
        }
        self._toggles = [button(n, guard(flip), tip=t) for flip, (n, t) in self._switches.items()]
        edit = button("Edit", guard(self._ask_to_edit), "pencil-square-o", "Edit the position")
        bar = [
            self._title,
            *self._toggles,
            styled(edit, "pb-once"),
            button("New game", guard(self._toggle_setup), "plus"),
            button("Save / open", guard(self._toggle_files), "save"),
        ]
        below = [table._offer.widget, table._question.widget, self._drawer]
        self.widget = w.VBox([styled(w.HBox(bar), "pb-menu"), *below])

    def show(self, board: Board[Any]) -> None:
        host = self._table._host
        has_secrets = bool(host.match.game.secrets)
        # The seed gives away every secret to anyone with another notebook.
        secret = host.shared and has_secrets and host.match.node.to_act is not None
        seed = "" if secret else f" seed {host.match.seed}"
        game = host.match.game
        variant = game.name or ", ".join(f"mod {mod.id}" for mod in game.mods)
        variant = f"{escape(variant)}{',' * bool(seed)}" if variant else ""
        self._title.value = f"<b>{escape(game.title)}</b>{variant}{seed}"
        states = (host.everyone, host.open, host.match.chance == "manual")
        useful = (board.has_seat_boards, has_secrets, True)
        for toggle, on, shown in zip(self._toggles, states, useful, strict=True):
            set_visible(toggle, shown)
            toggle.icon = "toggle-on" if on else "toggle-off"
        # A question takes the drawer's place, and Cancel brings it back as it was.
        set_visible(self._drawer, bool(self._drawer.children) and not self._table._question.is_open)

    def close_drawer(self) -> None:
        self._drawer.children = ()

    # The drawers are built when first opened, which most tables never do.
    @functools.cached_property
    def _setup(self) -> Setup:
        return Setup(self._guard, self._table._start)

    @functools.cached_property
    def _files(self) -> Files:
        return Files(self._guard, self._table._save, self._export, self._table._open)

    def _toggle_setup(self) -> None:
        self._setup.show(self._table._host.match)
        self._toggle(self._setup.widget)

    def _toggle_files(self) -> None:
        name = str(self._table._file or f"{self._table._host.match.game.id}.json")
        self._files.show(name, Shelf("").everything())
        self._toggle(self._files.widget)

    def _toggle(self, drawer: Any) -> None:
        shown = drawer in self._drawer.children and self._drawer.layout.display != "none"
        self._drawer.children = () if shown else (drawer,)

    def _ask_to_edit(self) -> None:
        table = self._table
        if table._host.hides_something:
            table._question.ask(
                "The editor shows every seat's secrets.", "Edit anyway", table._edit
            )
        else:
            table._edit()

    def _export(self, path: Path) -> None:
        def export() -> None:
            host = self._table._host
            export_html(host.match, path, seat=host.knower, secrets=host.open)
            self.close_drawer()
            what = "every secret" if host.open else "only what this screen may know"
            if host.shared:
                what = "what a spectator knows: moves made at the same time appear together"
            self._table._say(f"Wrote {path}, which opens in any browser. It shows {what}.")

        self._table._named.write(path, export)

    def _flip_everyone(self) -> None:
        self._table._host.everyone ^= True

    def _flip_open(self) -> None:
        self._table._host.open ^= True

    def _flip_chance(self) -> None:
        host = self._table._host
        host.match.chance = "auto" if host.match.chance == "manual" else "manual"
        if host.match.chance == "manual" and host.match.game.secrets and not host.open:
            self._table._say(
                "From now on this screen shows every draw and its odds, secret or not."
            )
        if host.match.node.onward is None and host.humans:
            host.start()
