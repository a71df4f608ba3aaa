"""What holds an Enforcer back from several kinds of action.

The hooks hold what a designer may permit or forbid. What cannot be done at all, such as playing a
card that is not held, is checked outside them.
"""

from pbgames.authoring import Refusal, count
from pbgames.meepleship.components.ship import EARTH
from pbgames.meepleship.position.state import Position


def surrounded(state: Position) -> Refusal | None:
    if foes := state.foes:
        return Refusal("fight.first", f"First destroy the {count(foes, 'Meeple')} here.")
    return None


def on_earth(state: Position) -> Refusal | None:
    if state.enforcer.area == EARTH:
        return Refusal("earth.stay", "You have left the ship for good. Fight for Earth.")
    return None
