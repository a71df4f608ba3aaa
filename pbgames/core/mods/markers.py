"""Markers: what a mod puts on the board."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from pbgames.core.mods.faults import Code


class Mark(NamedTuple):
    """One marker at one place. `seat` is its owner, if it has one."""

    label: str
    place: Any
    seat: int | None
    note: str  # A number or a word to show beside the label.


class Marker:
    """`places` is a field's name, a function of (state), or the places themselves."""

    def __init__(self, mod: str, places: Any, label: str) -> None:
        self.places, self.label = places, label
        self._code = Code(f"{mod} (its marker)", places) if callable(places) else None

    def marks(self, state: Any) -> Iterator[Mark]:
        if self._code:
            with self._code.only_looking(state):
                notes = self._code.call(lambda: _notes(self._code.function(state)))  # type: ignore[union-attr]
            owned = {None: notes}
        elif not isinstance(self.places, str):
            owned = {None: _notes(self.places)}
        elif state.game._in_force.fields[self.places].each_seat:
            owned = dict(enumerate(map(_notes, state.extra[self.places])))  # type: ignore[arg-type]
        else:
            owned = {None: _notes(state.extra[self.places])}
        for seat, notes in owned.items():
            for place, note in notes.items():
                yield Mark(self.label, place, seat, note)


def _notes(places: Any) -> dict[Any, str]:
    """From one place, several, or a dict that has a number or a word for each."""
    if isinstance(places, Mapping):
        return {place: "" if note is True else str(note) for place, note in places.items() if note}
    if places is None or isinstance(places, str | int):
        return {} if places in (None, "") else {places: ""}
    counts = Counter(tuple(place) if isinstance(place, list) else place for place in places)
    return {place: str(number) if number > 1 else "" for place, number in counts.items()}
