"""Lays out the board of Escape Velocity, and turns clicks on it into actions."""

from collections.abc import Hashable, Mapping, Sequence

from pbgames import Action, Event
from pbgames.escape_velocity.components.orbits import Space
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position.state import Position
from pbwidgets.boards.base import Board, Control, Place, Sight, name_of, seat_to_act
from pbwidgets.boards.escape_velocity import (
    art,
    buttons,
    finding,
    fleet,
    hints,
    layout,
    locations,
    pages,
    reading,
    seats,
)
from pbwidgets.boards.escape_velocity.painter import Painter
from pbwidgets.boards.escape_velocity.pointing import Pointer
from pbwidgets.boards.escape_velocity.spaces import Spaces
from pbwidgets.boards.escape_velocity.system import ROUNDS_AHEAD, System, draw_margins
from pbwidgets.boards.escape_velocity.traffic import Traffic
from pbwidgets.boards.pointing import NOTHING, Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Box, Layer, Scene, Spot
from pbwidgets.drawing.stars import draw_stars

_ON_MAP = ("map", "ghosts", "bodies", "reach", "shuttles")


class EscapeVelocityBoard(Board[Position]):
    layers = ("stars", *_ON_MAP, "notices", "places", "mat", "page", "lights")
    shapes = art.SHAPES
    places = ("location", "space")
    answers = ("deal.answer", "deal.loan")
    pointer: Pointer

    def __init__(self) -> None:
        self.shown = 0  # The seat whose mat is on show.
        self.open = pages.Open("actions")
        self._occasion: object = None  # What the page was last opened for.
        self._before: Position | None = None
        self._kept = {"stars": Layer()}  # The layers that outlast a position.
        draw_stars(self._kept["stars"])

    def look(self, sight: Sight[Position]) -> None:
        state, former = sight.position, getattr(self, "sight", None)
        was = self.pointer if former else None
        if former is None or former.position.game is not state.game:
            self._set_up(state)
        self._before = former.position if former and "bodies" in self._kept else None
        self.sight = sight
        if sight.seat is not None and (sight.acting or former is None or former.seat != sight.seat):
            self.shown = sight.seat
        elif sight.seat is None and (actor := seat_to_act(state.to_act)) is not None:
            self.shown = actor
        self.pointer = Pointer(state, sight.seat or 0, sight.acting)
        if was:
            self.pointer.carry_over(was)
        self._turn_page(former)
        self._move_bodies()

    def _set_up(self, state: Position) -> None:
        self.system = System(state.game, layout.window(state.game))
        self.traffic, self.spaces = Traffic(self.system), Spaces(self.system)
        self._kept.pop("bodies", None)
        self._kept["map"] = Layer()
        self.system.draw_map(self._kept["map"])

    def _turn_page(self, former: Sight[Position] | None) -> None:
        """A new kind of decision opens its page. Nothing flips while a player awaits a bot."""
        sight = self.sight
        due = "seats" if sight.everyone and not sight.acting else pages.due(sight.position)
        occasion = due, self.pointer.doing, sight.seat
        is_waiting = sight.seat is not None and not sight.acting
        if former and former.everyone != sight.everyone:
            self.open = pages.Open("seats" if sight.everyone else due)
            self._occasion = occasion
        elif occasion != self._occasion and not (former and is_waiting and due != "seats"):
            self.open, self._occasion = pages.Open(due), occasion

    def _move_bodies(self) -> None:
        sky, before = self.sight.position.sky, self._before.sky if self._before else None
        if sky != before:
            self._kept["bodies"] = Layer()
            self.system.draw_bodies(self._kept["bodies"], sky, before, self._rounds_passed())

    def _rounds_passed(self) -> int:
        now, then = self.sight.position, self._before
        ways = (n for n in (1, -1) if then and now.game.orbits.later(then.sky, n) == now.sky)
        return next(ways, 0)

    def draw(self) -> Scene:
        scene, state = Scene(self.layers), self.sight.position
        scene.layers.update(self._kept)
        scene.map = self.system.on_stage(_ON_MAP)
        is_away = self.visiting not in (None, self.shown)
        seat = self.shown if self.visiting is None else self.visiting
        paint = Painter(scene, self.pointer, seat, self.sight.overlooked)
        self.spaces.draw(paint)
        self.traffic.draw(paint, self._before, self._rounds_passed())
        if self.pointer.doing == "move":
            self.system.draw_ghosts(scene["ghosts"], state.sky, ROUNDS_AHEAD)
            self.spaces.draw_flights(paint)
        self._draw_notices(scene)
        seats.draw_tabs(paint)
        locations.draw(paint)
        fleet.draw(paint)
        pages.draw(paint, pages.Open("equipment") if is_away else self.open)
        return scene

    def _draw_notices(self, scene: Scene) -> None:
        state, layer = self.sight.position, scene["notices"]
        draw_margins(scene, layer, self.system.window, state.round)
        if state.ending:
            box = Box(6, 46, 74, 18)
            layer.box(box, p.BAD, radius=4)
            text = "Last round" if state.agenda else "Game over"
            layer.text(text, box.x, box.y + 0.5, p.SMALL + 1, p.INK, bold=True)

    def browse(self, target: Hashable) -> bool:
        """Take a click that only changes what is on show."""
        match target:
            case Target("seat", _, _, number):
                self.shown = number - 1
            case Target("page", page):
                self.open = pages.Open(page)
            case Target("more"):
                self.open = self.open._replace(leaf=self.open.leaf + 1)
            case _:
                return False
        return True

    def click(self, target: Hashable) -> Sequence[Action]:
        if isinstance(target, Action):
            return [target]
        if self.browse(target):
            return []
        assert isinstance(target, Target)
        pointer = self.pointer
        pointer.require_turn()
        self.shown = pointer.seat
        meant = pointer.meaning(target)
        if isinstance(meant, Action):
            if isinstance(meant, do.Load) and meant in pointer.legal and not pointer.shuttle:
                pointer.picked = Target("shuttle", number=meant.shuttle)
            return [meant]
        if pointer.doing != "move":
            pointer.pick(meant)
        elif meant.kind == "shuttle":  # Some shuttle is always picked to fly.
            pointer.picked = meant
        return []

    def take_up(self, action: Action) -> None:
        pointer, page = self.pointer, pages.due(self.sight.position)
        if action not in pointer.legal:
            return
        # With one action card in hand, a click on any other would commit a pair.
        handle = NOTHING if isinstance(action, do.Choose) else pointer.handle(action)
        if handle != NOTHING or pointer.doing != "move":
            pointer.picked = handle
        pointer.intended = action
        paint = Painter(Scene(()), pointer, pointer.seat, self.sight.overlooked)
        self.shown, self.open = pointer.seat, pages.Open(page, pages.leaf_for(paint, page, action))

    def spots_named(self, event: Event, scene: Scene) -> Sequence[Spot]:
        state, pointer = self.sight.position, self.pointer
        named = (a for a in pointer.legal if not event.rule and name_of(state, a) == event.text)
        if (action := next(named, None)) is None:
            return finding.spots_named(state, event, scene)
        spots = zip(scene.spots, scene._targets, strict=True)
        if isinstance(action, do.Choose):
            cards = [Target("action", "", card) for card in (action.first, action.second)]
            return [spot for spot, target in spots if target in cards]
        # A move's place is where a click plays it. One that has only a button has none.
        return [
            spot
            for spot, target in spots
            if spot.lit and isinstance(target, Target) and pointer.foreseen(target) == action
        ]

    def controls(self) -> Sequence[Control]:
        return buttons.controls(self.pointer, self.shown) if self.sight.acting else ()

    def hint(self) -> str:
        return hints.hint(self.pointer, self.shown, self.open.page)

    def holdings(self, position: Position, seat: int) -> Mapping[str, int]:
        player = position.players[seat]
        stores = [*player.warehouses.values(), *player.orbits.values()]
        cubes = sum(map(len, stores)) + sum(len(shuttle.cubes) for shuttle in player.shuttles)
        return {"${}": player.cash, "share": player.stock, "cube": cubes, "card": len(player.hand)}

    def in_words(self) -> Mapping[str, Sequence[str]]:
        return reading.in_words(self.sight.position, self.sight.overlooked)

    def place_of(self, target: Hashable) -> Place | None:
        if isinstance(target, Target) and target.kind == "space":
            return Place(Space.read(target.which))
        return super().place_of(target)

    def panel(self, seat: int) -> str:
        return seats.panel(self.sight.position, seat, self.sight.overlooked)
