"""The small JSON files that people may also edit by hand: campaigns and SAGS scenarios."""

import json
import unicodedata
from typing import Any, TypeVar

import msgspec

from pbgames.core.errors import Error, within
from pbgames.core.files import FilePath, Record, checked, read_text, write_text

T = TypeVar("T", bound=Record)


def tidy(text: str) -> str:
    """Without stray spaces, and with one spelling for each accented letter."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def fold(name: str) -> str:
    """What two spellings of one name have in common."""
    return tidy(unicodedata.normalize("NFKC", name).casefold())


def tidied(data: Any) -> Any:
    if isinstance(data, dict):
        return _once([(key, tidied(value)) for key, value in data.items()])
    if isinstance(data, list | tuple):
        return [tidied(item) for item in data]
    return tidy(data) if isinstance(data, str) else data


def _once(pairs: list[tuple[Any, Any]]) -> dict[Any, Any]:
    found = {}
    for key, value in pairs:
        if (key := tidied(key)) in found:
            raise Error(f"The key {key!r} is given twice. Remove one.")
        found[key] = value
    return found


def read(path: FilePath, kind: str, version: int, shape: type[T]) -> T:
    text = read_text(path)
    with within(str(path)):
        try:
            data = tidied(json.loads(text, object_pairs_hook=_once))
        except (ValueError, RecursionError) as error:
            raise Error(f"This is not a {kind} file, or it was cut short. {error}.") from None
        found = data.pop("format", None) if isinstance(data, dict) else None
        if fold(str(found)) != kind:
            seems = f"a {found} file" if isinstance(found, str) else "something else"
            raise Error(f'This is {seems}. A {kind} file starts with "format": "{kind}".')
        if (stored := data.pop("version", None)) != version or isinstance(stored, bool):
            newer = isinstance(stored, int) and stored > version
            raise Error(
                f"This file has format version {stored!r}, and this pbgames reads version "
                f"{version}. {'Upgrade pbgames.' if newer else 'Correct the key version.'}"
            )
        return checked(data, shape)


def write(path: FilePath, kind: str, version: int, record: Record) -> None:
    data = {"format": kind, "version": version, **msgspec.to_builtins(record)}
    write_text(path, json.dumps(data, ensure_ascii=False, indent=1) + "\n")
