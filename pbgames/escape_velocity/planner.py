"""The fastest routes over the moving board, by the movement rules that the engine plays."""

import functools
import math
import numbers
from collections.abc import Iterable
from typing import NamedTuple, cast

from pbgames.authoring import Error, count, series
from pbgames.core.errors import unknown
from pbgames.core.play.game import Game
from pbgames.core.play.state import State
from pbgames.escape_velocity.components.orbits import (
    Drive,
    Orbits,
    Path,
    Planets,
    Space,
    assists,
    planets_of,
)
from pbgames.escape_velocity.components.places import BODY_OF, DESTINATION_OF, THE
from pbgames.escape_velocity.position.state import Position
from pbgames.escape_velocity.rules import launching, movement

ROUNDS_A_YEAR = 6
_DAYS_A_ROUND = 365.25 / ROUNDS_A_YEAR
_MONTHS = ("Jan-Feb", "Mar-Apr", "May-Jun", "Jul-Aug", "Sep-Oct", "Nov-Dec")
_LONGEST_TRIP = 120
_SkyItems = tuple[tuple[str, Space], ...]


def date(round: int) -> str:
    """'Mar-Apr, year 2'. A round is two months."""
    year, part = divmod(round - 1, ROUNDS_A_YEAR)
    return f"{_MONTHS[part]}, year {year + 1}"


class Leg(NamedTuple):
    """One System Update: from `start`, perhaps riding with a body, and then along `path`."""

    round: int
    start: Space
    ride: str | None
    path: Path
    assists: tuple[str, ...]

    @property
    def end(self) -> Space:
        return self.path[-1]

    def __str__(self) -> str:
        return self._told(str(self.end))

    def _told(self, place: str) -> str:
        parts = [f"ride with {THE[self.ride]}"] if self.ride else []
        steps = len(self.path) - 1
        waiting = "wait in" if place.startswith("orbit") else "wait at"
        going = f"fly {count(steps, 'step')} to" if steps else waiting
        parts.append(f"{going} {place}")
        if self.assists:
            parts.append(f"assisted by {series(THE[planet] for planet in self.assists)}")
        return f"Round {self.round}: {', '.join(parts)}."


class _NamedLeg(Leg):
    """It says where it ends as a player would. That is no field, since programs unpack a leg."""

    _place: str | None = None

    def __str__(self) -> str:
        return self._told(self._place or str(self.end))


class Route(NamedTuple):
    """A trip from orbit to orbit. `fuel` is the cost of its launch, with no equipment."""

    origin: str | Space
    destination: str
    drive: str
    departure: int
    fuel: int
    legs: tuple[Leg, ...]

    @property
    def rounds(self) -> int:
        """How many System Updates the trip takes."""
        return len(self.legs)

    @property
    def arrival(self) -> int:
        """The first round in which the cargo can be delivered."""
        return self.departure + self.rounds

    @property
    def assists(self) -> tuple[str, ...]:
        return tuple(planet for leg in self.legs for planet in leg.assists)

    def __repr__(self) -> str:
        origin = THE[self.origin] if isinstance(self.origin, str) else f"space {self.origin}"
        trip = f"{count(self.rounds, 'round')}, ${self.fuel} of fuel"
        return f"<From {origin} to {THE[self.destination]} by {self.drive}: {trip}>"

    def __str__(self) -> str:
        return "\n".join([repr(self)[1:-1] + ".", *map(str, self.legs)])


class Period(NamedTuple):
    """A body's year, and the time between its alignments with Earth, in rounds."""

    body: str
    board: int
    real: float
    board_synodic: float
    real_synodic: float


