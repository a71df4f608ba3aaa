"""What a player calls a space: its hour on a clock face, and its ring, counted from a planet's."""

from collections.abc import Mapping

from pbgames.authoring import count
from pbgames.escape_velocity.components.orbits import Space
from pbgames.escape_velocity.components.places import THE


def clock(step: int, size: int) -> str:
    """The roundest time that tells apart the spaces of a ring. Step 0 lies at 3 o'clock."""
    unit = next(minutes for minutes in (60, 30, 15, 10) if size * minutes <= 720)
    back = (2 * step * 720 // unit + size) // (2 * size) * unit
    hour, minutes = divmod((180 - back) % 720, 60)
    if not minutes:
        return f"{hour or 12} o'clock"
    if minutes > 30:
        return f"{'quarter' if minutes == 45 else 60 - minutes} to {hour + 1}"
    part = {15: "quarter", 30: "half"}.get(minutes, minutes)
    return f"{part} past {hour or 12}"


def ring_name(ring: int, ridden: Mapping[str, int]) -> str:
    """`ridden` has the ring of each planet and of the Belt. The nearest one gives the name."""
    body = min(ridden, key=lambda name: abs(ring - ridden[name]))
    if gap := ring - ridden[body]:
        return f"{count(abs(gap), 'ring')} {'beyond' if gap > 0 else 'inside'} {THE[body]}"
    return f"on the {body.title()} ring"


def space_names(sizes: tuple[int, ...], ridden: Mapping[str, int]) -> dict[Space, str]:
    """Such as "3 o'clock, on the Mars ring" and "half past 7, 2 rings inside the Belt"."""
    return {
        Space(ring, step): f"{clock(step, size)}, {ring_name(ring, ridden)}"
        for ring, size in enumerate(sizes)
        for step in range(size)
    }
