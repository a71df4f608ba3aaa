"""One pass over plain data that follows its declared shape, and spells each name as the kit does.

The shape says what each piece of text is: a key of a record, a fixed word, an id, or prose. Only
letter case and stray spaces are mended. Whatever is still wrong is left for the checks to name.
"""

import dataclasses
import functools
import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import Annotated, Any, TypeAlias

import msgspec
from msgspec import inspect as shapes

from pbgames.core.data.spelling import PROSE, Speller, check_depth, fold, once, spelt_as, tidy
from pbgames.core.errors import Error

# Text in which letter case means something, such as a row of a planet.
Picture: TypeAlias = Annotated[str, msgspec.Meta(extra={"picture": True})]

_ANY = shapes.AnyType()
_LISTS = (shapes.CollectionType, shapes.TupleType, shapes.NamedTupleType)


def respelt(
    data: Any,
    shape: Any,
    names: Speller | None = None,
    standard: Any = None,
    *,
    merge: bool = False,
    tidy_prose: bool = False,
) -> Any:
    """`data` in the spelling of `shape`, with its ids spelt as in `names`.

    `standard` is right data of the same shape. With `merge`, it gives whatever a table leaves out.
    """
    check_depth(data)
    return _Pass(names or Speller(), merge, tidy_prose).over(data, _read(shape), standard, "")


def declared(data: Mapping[str, Any], shape: Any) -> Iterator[Any]:
    """The names that a record's own tables bring in, spelt as their tables require."""
    for field in _read(shape).fields:  # type: ignore[attr-defined]
        table = data.get(field.encode_name)
        if isinstance(field.type, shapes.DictType) and isinstance(table, Mapping):
            keys = (key for key in table if isinstance(key, str))
            yield from (_to_pattern(tidy(key), field.type.key_type) for key in keys)


@functools.cache
def _read(shape: Any) -> shapes.Type:
    return shapes.type_info(shape)


@dataclasses.dataclass(frozen=True)
class _Pass:
    names: Speller
    merge: bool
    tidy_prose: bool

    def over(self, data: Any, shape: shapes.Type, standard: Any, place: str) -> Any:
        if hasattr(data, "tolist"):  # NumPy's numbers and arrays.
            data = data.tolist()
        if isinstance(data, str):
            return self._word(data, shape)
        if isinstance(data, list | tuple):
            items = zip(data, _item_shapes(shape, len(data)), strict=True)
            return [self.over(item, each, None, place) for item, each in items]
        if not isinstance(data, Mapping):
            return data
        standard = standard if isinstance(standard, Mapping) else {}
        if record := _record_meant(data, shape, standard):
            return self._record(data, record, standard, place)
        table = next((m for m in _members(shape) if isinstance(m, shapes.DictType)), None)
        return self._table(data, table or shapes.DictType(_ANY, _ANY), standard, place)

    def _word(self, word: str, shape: shapes.Type) -> Any:
        for member in _members(shape):
            if isinstance(member, shapes.LiteralType):
                word = spelt_as(word, member.values)
            elif isinstance(member, shapes.StrType | shapes.AnyType):
                word = _to_pattern(self.names.word(word), member)
        return word

    def _record(
        self, data: Mapping[Any, Any], shape: shapes.StructType, standard: Any, place: str
    ) -> dict[Any, Any]:
        fields = {field.encode_name: field.type for field in shape.fields}
        if shape.tag_field:
            fields[shape.tag_field] = shapes.LiteralType((shape.tag,))
        given = once((spelt_as(key, fields), value) for key, value in data.items())
        # An entry that has become another kind leaves the old kind's keys behind.
        whole = {key: value for key, value in standard.items() if self.merge and key in fields}
        for key, value in given.items():
            whole[key] = self._entry(key, value, fields.get(key, _ANY), standard, place)
        return whole

    def _table(
        self, data: Mapping[Any, Any], shape: shapes.DictType, standard: Any, place: str
    ) -> dict[Any, Any]:
        own = Speller(standard)
        given = once((self._key(key, shape.key_type, own, standard), data[key]) for key in data)
        whole = dict(standard) if self.merge else {}
        for key, value in given.items():
            if isinstance(shape.value_type, shapes.AnyType):
                whole[key] = self._entry(key, value, _ANY, standard, place)
            else:
                whole[key] = self.over(value, shape.value_type, standard.get(key), f"{place}.{key}")
            if key not in standard:
                _check_it_is_new(key, whole[key], shape.value_type, standard, place)
        return whole

    def _key(self, key: Any, shape: shapes.Type, own: Speller, standard: Any) -> Any:
        if not isinstance(key, str):
            return self.over(key, shape, None, "") if hasattr(key, "tolist") else key
        key = own.word(tidy(key) if self.tidy_prose else key)
        return key if key in standard else self._word(key, shape)

    def _entry(self, key: Any, value: Any, shape: shapes.Type, standard: Any, place: str) -> Any:
        if key not in PROSE:
            return self.over(value, shape, standard.get(key), f"{place}.{key}")
        return tidy(value) if self.tidy_prose and isinstance(value, str) else value


def _members(shape: shapes.Type) -> tuple[shapes.Type, ...]:
    return shape.types if isinstance(shape, shapes.UnionType) else (shape,)


def _item_shapes(shape: shapes.Type, length: int) -> list[shapes.Type]:
    listed = next((member for member in _members(shape) if isinstance(member, _LISTS)), None)
    if isinstance(listed, shapes.CollectionType):
        return [listed.item_type] * length
    own: list[shapes.Type] = []
    if isinstance(listed, shapes.TupleType):
        own = list(listed.item_types)
    elif isinstance(listed, shapes.NamedTupleType):
        own = [field.type for field in listed.fields]
    return (own + [_ANY] * length)[:length]


def _record_meant(
    data: Mapping[Any, Any], shape: shapes.Type, standard: Mapping[Any, Any]
) -> shapes.StructType | None:
    """Of several kinds of record, the one that its tag names, or else the standard entry's."""
    records = [member for member in _members(shape) if isinstance(member, shapes.StructType)]
    if len(records) <= 1:
        return next(iter(records), None)
    field = records[0].tag_field
    kinds = {record.tag: record for record in records}
    tag = data.get(spelt_as(field, data), standard.get(field))
    return kinds.get(spelt_as(tag, kinds)) if isinstance(tag, str | int) else None


def _to_pattern(word: str, shape: shapes.Type) -> str:
    """In the letter case that the shape's pattern asks for, if it has one."""
    if not (pattern := getattr(shape, "pattern", None)):
        return word
    spellings = (word, tidy(word), fold(word), fold(word).upper())
    return next((each for each in spellings if re.search(pattern, each)), word)


def _check_it_is_new(key: Any, entry: Any, shape: shapes.Type, standard: Any, place: str) -> None:
    """An incomplete entry under a name close to a standard one is a slip, not a new component."""
    if not (standard and isinstance(entry, Mapping) and isinstance(shape, shapes.StructType)):
        return
    missing = [f.encode_name for f in shape.fields if f.required and f.encode_name not in entry]
    if missing and (close := get_close_matches(str(key)[:100], list(standard), n=1)):
        raise Error(
            f"At {place.lstrip('.')}: There is no entry {key!r}. Did you mean {close[0]!r}? "
            f"As a new entry, it lacks the key {missing[0]!r}."
        )
