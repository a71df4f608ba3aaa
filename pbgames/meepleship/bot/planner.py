"""The expert when time is short: it takes whichever action puts the fewest Meeples on Mars."""

import math
from collections.abc import Iterator, Sequence
from statistics import fmean

from pbgames.authoring import Action
from pbgames.meepleship.bot.fights import fights_of
from pbgames.meepleship.bot.plans import HOPELESS, Goal, plan_for
from pbgames.meepleship.bot.weights import MeepleshipWeights
from pbgames.meepleship.components.ship import FACES
from pbgames.meepleship.position import actions as do
from pbgames.meepleship.position.state import Position
from pbgames.meepleship.rules import costs, dice, invasion, moving, rounds

_MOST_CACHES = 3  # Each doubles the plans to be made.
_LEAST_ROUND_COST = 0.1  # With no clock, it must still get on.
_A_HAIR = 0.01  # It settles ties.


def planned(
    state: Position, actions: Sequence[Action], weights: MeepleshipWeights
) -> Action | None:
    """None if this seat has nothing left to do, or can see no way to do it."""
    goals = _goals(state, weights)
    if state.seat not in goals:
        return None
    planner = _Planner(state, goals, weights)
    if planner.ahead >= HOPELESS / 2:
        return None
    if state.seen is not None:
        return planner.on_luck(state.seen)
    options = planner.in_a_fight(actions) if state.foes else planner.at_leisure(actions)
    allowed = (option for option in options if option[1] in actions)
    return min(allowed, key=lambda option: option[0], default=(0, None))[1]


def _goals(state: Position, weights: MeepleshipWeights) -> dict[int, Goal]:
    """The runner is whoever leaves the team the least to lose."""
    clock = invasion.clock(state)
    haste, errand = (_round_cost(clock * share) for share in (weights.haste, weights.errand))
    casts = [_cast(state, runner, haste, errand) for runner in state.seats]
    return min(casts, key=lambda goals: _total(state, goals))


def _cast(state: Position, runner: int, haste: float, errand: float) -> dict[int, Goal]:
    """The others go to the rooms that cost them least. The runner's timer may go in any other."""
    game = state.game
    taken = {room for enforcer in state.enforcers for room in enforcer.timers}
    owed = [game.timers_each - len(enforcer.timers) for enforcer in state.enforcers]
    errands = [
        (seat, Goal(frozenset([room]), False, haste if seat == runner else errand))
        for seat in state.seats
        if owed[seat] > (1 if seat == runner else 0)
        for room in game.ship.timer_rooms
        if room not in taken
    ]
    goals: dict[int, Goal] = {}
    for seat, goal in sorted(errands, key=lambda errand: _cost_from_rest(state, *errand)):
        if seat not in goals and taken.isdisjoint(goal.rooms):
            goals[seat] = goal
            taken |= goal.rooms
    rooms = frozenset(game.ship.timer_rooms if owed[runner] else ()) - taken
    richest = sorted(state.caches.items(), key=lambda cache: -cache[1])[:_MOST_CACHES]
    return {runner: Goal(rooms, True, haste, frozenset(richest))} | goals


def _total(state: Position, goals: dict[int, Goal]) -> float:
    return sum(_cost_from_rest(state, seat, goal) for seat, goal in goals.items())


def _round_cost(cost: float) -> float:
    """In tenths, so that few plans are ever made."""
    return min(max(round(cost, 1), _LEAST_ROUND_COST), HOPELESS / 100)


def _cost_from_rest(state: Position, seat: int, goal: Goal) -> float:
    """As a turn begins, so that the roles do not change in the middle of one."""
    enforcer, whole = state.enforcers[seat], state.game.options.actions_per_turn
    foes = state.meeples[enforcer.area]
    return plan_for(state.game, goal).cost(enforcer.area, foes, whole, enforcer.tech)


