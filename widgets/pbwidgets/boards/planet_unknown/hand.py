"""What the player at the screen is holding: a tile, a rover, or one of their pending effects."""

import heapq
import math
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple, TypeAlias

from pbgames import Action
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.abilities import Ability
from pbgames.planet_unknown.components.grid import Square
from pbgames.planet_unknown.components.spaces import Spot
from pbgames.planet_unknown.components.terrain import TRACKS
from pbgames.planet_unknown.components.tiles import Tile
from pbgames.planet_unknown.position import actions as do
from pbgames.planet_unknown.position.effects import (
    AssignLifepod,
    ChooseCard,
    Effect,
    PickObjective,
    Question,
    Resource,
)
from pbgames.planet_unknown.position.state import Position
from pbgames.planet_unknown.rules import rovers, triggers, turn
from pbgames.planet_unknown.rules.resolvers import options_for
from pbwidgets.boards import pointing
from pbwidgets.boards.base import name_of

# The kinds of action that a click on a square, or on a track, can become.
BY_ROVER = (do.Move, do.Jump, do.Teleport)
_ON_SQUARES = (do.Place, do.Patch, do.Deploy, do.Collect, do.Destroy, do.Land, *BY_ROVER)
_ON_TRACKS = (do.Advance, do.UseEnergy, do.Boost, do.Regress, do.Choose)

# The choices that are laid out as cards.
CardChoice: TypeAlias = ChooseCard | PickObjective | AssignLifepod


class Task(NamedTuple):
    """One thing that could be done now. Picking one that has an `action` plays it at once."""

    label: str
    kind: type[Action]
    rule: str
    effect: Effect | None = None
    action: Action | None = None


class Route(NamedTuple):
    moves: list[do.Move]
    cost: int
    needs: int  # More than the cost if it ends on free steps, which need movement in hand.


