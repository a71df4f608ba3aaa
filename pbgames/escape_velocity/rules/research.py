"""The Research card."""

from pbgames.authoring import Action, Refusal, count, series
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position.pieces import minus, new_task, plus
from pbgames.escape_velocity.position.state import Position
from pbgames.escape_velocity.rules.abilities import ability


def begin(state: Position, seat: int) -> None:
    if not state.row or not _must_take(state):
        _open(state, seat)


def _must_take(state: Position) -> bool:
    if state.turn.opened:
        return False
    if not state.game.mods:
        return True
    return bool(state._unbanned(state.task.seat, [do.Take(design) for design in state.row]))


def _open(state: Position, seat: int) -> None:
    state.turn.opened = True
    if draws := ability(state, seat, "free_draws", None):
        state.tell("equipment.ability", f"may also draw {count(draws, 'card')}.", seat)
        state.push(*[new_task("hand", seat)] * draws)


def _drives(state: Position, seat: int) -> list[str]:
    track = state.game.pack.track.drives
    at, far = track.index(state.players[seat].drive), 1 + ability(state, seat, "extra_track", None)
    return [*track[max(at - far, 0) : at], *track[at + 1 : at + far + 1]]


def _option_left(state: Position, seat: int) -> bool:
    taken = len(state.turn.options)
    return not taken or taken <= ability(state, seat, "extra_options", None)


def actions(state: Position, seat: int) -> list[Action]:
    if _must_take(state):
        return [do.Take(design) for design in dict.fromkeys(state.row)]
    found: list[Action] = []
    if _option_left(state, seat):
        taken = state.turn.options
        if "draw" not in taken and (state.discards or state.deck_size):
            found.append(do.Draw())
        if "salvage" not in taken and state.discards:
            found.append(do.Salvage())
        if "refit" not in taken:
            found += map(do.Refit, _drives(state, seat))
    return [*found, do.DONE]


def unfinished(state: Position, seat: int) -> Refusal | None:
    return Refusal("research.take", "Take a face-up card first.") if _must_take(state) else None


def take_refusal(state: Position, seat: int, action: do.Take) -> Refusal | None:
    if state.turn.opened:
        return Refusal("research.take", "Research gives only one face-up card.")
    if action.design not in state.row:
        return Refusal("research.take", f"No {state.game.name_of(action.design)} lies face up.")
    return None


def take(state: Position, seat: int, action: do.Take) -> None:
    player = state.players[seat]
    state.row = minus(state.row, action.design)
    player.hand = plus(player.hand, action.design)
    state.tell("research.take", f"takes {state.game.name_of(action.design)}.", seat)
    _open(state, seat)


def _option_refusal(state: Position, seat: int, option: str) -> Refusal | None:
    if not _option_left(state, seat):
        return Refusal("research.option", "You have no Research option left this turn.")
    if option in state.turn.options:
        return Refusal("research.option", "A further option must be a different one.")
    return unfinished(state, seat)


def draw_refusal(state: Position, seat: int, action: do.Draw) -> Refusal | None:
    if not state.discards and not state.deck_size:
        return Refusal("research.option", "The deck and the discard pile are both empty.")
    return _option_refusal(state, seat, "draw")


def draw(state: Position, seat: int, action: do.Draw) -> None:
    state.turn.options += ("draw",)
    state.push(new_task("hand", seat))


def salvage_refusal(state: Position, seat: int, action: do.Salvage) -> Refusal | None:
    if not state.discards:
        return Refusal("research.option", "The discard pile is empty.")
    return _option_refusal(state, seat, "salvage")


def salvage(state: Position, seat: int, action: do.Salvage) -> None:
    player, design = state.players[seat], state.discards[-1]
    state.turn.options += ("salvage",)
    state.discards = state.discards[:-1]
    player.hand = plus(player.hand, design)
    state.tell("research.option", f"takes {state.game.name_of(design)} from the discards.", seat)


def refit_refusal(state: Position, seat: int, action: do.Refit) -> Refusal | None:
    if action.drive not in (near := _drives(state, seat)):
        names = series((state.game.pack.drives[drive].name for drive in near), "or")
        return Refusal("research.drive", f"From your drive you can change to {names or 'none'}.")
    return _option_refusal(state, seat, "refit")


def refit(state: Position, seat: int, action: do.Refit) -> None:
    state.turn.options += ("refit",)
    state.players[seat].drive = action.drive
    name = state.game.pack.drives[action.drive].name
    state.tell("research.drive", f"changes every shuttle to the {name}.", seat)
