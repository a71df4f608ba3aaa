"""The `Components` widget: a gallery of a game's components, any of which can be edited."""

import contextlib
import copy
import itertools
from collections.abc import Callable
from html import escape
from pathlib import Path

import ipywidgets as w

from pbgames import Error, Game, edit_pack
from pbgames.core.data.diffs import part_at, set_part
from pbgames.core.data.files import FilePath
from pbgames.core.rulebook.drafts import plain_pack
from pbgames.core.words import count
from pbgames.designs import as_game
from pbwidgets.boards.artists import Part, artist_for
from pbwidgets.boards.edits import Data
from pbwidgets.desk import Desk, row, sized
from pbwidgets.keeping.keeper import Keeper
from pbwidgets.keeping.named import NamedFiles
from pbwidgets.keeping.shelf import Kept
from pbwidgets.keeping.work import Work
from pbwidgets.table.parts import button, offer, set_visible, styled
from pbwidgets.table.picker import Picker
from pbwidgets.workbench import gallery
from pbwidgets.workbench.drafting import Drafting, Version
from pbwidgets.workbench.easel import Easel

GALLERY, EDIT, CHECKLIST, TABLE = PAGES = ("Gallery", "Edit", "Stand-ins", "Table")
_BASES = {"Every basis": "", "Stand-ins": "stand-in", "Changed here": "changed"}
_MARKED = "This is now marked as a stand-in. If your own copy is like this, press As printed."


