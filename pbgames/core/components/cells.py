"""A pack's value as a person types it in a cell or a box, and back.

A list is `a, b, c` and a table is `iron: 2, oil: 1`. A list of lists or tables has one on each
line. Anything deeper is in brackets. That is YAML's flow style, less its outermost brackets.
"""

import json
import re
from collections.abc import Mapping
from typing import Any

from msgspec import inspect as shapes

from pbgames.core.components.outline import bare, members, record_for, records_in
from pbgames.core.data.spelling import fold, spelt_as
from pbgames.core.errors import Error, unknown
from pbgames.core.words import series

NOTHING = "(none)"  # An empty list, where an empty cell would mean the usual one.
LONGEST = 20_000
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)")


def choices(shape: shapes.Type) -> list[Any]:
    """The values of a slot that can take only a few."""
    found: list[Any] = []
    for member in members(shape):
        if isinstance(member, shapes.LiteralType):
            found += member.values
        elif isinstance(member, shapes.BoolType):
            found += [True, False]
        elif not isinstance(member, shapes.NoneType):
            return []
    return found


def has_lines(shape: shapes.Type) -> bool:
    shape = bare(shape)
    if not isinstance(shape, shapes.CollectionType):
        return False
    nested = (shapes.CollectionType, shapes.TupleType, shapes.DictType, shapes.StructType)
    return _is_picture(shape.item_type) or isinstance(members(shape.item_type)[0], nested)


def _is_picture(shape: shapes.Type) -> bool:
    return isinstance(shape, shapes.Metadata) and bool((shape.extra or {}).get("picture"))


def describe(shape: shapes.Type) -> str:
    """What may be typed, as in "a whole number from 1 to 20"."""
    if records := records_in(shape):
        if tag := records[0].tag_field:
            return (
                f"{tag}: one of {series((each.tag for each in records), 'or')}, then its own keys"
            )
        return ", ".join(f"{field.encode_name}: …" for field in records[0].fields)
    kinds = [each for each in members(shape) if not isinstance(each, shapes.NoneType)]
    return " or ".join(map(_described, kinds))


def _described(shape: shapes.Type) -> str:
    match shape:
        case shapes.LiteralType(values=values):
            return series(values, "or")
        case shapes.BoolType():
            return "true or false"
        case shapes.IntType(ge=least, le=most) | shapes.FloatType(ge=least, le=most):
            kind = "a whole number" if isinstance(shape, shapes.IntType) else "a number"
            return f"{kind} from {least} to {most}" if None not in (least, most) else kind
        case shapes.TupleType(item_types=items):
            each = dict.fromkeys(map(describe, items))
            return f"{len(items)} values with commas between: {'; '.join(each)}"
        case shapes.CollectionType(item_type=item):
            between = "one on each line" if has_lines(shape) else "with commas between"
            return f"a list, {between}, each {describe(item)}"
        case shapes.DictType():
            return "pairs such as name: 2, with commas between"
    return "text"


def text_of(value: Any, shape: shapes.Type) -> str:
    if value in ([], {}, ""):
        return NOTHING
    if has_lines(shape):
        return "\n".join(item if isinstance(item, str) else _opened(item) for item in value)
    if isinstance(value, Mapping) and len(value) > 2:
        return "\n".join(_opened({key: value[key]}) for key in value)
    return value if isinstance(value, str) else _opened(value)


def _opened(value: Any) -> str:
    return (_flow(value)[1:-1] or NOTHING) if isinstance(value, list | Mapping) else _flow(value)


def _flow(value: Any) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_flow(k)}: {_flow(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_flow, value))}]"
    if isinstance(value, str) and re.fullmatch(r"\w([\w ./+-]*\w)?", value):
        return value
    return json.dumps(value, ensure_ascii=False).removesuffix(".0")


def value_of(text: str, shape: shapes.Type) -> Any:
    """Plain data of this shape. Ranges, and whether it fits the rest, are the pack's to check."""
    if len(text) > LONGEST:
        raise Error(f"It has more than {LONGEST:,} characters.")
    text, failures = text.strip(), []
    if has_lines(shape) and fold(text) != NOTHING:
        item = bare(shape).item_type  # type: ignore[attr-defined]
        return [value_of(line, item) for line in text.splitlines() if line.strip()]
    for member in members(shape)[:1] if records_in(shape) else members(shape):
        try:
            return _typed(_parsed(text, member), shape if records_in(shape) else member)
        except Error as error:
            failures.append(error)
    raise failures[0] if len(failures) == 1 else _expected(shape, text)


