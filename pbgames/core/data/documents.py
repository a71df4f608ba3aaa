"""Our JSON files. Each begins by naming its format and its version."""

import contextlib
import json
import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, NoReturn

from pbgames.core.data.files import LARGEST, FilePath, read_text
from pbgames.core.data.spelling import check_depth, fold, once, spelt_as
from pbgames.core.errors import Error, within

# Word processors, other languages and Python all have ways of writing that look right here.
_SLIPS = {
    r"^```": "Take out the lines of ``` that were copied with it.",
    r"^\s*//": "A line that begins with // is no comment here: take it out.",
    r"[=:,\[]\s*[\u2212\u2013\u2014]\s*\d": "Write a minus sign as a plain hyphen: -10.",
    r"[=:]\s*-?\d+,\d": "Write a fraction with a point, as in 17.5, and no comma in a number.",
    r"[=:,\[]\s*(True|False|TRUE|FALSE)\b": "Write true and false in small letters.",
    r"[\u201c\u201d\u201e\u2018\u2019]": "It has curly quotes, which may be the cause.",
    r"\xa0": "It has no-break spaces, which may be the cause.",
    r"[=:]\s*None\b": "None is Python's word. JSON has null, and in a pack the key is left out.",
    r",\s*[\]}]": "A comma before the closing bracket may be the cause.",
    r"=\s*[^\W\d][^\"']*$": "Text needs quotes round it, and a number is written in digits.",
    r'^[^"#]*=[^"]*("[^"]*"[^"]*)*"[^"]*$': "A closing quote is missing.",
    r'=\s*\[.*("[^", ]*"\s+"|]\s*\[)': "A comma is missing between two items.",
}


def read(path: FilePath, kind: str, version: int, largest: int = LARGEST) -> dict[str, Any]:
    """The file's other keys, once it is known to be of this kind and not from a later release."""
    text = read_text(path, largest)
    with within(str(path)):
        data = parse(text, f"a {kind} file")
        if (found := kind_of(data)) != kind:
            seems = f"a {found} file" if found else "not one of our files"
            raise Error(f'This is {seems}. A {kind} file starts with "format": "{kind}".')
        del data[spelt_as("format", data)]
        check_version(data.pop(spelt_as("version", data), None), version, "file")
    return data


def parse(text: str, what: str) -> dict[str, Any]:
    if not text.strip():
        raise Error(f"This is not {what}: it is empty.")
    try:
        data = json.loads(text, object_pairs_hook=once, parse_constant=_no_number)
    except RecursionError:
        raise Error(f"This is not {what}: it nests too deep.") from None
    except json.JSONDecodeError as error:
        near = text[max(0, error.pos - 12) : error.pos + 12].strip()
        raise Error(
            f"This is not {what}, or it was cut short. At line {error.lineno}, near {near!r}: "
            f"{error.msg.removesuffix(' at')}.{slip_hint(near)}"
        ) from None
    except ValueError as error:
        raise Error(f"This is not {what}. {error}.") from None
    if not isinstance(data, dict):
        raise Error(f"This is not {what}: it holds no keys.")
    check_depth(data)
    return data


def kind_of(data: Mapping[str, Any]) -> str:
    found = data.get(spelt_as("format", data))
    return fold(found)[:40] if isinstance(found, str) else ""


def check_version(found: object, newest: int, what: str) -> None:
    if found is None:
        raise Error(f"This {what} lacks the key 'version'. The present version is {newest}.")
    if type(found) is not int:
        raise Error(
            f"This {what} has format version {found!r}. A version is a whole number, with no "
            f"quotes and no point, such as {newest}."
        )
    if not 1 <= found <= newest:
        raise Error(
            f"This {what} has format version {found}, and this pbgames reads up to version "
            f"{newest}. {'Upgrade pbgames.' if found > newest else 'Correct the key version.'}"
        )


def slip_hint(line: str) -> str:
    """The likely cause, where a line that cannot be read has one of the usual slips."""
    return next((f" {hint}" for slip, hint in _SLIPS.items() if re.search(slip, line)), "")


def lay_out(kind: str, version: int, data: Mapping[str, Any], opened: str) -> str:
    """A line for each key, and for each part of the one that is `opened`: easy to read and diff."""
    dump = json.JSONEncoder(ensure_ascii=False).encode

    def text(key: str, value: Any) -> str:
        if key != opened:
            return dump(value)
        if isinstance(value, dict):
            return "{\n" + ",\n".join(f"  {dump(k)}: {dump(v)}" for k, v in value.items()) + "\n}"
        return "[\n" + ",\n".join(map(dump, value)) + "\n]"

    pairs = {"format": kind, "version": version, **data}.items()
    return "{\n" + ",\n".join(f"{dump(key)}: {text(key, value)}" for key, value in pairs) + "\n}\n"


def listed(folder: Path, kinds: Collection[str]) -> list[Path]:
    """The files of these kinds in a folder, newest first. Only the start of each is read."""
    found = []
    for path in folder.glob("*.json"):
        with contextlib.suppress(OSError):
            if path.is_file():
                with path.open("rb") as file:
                    start = file.read(400).replace(b"\0", b"").lower()
                if any(kind.encode() in start for kind in kinds):
                    found.append((path.stat().st_mtime, path))
    return [path for _, path in sorted(found, reverse=True)]


def _no_number(word: str) -> NoReturn:
    raise ValueError(f"{word} is no number")
