"""The invasion: from Mars to the Saucers to Earth."""

from pbgames.authoring import COUNT, count, hook, series
from pbgames.meepleship.components.ship import EARTH
from pbgames.meepleship.position.state import Position
from pbgames.meepleship.rules.dice import YES_OR_NO


@hook("end.aliens", YES_OR_NO)
def aliens_win(state: Position) -> bool:
    """Whether the game is lost. It is asked after every wave and every step."""
    return state.invaders >= state.game.options.earth_limit and not state.landed


@hook("invasion.clock", COUNT)
def clock(state: Position) -> int:
    """The Meeples placed on Mars as a round ends."""
    return state.game.pack.clock.meeples if state.game.options.invasion_clock else 0


@hook("invasion.alert", COUNT)
def alerted(state: Position, area: str) -> int:
    """The Meeples that a Red Alert sends to an area with its symbol."""
    return 1


def place_on_mars(state: Position, meeples: int, rule: str, why: str) -> None:
    if not meeples or state.ending:
        return
    spaces, ship = state.game.pack.invasion.mars, state.game.ship
    state.mars += meeples
    filled = f"{min(state.mars, spaces)} of {spaces}"
    state.tell(rule, f"{why}, Mars gains {count(meeples, 'Meeple')} ({filled}).")
    if state.mars < spaces:
        return
    spare, state.mars = state.mars - spaces, 0
    sent = {area: alerted(state, area) for area in ship.alerts}
    for area, number in sent.items():
        state.meeples[area] += number
    where = series(ship.titles[area] for area, number in sent.items() if number) or "no area"
    what = "Meeples" if max(sent.values(), default=0) > 1 else "a Meeple"
    state.tell("invasion.alert", f"Red Alert! Mars empties, sending {what} to {where}.")
    fill_saucer(state, "invasion.alert")
    if spare and not state.ending:
        state.meeples[EARTH] += spare
        state.tell("invasion.overflow", f"Earth gains the {count(spare, 'Meeple')} left over.")


def fill_saucer(state: Position, rule: str) -> None:
    invasion = state.game.pack.invasion
    state.saucers += 1
    state.tell(rule, f"A Meeple takes a Saucer ({state.saucers} of {invasion.saucers}).")
    if state.saucers < invasion.saucers:
        return
    wave, state.saucers = state.saucers + invasion.reinforcements, 0
    state.meeples[EARTH] += wave
    state.invaders += wave
    state.tell("invasion.wave", f"The Saucers take {count(wave, 'Meeple')} down to Earth.")
    if aliens_win(state):
        state.ending = "end.aliens"
    elif state.landed:
        state.tell("earth.defended", "An Enforcer reached Earth first, so it does not fall.")