def _parsed(text: str, shape: shapes.Type) -> Any:
    """Text, or lists and dicts of it."""
    import yaml

    text = "" if fold(text) == NOTHING else text
    is_table = isinstance(shape, shapes.DictType | shapes.StructType)
    if not is_table and not isinstance(shape, shapes.CollectionType | shapes.TupleType):
        return text
    inner = ", ".join(line.strip().rstrip(",") for line in text.splitlines() if line.strip())
    if '"' not in inner:
        inner = re.sub(r"\s*[:=]\s*", ": ", inner)
    whole = f"{{{inner}}}" if is_table else f"[{inner}]"
    try:
        if any(isinstance(token, yaml.AliasToken) for token in yaml.scan(whole)):
            raise yaml.YAMLError
        return _plain(yaml.compose(whole, yaml.BaseLoader))
    except (yaml.YAMLError, RecursionError, TypeError):
        raise _expected(shape, text) from None


def _plain(node: Any) -> Any:
    """YAML itself would keep the last of two equal keys, without a word."""
    if node.id != "mapping":
        return node.value if node.id == "scalar" else list(map(_plain, node.value))
    table: dict[str, Any] = {}
    seen = set()
    for key, value in ((_plain(key), _plain(value)) for key, value in node.value):
        if (spelling := fold(str(key))) in seen:
            raise Error(f"{key} is given twice.")
        seen.add(spelling)
        table[key] = value
    return table


def _typed(given: Any, shape: shapes.Type) -> Any:
    if records_in(shape) and isinstance(given, dict):
        return _record(given, shape)
    if len(kinds := members(shape)) > 1:
        for kind in kinds:
            try:
                return _typed(given, kind)
            except Error:
                continue
        raise _expected(shape, given)
    match kinds[0], given:
        case shapes.AnyType(), _:
            return _guessed(given)
        case shapes.CollectionType(item_type=item), list():
            return [_typed(each, item) for each in given]
        case shapes.CollectionType(item_type=item), str():
            return [_typed(given, item)]
        case shapes.TupleType(item_types=items), list() if len(given) == len(items):
            return list(map(_typed, given, items))
        case shapes.DictType(key_type=key, value_type=item), dict():
            return {str(_typed(k, key)): _typed(v, item) for k, v in given.items()}
        case _, str():
            return _word(given, kinds[0])
    raise _expected(shape, given)


def _word(text: str, shape: shapes.Type) -> Any:
    number = text.replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-")
    is_number = _NUMBER.fullmatch(number) and len(number) < 20
    match shape:
        case shapes.StrType():
            return text
        case shapes.BoolType() if fold(text) in _TRUTHS:
            return _TRUTHS[fold(text)]
        case shapes.FloatType() if is_number:
            return float(number)
        case shapes.IntType() if is_number and float(number).is_integer():
            return int(float(number))
        case shapes.LiteralType(values=values):
            known = {str(value): value for value in values}
            word = spelt_as(number.removesuffix(".0") if is_number else text, known)
            if word not in known:
                raise Error(unknown("choice", text, known))
            return known[word]
    raise _expected(shape, text)


def _record(given: dict[str, Any], shape: shapes.Type) -> dict[str, Any]:
    tag, records = records_in(shape)[0].tag_field, records_in(shape)
    given = {fold(str(key)).replace(" ", "_"): value for key, value in given.items()}
    found = {}
    if tag:
        tags = shapes.LiteralType(tuple(str(record.tag) for record in records))
        found[tag] = _typed(given.pop(tag, ""), tags)
    fields = {field.encode_name: field.type for field in record_for(shape, found).fields}
    for key, value in given.items():
        if key not in fields:
            raise Error(unknown("key", key, fields))
        found[key] = _typed(value, fields[key])
    return found


def _guessed(given: Any) -> Any:
    """Where the pack's types do not say what a value is."""
    if isinstance(given, dict):
        return {key: _guessed(value) for key, value in given.items()}
    if isinstance(given, list):
        return list(map(_guessed, given))
    if re.fullmatch(r"[+-]?\d{1,18}", given):
        return int(given)
    return {"true": True, "false": False}.get(fold(given), given)


def _expected(shape: shapes.Type, given: Any) -> Error:
    shown = given if isinstance(given, str) else _opened(given)
    return Error(f"Expected {describe(shape)}, not {shown[:60]!r}.")
