"""The mods' part of the position editor: an entry for each field, a tool for each marker."""

import functools
from collections.abc import Hashable, Iterator
from typing import Any

from pbgames import Error, State
from pbgames.core.mods.fields import Field
from pbwidgets.boards.edits import Data, Edits, Setting, Tool, at
from pbwidgets.boards.mods import places
from pbwidgets.boards.plain.edits import setting_for
from pbwidgets.boards.plain.fields import Entry, words
from pbwidgets.drawing.scene import Scene

GROUP = "Mods"


def unpaused(state: Any) -> State:
    """The editor changes a game's own steps, so a mod's roll or choice is first called off."""
    going_on: State = state._try_out() if getattr(state, "paused", False) else state
    going_on.names = state.names
    return going_on


def settings(edits: Edits[Any]) -> Iterator[Setting]:
    state = edits.state
    if not state.game.mods:
        return
    stored = state.to_dict().get("extra", {})
    for name, field in state.game._in_force.fields.items():
        if not field.each_seat:
            yield _setting(field, Entry(field.title, f"extra.{name}", stored[name]))
            continue
        for seat in state.seats:
            label = f"{seat + 1} {state.names[seat]}: {field.title}"
            yield _setting(field, Entry(label, f"extra.{name}.{seat}", stored[name][seat]))


def _setting(field: Field, entry: Entry) -> Setting:
    is_word = all(type(value) in (int, str) for value in field.values)
    if field.values and is_word:
        choices = [(words(value), value) for value in field.values]
        return Setting(GROUP, entry.label, entry.value, at(entry.path), choices)
    return setting_for(entry, GROUP, any_kind=field.first is None)


def tools(edits: Edits[Any]) -> Iterator[Tool]:
    game = edits.state.game
    for marker in game._in_force.markers if game.mods and edits.board.places else ():
        field = game._in_force.fields.get(marker.places)
        if field and isinstance(field.first, tuple | list):
            hint = "Click a place to put this marker there, or to take it away."
            yield Tool(f"{marker.label} (mod)", hint, functools.partial(_toggle, edits, field))


def _toggle(edits: Edits[Any], field: Field, data: Data, target: Hashable) -> None:
    if (place := edits.board.place_of(target)) is None:
        raise Error("Click a place on the board.")
    listed = data["extra"][field.name]
    listed = listed[edits.seat] if field.each_seat else listed
    which = place.which if isinstance(place.which, int | str) else str(place.which)
    spellings = [which, *([list(place.which)] if isinstance(place.which, tuple) else [])]
    kept = [each for each in listed if each not in spellings]
    listed[:] = kept if kept != listed else [*listed, which]


def with_marks(scene: Scene, edits: Edits[Any]) -> Scene:
    if edits.state.game.mods:
        places.draw_marks(scene, edits.board, edits.state.marks(), edits.state.names)
    return scene