class _Planner:
    """Each option is its cost to the goal, with its action."""

    def __init__(self, state: Position, goals: dict[int, Goal], weights: MeepleshipWeights) -> None:
        self.state, self.goals, self.weights = state, goals, weights
        self.goal, self.enforcer = goals[state.seat], state.enforcer
        self.plan = plan_for(state.game, self.goal)
        self.left, self.whole = state.actions or 0, state.game.options.actions_per_turn
        self.ahead = self._here(state.foes, self.left)

    def at_leisure(self, actions: Sequence[Action]) -> Iterator[tuple[float, Action]]:
        yield -2, do.BOARD
        if self.enforcer.area in self.goal.rooms:
            yield -1, do.ACTIVATE
        waiting = self.goal.round_cost + self._here(self._alerted(self.enforcer.area), self.whole)
        if self.ahead == 0:  # It is there, and waits for the others' timers.
            waiting = 0
        yield waiting - _A_HAIR, do.END
        yield self._here(0, self.left + 1) + self._price("hyper-action"), do.HYPER_ACTION
        for action in actions:
            left = self.left - costs.cost(self.state, action)
            match action:
                case do.Move(area):
                    yield self._entering(area, left, moving.toll(self.state, area)), action
                case do.Teleport(area):
                    yield self._entering(area, left, 0) + self._price("teleport"), action
                case do.Discard():
                    yield self._here(0, left) - self._price("set-back"), action
                case do.Search():
                    yield self._here(0, left) + self._gamble(), action

    def in_a_fight(self, actions: Sequence[Action]) -> Iterator[tuple[float, Action]]:
        state, foes, left = self.state, self.state.foes, self.left
        extra = state.game.pack.cards.laser_meeples
        # A Laser is much like meeting fewer foes, and so is the bonus.
        foes = max(1, foes - state.lasers * extra)
        fighting = self._here(foes, left)
        yield fighting, do.FIGHT
        yield fighting + _A_HAIR, do.END
        yield self._here(foes + left, left) - self._price("set-back"), do.FIGHT_DISCARDING
        yield self._here(foes, left + 1) + self._price("hyper-action"), do.HYPER_ACTION
        weakened = max(1, foes - extra * min(left, 2))
        yield self._here(weakened, left) + self._price("laser"), do.LASER
        for action in actions:
            if isinstance(action, do.Teleport):
                fleeing = self._entering(action.area, left - costs.cost(state, action), 0)
                yield fleeing + self._price("teleport"), action

    def on_luck(self, seen: int) -> Action:
        rerolling = fmean(map(self._after_roll, FACES)) + self._price("luck")
        return do.REROLL if rerolling < self._after_roll(seen) else do.KEEP

    def _after_roll(self, face: int) -> float:
        state = self.state
        throw = dice.throw(state, face)
        if throw.kind == "meeples":
            return self._here(state.foes + throw.meeples, self.left)
        foes = max(0, state.foes - throw.meeples)
        if foes and throw.special == "probed":
            penalties = state.game.pack.penalties.probed + rounds.penalty(state)
            more = dice.arriving(state, FACES[len(FACES) // 2])
            return penalties + self.goal.round_cost + self._here(foes + more, self.whole)
        return self._here(foes, self.left, gain=0 if foes else state.game.pack.tech.clear)

    def _here(self, foes: int, actions: int, gain: int = 0) -> float:
        return self.plan.cost(self.enforcer.area, foes, actions, self.enforcer.tech + gain)

    def _entering(self, area: str, actions: int, toll: int) -> float:
        state, game = self.state, self.state.game
        plan = plan_for(game, self.goal.past(area)) if area in state.caches else self.plan
        tech = max(0, self.enforcer.tech - toll) + state.caches.get(area, 0)
        waiting = state.meeples[area] + (self.enforcer.set_backs if area in game.ship.rolls else 0)
        arrivals = fights_of(game).arrivals[area]
        cost = fmean([plan.cost(area, waiting + more, actions, tech) for more in arrivals])
        return cost + self._timing() if area in game.ship.named and any(arrivals) else cost

    def _alerted(self, area: str) -> int:
        """The Meeples that are sure to come before the next turn. So few are cheap Tech."""
        state = self.state
        is_due = state.mars + invasion.clock(state) >= state.game.pack.invasion.mars
        return invasion.alerted(state, area) if is_due and area in state.game.ship.alerts else 0

    def _timing(self) -> float:
        """A Named Room's penalty is least when Mars is nearly full, since the rest overflows."""
        state, pack = self.state, self.state.game.pack
        if self._room() <= pack.invasion.mars:  # The next Red Alert loses the game.
            return 0
        if state.mars + pack.penalties.named_room > pack.invasion.mars:
            return -self.weights.overflow
        can_wait = _total(state, self.goals) - self.ahead > pack.invasion.mars * 2
        return self.weights.patience if can_wait else 0

    def _room(self) -> int:
        """The Meeples that Mars can still take before Earth falls."""
        state, track = self.state, self.state.game.pack.invasion
        wave = track.saucers + track.reinforcements
        waves = math.ceil((state.game.options.earth_limit - state.invaders) / wave)
        return (waves * track.saucers - state.saucers) * track.mars - state.mars

    def _price(self, card: str) -> float:
        """Near the goal, little is left for a card to save or to cost."""
        weights = self.weights
        worth: float = getattr(weights, card.replace("-", "_"), 0)
        return max(_A_HAIR, worth * min(1, self.ahead / max(weights.horizon, 1)))

    def _gamble(self) -> float:
        """The sure cost that would alter the chance of landing in time as much as a Search does."""
        state, room = self.state, self._room()
        needed = _total(state, self.goals)
        doubt = max(self.weights.doubt, 0.5)

        def chance(saved: float) -> float:
            margin = (room + saved - needed - self.weights.gloom) / doubt
            return 1 / (1 + math.exp(-min(max(margin, -30), 30))) if room + saved > 0 else 0

        harm = {"spaceship": state.game.pack.invasion.mars, "set-back": self._price("set-back")}
        drawing = [chance(-harm[c] if c in harm else self._price(c)) for c in state.deck]
        after = fmean(drawing, list(state.deck.values())) if any(state.deck.values()) else 0
        return doubt * (_log_odds(chance(0)) - _log_odds(after))


def _log_odds(chance: float) -> float:
    return math.log(max(chance, 1e-20) / max(1 - chance, 1e-20))
