"""Reading and writing users' files, and checking their shape."""

import os
import secrets
import shutil
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import msgspec

from pbgames.core.errors import Error

FilePath: TypeAlias = str | os.PathLike[str]
T = TypeVar("T")


class Record(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A part of a file. A misspelt key is an error, never ignored."""


def checked(data: Any, shape: type[T]) -> T:
    """Plain data as `shape`, or an error that says where it departs from it."""
    try:
        return msgspec.convert(data, shape, str_keys=True)
    except msgspec.ValidationError as error:
        raise Error(str(error).replace("`$.", "`").replace(" - at ", " at ")) from None


def read_text(path: FilePath) -> str:
    try:
        return _as_path(path).read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise Error(f"{path} is not UTF-8 text. Save it again in that encoding.") from None
    except OSError as error:
        raise Error(f"Cannot read {path}: {error.strerror}.") from None


def write_text(path: FilePath, text: str) -> None:
    """Write all or nothing, so that a failure leaves the old file whole."""
    target = _as_path(path).resolve()
    draft = target.parent / f".{secrets.token_hex(8)}.tmp"
    try:
        try:
            with draft.open("x", encoding="utf-8", errors="backslashreplace") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            if target.is_file():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Error(f"Cannot write {path}: {error.strerror}.") from None


def _as_path(path: FilePath) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise Error(f"Expected a file name, not {path!r}.")
    return Path(os.path.expanduser(path))  # noqa: PTH111 (pathlib raises on "~name")
