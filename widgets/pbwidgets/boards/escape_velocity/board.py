"""Lays out the board of Escape Velocity, and turns clicks on it into actions."""

from collections.abc import Hashable, Sequence

from pbgames import Action
from pbgames.core.words import count, series
from pbgames.escape_velocity.components.orbits import Space, assists
from pbgames.escape_velocity.components.places import THE
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.position.state import Position
from pbgames.escape_velocity.rules import movement
from pbwidgets.boards.base import Board, Control, Place, Sight, seat_to_act
from pbwidgets.boards.escape_velocity import art, buttons, locations, mat, traffic
from pbwidgets.boards.escape_velocity.painter import Painter
from pbwidgets.boards.escape_velocity.pointing import Pointer
from pbwidgets.boards.escape_velocity.system import System, draw_calendar
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Box, Layer, Scene
from pbwidgets.drawing.stars import draw_stars


class EscapeVelocityBoard(Board[Position]):
    layers = ("map", "ghosts", "bodies", "shuttles", "notices", "places", "mat", "cards", "lights")
    shapes = art.SHAPES
    places = ("location", "space")
    pointer: Pointer

    def __init__(self) -> None:
        self.shown = 0  # The seat whose mat is on show.
        self._before: Position | None = None
        self._map: Layer | None = None

    def look(self, sight: Sight[Position]) -> None:
        state, former = sight.position, getattr(self, "sight", None)
        was = self.pointer if former else None
        self._before = former.position if former else None
        self.sight, self.system = sight, System(state.game)
        if sight.seat is not None and (sight.acting or former is None or former.seat != sight.seat):
            self.shown = sight.seat
        elif sight.seat is None and (actor := seat_to_act(state.to_act)) is not None:
            self.shown = actor
        self.pointer = Pointer(state, sight.seat or 0, sight.acting)
        # A shuttle that is being made ready stays picked until it lifts off.
        if was and was.doing == self.pointer.doing == "launch" and was.seat == sight.seat:
            ready = was.shuttle and state.players[was.seat].shuttles[was.shuttle - 1].surface
            if ready and was.picked.kind == "shuttle":
                self.pointer.picked = was.picked

    def draw(self) -> Scene:
        scene, state = Scene(self.layers), self.sight.position
        if self._map is None:
            self._map = Layer()
            draw_stars(self._map)
            self.system.draw_map(self._map)
        scene.layers["map"] = self._map
        self.system.draw_ghosts(
            scene["ghosts"], state.sky, 2 if self.pointer.doing == "move" else 0
        )
        before = self._before.sky if self._before else None
        self.system.draw_bodies(scene["bodies"], state.sky, before, self._rounds_passed())
        self._draw_spaces(scene)
        traffic.draw(scene, self.pointer, self.system, self._before, self._rounds_passed())
        self._draw_notices(scene)
        paint = Painter(scene, self.pointer, self.shown)
        locations.draw(paint)
        mat.draw(paint, self.sight.overlooked, self.sight.everyone and not self.sight.acting)
        return scene

    def _rounds_passed(self) -> int:
        now, then = self.sight.position, self._before
        ways = (n for n in (1, -1) if then and now.game.orbits.later(then.sky, n) == now.sky)
        return next(ways, 0)

    def _draw_spaces(self, scene: Scene) -> None:
        state, pointer, system = self.sight.position, self.pointer, self.system
        for space in state.game.orbits.spaces:
            body, flight = state.body_at(space), do.Fly(pointer.shuttle, space)
            name, target = (
                f"Orbit round {THE[body]}" if body else f"Space {space}",
                Target("space", str(space)),
            )
            if flight not in pointer.legal:
                if body or pointer.doing == "move" or state.game.mods:  # A mod may mark any.
                    scene.spot(system.area(space), target, caption=name)
                continue
            path = movement.course(state, pointer.seat, flight)[0]
            helpers = series(THE[planet] for planet in assists(path, state.sky))
            colour, shape = (p.GOLD, "spark") if helpers and not body else (p.LIT, "disc")
            fill = None if body else p.fade(colour, 0.45)
            size = 26 if body else 15 if helpers else 10.5
            scene["lights"].stamp(shape, *system.at(space), size, fill, colour, stroke=1.4)
            system.draw_path(scene.preview(str(space)), path, p.TEXT)
            caption = f"{name}: {count(len(path) - 1, 'step')}"
            if helpers:
                caption += f", assisted by {helpers}"
            if path[0] != pointer.player.shuttles[pointer.shuttle - 1].space:
                caption += ", after staying behind"
            scene.spot(system.area(space), target, caption=caption, preview=str(space), lit=True)

    def _draw_notices(self, scene: Scene) -> None:
        state, layer = self.sight.position, scene["notices"]
        draw_calendar(layer, state.round)
        if state.ending:
            layer.text(
                "Last round" if state.agenda else "Game over",
                10,
                58,
                p.BODY,
                p.BAD,
                align="left",
                bold=True,
            )
        layer.text("Subsidy fund", 478, 16, p.SMALL, p.MUTED, align="right")
        layer.text(f"${state.subsidy_fund}", 478, 35, p.LARGE + 2, p.GOLD, align="right", bold=True)
        top = 500 - 17 * len(state.planet_cards)
        layer.text("Production", 478, top, p.SMALL, p.MUTED, align="right")
        for index, card in enumerate(state.planet_cards, 1):
            art.world(layer, card, 472, top + 17 * index, 12)
            layer.text(card.title(), 462, top + 17 * index, p.SMALL, align="right", bold=True)
        rules = state.game.rules
        scene.spot(Box(410, 6, 72, 42), tip=rules["influence.fund"].text)
        scene.spot(Box(415, top - 8, 67, 516 - top), tip=rules["production.cards"].text)

    def click(self, target: Hashable) -> Sequence[Action]:
        if isinstance(target, Action):
            return [target]
        assert isinstance(target, Target)
        pointer = self.pointer
        if target.kind == "seat":
            self.shown = target.number - 1
            return []
        pointer.require_turn()
        self.shown = pointer.seat
        meant = pointer.meaning(target._replace(which="") if target.kind == "shuttle" else target)
        if isinstance(meant, Action):
            if isinstance(meant, do.Load) and meant in pointer.legal and not pointer.shuttle:
                pointer.picked = Target("shuttle", number=meant.shuttle)
            return [meant]
        if pointer.doing == "move":  # Some shuttle is always picked to fly.
            pointer.picked = meant
        else:
            pointer.pick(meant)
        return []

    def controls(self) -> Sequence[Control]:
        return buttons.controls(self.pointer, self.shown) if self.sight.acting else ()

    def hint(self) -> str:
        return buttons.hint(self.pointer)

    def place_of(self, target: Hashable) -> Place | None:
        if isinstance(target, Target) and target.kind == "space":
            return Place(Space.read(target.which))
        return super().place_of(target)

    def panel(self, seat: int) -> str:
        return mat.panel(self.sight.position, seat, self.sight.overlooked)
