"""Leaving the ship: setting the timers, and boarding a Saucer."""

from pbgames.authoring import REFUSAL, Refusal, hook, series
from pbgames.meepleship.components.ship import EARTH
from pbgames.meepleship.position import actions as do
from pbgames.meepleship.position.state import Position
from pbgames.meepleship.rules.refusals import on_earth, surrounded


@hook("activate.room", REFUSAL)
def activate_refusal(state: Position) -> Refusal | None:
    """Why the acting Enforcer may not Activate a timer where they are."""
    ship, here = state.game.ship, state.enforcer.area
    if here not in ship.timer_rooms:
        rooms = series((ship.titles[room] for room in ship.timer_rooms), "or")
        return Refusal("activate.room", f"A timer can go only in {rooms}.")
    if any(here in enforcer.timers for enforcer in state.enforcers):
        return Refusal("activate.room", f"There is already a timer in {ship.titles[here]}.")
    if len(state.enforcer.timers) >= state.game.timers_each:
        return Refusal("activate.own", "You have no timer left to set.")
    return surrounded(state)


def why_not_activate(state: Position, seat: int, action: do.Activate) -> Refusal | None:
    return on_earth(state) or activate_refusal(state)


def activate(state: Position, seat: int, action: do.Activate) -> None:
    enforcer = state.enforcer
    enforcer.timers += (enforcer.area,)
    state.tell(
        "activate.room", f"Activates a timer in {state.game.ship.titles[enforcer.area]}.", seat
    )


@hook("board.saucer", REFUSAL)
def board_refusal(state: Position) -> Refusal | None:
    """Why the acting Enforcer may not Board a Saucer."""
    game, enforcer = state.game, state.enforcer
    if enforcer.area != game.ship.bay:
        return Refusal("board.saucer", f"The Saucers are in {game.ship.titles[game.ship.bay]}.")
    if found := surrounded(state):
        return found
    if enforcer.tech < (needed := game.options.tech_to_board):
        return Refusal("board.tech", f"You need {needed} Tech, and have {enforcer.tech}.")
    seats = zip(state.names, state.enforcers, strict=True)
    if not (owing := [name for name, other in seats if len(other.timers) < game.timers_each]):
        return None
    if len(state.enforcers) == 1:
        done = f"{len(enforcer.timers)} of your {game.timers_each}"
        return Refusal("solo.timers", f"You have set {done} timers.")
    return Refusal("board.timers", f"{series(owing)} must still Activate a timer.")


def why_not_board(state: Position, seat: int, action: do.Board) -> Refusal | None:
    return on_earth(state) or board_refusal(state)


def board(state: Position, seat: int, action: do.Board) -> None:
    state.enforcer.area = EARTH
    state.tell("board.saucer", "Boards a Saucer and lands on Earth.", seat)
    if not state.meeples[EARTH]:
        state.tell("earth.empty", "Not one Meeple has reached Earth.")
        state.ending = "end.team"
