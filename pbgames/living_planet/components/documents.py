"""The small JSON files that people may also edit by hand: campaigns and SAGS scenarios."""

import json
from typing import TypeVar

import msgspec

from pbgames.authoring import Record
from pbgames.core.data import documents
from pbgames.core.data.files import MEGABYTE, FilePath, write_text
from pbgames.core.data.records import checked
from pbgames.core.data.spelling import tidied
from pbgames.core.errors import within

T = TypeVar("T", bound=Record)


def read(path: FilePath, kind: str, version: int, shape: type[T]) -> T:
    data = documents.read(path, kind, version, 20 * MEGABYTE)
    with within(str(path)):
        return checked(tidied(data), shape)


def write(path: FilePath, kind: str, version: int, record: Record) -> None:
    data = {"format": kind, "version": version, **msgspec.to_builtins(record)}
    write_text(path, json.dumps(data, ensure_ascii=False, indent=1) + "\n")
