"""Fighting: declaring it, Laser Tech, and what the roll does."""

from collections.abc import Iterable

from pbgames.authoring import COUNT, Action, Refusal, hook
from pbgames.meepleship.components.ship import EARTH
from pbgames.meepleship.position import actions as do
from pbgames.meepleship.position import agenda
from pbgames.meepleship.position.pieces import Throw
from pbgames.meepleship.position.state import Position
from pbgames.meepleship.rules import cards, costs, dice, invasion

_FIGHT_RULES = {"probed": "fight.probed", "slaughter": "fight.slaughter"}


@hook("fight.tech", COUNT)
def reward(state: Position, roll: int) -> int:
    """The Tech for clearing an area with this roll."""
    tech = state.game.pack.tech
    return tech.slaughter if roll == dice.SLAUGHTER else tech.clear


def fights(state: Position, seat: int) -> Iterable[Action]:
    return do.FIGHT, do.FIGHT_DISCARDING


def fight_refusal(state: Position, seat: int, action: do.Fight) -> Refusal | None:
    if not state.foes:
        if state.saucers and state.enforcer.area == state.game.ship.bay:
            return Refusal("fight.target", "Meeples in Saucers cannot be fought.")
        return Refusal("fight.target", "There are no Meeples here.")
    if action.discarding and not state.enforcer.set_backs:
        return Refusal("set-back.fight", "You have no Set-Back.")
    if action.discarding and not dice.bonus(state):
        return Refusal("set-back.fight", "You have no Fight bonus to give up.")
    return None


def fight(state: Position, seat: int, action: do.Fight) -> None:
    if action.discarding:
        cards.drop_set_back(state)
        state.gave_up_bonus = True
        state.tell("set-back.fight", "discards a Set-Back, and has no Fight bonus this turn.", seat)
    elif state.enforcer.area in state.game.ship.anti_gravity:
        state.tell("fight.anti-gravity", "is floating, and has no Fight bonus.", seat)
    state.push(agenda.task("fight", seat))


def laser_refusal(state: Position, seat: int, action: do.Laser) -> Refusal | None:
    if found := cards.lacks(state, "laser"):
        return found
    if fight_refusal(state, seat, do.FIGHT) or costs.unaffordable(state, do.FIGHT):
        return Refusal("card.laser", "Play it just before a Fight, and you cannot Fight now.")
    return None


def laser(state: Position, seat: int, action: do.Laser) -> None:
    cards.spend(state, "laser")
    state.lasers += 1
    extra = state.lasers * state.game.pack.cards.laser_meeples
    state.tell("card.laser", f"plays Laser Tech: each Fight this turn destroys {extra} more.", seat)


def strike(state: Position, throw: Throw) -> None:
    enforcer, game = state.enforcer, state.game
    left = max(0, state.foes - throw.meeples)
    tech = 0 if left else reward(state, throw.face)
    state.meeples[enforcer.area] = left
    rule = _FIGHT_RULES.get(throw.special, "fight.destroyed")
    state.tell(rule, f"makes a Fight roll of {throw}. That leaves {left or 'none'}.", state.seat)
    if not left:
        enforcer.tech += tech
        state.tell(
            "fight.tech",
            f"clears {game.ship.titles[enforcer.area]} and gains {tech} Tech.",
            state.seat,
        )
        if enforcer.area == EARTH:
            state.ending = "end.team"
            return
    if throw.special == "probed":
        enforcer.probed = True
        invasion.place_on_mars(state, game.pack.penalties.probed, "fight.probed", "For the Probe")
