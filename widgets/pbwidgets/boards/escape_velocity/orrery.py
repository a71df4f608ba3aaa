"""An orrery: the board's sky through time, a route flown over it, and its launch windows."""

from collections.abc import Hashable
from typing import Any

import ipywidgets as w

from pbgames import Error, Game, State
from pbgames.escape_velocity import Planner, Route
from pbwidgets.boards.escape_velocity import art, voyage
from pbwidgets.boards.escape_velocity.system import System, draw_margins
from pbwidgets.drawing.canvas import Canvas
from pbwidgets.drawing.scene import Layer, Scene
from pbwidgets.drawing.stars import draw_stars
from pbwidgets.table.guarded import LOCK, Guarded
from pbwidgets.table.parts import Quiet, button, styled
from pbwidgets.table.shell import full_screen_button

_ON_MAP = ("map", "ghosts", "route", "bodies", "shuttle")
_LAYERS = ("stars", *_ON_MAP, "chart", "notes")
_DEPARTURES = 36
_FURTHEST = 1000  # Each round up to the departure is an entry of a menu.
_ROUND_MS = 750


class Orrery(Guarded):
    """Explore the orbits of a game of Escape Velocity, or of one of its positions.

    `route` is the trip on show, and `errors` collects what any callback has raised.
    """

    def __init__(
        self,
        source: Game | State,
        origin: str = "earth",
        destination: str = "mars",
        drive: str | None = None,
        departure: int | None = None,
    ) -> None:
        super().__init__()
        self._planner = planner = Planner(source)
        self.route: Route = planner.route(origin, destination, drive, departure)
        game, first = planner.game, planner.round
        last = max(first + _DEPARTURES - 1, self.route.departure)
        if not first <= self.route.departure <= first + _FURTHEST:
            raise Error(f"The departure must be from round {first} to {first + _FURTHEST}.")
        if origin not in game.locations:
            raise Error(f"An orrery's trip starts at a location, not at space {origin}.")
        self._system = System(game, voyage.WINDOW)
        self._stars, self._map = Layer(), Layer()
        draw_stars(self._stars)
        self._system.draw_map(self._map)
        self._windows: dict[tuple[str, str], dict[str, dict[int, int]]] = {}
        self._drawn: int | None = None
        self._flying, self._quiet = False, Quiet()

        places = [(name.title(), name) for name in game.locations]
        drives = [(game.pack.drives[key].name, key) for key in game.drives]
        self._origin = _menu("From", places, origin)
        self._destination = _menu("To", [*places, ("Any asteroid", "belt")], destination)
        self._drive = _menu("Drive", drives, self.route.drive)
        rounds = [(f"Round {n}", n) for n in range(first, last + 1)]
        self._departure = _menu("Depart", rounds, self.route.departure)
        span = {
            "value": self.route.departure,
            "min": first,
            "max": max(last + 12, self.route.arrival),
        }
        # It keeps time out of sight, since its own buttons have no names.
        self._play = w.Play(**span, interval=_ROUND_MS, layout={"display": "none"})
        self._run = button("Play", self._guard(self._toggle), "play")
        self._run.layout.width = "90px"
        self._play.observe(self._show_playing, "playing")
        self._round = w.IntSlider(**span, description="Round", layout={"flex": "1"})
        self._link = w.link((self._play, "value"), (self._round, "value"))
        fly = w.Button(
            description="Fly it", icon="rocket", button_style="primary", layout={"width": "90px"}
        )
        fly.on_click(self._guard(lambda _: self._fly()))
        self._message = w.HTML()
        self._canvas = Canvas(_LAYERS, art.SHAPES, self._guard(self._click), lambda key: None, LOCK)
        menus = (self._origin, self._destination, self._drive, self._departure)
        for menu in menus:
            self._quiet.observe(menu, self._guard(self._replan))
        self._quiet.observe(self._round, self._guard(self._tick))
        self.children = [
            self._shell,
            w.HBox([*menus, fly, full_screen_button()]),
            styled(w.Box([self._canvas.view]), "pb-frame"),
            styled(w.HBox([self._play, self._run, self._round]), "pb-timeline"),
            self._message,
            self._trouble,
        ]
        self.add_class("pb-orrery")
        self._draw()

    def __repr__(self) -> str:
        return f"<Orrery: {repr(self.route)[1:-1]}>"

    def _redraw(self) -> None:
        self._message.value = self._notice  # Each callback draws for itself, once, so as to glide.

    def _replan(self, _: object = None) -> None:
        self.route = self._planner.route(
            self._origin.value, self._destination.value, self._drive.value, self._departure.value
        )
        self._rewind()

    def _rewind(self) -> None:
        self._flying = False
        with self._quiet:
            self._play.playing = False
            self._play.max = self._round.max = max(self._round.max, self.route.arrival)
            self._round.value = self.route.departure
        self._draw()

    def _fly(self) -> None:
        self._rewind()
        self._flying = self._play.playing = bool(self.route.legs)

    def _toggle(self) -> None:
        self._flying = False
        self._play.playing = not self._play.playing

    def _show_playing(self, _: object) -> None:
        label = "Pause" if self._play.playing else "Play"
        self._run.description, self._run.tooltip, self._run.icon = label, label, label.lower()

    def _click(self, target: Hashable) -> None:
        assert isinstance(target, voyage.Window)
        with self._quiet:
            self._drive.value, self._departure.value = target
        self._replan()
        self._fly()

    def _tick(self, _: object) -> None:
        if self._flying and self._round.value >= self.route.arrival:
            self._flying = self._play.playing = False
        self._draw()

    def _times(self) -> dict[str, dict[int, int]]:
        """The launch windows of the chosen trip. A drive that cannot make it has none."""
        trip = self._origin.value, self._destination.value
        if trip not in self._windows:
            self._windows[trip] = {}
            for drive in self._planner.game.drives:
                try:
                    self._windows[trip][drive] = self._planner.windows(
                        *trip, drive, rounds=_DEPARTURES
                    )
                except Error:
                    self._windows[trip][drive] = {}
        return self._windows[trip]

    def _draw(self) -> None:
        scene, planner, system, now = Scene(_LAYERS), self._planner, self._system, self._round.value
        then = self._drawn if self._drawn is not None and abs(now - self._drawn) == 1 else now
        scene.layers.update(stars=self._stars, map=self._map)
        scene.map = system.on_stage(_ON_MAP)
        system.draw_ghosts(scene["ghosts"], planner.sky(now), 3)
        system.draw_bodies(scene["bodies"], planner.sky(now), planner.sky(then), now - then)
        draw_margins(scene, scene["notes"], system.window, now)
        voyage.draw_route(scene, system, self.route, now, then)
        itinerary, chart = voyage.panels(self._times())
        voyage.draw_itinerary(scene["notes"], itinerary, planner, self.route, now)
        voyage.draw_windows(scene, chart, planner, self._times(), self.route)
        self._canvas.show(scene)
        self._drawn = now


def _menu(label: str, options: list[tuple[str, Any]], value: object) -> Any:
    look = {
        "style": {"description_width": "initial"},
        "layout": {"flex": "1", "width": "auto", "margin": "2px 12px 2px 0"},
    }
    return w.Dropdown(options=options, value=value, description=label, **look)
