"""The teacher's first tab: the link to show, who has joined, and each learner's own link."""

import functools
from html import escape

import ipywidgets as w

from pbgames.classroom.roll import MOST_LEARNERS, Learner
from pbgames.classroom.room import Room
from pbgames.core.words import count
from pbwidgets.table.pages import Page
from pbwidgets.table.parts import Guard, Quiet, button, offer, set_visible, styled
from pbwidgets.table.picker import Picker
from pbwidgets.table.question import Ask

_LOOPBACK = (
    "<b>Only this computer can open this link.</b> To let other devices in, stop the class and "
    "start it again with <code>--host 0.0.0.0</code>. Nothing is lost."
)


class JoiningTab(Page):
    def __init__(self, room: Room, guard: Guard, ask: Ask) -> None:
        self._room, self._ask = room, ask
        self._chosen: int | None = None
        self._addresses = w.Dropdown(tooltip="This computer's address on the class's network")
        self._addresses.observe(guard(lambda _: None), "value")
        self._poster = styled(w.HTML(), "pb-poster")
        self._course = _CourseMenu(room, guard)
        renew = button("New link", guard(self._renew), "refresh", "Stop this link from working")
        self._names = styled(Picker(guard(self._pick)), "pb-roll")
        self._card = styled(w.HTML(), "pb-own-link")
        tools = styled(w.HBox([self._course.widget, self._addresses, renew]), "pb-class-tools")
        side = styled(w.VBox([tools, self._names, self._card]), "pb-joined")
        self.widget = styled(w.HBox([self._poster, side]), "pb-joining")

    def show(self) -> None:
        roll, register = self._room.roll, self._room.register
        addresses = register.setting("addresses")
        offer(self._addresses, [(each, each) for each in addresses])
        set_visible(self._addresses, len(addresses) > 1)
        warning = f"<p>{_LOOPBACK}</p>" if register.setting("is loopback") else ""
        self._poster.value = _link(f"{self._addresses.value}/join/{roll.join_token}") + warning
        self._course.show()
        learners, removed = roll.learners(), roll.removed()
        self._names.html = _roll(learners, removed, self._chosen)
        own = (each for each in learners if each.id == self._chosen)
        self._card.value = "".join(map(self._own_link, own))

    def _own_link(self, learner: Learner) -> str:
        about = f"<p>This link opens the page of <b>{escape(learner.name)}</b> on any device.</p>"
        return about + _link(f"{self._addresses.value}/enter/{learner.token}")

    def _renew(self) -> None:
        question = "The link on show will stop working. Those who have joined stay in."
        self._ask(question, "Make a new link", self._room.roll.renew_join_token)

    def _pick(self, picked: str, _: float) -> None:
        deed, number = picked.split()
        if not (learner := self._room.roll.learner(int(number))):
            return
        if deed == "remove":
            question = f"Remove {learner.name}? A bot takes their seat. New link keeps them out."
            self._ask(question, "Remove", lambda: self._room.remove(learner.id))
        elif deed == "readmit" and learner.is_removed:
            self._room.roll.let_back_in(learner)
        else:
            self._chosen = None if self._chosen == learner.id else learner.id


class _CourseMenu:
    def __init__(self, room: Room, guard: Guard) -> None:
        self._shelves = room.shelves
        self._quiet = Quiet()
        self._menu = w.Dropdown(tooltip="The course that everyone takes")
        self._quiet.observe(self._menu, guard(room.shelves.choose))
        self.widget = w.HBox([w.HTML("Everyone takes"), self._menu])

    def show(self) -> None:
        courses = [(course.title, course.id) for course in self._shelves.usable()]
        with self._quiet:
            offer(self._menu, [("any course they like", ""), *courses], self._shelves.chosen)


def presence(learner: Learner) -> str:
    state = "here" if learner.is_here else "away"
    return f'<span class="pb-{state}" role="img" aria-label="{state}" title="{state}"></span>'


@functools.lru_cache(8)  # The tab is drawn again whenever any page writes.
def _link(address: str) -> str:
    import segno

    code = segno.make(address, error="m").svg_inline(omitsize=True, light="#fff", title="QR code")
    text = escape(address)
    return f'{code}<a href="{text}" target="_blank" rel="noreferrer">{text}</a>'


def _roll(learners: list[Learner], removed: list[Learner], chosen: int | None) -> str:
    def pick(deed: str, learner: Learner, label: str) -> str:
        return f'<button data-pick="{deed} {learner.id}">{label}</button>'

    def row(learner: Learner) -> str:
        name = f"{presence(learner)}<bdi>{escape(learner.name)}</bdi>"
        link = pick("link", learner, "Hide link" if learner.id == chosen else "Own link")
        return f"<li><span>{name}</span>{link}{pick('remove', learner, 'Remove')}</li>"

    def removed_row(learner: Learner) -> str:
        name = f"<s><bdi>{escape(learner.name)}</bdi></s>"
        return f"<li><span>{name}</span>{pick('readmit', learner, 'Let back in')}</li>"

    heading = f"{count(len(learners), 'learner')} <small>of {MOST_LEARNERS} at most</small>"
    rows = [*map(row, learners), *map(removed_row, removed)]
    return f"<h4>{heading if learners else 'Nobody has joined yet'}</h4><ul>{''.join(rows)}</ul>"
