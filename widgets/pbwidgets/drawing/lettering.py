"""Measuring text, so that a label can be made to fit before it is drawn."""

import functools
import unicodedata

# Rough widths in ems, erring on the wide side.
_WIDTHS = {
    **dict.fromkeys("ijl'|", 0.25),
    **dict.fromkeys(" ftI.,:;!/", 0.3),
    **dict.fromkeys("r-()*", 0.37),
    **dict.fromkeys("mwMW@%…", 0.92),
}


@functools.lru_cache(4096)
def width_of(text: str, size: float, bold: bool = False) -> float:
    return sum(map(_width, text)) * size * (1.08 if bold else 1)


def _width(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.1
    return _WIDTHS.get(letter, 0.74 if letter.isupper() else 0.56)


def shorten(text: str, room: float, size: float, bold: bool = False) -> str:
    """`text` on one line, cut with an ellipsis if it is too wide."""
    text = " ".join(text.split())
    if width_of(text, size, bold) <= room:
        return text
    while text and width_of(text + "…", size, bold) > room:
        text = text[:-1]
    return text.rstrip() + "…"


def wrap(text: str, room: float, size: float, bold: bool = False) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and width_of(f"{lines[-1]} {word}", size, bold) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(shorten(word, room, size, bold))
    return lines
