"""During a SAGS draft there is no planet yet: the editor changes markers, dice and tokens."""

from collections.abc import Hashable, Iterator
from functools import partial

from pbgames.living_planet.components.pack import COLOURS, FACES
from pbgames.living_planet.position.records import Task
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import arranging
from pbwidgets.boards.edits import Data, Setting, Tool, clicked

_HINT = (
    "There is no planet yet. Click a section to place or lift a marker, whatever the dice show. "
    "To edit the map, tick Make the planet."
)


def marker(state: Position) -> Tool:
    return Tool("Marker", _HINT, partial(_mark, state))


def _mark(state: Position, data: Data, target: Hashable) -> None:
    section = clicked(target, "a section of the large chart", "section").which
    arranging.toggle_marker(state, data, section)


def settings(state: Position) -> Iterator[Setting]:
    assert state.draft
    draft, group = state.draft, "Draft"
    yield Setting(group, "Make the planet", False, partial(_make, state))
    seats = [(name, seat) for seat, name in enumerate(state.names)]
    if state.task.step == "draft-first":
        yield Setting(
            group, "First player", None, partial(_first, state), [("to be drawn", None), *seats]
        )
    else:
        yield Setting(group, "First player", draft.first, partial(_first, state), seats)
    for seat in state.seats:
        label = f"Token spent, {state.names[seat]}"
        yield Setting(group, label, seat in draft.spent, partial(_spend, state, seat))
    if state.game.charts.open(draft.picks):
        faces = [("to be rolled", 0), *((str(face), face) for face in FACES)]
        for colour, (name, value) in enumerate(
            zip(COLOURS, (*draft.dice, 0, 0, 0, 0), strict=False)
        ):
            yield Setting(group, f"{name.title()} die", value, partial(_die, state, colour), faces)


def _set(state: Position, name: str, data: Data, value: object) -> None:
    data["draft"][name] = value
    arranging.resume_draft(state, data)


def _first(state: Position, data: Data, seat: int | None) -> None:
    if seat is not None:
        data["stack"] = [Task("draft")]
        _set(state, "first", data, seat)


def _spend(state: Position, seat: int, data: Data, spent: bool) -> None:
    others = [other for other in data["draft"]["spent"] if other != seat]
    _set(state, "spent", data, [*others, seat] if spent else others)


def _die(state: Position, colour: int, data: Data, value: int) -> None:
    """The dice are rolled in order, so an earlier one that has no value gets a 1."""
    dice = data["draft"]["dice"]
    earlier = [*dice, *[FACES[0]] * colour][:colour]
    _set(state, "dice", data, [*earlier, value, *dice[colour + 1 :]] if value else dice[:colour])


def _make(state: Position, data: Data, wanted: bool) -> None:
    if wanted:
        data.pop("pause", None)  # What a mod asked in the draft goes with the draft.
        data.update(arranging.drafted_planet(state).to_dict())
