"""A class without its server. Each page has a connection of its own, as in a kernel of its own."""

import functools
import json
import re
import tempfile
from pathlib import Path

import ipywidgets as w

from pbgames.classroom.room import Room
from pbwidgets.classroom.learner import LearnerPage
from pbwidgets.classroom.seat import SharedTable
from pbwidgets.classroom.teacher import TeacherPage
from pbwidgets.table.closing import _widgets_in
from pbwidgets.table.picker import Picker
from tests.widgets.driving import hear, press, visible


@functools.cache
def _stock():
    with tempfile.TemporaryDirectory() as folder:
        room = Room(Path(folder))
        room.shelves.stock()
        games = room.register.setting("games")
        room.register.close()
        return games


class School:
    def __init__(self, folder, code=None):
        self.folder, self.code = folder, code
        self.pages, self._rooms = [], []
        self.room = self.connect()
        self.room.register.settle("games", _stock())
        self.room.register.settle("addresses", ["http://127.0.0.1:1"])

    def connect(self):
        self._rooms.append(Room(self.folder, self.code))
        self._rooms[-1].register.run("PRAGMA synchronous = OFF")  # No test pulls the plug.
        return self._rooms[-1]

    def join(self, *names):
        return [self.room.roll.join(name) for name in names]

    def _opened(self, page):
        self.pages.append(page)
        return page

    def page_of(self, learner):
        return self._opened(LearnerPage(self.connect(), learner.id))

    def teacher(self, tab="Join"):
        page = self._opened(TeacherPage(self.connect()))
        click(page, tab)
        return page

    def seat(self, table, learner):
        shared = self.connect().match_at(table)
        return self._opened(SharedTable(shared, learner and learner.id, pace=0))

    def catch_up(self):
        for page in self.pages:
            page.catch_up()

    def close(self):
        for page in self.pages:
            page.close()
        for room in self._rooms:
            room.register.close()


def click(page, label):
    press(page, label, wait=False)


def choose(page, tooltip, label):
    """In the menu with this tooltip, or else in the one that offers this label."""
    menus = [each for each in visible(page) if isinstance(each, w.Dropdown)]
    named = [menu for menu in menus if menu.tooltip == tooltip]
    menu = next(menu for menu in named or menus if label in menu._options_labels)
    menu.label = label


def picker(page):
    return next(each for each in visible(page) if isinstance(each, Picker))


def pick(page, value):
    assert f'data-pick="{value}"' in picker(page).html
    hear(picker(page), pick=value, across=0)


def every_widget(page):
    """In sight or not: a visitor can read and fire them all."""
    return list(_widgets_in(page, {id(page)}))


def messages_in(work, monkeypatch):
    """All that any widget sends to its browser during `work`, less the widgets' random ids."""
    sent = []

    def note(comm, kind, data=None, metadata=None, buffers=None, **_):
        sent.append(json.dumps(data, default=repr) + b"".join(buffers or ()).decode())

    with monkeypatch.context() as patch:
        patch.setattr("comm.DummyComm.publish_msg", note)
        work()
    return [re.sub(r"[0-9a-f]{32}", "id", message) for message in sent]
