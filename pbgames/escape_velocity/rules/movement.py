"""The System Update's movement: first the planets, then each player's shuttles."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from pbgames.authoring import COUNT, Action, Refusal, Task, count, hook, series
from pbgames.core.play.actions import LazyActions
from pbgames.escape_velocity.components.orbits import (
    Drive,
    Orbits,
    Path,
    Space,
    assists,
    planets_of,
)
from pbgames.escape_velocity.components.places import THE
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position.pieces import Turn, new_task
from pbgames.escape_velocity.position.state import Position
from pbgames.escape_velocity.rules.abilities import ability


@hook("move.drive", COUNT)
def drive_steps(state: Position, drive: str) -> int:
    """How many steps a drive has in one move."""
    return state.game.pack.drives[drive].move


def drive_of(state: Position, drive: str) -> Drive:
    standard = state.game.drives[drive]
    if not drive_steps.overridden(state):
        return standard
    return standard._replace(move=drive_steps(state, drive))


def move_planets(state: Position, task: Task) -> None:
    orbits, before = state.game.orbits, set(state.sky.values())
    state.sky = orbits.later(state.sky, 1)
    state.tell("move.planets", "The planets move, and carry the shuttles in orbit with them.")
    flying = []
    for seat in state.order:
        player, aloft = state.players[seat], False
        for number, shuttle in enumerate(player.shuttles, 1):
            if shuttle.space:
                aloft = True
                if shuttle.space in before:
                    player.put(number, replace(shuttle, space=orbits.turned(shuttle.space, 1)))
                    player.carried += (number,)
        if aloft or state.game.mods:  # With mods, the step itself says who is passed over.
            flying.append(new_task("move", seat))
    state.turn = Turn()
    state.push(*flying)


def _starts(state: Position, seat: int, number: int) -> tuple[Space, ...]:
    """A shuttle that was carried may instead have been left behind."""
    player = state.players[seat]
    space = player.shuttles[number - 1].space
    assert space
    return (space, state.game.orbits.turned(space, -1)) if number in player.carried else (space,)


def _extra(state: Position, seat: int) -> int:
    return 0 if state.turn.boosted else ability(state, seat, "extra_steps", None)


def unmoved(state: Position, seat: int) -> list[int]:
    """The shuttles that have still to move."""
    shuttles, flown = state.players[seat].shuttles, state.turn.flown
    return [n for n, shuttle in enumerate(shuttles, 1) if shuttle.space and n not in flown]


class Flights(LazyActions[Action]):
    """A flight to each space of each shuttle's mask, and then `done`."""

    def __init__(self, orbits: Orbits, masks: list[tuple[int, int]]) -> None:
        self._orbits, self._masks = orbits, masks
        self.size = 1 + sum([mask.bit_count() for _, mask in masks])

    def _at(self, index: int) -> Action:
        for number, mask in self._masks:
            if index < (size := mask.bit_count()):
                return do.Fly(number, self._orbits.nth(mask, index))
            index -= size
        return do.DONE

    def kinds(self) -> set[type[Action]]:
        return {do.Fly, do.Done} if self.size > 1 else {do.Done}

    def __iter__(self) -> Iterator[Action]:
        for number, mask in self._masks:
            yield from (do.Fly(number, space) for space in self._orbits.unpack(mask))
        yield do.DONE


def actions(state: Position, seat: int) -> Sequence[Action]:
    orbits, planets, extra = state.game.orbits, planets_of(state.sky), _extra(state, seat)
    drive, masks = drive_of(state, state.players[seat].drive), []
    for number in unmoved(state, seat):
        mask = 0
        for start in _starts(state, seat, number):
            mask |= orbits.reach(drive, start, planets, extra)
        masks.append((number, mask))
    return Flights(orbits, masks)


def course(state: Position, seat: int, action: do.Fly) -> tuple[Path, bool]:
    """The path of a flight, or () if there is none, and whether it needs the extra steps."""
    orbits, planets = state.game.orbits, planets_of(state.sky)
    drive, goal = drive_of(state, state.players[seat].drive), orbits.bit[action.space]
    starts = _starts(state, seat, action.shuttle)
    for boosted in (False, True):
        extra = _extra(state, seat) if boosted else 0
        for start in starts:
            if orbits.reach(drive, start, planets, extra) & goal:
                return orbits.path(drive, start, action.space, planets, extra), bool(extra)
    return (), False


def fly_refusal(state: Position, seat: int, action: do.Fly) -> Refusal | None:
    player, number, orbits = state.players[seat], action.shuttle, state.game.orbits
    if surface := player.shuttles[number - 1].surface:
        reason = f"Shuttle {number} is on {THE[surface]}: it needs a launch."
        return Refusal("move.shuttles", reason)
    if number in state.turn.flown:
        return Refusal("move.shuttles", f"Shuttle {number} has already moved this round.")
    if course(state, seat, action)[0]:
        return None
    drive, name = drive_of(state, player.drive), state.game.pack.drives[player.drive].name
    starts, planets = _starts(state, seat, number), planets_of(state.sky)
    extra = _extra(state, seat)
    if any(orbits.path(Drive(drive.move), s, action.space, planets, extra) for s in starts):
        unslowed = drive._replace(slow_beyond_mars=False)
        if not any(orbits.path(unslowed, s, action.space, planets, extra) for s in starts):
            limit = f"pays {drive.tow} for each step" if drive.tow else "may take no step"
            near = f"within {count(drive.earth_gap, 'space')} of Earth"
            return Refusal("move.fusion", f"The {name} {limit} {near}.")
        return Refusal("move.sail", f"The {name} moves only 1 space beyond the orbit of Mars.")
    far = min(orbits.distances(start)[action.space] for start in starts)
    place = state.game.place_name(action.space, state.sky)
    reason = f"It is {count(far, 'step')} to {place}, and the {name} has {drive.move}."
    return Refusal("move.drive", reason)


def fly(state: Position, seat: int, action: do.Fly) -> None:
    player, number = state.players[seat], action.shuttle
    shuttle = player.shuttles[number - 1]
    path, boosted = course(state, seat, action)
    if path[0] != shuttle.space:
        left = THE[state.body_at(shuttle.space) or "belt"]
        state.tell("move.behind", f"lets {left} move on without shuttle {number}.", seat)
    if len(path) > 2 and (helpers := assists(path, state.sky)):
        names = series(THE[planet] for planet in helpers)
        state.tell("move.assist", f"gains a gravity assist from {names}.", seat)
    if boosted:
        state.turn.boosted = True
        state.tell("equipment.ability", f"gives shuttle {number} its extra movement.", seat)
    player.put(number, replace(shuttle, space=action.space))
    state.turn.flown += (number,)
    where = state.game.place_name(action.space, state.sky)
    if len(path) > 1:
        text = f"flies shuttle {number} to {where}."
    else:
        text = f"keeps shuttle {number} {'in' if state.body_at(action.space) else 'at'} {where}."
    state.tell("move.shuttles", text, seat)
    if not unmoved(state, seat) and not state.game.mods:
        finish(state, seat, action)


def finish(state: Position, seat: int, action: Action) -> None:
    come_to_rest(state, seat)
    state.pop()


def come_to_rest(state: Position, seat: int) -> None:
    state.players[seat].carried = ()
    state.turn = Turn()
