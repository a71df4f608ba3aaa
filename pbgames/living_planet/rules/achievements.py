"""The Famous Achievement chart, and claiming an Achievement in a game."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from msgspec.structs import replace

from pbgames.authoring import Action, Chance, Refusal, Twist, count, known, require
from pbgames.living_planet.components.pack import FACES
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.records import Fame, Task
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules.decisions import TOO_EARLY_TO_CLAIM

RULE = "campaign.achievement"
_MARKET_ROLES = ("outpost", "trading-office", "forecast")


class Achievement(NamedTuple):
    text: str
    trophies: int
    goal: int
    unit: str
    progress: Callable[[Position, int], int]

    def __str__(self) -> str:
        return f"{self.text} ({count(self.trophies, 'Trophy', 'Trophies')})"


def _factories(state: Position, seat: int) -> int:
    return len({state.buildings[site].entry.resource for site in state.controlled(seat, "factory")})


def _market_buildings(state: Position, seat: int) -> int:
    return sum(bool(state.controlled(seat, role)) for role in _MARKET_ROLES)


def _types_sold(state: Position, seat: int) -> int:
    return len(dict(state.fame.sold)) if state.fame.seller == seat else 0


def _mycelium_sold(state: Position, seat: int) -> int:
    return dict(state.fame.sold).get("mycelium", 0) if state.fame.seller == seat else 0


def _spare_units(state: Position, seat: int) -> int:
    return sum(state.setup.units.values()) - len(state.units[seat])


def _money(goal: int, trophies: int) -> Achievement:
    return Achievement(f"Hold {goal} MC", trophies, goal, "MC", Position.money)


def _reach(
    text: str, goal: int, unit: str, progress: Callable[[Position, int], int]
) -> Achievement:
    return Achievement(text.format(goal), 1, goal, unit, progress)


def _empty(what: str, trophies: int, left: Callable[[Position, int], int]) -> Achievement:
    return Achievement(f"Have no {what} in reserve", trophies, 0, "in reserve", left)


# By the sum of two dice. A goal of 0 is reached from above.
ACHIEVEMENTS = {
    2: _money(200, 4),
    3: _money(150, 3),
    4: _money(100, 2),
    5: _money(80, 1),
    6: _reach("Control Factories of {} different resources", 5, "different", _factories),
    7: _reach("Control {} different Stock Market buildings", 3, "different", _market_buildings),
    8: _reach("Sell {} different resources in one Trade", 5, "sold", _types_sold),
    9: _reach("Sell {} Mycelium in one Trade", 6, "sold", _mycelium_sold),
    10: _empty("units", 2, _spare_units),
    11: _empty("Automation chips", 3, Position.spare_chips),
    12: _empty("units or chips", 4, lambda s, seat: _spare_units(s, seat) + s.spare_chips(seat)),
}


def roll(seed: int) -> int:
    """The sum of two dice."""
    die = Chance("achievement", [do.Roll("red", value) for value in FACES])
    return sum(1 + die.actions.index(die.pick(seed, nth)) for nth in range(2))


def at_stake(state: Position) -> Achievement | None:
    """The Achievement of this game, while nobody has claimed it."""
    number = state.game.options.achievement
    return ACHIEVEMENTS[number] if number and state.fame.holder is None else None


class FamousAchievement(Twist[Position]):
    """A seat may claim it at any of its decisions, which is then asked again."""

    kinds = (do.Claim,)

    def actions(self, state: Position, task: Task) -> Iterable[Action]:
        return [] if self.refusal(state, task, do.Claim()) else [do.Claim()]

    def refusal(self, state: Position, task: Task, action: do.Claim) -> Refusal | None:
        if state.draft:
            return TOO_EARLY_TO_CLAIM
        if state.fame.holder is not None:
            return Refusal(RULE, f"{state.names[state.fame.holder]} has already claimed it.")
        wanted = ACHIEVEMENTS[state.game.options.achievement]
        have = wanted.progress(state, task.seat)
        reached = have >= wanted.goal if wanted.goal else have == 0
        if reached:
            return None
        if wanted.unit == "MC":  # It is behind a screen, and the whole table hears the answer.
            return Refusal(RULE, f"{wanted.text}, then claim.")
        return Refusal(RULE, f"{wanted.text}, then claim. You have {have} {wanted.unit}.")

    def play(self, state: Position, task: Task, action: do.Claim) -> None:
        state.tell(RULE, f"claims the Famous Achievement: {at_stake(state)}.", task.seat)
        state.fame = Fame(holder=task.seat)

    def before(self, state: Position, task: Task, action: Action) -> None:
        """Keep the proof of a Trade until the next one begins."""
        fame = state.fame
        if isinstance(action, do.Trade):
            state.fame = replace(fame, seller=task.seat, sold=())
        elif isinstance(action, do.Sell):
            state.fame = replace(fame, sold=(*fame.sold, (action.resource, action.count)))


def check(state: Position) -> None:
    known("seat for the Famous Achievement", [state.fame.holder, state.fame.seller], state.seats)
    possible = state.fame.holder is None or state.game.options.achievement
    require(possible, "This game has no Famous Achievement for anyone to hold.")
