"""Every legal move by name: a way to play that needs neither a pointer nor the picture."""

import re
from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets as w

from pbgames import Action, State
from pbgames.core.words import count
from pbwidgets.boards.base import name_of
from pbwidgets.table.parts import Guard, Quiet, button, set_visible, styled
from pbwidgets.table.picker import Picker

_MOST_SHOWN = 40


class MoveList:
    """Typing narrows the list, and Enter plays the one move that is left."""

    def __init__(self, guard: Guard, play: Callable[[Action], None]) -> None:
        self._play = play
        self._moves: dict[str, Action] = {}
        self._quiet = Quiet()
        self._words = w.Text(placeholder="Find a move", layout={"flex": "1 1 0", "width": "0"})
        self._quiet.observe(self._words, guard(lambda _: self._list_moves()))
        self._enter = guard(self._play_the_only_one)
        self._words.on_msg(self._take_enter)
        self._list = styled(Picker(guard(lambda name, _: self._pick(name))), "pb-moves")
        close = styled(
            button("", guard(self.close), "times", "Close the list"), "pb-icon", "pb-cancel"
        )
        self.widget = styled(w.VBox([w.HBox([self._words, close]), self._list]), "pb-form")
        self.close()

    @property
    def is_open(self) -> bool:
        return bool(self._moves)

    def open(self, position: State) -> None:
        named = {name_of(position, action): action for action in position.legal_actions()}
        self._moves = {name: named[name] for name in sorted(named, key=_natural_order)}
        with self._quiet:
            self._words.value = ""
        self._list_moves()
        set_visible(self.widget, True)

    def close(self) -> None:
        self._moves, self._list.html = {}, ""
        set_visible(self.widget, False)

    def _found(self) -> list[str]:
        """Those in which each typed word begins a word. A whole name finds itself alone."""
        typed = _words(self._words.value)
        names = [name for name in self._moves if _has_all(_words(name), typed)]
        return [name for name in names if _words(name) == typed] or names

    def _list_moves(self) -> None:
        found = self._found()
        about = f"{count(len(found), 'move')}."
        if len(found) > _MOST_SHOWN:
            about += " Type a few words to narrow them."
        elif len(found) == 1:
            about += " Enter plays it."
        rows = (f'<button data-pick="{name}">{name}</button>' for name in map(escape, found))
        listed = "".join(list(rows)[:_MOST_SHOWN])
        self._list.html = f'<p class="pb-source" role="status">{about}</p>{listed}'

    def _take_enter(self, control: Any, message: dict[str, Any], buffers: Any) -> None:
        if message.get("event") == "submit":
            self._enter()

    def _play_the_only_one(self) -> None:
        if len(found := self._found()) == 1:
            self._pick(found[0])

    def _pick(self, name: str) -> None:
        if name in self._moves:
            self._play(self._moves[name])


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _has_all(words: list[str], beginnings: list[str]) -> bool:
    return all(any(word.startswith(typed) for word in words) for typed in beginnings)


def _natural_order(name: str) -> str:
    """So that C2 comes before C10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(6), name)
