"""What the player at the screen is holding: a tile, a rover, or one of their pending effects."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from pbgames import Action
from pbgames.planet_unknown import actions as do
from pbgames.planet_unknown import grid, rovers, turn
from pbgames.planet_unknown.card_effects import CardAdvance
from pbgames.planet_unknown.civ import ChooseCard
from pbgames.planet_unknown.effects import Effect
from pbgames.planet_unknown.grid import Square
from pbgames.planet_unknown.state import Position
from pbgames.planet_unknown.tiles import Tile
from pbgames.planet_unknown.tracks import Resource

# How a click on a square, or on a track, becomes each kind of action.
_ON_SQUARES = (do.Place, do.Patch, do.Deploy, do.Collect, do.Destroy, do.Jump, do.Move)
_ON_TRACKS = (do.Advance, do.UseEnergy, do.Boost)


class Task(NamedTuple):
    """One thing that could be done now. Driving is a task with no effect."""

    label: str
    kind: type[Action]
    effect: Effect | None = None
    copies: int = 1


class Hand:
    """Asks the engine what is legal; it only remembers what has been picked."""

    def __init__(self) -> None:
        self.state: Position
        self.tasks: list[Task] = []
        self.legal: frozenset[Action] = frozenset()
        self.task: Task | None = None
        self.tile: Tile | None = None
        self.degrees, self.flipped = 0, False
        self.rover: Square | None = None

    def look(self, state: Position, acting: bool) -> None:
        former = self.state.player.planet.rovers if self.tasks else 0
        self.state = state
        self.legal = frozenset(state.legal_actions()) if acting else frozenset()
        self.tasks = _tasks(state) if acting and state.phase != "station" else []
        kept = (t for t in self.tasks if self.task and t.effect == self.task.effect)
        self.task = next(kept, self.tasks[0] if self.tasks else None)
        if not acting:
            return
        tiles = state.tiles(state.seat) if self.has(do.Place) else []
        if self.tile not in tiles:
            fitting = [tile for tile in tiles if self.fits(tile)]
            self.pick_tile(fitting[0] if fitting else None)
        standing = grid.squares_of(state.player.planet.rovers)
        if self.rover not in standing:
            arrived = grid.squares_of(state.player.planet.rovers & ~former)
            self.rover = next(iter(arrived + standing), None)

    def has(self, kind: type[Action]) -> bool:
        return any(task.kind is kind for task in self.tasks)

    def fits(self, tile: Tile) -> bool:
        return any(isinstance(a, do.Place) and a.tile == tile for a in self.legal)

    @property
    def choosing(self) -> ChooseCard | None:
        effects = (task.effect for task in self.tasks)
        return next((effect for effect in effects if isinstance(effect, ChooseCard)), None)

    def pick_tile(self, tile: Tile | None) -> None:
        """Hold it as printed, unless it fits only some other way round."""
        self.tile, self.degrees, self.flipped = tile, 0, False
        ways = [
            (a.flipped, a.degrees) for a in self.legal if isinstance(a, do.Place) and a.tile == tile
        ]
        self.flipped, self.degrees = min(ways, default=(False, 0))

    def rotate(self) -> None:
        self.degrees = (self.degrees + 90) % 360

    def flip(self) -> None:
        """Mirror the tile as it now appears."""
        self.degrees, self.flipped = -self.degrees % 360, not self.flipped

    @property
    def tool(self) -> Task | None:
        """The task that a click on the planet serves."""
        return next(iter(self._preferring(_ON_SQUARES)), None)

    def on_square(self, square: Square) -> Sequence[Action]:
        tool = self.tool
        if tool is None:
            return []
        if tool.kind is do.Place:
            return [self.placement(square)] if self.tile else []
        if tool.kind in (do.Move, do.Jump):
            assert self.rover
            if tool.kind is do.Jump:
                return [do.Jump(self.rover, square)]
            return self.routes().get(square) or [do.Move(self.rover, square)]
        make: Callable[..., Any] = tool.kind
        return [make(square)]

    def placement(self, square: Square) -> do.Place:
        assert self.tile
        return do.Place(self.tile, square, self.degrees, self.flipped).canonical()

    def on_track(self, track: str) -> Action:
        """The picked task if it can advance this track, or else the most limited one that can."""
        each = (_for_track(task, track) for task in self._preferring(_ON_TRACKS))
        tried = [action for action in each if action] or [do.Advance(track)]
        return next((action for action in tried if action in self.legal), tried[0])

    def routes(self) -> dict[Square, list[do.Move]]:
        """For each square, the shortest way there that collects most, for the picked rover."""
        if self.rover is None:
            return {}
        planet = self.state.player.planet
        vacant = planet.board.squares & ~planet.rovers
        prizes = planet.meteorites | planet.lifepods
        found: dict[Square, list[do.Move]] = {self.rover: []}

        def haul(route: list[do.Move]) -> int:
            return (grid.mask_of(move.target for move in route) & prizes).bit_count()

        waiting = deque([self.rover])
        while waiting:
            here = waiting.popleft()
            for there in rovers.steps_from(self.state, here, vacant):
                route = [*found[here], do.Move(here, there)]
                if there not in found:
                    waiting.append(there)
                elif len(route) > len(found[there]) or haul(route) <= haul(found[there]):
                    continue
                found[there] = route
        return found

    def _preferring(self, kinds: tuple[type[Action], ...]) -> list[Task]:
        tasks = [task for task in self.tasks if task.kind in kinds]
        return sorted(tasks, key=lambda task: task != self.task)


def _tasks(state: Position) -> list[Task]:
    tasks = [
        Task(effect.label(state), effect.answers[0], effect, state.pool.count(effect))
        for effect in turn.pending(state)
    ]
    order = (do.Place, do.Advance, do.UseEnergy, do.Boost)
    tasks.sort(key=lambda task: order.index(task.kind) if task.kind in order else len(order))
    if not any(task.effect and task.effect.urgent for task in tasks) and rovers.can_move(state):
        tasks.append(Task(f"drive {state.movement}", do.Move))
    return tasks


def _for_track(task: Task, track: str) -> Action | None:
    if isinstance(task.effect, Resource):
        return do.Advance(track) if task.effect.track == track else None
    if isinstance(task.effect, CardAdvance):
        return do.Advance(track, task.effect.card)
    return do.UseEnergy(track) if task.kind is do.UseEnergy else do.Boost(track)
