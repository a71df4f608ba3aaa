"""Rolls taking effect: Meeples arrive, are destroyed, or Probe; and Luck asks for another roll."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pbgames.core.rulebook.hooks import COUNT, hook
from pbgames.meepleship.components.ship import EARTH
from pbgames.meepleship.position.actions import Fight, Keep, Laser, Reroll, Roll
from pbgames.meepleship.rules import dice, invasion, searching

if TYPE_CHECKING:
    from pbgames.meepleship.position.state import Position

ROLLS_SHOWN = 2  # Being Probed alone brings two rolls with no decision between them.


@hook("fight.tech", COUNT)
def reward(state: Position, roll: int) -> int:
    """The Tech for clearing an area with this roll."""
    tech = state.game.pack.tech
    return tech.slaughter if roll == dice.SLAUGHTER else tech.clear


def fight(state: Position, action: Fight) -> None:
    if action.discarding:
        searching.drop_set_back(state)
        state.gave_up_bonus = True
        state.tell("set-back.fight", "discards a Set-Back, and has no Fight bonus this turn.")
    elif state.enforcer.area in state.game.ship.anti_gravity:
        state.tell("fight.anti-gravity", "is floating, and has no Fight bonus.")
    state.due = "fight"


def laser(state: Position, _: Laser) -> None:
    searching.spend(state, "laser")
    state.lasers += 1
    extra = state.lasers * state.game.pack.cards.laser_meeples
    state.tell("card.laser", f"plays Laser Tech: each Fight this turn destroys {extra} more.")


def rolled(state: Position, action: Roll) -> None:
    if "luck" in state.enforcer.cards and not state.rerolled:
        state.seen = action.face
        state.tell("card.luck", f"sees {dice.throw(state, action.face)}, and may use Luck.")
    else:
        _settle(state, action.face)


def reroll(state: Position, _: Reroll) -> None:
    searching.spend(state, "luck")
    state.seen, state.rerolled = None, True
    state.tell("card.luck", "plays Luck, and must take the second roll.")


def keep(state: Position, _: Keep) -> None:
    assert state.seen is not None
    _settle(state, state.seen)


def _settle(state: Position, roll: int) -> None:
    throw = dice.throw(state, roll)
    state.rolls = (*state.rolls, throw)[-ROLLS_SHOWN:]
    state.due, state.seen, state.rerolled = None, None, False
    if throw.kind == "fight":
        _strike(state, throw)
        return
    area = state.enforcer.area
    before = state.meeples[area]
    state.meeples[area] += throw.meeples
    total = f" That makes {state.meeples[area]}." if before and throw.meeples else ""
    rule = "roll.meeples" if throw.meeples else "roll.none"
    state.tell(rule, f"makes a Meeple Roll of {throw}.{total}")


def _strike(state: Position, throw: dice.Throw) -> None:
    enforcer, game = state.enforcer, state.game
    left = max(0, state.foes - throw.meeples)
    tech = 0 if left else reward(state, throw.face)
    state.meeples[enforcer.area] = left
    rule = _FIGHT_RULES.get(throw.special, "fight.destroyed")
    state.tell(rule, f"makes a Fight roll of {throw}. That leaves {left or 'none'}.")
    if not left:
        enforcer.tech += tech
        state.tell("fight.tech", f"clears {game.ship.titles[enforcer.area]} and gains {tech} Tech.")
        if enforcer.area == EARTH:
            state.ending = "end.team"
            return
    if throw.special == "probed":
        enforcer.probed = True
        invasion.place_on_mars(state, game.pack.penalties.probed, "fight.probed", "For the Probe")


_FIGHT_RULES = {"probed": "fight.probed", "slaughter": "fight.slaughter"}
