"""The spaces of the map as spots, and the flights that the shuttle in hand can make."""

from pbgames.core.words import capital, count, series
from pbgames.escape_velocity.components.orbits import Space, assists
from pbgames.escape_velocity.components.places import THE
from pbgames.escape_velocity.position import actions as do
from pbgames.escape_velocity.rules import movement
from pbwidgets.boards.escape_velocity.painter import Painter
from pbwidgets.boards.escape_velocity.system import ROUNDS_AHEAD, System
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Stamp


class Spaces:
    def __init__(self, system: System) -> None:
        self.system = system
        self.targets = {space: Target("space", str(space)) for space in system.areas}
        self._titles = {space: capital(name) for space, name in system.game.space_names.items()}

    def draw(self, paint: Painter) -> None:
        """Every space has a spot that never changes, so it is sent once. Others lie over it."""
        scene, state, system = paint.scene, paint.state, self.system
        for space, area in system.areas.items():
            title = self._titles[space]
            scene.spot(area, self.targets[space], caption=title, title=title, on_map=True)
        for body, space in state.sky.items():
            title, area = f"Orbit round {THE[body]}", self._wide(space)
            caption = f"{title}, at {state.game.space_names[space]}"
            scene.spot(area, self.targets[space], caption=caption, title=title, on_map=True)

    def draw_flights(self, paint: Painter) -> None:
        pointer = paint.pointer
        ghosts = self.system.ghosts(paint.state.sky, ROUNDS_AHEAD)
        for action in pointer.legal:
            if isinstance(action, do.Fly) and action.shuttle == pointer.shuttle:
                self._draw_flight(paint, action, ghosts.get(action.space))

    def _wide(self, space: Space) -> Stamp:
        area = self.system.areas[space]
        return Stamp("disc", area.x, area.y, 18, 18)

    def _draw_flight(self, paint: Painter, flight: do.Fly, ghost: tuple[str, int] | None) -> None:
        scene, state, pointer, space = paint.scene, paint.state, paint.pointer, flight.space
        path, body = movement.course(state, pointer.seat, flight)[0], state.body_at(space)
        helpers = series(THE[planet] for planet in assists(path, state.sky))
        area = self._wide(space) if body or ghost else self.system.areas[space]
        colour = p.GOLD if helpers else p.LIT
        if body or ghost:
            scene["reach"].stamp("disc", area.x, area.y, 25 if body else 18, None, colour, stroke=2)
        if helpers:
            corner = 9 if body or ghost else 0
            scene["reach"].stamp("spark", area.x + corner, area.y - corner, 13, colour)
        elif not body and not ghost:
            scene["reach"].stamp("disc", area.x, area.y, 8, p.fade(colour, 0.55), colour)
        self.system.draw_path(scene.preview(str(space), on_map=True), path, p.TEXT)
        title = capital(state.game.place_name(space, state.sky))
        caption = f"{title}: {count(len(path) - 1, 'step')}"
        if helpers:
            caption += f", assisted by {helpers}"
        if path[0] != pointer.player.shuttles[pointer.shuttle - 1].space:
            caption += ", after staying behind"
        if ghost:
            caption += f". {THE[ghost[0]]} is here in {count(ghost[1], 'round')}"
        target, preview = self.targets[space], str(space)
        scene.spot(
            area, target, caption=caption, preview=preview, lit=True, title=title, on_map=True
        )
