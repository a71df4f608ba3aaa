"""How a file holds the mods' part of a position: their fields, and what they have asked for."""

from typing import Annotated, Any

import msgspec

from pbgames.core.data.records import Record
from pbgames.core.machine.fields import Stored
from pbgames.core.machine.steps import Task
from pbgames.core.mods import fields, steps


class _Ask(Record, frozen=True, omit_defaults=True):
    rule: str
    seat: int | None = None
    details: dict[str, Any] = {}  # noqa: RUF012 (msgspec copies it)


class Pause(Record, frozen=True, omit_defaults=True):
    """A game may pause between any two tasks, where its agenda does not follow from its fields."""

    asks: Annotated[tuple[_Ask, ...], msgspec.Meta(min_length=1, max_length=1000)]
    agenda: tuple[Task, ...] | None = None  # Only for a game whose files hold no agenda.
    sealing: bool = False


def _write_pause(state: Any) -> Any:
    if not state._asks:
        return msgspec.UNSET
    asks = tuple(_Ask(ask.rule, ask.seat, fields.write(ask.details)) for ask in state._asks)
    return Pause(asks, None if state._stores_agenda else state.agenda, state.sealing)


def take_up(state: Any, pause: Pause) -> None:
    """Once all the other fields are read."""
    state._asks = tuple(
        steps.Ask(ask.rule, ask.seat, fields.plain(fields.read(ask.details))) for ask in pause.asks
    )
    for ask in state._asks:
        steps.check(state, ask)
    state.sealing = pause.sealing
    if pause.agenda is not None:
        state.agenda = pause.agenda


def _written(state: Any, extra: fields.Extra | None) -> Any:
    if not extra:
        return msgspec.UNSET
    return {name: state.game._in_force.fields[name].written(value) for name, value in extra.items()}


def _read(state: Any, data: dict[str, Any]) -> fields.Extra:
    return fields.checked(state.game._in_force.fields, fields.read(data), len(state.names))


EXTRA = Stored(dict[str, Any], lambda state: _written(state, state.extra), _read, optional=True)
SEALED_EXTRA = Stored(
    dict[str, Any], lambda state: _written(state, state.sealed_extra), _read, optional=True
)
PAUSE = Stored(Pause, _write_pause, optional=True)
