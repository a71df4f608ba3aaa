"""Reading and writing users' files: any usual encoding in, all or nothing out."""

import codecs
import logging
import os
import re
import secrets
import shutil
from pathlib import Path
from typing import TypeAlias

from pbgames.core.errors import Error

FilePath: TypeAlias = str | os.PathLike[str]

MEGABYTE = 1_000_000
LARGEST = 200 * MEGABYTE  # A long match is about one.

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
# What other alphabets turn into when they are read as Western European.
_GIBBERISH = re.compile(r"[À-ÿ]{3}|[^\W\d_][¡-©¬-¯±-³µ-¹¼-¾ƒ]|[£¥¯³¹¼¾ƒ][^\W\d_]|\ufffd")


def read_text(path: FilePath, largest: int = LARGEST) -> str:
    try:
        with as_path(path).open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            # A pipe has no size, and may have no end.
            data = b"" if size > largest else file.read(-1 if size else largest + 1)
    except OSError as error:
        raise Error(f"Cannot read {path}: {error.strerror}.") from None
    if max(size, len(data)) > largest:
        raise Error(f"{path} is too large: the limit for such a file is {largest // MEGABYTE} MB.")
    text = _decoded(data, path).lstrip("\ufeff").rstrip("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _decoded(data: bytes, path: FilePath) -> str:
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    if encoding is None and data[:2].count(0) == 1:
        encoding = "utf-16-le" if data[0] else "utf-16-be"
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
    text = data.decode("cp1252", "replace")
    partly_utf8 = not data.decode("utf-8", "ignore").isascii()
    if encoding or partly_utf8 or _GIBBERISH.search(text):
        raise Error(
            f"{path}, line {line}: this is not {(encoding or 'utf-8').upper()} text, and its "
            "letters could be in several encodings. Save it again as UTF-8."
        )
    logging.getLogger("pbgames").warning(
        "%s is not UTF-8, so it was read as Windows-1252. Check the accents on line %d.", path, line
    )
    return text


def write_text(path: FilePath, text: str) -> None:
    """Write all or nothing, so that a failure leaves the old file whole."""
    target = as_path(path).resolve()
    data = text.encode("utf-8", "backslashreplace")
    if len(data) > LARGEST:
        raise Error(f"Cannot write {path}: it would be over {LARGEST // MEGABYTE} MB.")
    draft = target.parent / f".{secrets.token_hex(8)}.tmp"
    try:
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.is_file():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Error(f"Cannot write {path}: {error.strerror}.") from None


def as_path(path: FilePath) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise Error(f"Expected a file name, not {path!r}.")
    return Path(os.path.expanduser(path))  # noqa: PTH111 (pathlib raises on "~name")
