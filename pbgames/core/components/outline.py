"""A pack's sections and their slots, read from its types, with help from its TOML's comments."""

import functools
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from msgspec import NODEFAULT
from msgspec import inspect as shapes

from pbgames.core.data.diffs import Path
from pbgames.core.rulebook.drafts import plain_pack
from pbgames.core.rulebook.packs import Pack, built_in_text

_BASIS = "How far it is the printed game's: book is your own copy too, and stand-in is invented."


class Section(NamedTuple):
    """With a `key` it has an entry for each id. Otherwise it is one entry."""

    name: str
    entry: shapes.Type
    key: shapes.Type | None
    about: str
    notes: Mapping[str, str]  # On some of an entry's keys.

    @property
    def title(self) -> str:
        return in_words(self.name).capitalize()


class Slot(NamedTuple):
    """A place for one value. A slot that `picks` says which kind of record it is part of."""

    path: Path
    shape: shapes.Type
    is_required: bool = True
    default: Any = None
    picks: bool = False


def in_words(key: object) -> str:
    return str(key).replace("_", " ")


@functools.cache
def sections(shape: type[Pack], package: str) -> dict[str, Section]:
    about, notes = _comments(built_in_text(package))
    found = {}
    for field in records_in(shapes.type_info(shape))[0].fields:
        if (name := field.encode_name) not in Pack.__struct_fields__:
            entry, key = field.type, None
            if isinstance(table := bare(entry), shapes.DictType) and records_in(table.value_type):
                entry, key = table.value_type, table.key_type
            own = {"basis": _BASIS, **notes.get(name, {})}
            found[name] = Section(name, entry, key, about.get(name, ""), own)
    return found


def bare(shape: shapes.Type) -> shapes.Type:
    return bare(shape.type) if isinstance(shape, shapes.Metadata) else shape


def members(shape: shapes.Type) -> tuple[shapes.Type, ...]:
    shape = bare(shape)
    return tuple(map(bare, shape.types)) if isinstance(shape, shapes.UnionType) else (shape,)


def records_in(shape: shapes.Type) -> list[shapes.StructType]:
    """The kinds of record that a value may be, if it must be a record."""
    records = [each for each in members(shape) if isinstance(each, shapes.StructType)]
    return records if len(records) == len(members(shape)) else []


def record_for(shape: shapes.Type, value: Any) -> shapes.StructType:
    """The kind that `value` says it is, or else the first."""
    records = records_in(shape)
    tag = value.get(records[0].tag_field) if isinstance(value, Mapping) else None
    return next((record for record in records if record.tag == tag), records[0])


def slots(shape: shapes.Type, value: Any, path: Path = ()) -> Iterator[Slot]:
    """Those of one record, and of the records that it holds outright."""
    if records_in(shape):
        yield from _slots_of(shape, record_for(shape, value), value, path)
    else:
        yield Slot(path, shape)


def every_slot(shape: shapes.Type) -> list[Slot]:
    """Those of each kind of record that an entry may be."""
    return [slot for record in records_in(shape) for slot in _slots_of(shape, record, None, ())]


def _slots_of(
    shape: shapes.Type, record: shapes.StructType, value: Any, path: Path
) -> Iterator[Slot]:
    if record.tag_field:
        tags = tuple(str(each.tag) for each in records_in(shape))
        yield Slot((*path, record.tag_field), shapes.LiteralType(tags), picks=True)
    for field in record.fields:
        place = (*path, field.encode_name)
        if records_in(field.type):
            inner = value.get(field.encode_name) if isinstance(value, Mapping) else None
            yield from slots(field.type, inner, place)
        elif field.required and (keys := _fixed_keys(table := bare(field.type))):
            each = table.value_type  # type: ignore[attr-defined]
            yield from (Slot((*place, key), each, is_required=False) for key in keys)
        else:
            yield Slot(place, field.type, field.required, _default(field))


def _fixed_keys(shape: shapes.Type) -> tuple[str, ...]:
    """Of a table such as the copies of each card, which then has a slot for each."""
    key = bare(shape.key_type) if isinstance(shape, shapes.DictType) else None
    return tuple(map(str, key.values)) if isinstance(key, shapes.LiteralType) else ()


def _default(field: shapes.Field) -> Any:
    if field.default_factory is not NODEFAULT:
        return plain_pack(field.default_factory())
    return None if field.default is NODEFAULT else plain_pack(field.default)


def example(shape: shapes.Type) -> Any:
    """Some value of this shape, for a new entry to start from."""
    match members(shape)[0]:
        case shapes.StructType(tag_field=field, tag=tag, fields=fields):
            needed = {each.encode_name: example(each.type) for each in fields if each.required}
            basis = {"basis": "stand-in"} if "basis" in needed else {}
            return {**({field: tag} if field else {}), **needed, **basis}
        case shapes.LiteralType(values=values):
            return values[0]
        case shapes.IntType(ge=least) | shapes.FloatType(ge=least):
            return max(least or 0, 0)
        case shapes.BoolType():
            return False
        case shapes.TupleType(item_types=items):
            return [example(item) for item in items]
        case shapes.CollectionType():
            return []
        case shapes.DictType():
            return {}
    return "new"


def _comments(text: str) -> tuple[dict[str, str], dict[str, dict[str, str]]]:
    """What is said of each section, and of each key within one."""
    about: dict[str, str] = {}
    notes: dict[str, dict[str, str]] = {}
    section = ""
    said: list[str] = []
    for line in text.splitlines():
        if line.startswith("#"):
            said.append(line.lstrip("# "))
            continue
        after = re.search(r"\s# ([^\"]*)$", line)
        words = " ".join([*said, after[1]] if after else said).replace("`", "")
        said = []
        if header := re.match(r"\[([\w-]+)", line):
            section = header[1]
            about.setdefault(section, words)
        elif words and (key := re.match(r"([\w-]+)[. ]", line)):
            is_of_all = " = { " in line and "basis" in line and not about.get(section)
            if is_of_all:
                about[section] = words
            else:
                notes.setdefault(section, {}).setdefault(key[1], words)
    return about, notes
