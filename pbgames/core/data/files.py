"""Reading and writing users' files: any usual encoding in, all or nothing out."""

import contextlib
import json
import logging
import os
import re
import secrets
import shutil
import stat
import time
from pathlib import Path
from typing import TypeAlias

from pbgames.core.errors import Error

FilePath: TypeAlias = str | os.PathLike[str]

MEGABYTE = 1_000_000
LARGEST = 200 * MEGABYTE  # A long match is about one.

_BUSY = (5, 32, 33)  # Windows's codes while another program, such as a scanner, holds a file.
_PAUSES = (0.05, 0.1, 0.2, 0.4, 0.8)
_DRAFT = re.compile(r"\.[0-9a-f]{16}(?:\.(?P<writer>\d{1,9}))?\.tmp")
_ABANDONED_AFTER = 3600  # Seconds.


def read_text(path: FilePath, largest: int = LARGEST) -> str:
    data = read_bytes(path, largest)
    text = _decoded(data, path).lstrip("\ufeff").rstrip("\x1a") if data else ""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_bytes(path: FilePath, largest: int) -> bytes:
    try:
        with as_path(path).open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            # A pipe has no size, and may have no end.
            data = b"" if size > largest else file.read(-1 if size else largest + 1)
    except OSError as error:
        raise Error(f"Cannot read {path}: {error.strerror}.") from None
    if max(size, len(data)) > largest:
        raise Error(f"{path} is too large: the limit for such a file is {largest // MEGABYTE} MB.")
    return data


def _decoded(data: bytes, path: FilePath) -> str:
    import bs4

    # As `user_encodings` they come after a byte order mark, which bs4 strips before it decodes.
    read = bs4.UnicodeDammit(data, user_encodings=[json.detect_encoding(data), "windows-1252"])
    if not str(read.original_encoding).startswith("utf-"):
        logging.getLogger("pbgames").warning(
            "%s is not Unicode, so it was read as %s. Check its accents, or save it as UTF-8.",
            path,
            str(read.original_encoding).title(),
        )
    return read.unicode_markup or ""


def write_text(path: FilePath, text: str) -> None:
    write_bytes(path, text.encode("utf-8", "backslashreplace"))


def write_bytes(path: FilePath, data: bytes) -> None:
    """Write all or nothing, so that a failure leaves the old file whole."""
    target = Path(os.path.realpath(as_path(path)))
    if len(data) > LARGEST:
        raise Error(f"Cannot write {path}: it would be over {LARGEST // MEGABYTE} MB.")
    draft = target.parent / f".{secrets.token_hex(8)}.{os.getpid()}.tmp"
    try:
        replacing = _may_replace(target, path)
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if replacing:
                shutil.copymode(target, draft)
            _rename(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Error(f"Cannot write {path}: {error.strerror}.") from None
    _remove_abandoned_drafts(target.parent)


def _may_replace(target: Path, path: FilePath) -> bool:
    """Whether there is a file already. Renaming would replace anything, so look first."""
    try:
        mode = target.stat().st_mode
    except FileNotFoundError:
        return False
    if not stat.S_ISREG(mode):
        what = "a directory" if stat.S_ISDIR(mode) else "a pipe or a device"
        raise Error(f"Cannot write {path}: it is {what}, not a file.")
    if not (mode & 0o222 and os.access(target, os.W_OK)):
        raise Error(f"Cannot write {path}: it is read-only.")
    return True


def _rename(draft: Path, target: Path) -> None:
    for pause in _PAUSES:
        try:
            draft.replace(target)
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _BUSY:
                raise
            time.sleep(pause)
        else:
            return
    draft.replace(target)


def _remove_abandoned_drafts(folder: Path) -> None:
    """A process that is killed in mid-save leaves its draft behind."""
    with contextlib.suppress(OSError):
        for draft in folder.glob(".*.tmp"):
            if named := _DRAFT.fullmatch(draft.name):
                import psutil

                orphan = named["writer"] and not psutil.pid_exists(int(named["writer"]))
                if orphan or time.time() - draft.stat().st_mtime > _ABANDONED_AFTER:
                    draft.unlink()


def as_path(path: FilePath) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise Error(f"Expected a file name, not {path!r}.")
    return Path(os.path.expanduser(path))  # noqa: PTH111 (pathlib raises on "~name")
