"""The mods' fields, in words."""

from collections.abc import Sequence
from html import escape
from typing import Any

from pbgames.core.mods.fields import Field
from pbgames.core.mods.markers import Mark
from pbwidgets import markup
from pbwidgets.boards.base import Sight
from pbwidgets.boards.plain.fields import words


def of_seat(sight: Sight[Any], seat: int) -> str:
    state = sight.position
    return "".join(
        _line(field, words(state.extra[field.name][seat]) if _may_show(sight, field, seat) else "?")
        for field in state.game._in_force.fields.values()
        if field.each_seat
    )


def of_table(sight: Sight[Any], astray: Sequence[Mark]) -> str:
    state, game = sight.position, sight.position.game
    shared = [field for field in game._in_force.fields.values() if not field.each_seat]
    lines = "".join(_line(field, words(state.extra[field.name]), False) for field in shared)
    if astray:
        where = ", ".join(dict.fromkeys(f"{mark.label} at {mark.place}" for mark in astray))
        lines += f"<div>Markers with no place on this board: <b>{escape(where)}</b></div>"
    rules = "".join(f"<p>{markup.rule_text(game.rules[rule])}</p>" for rule in game._mod_rules)
    names = escape(", ".join(mod.id for mod in game.mods))
    return (
        f"<section><h4>Mods <small>{names}</small></h4>{lines}"
        f"<details><summary>Their rules</summary>{rules}</details></section>"
    )


def _may_show(sight: Sight[Any], field: Field, seat: int) -> bool:
    state = sight.position
    if not field.secret or state.to_act is None:
        return True
    return not sight.overlooked and (seat == sight.seat or not state._blanked)


def _line(field: Field, text: str, marked: bool = True) -> str:
    mark = markup.basis_mark("mod") if marked else ""
    return f"<div>{escape(field.title)}: <b>{escape(text)}</b>{mark}</div>"
