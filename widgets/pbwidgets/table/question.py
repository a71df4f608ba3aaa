"""Asking before anything that would lose work or show a secret."""

from collections.abc import Callable
from html import escape
from typing import TypeAlias

import ipywidgets as w

from pbwidgets.table.parts import Guard, button, set_visible, styled

# The question, the words on the button that agrees, and what is then done.
Ask: TypeAlias = Callable[[str, str, Callable[[], None]], None]


class Question:
    """It is answered by a button of its own, so that no double click can agree to it."""

    def __init__(self, guard: Guard) -> None:
        self._agreed: Callable[[], None] | None = None
        self._text = w.HTML()
        # The deed is taken before the guard withdraws the question, and so is done only once.
        agree = guard(lambda deed: deed and deed())
        self._yes = button("", lambda: agree(self._agreed))
        self._yes.button_style = "warning"
        no = styled(button("Cancel", guard(self.withdraw)), "pb-cancel")
        self.widget = styled(w.HBox([self._text, self._yes, no]), "pb-drawer", "pb-ask")
        self.withdraw()

    @property
    def is_open(self) -> bool:
        return self._agreed is not None

    def ask(self, question: str, answer: str, then: Callable[[], None]) -> None:
        self._text.value, self._agreed = escape(question), then
        self._yes.description = self._yes.tooltip = answer
        set_visible(self.widget, True)

    def withdraw(self) -> None:
        self._agreed = None
        set_visible(self.widget, False)
