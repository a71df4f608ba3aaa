"""The teacher's page."""

import ipywidgets as w

from pbgames.classroom.room import Room
from pbwidgets.classroom.courses import CoursesTab
from pbwidgets.classroom.grid import ProgressTab
from pbwidgets.classroom.joining import JoiningTab
from pbwidgets.classroom.live import LivePage
from pbwidgets.classroom.seat import SharedTable
from pbwidgets.classroom.tables import TablesTab
from pbwidgets.table.pages import Pages
from pbwidgets.table.parts import styled

_TAB = "teacher's tab"  # So that a reload comes back to it.


class TeacherPage(LivePage):
    _look_every = 0.3

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        guard, ask = self._guard, self._question.ask
        self._tables = TablesTab(room, guard, ask, self._say)
        self._pages = Pages(guard)
        self._pages.add("Join", lambda: JoiningTab(room, guard, ask))
        self._pages.add("Progress", lambda: ProgressTab(room, guard))
        self._pages.add("Tables", lambda: self._tables)
        self._pages.add("Courses", lambda: CoursesTab(room, guard, ask, self._say))
        self._tab = room.register.setting(_TAB) or "Join"
        self._pages.open(self._tab)
        title = styled(w.HTML("<b>Your class</b>"), "pb-title")
        bar = styled(w.HBox([title, self._pages.tabs.widget]), "pb-class-bar")
        self._body = w.VBox()
        notices = (self._question.widget, self._message, self._trouble)
        self.children = [self._shell, bar, *notices, self._body]
        self._begin()

    def _tables_here(self) -> list[SharedTable | None]:
        return [self._tables.watched]

    def _draw(self) -> None:
        if self._tab != self._pages.tabs.chosen:
            self._tab = self._pages.tabs.chosen
            self._room.register.settle(_TAB, self._tab)
        page = self._pages.open(self._tab)
        self._body.children = [page.widget]
        self._shielded(page.show)
        self._message.value = self._notice
