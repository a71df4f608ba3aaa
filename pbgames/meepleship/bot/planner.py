"""The expert when time is short: it takes the action with the best odds of landing in time."""

import math
from collections.abc import Iterator, Sequence
from statistics import fmean

from pbgames.authoring import Action
from pbgames.core.judging.lazy import lazy
from pbgames.meepleship.bot.fights import fights_of
from pbgames.meepleship.bot.plans import HOPELESS, Goal, plan_for
from pbgames.meepleship.bot.races import MOST_ROOM, race_for
from pbgames.meepleship.bot.weights import MeepleshipWeights
from pbgames.meepleship.components.ship import FACES
from pbgames.meepleship.position import actions as do
from pbgames.meepleship.position.state import Position
from pbgames.meepleship.rules import costs, dice, invasion, moving

_MOST_CACHES = 3  # Each doubles the plans to be made.
_LEAST_ROUND_COST = 0.1  # With no clock, it must still get on.
_A_HAIR = 0.01  # It settles ties.
_A_LANDING = 2000  # In Meeples on Mars: so many that they only decide between equal chances.
_MOST_WORTH = 6
_DIGITS = 5  # So that machines that round otherwise still choose alike.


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
        self.state, self.weights, self.clock = state, weights, invasion.clock(state)
        self.goal, self.enforcer = goals[state.seat], state.enforcer
        self.left = state.actions or 0
        own, plan = state.enforcer, plan_for(state.game, self.goal)
        self.ahead = plan.cost(own.area, state.foes, self.left, own.tech)
        self.room: int | None = None  # For the runner, when it is a race.
        if self.goal.boarding and self.clock and _room(state) <= MOST_ROOM:
            errands = _total(state, {s: goal for s, goal in goals.items() if s != state.seat})
            self.room = max(1, _room(state) - round(min(max(weights.caution, 0), 2) * errands))

    def at_leisure(self, actions: Sequence[Action]) -> Iterator[tuple[float, Action]]:
        yield -math.inf, do.BOARD
        if self.enforcer.area in self.goal.rooms:
            yield -math.inf, do.ACTIVATE
        # One who is there already waits for the others' timers.
        yield self._here(0, 0) - _A_HAIR if self.ahead else -math.inf, do.END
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
                    yield self._searching(left), action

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
            more = dice.arriving(state, FACES[len(FACES) // 2])
            return self._here(foes + more, 0, spare=-state.game.pack.penalties.probed)
        return self._here(foes, self.left, gain=0 if foes else state.game.pack.tech.clear)

    def _here(self, foes: int, actions: int, gain: int = 0, spare: int = 0) -> float:
        area, tech = self.enforcer.area, self.enforcer.tech + gain
        return self._cost(self.goal, area, [foes], actions, tech, spare)

    def _entering(self, area: str, actions: int, toll: int) -> float:
        state, game = self.state, self.state.game
        goal = self.goal.past(area) if area in state.caches else self.goal
        tech = max(0, self.enforcer.tech - toll) + state.caches.get(area, 0)
        # A plan knows nothing of Meeples that lie in wait. If they counted now and not later, the
        # bot would put them off for ever. Only in a race does a delay cost too much for that.
        waiting = 0
        if self.room is not None:
            set_backs = self.enforcer.set_backs if area in game.ship.rolls else 0
            waiting = state.meeples[area] + set_backs
        foes = [waiting + more for more in fights_of(game).arrivals[area]]
        return self._cost(goal, area, foes, actions, tech)

    def _cost(
        self, goal: Goal, area: str, foes: list[int], actions: int, tech: int, spare: int = 0
    ) -> float:
        """On average over these numbers of foes, and with `spare` more room on Mars."""
        plan = plan_for(self.state.game, goal)
        cost = sum([plan.cost(area, each, actions, tech) for each in foes]) / len(foes) - spare
        if self.room is None:
            return cost
        race = race_for(self.state.game, goal._replace(round_cost=0), self.clock)
        chances = [race.chance(self.room + spare, area, each, actions, tech) for each in foes]
        return cost - _A_LANDING * round(sum(chances) / len(foes), _DIGITS)

    @lazy
    def _a_meeple(self) -> float:
        """What one more on Mars costs."""
        foes, left = self.state.foes, self.left
        return max(1, (self._here(foes, left, spare=-1) - self._here(foes, left, spare=1)) / 2)

    def _worth(self, card: str) -> float:
        """In Meeples on Mars. Near the goal, little is left for a card to save or to cost."""
        weights = self.weights
        worth: float = getattr(weights, card.replace("-", "_"), 0)
        return min(max(_A_HAIR, worth * min(1, self.ahead / max(weights.horizon, 1))), _MOST_WORTH)

    def _price(self, card: str) -> float:
        return self._worth(card) * self._a_meeple

    def _searching(self, actions: int) -> float:
        """On average it is a loss. But one who is behind needs luck more than safety."""
        deck, spaces = self.state.deck, self.state.game.pack.invasion.mars
        harm = {"spaceship": spaces, "set-back": self._worth("set-back")}

        def after(card: str) -> float:
            whole, part = divmod(-harm[card] if card in harm else self._worth(card), 1)
            less, more = (self._here(0, actions, spare=int(whole) + n) for n in (0, 1))
            return less + part * (more - less)

        return fmean(map(after, deck), list(deck.values())) if any(deck.values()) else HOPELESS


def _room(state: Position) -> int:
    """The Meeples that Mars can still take before Earth falls."""
    track = state.game.pack.invasion
    wave = track.saucers + track.reinforcements
    waves = math.ceil((state.game.options.earth_limit - state.invaders) / wave)
    return (waves * track.saucers - state.saucers) * track.mars - state.mars
