"""Small helpers for narration."""

from collections.abc import Iterable


def count(number: int, noun: str, plural: str = "") -> str:
    """'1 medal', '3 medals'."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def capital(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def series(items: Iterable[object], last: str = "and") -> str:
    """'civ, water and tech'."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)