class Hand(pointing.Hand):
    """Asks the engine what is legal; it only remembers what has been picked."""

    def __init__(self) -> None:
        self.state: Position
        self.tasks: list[Task] = []
        self.acting, self.legal = False, {}
        self.kinds: set[type[Action]] = set()  # Of the legal actions.
        self.ways: dict[Tile, list[do.Place]] = {}  # The legal placements.
        self.options: dict[str, str] = {}  # The answers, if a question is being asked.
        self.task: Task | None = None
        self.tile: Tile | None = None
        self.degrees, self.flipped = 0, False
        self.rover: Square | None = None
        self.page = 0  # Of the cards to choose from.
        self.hinted: Action | None = None

    def look(self, state: Position, acting: bool) -> None:
        former = self.state.player.planet.rovers if self.tasks else 0
        self.state, self.page, self.hinted = state, 0, None
        if state.paused:  # The table offers a mod's choice, and the turn waits for it.
            acting, self.tile = False, None
        super().__init__(state, acting)
        self.kinds, self.ways = set(map(type, self.legal)), {}
        for action in self.legal:
            if type(action) is do.Place:
                self.ways.setdefault(action.tile, []).append(action)
        self.tasks = _tasks(state, self.legal) if acting and state.phase != "station" else []
        picked = (self.task.kind, self.task.effect) if self.task else None
        kept = [t for t in self.tasks if (t.kind, t.effect) == picked and t.action is None]
        # A piece that waits to be put down comes before a step that one click settles.
        on_planet = [task for task in self.tasks if task.effect and task.kind in _ON_SQUARES]
        self.task = next(iter(kept + on_planet + self.tasks), None)
        question = self.task and self.task.effect
        self.options = options_for(state, question) if isinstance(question, Question) else {}
        if not acting:
            return
        if self.tile not in self.ways:
            self.pick_tile(next(iter(self.ways), None))
        standing = grid.squares_of(state.player.planet.rovers)
        if self.rover not in standing:
            arrived = grid.squares_of(state.player.planet.rovers & ~former)
            self.rover = next(iter(arrived + standing), None)
        self._pick_able_rover()

    def take_up(self, action: Action) -> None:
        """Pick whatever makes one click play this."""
        self.hinted = action
        for task in self._preferring((type(action),)):
            if task.action in (None, action) and (not task.effect or task.effect.concerns(action)):
                self.task = task
                break
        if isinstance(action, do.Place):
            self.tile, self.degrees, self.flipped = action.tile, action.degrees, action.flipped
        elif isinstance(action, BY_ROVER):
            self.rover = action.origin

    def has(self, kind: type[Action]) -> bool:
        return any(task.kind is kind for task in self.tasks)

    def task_of(self, tech: Ability) -> Task | None:
        """The way to use a tech now, if there is just one."""
        tasks = [task for task in self.tasks if task.rule == tech.rule and task.effect is None]
        return tasks[0] if len(tasks) == 1 else None

    def added_by(self, tech: Ability) -> list[Action]:
        """The legal actions that mods give to a tech."""
        offered = self.state.game._in_force.offered.values()
        kinds = [
            rule.kind for rule in offered if rule.owner and rule.owner[:2] == ("tech", tech.tag)
        ]
        return [action for action in self.legal if type(action) in kinds] if kinds else []

    def fits(self, tile: Tile) -> bool:
        return tile in self.ways

    def can_pick(self, tile: Tile) -> bool:
        return self.fits(tile) or do.Take(tile) in self.legal or tile.size in self.options

    def placements(self) -> list[do.Place]:
        """Where the tile in hand may go, as it is held."""
        assert self.tile
        face = self.tile.face(self.degrees, self.flipped)
        ways = self.ways.get(self.tile, ())
        return [way for way in ways if way.degrees == face.degrees and way.flipped == face.flipped]

    def worded_options(self) -> list[str]:
        """The answers to a question that have no place on the board, or that come as a pair."""
        words = [option for option in self.options if len(option) > 1 and not Spot.read(option)]
        return words if len(self.options) <= 2 else [w for w in words if w not in TRACKS]

    @property
    def placing(self) -> bool:
        return self.tile is not None and self.tool is not None and self.tool.kind is do.Place

    @property
    def driving(self) -> bool:
        return self.tool is not None and self.tool.kind in BY_ROVER

    def other_rovers(self) -> list[Square]:
        """Those that could make the move that is being aimed."""
        return [rover for rover in self._able_rovers() if rover != self.rover]

    def _able_rovers(self) -> list[Square]:
        kind = self.tool.kind if self.tool else None
        moves = (a for a in self.legal if isinstance(a, BY_ROVER)) if self.driving else ()
        return sorted({move.origin for move in moves if type(move) is kind})

    def _pick_able_rover(self) -> None:
        if (able := self._able_rovers()) and self.rover not in able:
            self.rover = able[0]

    @property
    def choosing(self) -> CardChoice | None:
        effect = self.task and self.task.effect
        return effect if isinstance(effect, CardChoice) else None

    def pick_tile(self, tile: Tile | None) -> None:
        """Hold it as printed, unless it fits only some other way round."""
        ways = [(way.flipped, way.degrees) for way in self.ways.get(tile, ())] if tile else []
        self.tile, (self.flipped, self.degrees) = tile, min(ways, default=(False, 0))

    def pick_task(self, task: Task) -> None:
        self.task = task
        self._pick_able_rover()

    def rotate(self) -> None:
        self.degrees = (self.degrees + 90) % 360

    def flip(self) -> None:
        """Mirror the tile as it now appears."""
        self.degrees, self.flipped = -self.degrees % 360, not self.flipped

    @property
    def tool(self) -> Task | None:
        """The task that a click on the planet serves."""
        return next(iter(self._preferring(_ON_SQUARES)), None)

    @property
    def climb(self) -> Task | None:
        """The first task that a click on a track may serve."""
        return next(iter(self._preferring(_ON_TRACKS)), None)

    def on_square(self, square: Square) -> Sequence[Action]:
        if (tool := self.tool) is None:
            return []
        if tool.kind is do.Place:
            return [self.placement(square)] if self.tile else []
        if tool.kind is do.Move and (route := self.routes().get(square)):
            return (
                self.until_asked(route.moves) if route.needs <= self.state.movement else route.moves
            )
        return [self.single(tool.kind, square)]

    def single(self, kind: type[Action], square: Square) -> Action:
        make: Callable[..., Action] = kind
        return make(self.rover, square) if kind in BY_ROVER else make(square)

    def until_asked(self, moves: list[do.Move]) -> list[do.Move]:
        """A drive stops where something that it collects raises a question."""
        player = self.state.player
        for index, move in enumerate(moves):
            if (
                grid.bit(move.target) & player.planet.lifepods
                and not player.corporation.charter.plain
            ):
                return moves[: index + 1]
        return moves

    def placement(self, square: Square) -> do.Place:
        assert self.tile
        return do.Place(self.tile, square, self.degrees, self.flipped).canonical()

    def on_track(self, track: str) -> Action:
        """The picked task if it can move this tracker, or else the most limited one that can."""
        each = (_for_track(task, track) for task in self._preferring(_ON_TRACKS))
        tried = [action for action in each if action] or [do.Advance(track)]
        return self.best_of(tried)

    def routes(self, within: float = math.inf) -> dict[Square, Route]:
        """For each square, the cheapest way there that collects most, for the picked rover."""
        if self.rover is None:
            return {}
        state, planet = self.state, self.state.player.planet
        prizes, free = planet.meteorites | planet.lifepods, 0
        for ability in state.abilities():
            free |= triggers.free_squares(ability, state)
        found: dict[Square, Route] = {}
        waiting: list[tuple[int, int, int, list[Square]]] = [(0, 0, 0, [self.rover])]
        while waiting and waiting[0][0] <= within:
            cost, length, lack, path = heapq.heappop(waiting)
            if (here := path[-1]) in found:
                continue
            moves = list(map(do.Move, path, path[1:]))
            found[here] = Route(moves, cost, cost + bool(grid.bit(here) & free))
            for there in grid.squares_of(next(rovers.steps(state, grid.bit(here)))[1]):
                paid, prize = not grid.bit(there) & free, bool(grid.bit(there) & prizes)
                heapq.heappush(waiting, (cost + paid, length + 1, lack - prize, [*path, there]))
        del found[self.rover]
        return found

    def _preferring(self, kinds: tuple[type[Action], ...]) -> list[Task]:
        tasks = [task for task in self.tasks if task.kind in kinds]
        return sorted(tasks, key=lambda task: task != self.task)


