"""One palette and one type scale for every board. A board is dark in either notebook theme."""

import functools

SPACE = "#0e1426"
PANEL = "#1a2340"
RAISED = "#27335a"
LINE = "#46568a"
INK = "#0b1020"
TEXT = "#eef2ff"
MUTED = "#a3b0d6"
PAPER = "#f5efdf"
GOLD = "#ffcf4d"
LIT = "#7df3cf"  # What may be clicked.
POINTED = "#ff5cf0"  # What a hint, a line of the log or a comparison points out.
BAD = "#ff7a85"

# In the order of the seats' default names.
SEATS = ("#ff7a70", "#6fb4ff", "#6fd98b", "#ffd95e", "#c79bff", "#ffab5e")

# Metric-compatible on every system, so that text measured in Python fits in the browser.
FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif"
# Nothing is smaller than TINY, which comes to over 11 px on a full screen of 1366 by 768.
TINY, SMALL, BODY, LARGE, TITLE = 10, 11, 13, 16, 22


def fade(colour: str, opacity: float) -> str:
    return f"{colour[:7]}{round(opacity * 255):02x}"


@functools.lru_cache(1024)
def mix(colour: str, other: str, share: float) -> str:
    """`colour` with `share` of `other` stirred in."""
    pairs = ((int(colour[i : i + 2], 16), int(other[i : i + 2], 16)) for i in (1, 3, 5))
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)