class Planner:
    """Plans on a position, or on a game, whose bodies then start round 1 at their first spaces."""

    def __init__(self, source: Game | State) -> None:
        state = source.initial_state() if isinstance(source, Game) else source
        if not isinstance(state, State) or state.game.id != "escape-velocity":
            raise Error(f"A planner needs a game or a position of Escape Velocity, not {source!r}.")
        self._state = cast("Position", state.copy())
        self.game = self._state.game
        self.round = state.round
        # Between the planets' move and Upkeep, the board already shows the next round's sky.
        kinds = [task.step for task in self._state.agenda]
        has_moved = "planets" not in kinds and "round" not in kinds
        self._sky_round = self.round + 1 if has_moved else self.round

    def sky(self, round: int) -> dict[str, Space]:
        """Where each planet and asteroid is during the turns of a round."""
        return self.game.orbits.later(self._state.sky, _whole("round", round) - self._sky_round)

    def route(
        self,
        origin: str | Space,
        destination: str,
        drive: str | None = None,
        departure: int | None = None,
        *,
        cargo: int = 1,
    ) -> Route:
        """A fastest route for a shuttle that is launched, or is on a space, in round `departure`.

        The destination "belt" is whichever asteroid is reached first.
        """
        game = self.game
        drive = _one_of("drive", game.pack.track.start if drive is None else drive, game.drives)
        departure = self.round if departure is None else _whole("departure", departure)
        _one_of("destination", destination, (*game.locations, "belt"))
        sky, cargo = self.sky(departure), _whole("cargo", cargo)
        if cargo > game.options.cargo_limit:
            raise Error(f"A shuttle holds {game.options.cargo_limit} cargo, not {cargo}.")
        if isinstance(origin, Space):
            if origin not in game.orbits.spaces:
                raise Error(f"There is no space {origin} on this board.")
            start, fuel = origin, 0
        else:
            start = sky[BODY_OF[_one_of("origin", origin, game.locations)]]
            fuel = launching.fuel(game.initial_state(), 0, origin, cargo, 0)
        goals = game.asteroids if destination == "belt" else (BODY_OF[destination],)
        engine = movement.drive_of(self._state, drive)
        stops = fastest(game.orbits, engine, tuple(sky.items()), start, goals)
        if stops is None:
            raise Error(
                f"The {game.pack.drives[drive].name} cannot reach {THE[destination]} from there "
                f"within {_LONGEST_TRIP} rounds."
            )
        legs = []
        for round, end in enumerate(stops, departure):
            legs.append(self._leg(engine, round, start, end))
            start = end
        if DESTINATION_OF.get(destination) is None:
            arrived = self.sky(departure + len(legs))
            destination = next(name for name in goals if arrived[name] == start)
        return Route(origin, destination, drive, departure, fuel, tuple(legs))

    def _leg(self, drive: Drive, round: int, start: Space, end: Space) -> Leg:
        orbits, after = self.game.orbits, self.sky(round + 1)
        body = next((name for name, space in self.sky(round).items() if space == start), None)
        path = orbits.path(drive, after[body], end, planets_of(after), 0) if body else ()
        if not path:
            body, path = None, orbits.path(drive, start, end, planets_of(after), 0)
        leg = _NamedLeg(round, start, body, path, assists(path, after))
        leg._place = self.game.place_name(end, after)
        return leg

    def windows(
        self, origin: str, destination: str, drive: str | None = None, *, rounds: int = 36
    ) -> dict[int, int]:
        """The trip's time for a departure in this round and each after it, `rounds` in all."""
        departures = range(self.round, self.round + _whole("rounds", rounds))
        return {d: self.route(origin, destination, drive, d).rounds for d in departures}

    def periods(self) -> list[Period]:
        """The board's periods beside the real ones, for each body with a figure in the pack."""
        game = self.game
        years = {body: game.orbits.sizes[space.ring] for body, space in game.first_sky.items()}
        real = {body: days / _DAYS_A_ROUND for body, days in game.pack.real_periods.days.items()}
        earth = real.get("earth", ROUNDS_A_YEAR)
        return [
            Period(
                body, year, real[body], _synodic(year, years["earth"]), _synodic(real[body], earth)
            )
            for body, year in years.items()
            if body in real
        ]

    def __repr__(self) -> str:
        return f"<Planner: {self.game.title}, from round {self.round}>"


@functools.lru_cache(1 << 12)
def fastest(
    orbits: Orbits, drive: Drive, sky_items: _SkyItems, start: Space, goals: tuple[str, ...]
) -> tuple[Space, ...] | None:
    """Where a shuttle ends each System Update on a fastest way to any of the bodies `goals`."""
    sky, frontier = _sky(orbits, sky_items), orbits.bit[start]
    history: list[dict[Space, int]] = []
    while not (arrived := [sky.at[goal] for goal in goals if frontier & orbits.bit[sky.at[goal]]]):
        if len(history) == _LONGEST_TRIP:
            return None
        bodies, sky = sky.bodies, _sky(orbits, sky.next)
        history.append(_moves(orbits, drive, frontier, bodies, sky))
        for mask in history[-1].values():
            frontier |= mask
    stops = [arrived[0]]
    for reached in reversed(history[1:]):
        # Of equally fast routes, take one that swings least round the Sun.
        end, far, bit = stops[-1], orbits.distances(stops[-1]), orbits.bit[stops[-1]]
        options = [
            (round(orbits.apart(start, space) + orbits.apart(space, end), 6), far[space], space)
            for space, mask in reached.items()
            if mask & bit
        ]
        stops.append(min(options)[-1])
    return tuple(reversed(stops)) if history else ()


class _Sky(NamedTuple):
    at: dict[str, Space]
    planets: Planets
    bodies: int  # As a mask, like `assists`.
    assists: int
    next: _SkyItems


@functools.lru_cache(256)
def _sky(orbits: Orbits, items: _SkyItems) -> _Sky:
    at = dict(items)
    planets = planets_of(at)
    bodies, helpers = (sum({orbits.bit[s] for s in spaces}) for spaces in (at.values(), planets))
    return _Sky(at, planets, bodies, helpers, tuple(orbits.later(at, 1).items()))


def _moves(orbits: Orbits, drive: Drive, starts: int, carried: int, sky: _Sky) -> dict[Space, int]:
    """Where one System Update can take a shuttle from each of `starts`."""
    unassisted, spaces, moves = orbits.unassisted(drive), orbits.spaces, {}
    while starts:
        bit = starts & -starts
        starts ^= bit
        index = bit.bit_length() - 1
        space, mask = spaces[index], unassisted[index]
        if mask & sky.assists or drive.earth_gap:
            mask = orbits.reach(drive, space, sky.planets, 0)
        if bit & carried:
            mask |= orbits.reach(drive, orbits.turned(space, 1), sky.planets, 0)
        moves[space] = mask
    return moves


def _synodic(year: float, earth: float) -> float:
    return year * earth / abs(year - earth) if year != earth else math.inf


def _whole(name: str, value: int) -> int:
    if not isinstance(value, numbers.Integral) or isinstance(value, bool) or not 0 < value < 10**6:
        raise Error(f"{name} must be a whole number from 1 to 999999, not {value!r}.")
    return int(value)


def _one_of(kind: str, name: str, choices: Iterable[str]) -> str:
    if not isinstance(name, str) or name not in choices:
        raise Error(unknown(kind, name, choices))
    return name
