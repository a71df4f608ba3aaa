"""A form for a component's entries, made from the pack's types."""

import functools
from collections.abc import Callable, Iterator, Mapping
from html import escape
from typing import Any, NamedTuple

import ipywidgets as w
from msgspec import inspect as shapes

from pbgames import Error
from pbgames.core.components import cells, outline
from pbgames.core.components.outline import Section, Slot
from pbgames.core.data.diffs import Path, part_at, set_part
from pbgames.core.words import capital
from pbwidgets.boards.artists import Part
from pbwidgets.boards.edits import Data
from pbwidgets.table.closing import close_all
from pbwidgets.table.parts import Guard, Quiet, button, styled


class Heading(NamedTuple):
    """It stands over a record. With a `path`, it can add to that list or take that item out."""

    text: str
    path: Path = ()
    item: shapes.Type | None = None


class Row(NamedTuple):
    slot: Slot
    label: str
    help: str
    record: shapes.Type  # The one that the slot is in.


class EntryForm:
    """Text that cannot be read stays in its box, to be corrected."""

    def __init__(self, guard: Guard, change: Callable[[Callable[[Data], None]], None]) -> None:
        self._guard, self._change = guard, change
        self._quiet = Quiet()
        self._made: dict[object, Any] = {}
        self._shown: dict[object, object] = {}
        self.widget = styled(w.VBox(), "pb-entry")

    def show(self, sections: Mapping[str, Section], pack: Data, part: Part) -> None:
        lines: list[Heading | Row] = []
        for place in part.places:
            section = sections[place[0]]
            lines += [Heading(section.title)] * (len(part.places) > 1)
            lines += _lines(section, section.entry, part_at(pack, place), place)
        former, self._made = self._made, {}
        for line in lines:
            key = repr(line[:2]) if isinstance(line, Heading) else _key(line)
            if key not in former:
                self._shown.pop(key, None)
            self._made[key] = former.pop(key, None) or self._widget(line)
            if isinstance(line, Row):
                self._fill(key, line.slot, part_at(pack, line.slot.path))
        self.widget.children = tuple(self._made.values())
        close_all(former)

    def _fill(self, key: object, slot: Slot, value: Any) -> None:
        value = slot.default if value is None else value
        if key in self._shown and self._shown[key] == value:
            return
        self._shown[key], control = value, self._made[key].children[1]
        with self._quiet:
            if isinstance(control, w.Checkbox | w.Dropdown):
                control.value = "" if value is None else value
                return
            is_blank = value is None or (value in ([], {}, "") and not slot.default)
            control.value = "" if is_blank else cells.text_of(value, slot.shape)
            if isinstance(control, w.Textarea):
                control.rows = min(13, control.value.count("\n") + 2)

    def _widget(self, line: Heading | Row) -> Any:
        if isinstance(line, Row):
            control = _control(line)
            self._quiet.observe(control, self._guard(functools.partial(self._write, line)))
            label = w.HTML(f'<span title="{escape(line.help)}">{escape(line.label)}</span>')
            return w.HBox([label, control])
        parts = [w.HTML(f"<b>{escape(line.text)}</b>")]
        if line.path:
            label, icon = ("Add one", "plus") if line.item else ("Take out", "times")
            press = self._guard(lambda: self._change(functools.partial(_add_or_take_out, line)))
            parts.append(styled(button(label, press, icon, f"{label}: {line.text}"), "pb-once"))
        return styled(w.HBox(parts), "pb-entry-heading")

    def _write(self, row: Row, given: Any) -> None:
        slot = row.slot
        if isinstance(given, str) and not given.strip():
            empty = outline.example(slot.shape)
            if slot.is_required and empty not in ([], {}):
                raise Error(f"{row.label.capitalize()} needs {cells.describe(slot.shape)}.")
            value = (
                empty if slot.is_required or (slot.default and empty in ([], {})) else slot.default
            )
        else:
            try:
                value = cells.value_of(given, slot.shape) if isinstance(given, str) else given
            except Error as error:
                raise Error(f"{row.label.capitalize()}: {error}") from None
        if slot.picks:
            self._change(functools.partial(_change_kind, row, value))
        else:
            self._change(lambda pack: set_part(pack, slot.path, value))


def _key(row: Row) -> object:
    return row.slot.path, row.label, repr(row.slot.shape)


def _lines(section: Section, shape: shapes.Type, value: Any, at: Path) -> Iterator[Heading | Row]:
    slots = outline.slots(shape, value, at)
    for slot in sorted(slots, key=lambda s: (s.path[-1] != "name", s.path[-1] == "basis")):
        label = " ".join(map(outline.in_words, slot.path[len(at) :] or slot.path))
        inner = outline.bare(slot.shape)
        if isinstance(inner, shapes.CollectionType) and outline.records_in(inner.item_type):
            for index, item in enumerate(part_at(value, slot.path[len(at) :]) or ()):
                yield Heading(f"{label.capitalize()}: {index + 1}", (*slot.path, index))
                yield from _lines(section, inner.item_type, item, (*slot.path, index))
            yield Heading(label.capitalize(), slot.path, inner.item_type)
        else:
            about = cells.describe(slot.shape)
            note = section.notes.get(str(slot.path[len(at) :][:1] and slot.path[len(at)]), "")
            yield Row(slot, label, f"{capital(about)}. {note}".strip(), shape)


def _control(row: Row) -> Any:
    slot, about = row.slot, {"tooltip": f"{row.label}. {row.help}"}
    if (choices := cells.choices(slot.shape)) and choices[0] is True:
        return w.Checkbox(indent=False, **about)
    if choices:
        blank = [("", "")] * (not slot.is_required and slot.default is None)
        return w.Dropdown(options=[*blank, *((str(each), each) for each in choices)], **about)
    is_long = cells.has_lines(slot.shape) or isinstance(outline.bare(slot.shape), shapes.DictType)
    kind = w.Textarea if is_long else w.Text
    return kind(continuous_update=False, placeholder=cells.describe(slot.shape), **about)


def _add_or_take_out(heading: Heading, pack: Data) -> None:
    if heading.item is None:
        if part_at(pack, heading.path) is not None:
            set_part(pack, heading.path, None)
    else:
        items = part_at(pack, heading.path) or []
        set_part(pack, heading.path, [*items, outline.example(heading.item)])


def _change_kind(row: Row, tag: str, pack: Data) -> None:
    """What the two kinds of record have in common is kept."""
    *place, field = row.slot.path
    old = part_at(pack, tuple(place))
    was = {each.encode_name: each.type for each in outline.record_for(row.record, old).fields}
    kind = outline.record_for(row.record, {field: tag})
    shared = [f.encode_name for f in kind.fields if was.get(f.encode_name) == f.type]
    kept = {key: old[key] for key in shared if key in old}
    set_part(pack, tuple(place), {**outline.example(kind), **kept})