class Components(Desk):
    """`search` is the text to begin with. `game` is the variant that the edits have made."""

    def __init__(self, game: Game | FilePath, search: str = "") -> None:
        game = as_game(game)
        self._draft = Drafting(game)
        super().__init__(escape(game.title), PAGES, f"components {game.id}")
        guard = self._guard
        self._keeper = self._keeper_of(self._work)
        self._named = NamedFiles(self._question.ask)
        self._saved: Data = self._draft.first
        self._artist = artist_for(game, self._draft.with_mods())
        self._drawn: Version = self._draft.now
        self._parts = self._artist.parts()
        self._chosen = gallery.pick_of(self._parts[0])
        self._listed_for: object = None
        standard = artist_for(plain := type(game)(), plain_pack(plain.pack))
        ours = (part for part in standard.parts() if standard.basis(part) == "stand-in")
        self._once_ours = set(map(gallery.pick_of, ours))

        self._undo = button("Undo", guard(self._step(self._draft.undo)), "undo")
        self._redo = button("Redo", guard(self._step(self._draft.redo)), "repeat")
        self._file = sized(w.Text(f"my-{game.id}.toml", tooltip="A .toml or .xlsx file"), 190)
        play = styled(button("Play it", guard(self._play), "play"), "pb-once")
        play.button_style = "primary"
        self._standing = styled(w.HTML(), "pb-grow", "pb-standing")
        save = styled(button("Save pack", guard(self._save), "save"), "pb-once")
        load = styled(button("Open", guard(self._open), "folder-open", "Open a pack"), "pb-once")
        self._tools = row(self._undo, self._redo, self._standing, self._file, save, load, play)

        self._search = w.Text(str(search), placeholder="Search the components")
        self._kinds = w.Dropdown(tooltip="Kind")
        self._basis = w.Dropdown(options=_BASES, tooltip="Basis")
        for control in (self._search, self._kinds, self._basis):
            control.observe(guard(lambda _: None), "value")
        self._filters = row(
            sized(self._search, 240), sized(self._kinds, 190), sized(self._basis, 140)
        )
        self._gallery = styled(Picker(guard(self._pick)), "pb-gallery")
        self._checklist = styled(Picker(guard(self._pick)), "pb-checklist")

        self._easel = Easel(self._artist, guard, self._change)
        self._title = styled(w.HTML(), "pb-grow", "pb-part-title")
        self._id = sized(w.Text(tooltip="Its id", continuous_update=False), 130)
        self._id.observe(guard(lambda change: self._rename(change.new.strip())), "value")
        self._printed = button("As printed", guard(self._vouch), tip="It is so in my own copy")
        self._put_back = button("Put back", guard(self._restore), tip="As it was before my edits")
        self._copy = styled(
            button("Copy", guard(self._duplicate), "clone", "Add a copy"), "pb-once"
        )
        self._delete = styled(button("Delete", guard(self._remove), "trash"), "pb-once")
        self._part_bar = row(
            styled(
                button("", guard(lambda: self._turn(-1)), "chevron-left", "Previous"), "pb-icon"
            ),
            styled(button("", guard(lambda: self._turn(1)), "chevron-right", "Next"), "pb-icon"),
            self._title,
            self._id,
            *(self._printed, self._put_back, self._copy, self._delete),
            button("Next stand-in", guard(self._next_stand_in), "step-forward"),
        )
        styled(self, "pb-components", "pb-keys")
        is_there = self._path().is_file() and game._own_pack == plain.pack
        self._earlier = self._path() if is_there else None
        self._begin()

    @property
    def game(self) -> Game:
        """The game with the components as they are now."""
        if problem := self._draft.now.problem:
            raise Error(f"These components do not make a game yet. {problem}")
        return self._draft.now.game

    def __repr__(self) -> str:
        return f"<Components: {self._draft.given.title}>"

    # Choosing.

    @property
    def _part(self) -> Part:
        chosen = (part for part in self._parts if gallery.pick_of(part) == self._chosen)
        return next(chosen, self._parts[0])

    def _pick(self, picked: str, _: float) -> None:
        if picked in self._kinds._options_values:
            self._kinds.value = picked
        else:
            self._chosen, self._tabs.value = picked, EDIT

    def _turn(self, by: int) -> None:
        index = (self._parts.index(self._part) + by) % len(self._parts)
        self._chosen = gallery.pick_of(self._parts[index])

    def _next_stand_in(self) -> None:
        after = self._parts.index(self._part) + 1
        for part in [*self._parts[after:], *self._parts[:after]]:
            if self._artist.basis(part) == "stand-in":
                self._chosen = gallery.pick_of(part)
                return
        self._say("No stand-in is left.")

    # Editing.

    def _change(self, edit: Callable[[Data], None]) -> None:
        if self._draft.change(edit):
            self._say(_MARKED)
        self._take_in()
        if place := self._artist.go_to:
            self._artist.go_to = None
            self._go_to(place)

    def _go_to(self, place: tuple[str, ...]) -> None:
        there = (part for part in self._parts if part.places[0] == place)
        self._chosen = gallery.pick_of(next(there, self._part))

    def _step(self, step: Callable[[], None]) -> Callable[[], None]:
        def take() -> None:
            before = self._draft.now.pack
            step()
            self._take_in()
            # What is undone should be in sight.
            changed = [p for p in self._parts if _differs(p, before, self._draft.now.pack)]
            if changed and self._part not in changed:
                self._chosen = gallery.pick_of(changed[0])

        return take

    def _take_in(self) -> None:
        if self._drawn is not self._draft.now:
            self._drawn = self._draft.now
            self._artist.game, self._artist.pack = self._drawn.game, self._draft.with_mods()
            self._parts = self._artist.parts()
            self._keeper.touch()

    def _vouch(self) -> None:
        basis = "stand-in" if self._artist.basis(self._part) in ("book", "public") else "book"

        def vouch(pack: Data) -> None:
            for place in self._part.places:
                if part_at(pack, (*place, "basis")) != basis and part_at(pack, place):
                    set_part(pack, (*place, "basis"), basis)

        self._change(vouch)

    def _restore(self) -> None:
        def restore(pack: Data) -> None:
            for place in self._part.places:
                if (first := part_at(self._draft.first, place)) is not None:
                    set_part(pack, place, copy.deepcopy(first))

        self._change(restore)

    def _duplicate(self) -> None:
        if len(place := self._part.places[0]) < 2:
            return
        taken = self._artist.pack[place[0]]
        stem = "" if place[1].isdecimal() else f"{place[1]}-"
        ids = (f"{stem}{number}" for number in itertools.count(2))
        key = next(each for each in ids if each not in taken)
        entry = {**copy.deepcopy(taken[place[1]]), "basis": "stand-in"}
        if entry.get("name"):
            entry["name"] += " copy"
        self._change(lambda pack: set_part(pack, (place[0], key), entry))
        self._go_to((place[0], key))

    def _rename(self, key: str) -> None:
        section, old = self._part.places[0]
        if key in self._artist.pack[section] or not key:
            raise Error(f"Give it an id of its own, not {key!r}.")

        def rename(pack: Data) -> None:
            pack[section][key] = pack[section].pop(old)

        self._change(rename)
        self._go_to((section, key))

    def _remove(self) -> None:
        if len(place := self._part.places[0]) == 2:
            title = self._part.title
            self._turn(1)
            self._change(lambda pack: set_part(pack, place, None))
            self._say(f"{title} is deleted. Undo brings it back.")

    # Keeping and playing.

    def _path(self) -> Path:
        if not (name := self._file.value.strip()):
            raise Error("Type a name for the file.")
        return Path(name if name.lower().endswith((".toml", ".xlsx")) else f"{name}.toml")

    def _save(self) -> None:
        path, game = self._path(), self.game

        def save() -> None:
            edit_pack(game).save(path)
            self._saved = self._draft.now.pack
            self._say(f'Saved. Play it with pbgames.load("{game.id}", pack="{path.as_posix()}").')

        self._named.write(path, save)

    def _open(self) -> None:
        self._draft.open(path := self._path())
        self._named.remember(path)
        self._saved = self._draft.now.pack
        self._take_in()
        self._say(f"Opened {path}. Undo goes back to what was here.")

    def _play(self) -> None:
        game = self.game
        # A planet or a scenario is in play only if it is chosen.
        if self._tabs.value == EDIT:
            with contextlib.suppress(Error):
                game = game.variant(**self._artist.options_to_play(self._part))
        self._seat(game.new_match(), then=lambda: setattr(self._tabs, "value", TABLE))

    def _work(self) -> Work:
        draft = self._draft
        about = f"{count(len(draft.changed_places()), 'changed component')} of {draft.given.title}"
        return Work("components", about, draft.save, draft.now.pack, draft.now.pack == self._saved)

    def _keepers(self) -> list[Keeper]:
        return [self._keeper, *super()._keepers()]

    def _resume(self, kept: Kept) -> None:
        if kept.label.kind != "components":
            self._resume_game(kept, self._draft.given, lambda: setattr(self._tabs, "value", TABLE))
            return
        self._keeper.flush()
        self._keeper = self._keeper_of(self._work)  # What was being done here keeps its own file.
        self._draft.resume(kept.path)
        self._keeper.touch(kept)
        self._take_in()
        self._renew_offer()

    # Drawing.

    def _hint(self) -> str:
        if self._earlier and not self._draft.can_undo and self._tabs.value != TABLE:
            return f"{self._earlier} was saved here before. Press Open to go on with it."
        return {
            GALLERY: "Click a component to see it large, and to change it.",
            EDIT: self._easel.hint,
            CHECKLIST: "These are ours. Make each like the one in your box, and press As printed.",
            TABLE: "" if self.table else self._no_game("Press Play it."),
        }[self._tabs.value]

    def _draw(self) -> None:
        draft, page = self._draft, self._tabs.value
        changed, problem = draft.changed_places(), draft.now.problem
        self._undo.disabled, self._redo.disabled = not draft.can_undo, not draft.can_redo
        standing = f"✓ {count(len(changed), 'change')}, and it passes the checks." * bool(changed)
        alarm = f'<span class="pb-problem" role="alert" tabindex="0">✗ {escape(problem)}</span>'
        self._standing.value = alarm if problem else standing
        if page == GALLERY:
            self._list(changed)
            body = [self._filters, self._gallery]
        elif page == EDIT:
            self._edit()
            body = [self._part_bar, self._easel.widget]
        elif page == CHECKLIST:
            self._checklist.html = gallery.checklist(self._artist, self._parts, self._once_ours)
            body = [self._checklist]
        else:
            body = [self._seated]
        notices = [self._question.widget, self._message, self._trouble]
        self.children = [*self._top, self._tools, *notices, *body]
        self._keeper.soon()

    def _list(self, changed: list[tuple[str, ...]]) -> None:
        kinds = dict.fromkeys(part.kind for part in self._parts)
        offer(self._kinds, [("Every kind", ""), *((kind, kind) for kind in kinds)])
        kind, basis, text = self._kinds.value, self._basis.value, self._search.value
        if self._listed_for == (self._drawn, kind, basis, text):
            return
        self._listed_for = self._drawn, kind, basis, text

        def is_wanted(part: Part) -> bool:
            own = "changed" if basis == "changed" and part.places[0] in changed else None
            return kind in ("", part.kind) and basis in ("", own, self._artist.basis(part))

        parts = gallery.search(self._artist, list(filter(is_wanted, self._parts)), text)
        self._gallery.html = gallery.gallery(self._artist, parts, changed, not self._drawn.problem)

    def _edit(self) -> None:
        part, now = self._part, self._draft.now
        basis, is_own = self._artist.basis(part), part_at(now.pack, part.places[0]) is not None
        key = f' <span class="pb-source">· {escape(part.kind)} · {escape(part.key)}</span>'
        self._title.value = f"<b>{escape(part.title)}</b>{gallery.basis_tag(basis)}{key}"
        self._printed.icon = "toggle-on" if basis in ("book", "public") else "toggle-off"
        is_new = is_own and part_at(self._draft.first, part.places[0]) is None
        self._put_back.disabled = is_new or not _differs(part, self._draft.first, now.pack)
        self._id.value = part.places[0][-1]
        set_visible(self._id, is_new)
        for control in (self._copy, self._delete):
            set_visible(control, is_own and len(part.places[0]) == 2)
        self._easel.show(part, now.pack if is_own else None, not now.problem)


def _differs(part: Part, one: Data, other: Data) -> bool:
    return any(part_at(one, place) != part_at(other, place) for place in part.places)
