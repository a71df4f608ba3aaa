"""Values and targets as they are typed, in a box or on the command line."""

import json
import re
from typing import Any

from pbgames.core.errors import Error
from pbgames.playtest.levers import MOST_VALUES

_THROUGH = re.compile(r"\.\.|\bto\b")
_WHOLE_RANGE = re.compile(r"(-?\d{1,9})\s*(?:\.\.|to)\s*(-?\d{1,9})")


def value_in(text: str) -> Any:
    """JSON if it is that; otherwise a word, or a list of words with commas between."""
    text = text.strip()
    try:
        return json.loads(text.lower() if text.lower() in ("true", "false") else text)
    except (ValueError, RecursionError):
        return [value_in(word) for word in text.split(",")] if "," in text else text


def values_in(text: str) -> list[Any]:
    """As in "2, 3, 5", or "6..14" with both ends."""
    if ends := _WHOLE_RANGE.fullmatch(text.strip()):
        least, most = sorted(map(int, ends.groups()))
        return list(range(least, most + 1)[: MOST_VALUES + 1])
    if ends := re.fullmatch(r"(\d+)\s*-\s*(\d+)", text.strip()):
        raise Error(f"Write a range of values as {ends[1]}..{ends[2]}.")
    value = value_in(text)
    return [each for each in (value if isinstance(value, list) else [value]) if each != ""]


def target_in(text: str) -> float | tuple[float | None, ...]:
    """As in "60%", "12..16", "20%..47%" or "..16"."""
    ends = [end.strip() for end in _THROUGH.split(text)]
    # In "20..47%" both are percentages.
    scale = 100 if "%" in text else 1
    try:
        numbers = [float(end.removesuffix("%")) / scale if end else None for end in ends]
    except ValueError:
        numbers = []
    if len(numbers) == 1 and numbers[0] is not None:
        return numbers[0]
    if len(numbers) != 2 or numbers == [None, None]:
        raise Error(f"A target is written as 60%, 12..16 or ..16, not {text.strip()!r:.60}.")
    return tuple(numbers)
