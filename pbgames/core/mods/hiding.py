"""Keeping the mods' fields from the seats that may not know them."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from random import Random
from typing import TYPE_CHECKING

from pbgames.core.mods.fields import Field, copied
from pbgames.core.play.secrets import Holders, Secret

if TYPE_CHECKING:
    from pbgames.core.mods.in_force import InForce
    from pbgames.core.mods.position import Modded


def blank(state: Modded, viewer: int | None) -> None:
    """Another's secret reads as its first value, and what they did in a sealed turn is undone."""
    sealed = state.sealed_extra
    if sealed is not None:
        state.sealed_extra = sealed = sealed.copied()
    for field in state.game._in_force.fields.values():
        for seat in _others(state, viewer) if field.each_seat else ():
            if field.secret:
                _set(state, field, seat, field.first)
            elif sealed is not None:
                state.extra[field.name][seat] = copied(sealed[field.name][seat])


def fill(state: Modded, viewer: int | None, rng: Random) -> None:
    if state.sealed_extra is not None:
        state.sealed_extra = state.sealed_extra.copied()
    for field in state.game._in_force.fields.values():
        for seat in _others(state, viewer) if field.secret else ():
            _set(state, field, seat, rng.choice(field.open_to(state.extra[field.name], seat)))


def _others(state: Modded, viewer: int | None) -> list[int]:
    """A finished game hides none of them, since they may bear on the scores."""
    return [seat for seat in state.seats if seat != viewer and state.to_act is not None]


def _set(state: Modded, field: Field, seat: int, value: object) -> None:
    state.extra[field.name][seat] = copied(value)
    if state.sealed_extra is not None:
        state.sealed_extra[field.name][seat] = copied(value)


def secrets_of(force: InForce) -> Iterator[Secret]:
    for field in force.fields.values():
        if field.secret:
            change = functools.partial(_change, field)
            yield Secret(field.title.lower(), change, _made, field.shown_by)


def _change(field: Field, state: Modded, seat: int, rng: Random) -> Holders:
    held = state.extra[field.name]
    others = [value for value in field.open_to(held, seat) if value != held[seat]]
    if state.to_act is None or not others:
        return None
    state.extra[field.name][seat] = copied(rng.choice(others))
    return (seat,)


def _made(state: Modded) -> Holders:
    if state._asks and state._asked.secret and (seat := state._asks[0].seat) is not None:
        return (seat,)
    return None
