"""The tabs under the board. Each is built when first opened, and drawn only while it is."""

from collections.abc import Callable
from typing import Any

import ipywidgets as w

from pbwidgets.table.parts import Guard, Tabs, styled


class Page:
    widget: Any

    def show(self) -> None:
        raise NotImplementedError

    def stop(self) -> None:
        """Abandon any work in the background."""


class Written(Page):
    def __init__(self, html: Callable[[], str], *classes: str) -> None:
        self._html = html
        self.widget = styled(w.HTML(), *classes)

    def show(self) -> None:
        self.widget.value = self._html()


class Pages:
    def __init__(self, guard: Guard) -> None:
        self._makers: dict[str, Callable[[], Page]] = {}
        self._made: dict[str, Page] = {}
        self.tabs = Tabs(guard(lambda _: None))
        self.widget = styled(w.VBox([self.tabs.widget]), "pb-pages")

    def add(self, name: str, make: Callable[[], Page]) -> None:
        self._makers[name] = make
        self.tabs.show(list(self._makers))

    def open(self, name: str) -> Any:
        """Choose a tab, and give its page."""
        self.tabs.chosen = name
        self.tabs.show(list(self._makers))
        return self._page(name)

    def show(self) -> None:
        page = self._page(self.tabs.chosen)
        page.show()
        self.widget.children = (self.tabs.widget, page.widget)

    def stop(self) -> None:
        for page in self._made.values():
            page.stop()

    def _page(self, name: str) -> Page:
        if name not in self._made:
            self._made[name] = self._makers[name]()
        return self._made[name]