def square_of(action: Action) -> Square | None:
    """The square that is clicked to play it."""
    if isinstance(action, BY_ROVER):
        return action.target
    return getattr(action, "square", None) if isinstance(action, _ON_SQUARES) else None


def _tasks(state: Position, legal: Collection[Action]) -> list[Task]:
    tasks = []
    for effect in turn.pending(state):
        copies = state.pool.count(effect)
        label = effect.label + (f" ({copies})" if copies > 1 else "")
        action = do.Advance(effect.track) if isinstance(effect, Resource) else None
        tasks.append(
            Task(label, getattr(effect, "kind", effect.answers[0]), effect.rule, effect, action)
        )
    order = (do.Place, *_ON_TRACKS)
    tasks.sort(key=lambda task: order.index(task.kind) if task.kind in order else len(order))
    kinds, uses = set(map(type, legal)), [a for a in legal if type(a) is do.Use]
    if do.Move in kinds:
        tasks.append(Task(f"drive ({state.movement} left)", do.Move, "rover.move"))
    for tech in state.player.techs:
        title = state.game.rules[tech.rule].title
        if do.Teleport in kinds and rovers.teleports(state, tech):
            tasks.append(Task(title, do.Teleport, tech.rule))
        for use in (use for use in uses if use.tech == tech.tag):
            # Two tiles' whole names would not fit in the row.
            sizes = [t.size for t in state.tiles(state.seat) if t.name.casefold() == use.on]
            label = f"{title}: {sizes[0]} tile" if sizes else name_of(state, use)
            tasks.append(Task(label, do.Use, tech.rule, action=use))
    return tasks


def _for_track(task: Task, track: str) -> Action | None:
    if isinstance(task.effect, Resource):
        return task.action if task.effect.track == track else None
    if task.kind is do.Advance:
        return do.Advance(track, getattr(task.effect, "card", 0))
    make: Callable[..., Action] = task.kind
    return make(track)
