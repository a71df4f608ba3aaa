"""What the orrery draws of a trip: its route, its itinerary and its launch windows."""

import itertools
from collections.abc import Mapping
from typing import NamedTuple

from pbgames.core.words import count, series
from pbgames.escape_velocity import Planner, Route
from pbgames.escape_velocity.components.places import THE
from pbgames.escape_velocity.planner import ROUNDS_A_YEAR
from pbwidgets.boards.escape_velocity import art, trajectory
from pbwidgets.boards.escape_velocity.system import System, draw_line
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.lettering import wrap
from pbwidgets.drawing.scene import Box, Layer, Scene

Times = Mapping[str, Mapping[int, int]]  # For each drive and departure round, the trip's time.

WINDOW = Box(0, 0, 446, 512)
_SIDE = Box(450, 6, 506, 504)
_LINE, _MOST_LINES = 16, 9
_SLOWER = "#46579a"


class Window(NamedTuple):
    drive: str
    departure: int

    def __str__(self) -> str:
        return f"window {self.drive} {self.departure}"


def panels(times: Times) -> tuple[Box, Box]:
    """The itinerary's box and the chart's. They keep still while only the window changes."""
    height = 60 + _LINE * min(_longest(times) + 2, _MOST_LINES)
    left, top, width, whole = _SIDE
    return Box(left, top, width, height), Box(left, top + height + 6, width, whole - height - 6)


def _longest(times: Times) -> int:
    return max((rounds for trips in times.values() for rounds in trips.values()), default=0)


def draw_route(scene: Scene, system: System, route: Route, now: int, then: int) -> None:
    """The legs flown glow, and those to come are dotted. Each stop shows its round."""
    if not route.legs:
        return
    layer, curves = scene["route"], trajectory.curves(system, route)
    for leg in route.legs:
        system.draw_path(layer, leg.path, p.mix(p.SPACE, p.LIT, 0.32), 1)
        for space in leg.path:
            layer.stamp("disc", *system.at(space), 4.5, p.mix(p.SPACE, p.LIT, 0.7))
    flown = [point for curve in curves[: max(now - route.departure, 0)] for point in curve]
    for share, width in ((0.2, 8), (0.45, 5), (1, 2.4)):
        draw_line(layer, flown, p.mix(p.SPACE, p.LIT, share), width)
    for leg, curve in zip(route.legs, curves, strict=True):
        if leg.round >= now:
            for point in trajectory.spaced(curve, 5.5):
                layer.stamp("disc", *point, 2.8, p.TEXT)
        for space in trajectory.assist_spaces(system, leg):
            layer.stamp("spark", *system.at(space), 20, p.GOLD, p.INK)

    stops = {route.departure: route.legs[0].start} | {leg.round + 1: leg.end for leg in route.legs}
    colour = art.colour_of(route.destination)
    layer.stamp("disc", *system.at(stops[route.arrival]), 27, None, colour, stroke=2)
    for space, round in {space: round for round, space in stops.items()}.items():
        if space != stops.get(now):
            art.badge(
                layer,
                round,
                *system.at(space),
                p.LIT if round < now else p.TEXT,
                16 if round < 100 else 21,
            )
    if now in stops:
        (x, y), layer, angle = system.at(stops[now]), scene["shuttle"], 0.0
        if route.departure < now < route.arrival:
            angle = trajectory.heading(*curves[now - route.departure][:2])
        else:
            y += 18  # In orbit: beside the body, not over it.
        motion = None
        if then in stops and then != now:
            sweep = trajectory.sweep(system, route.legs[min(now, then) - route.departure])
            motion = system.swing(stops[then], stops[now], sweep * (then - now))
        with layer.moving(motion):
            layer.stamp("disc", x, y, 26, p.fade(p.LIT, 0.25))
            layer.stamp("shuttle", x, y, 16, p.TEXT, p.INK, height=19, angle=angle)


def draw_itinerary(layer: Layer, box: Box, planner: Planner, route: Route, now: int) -> None:
    left = box.left + 12
    layer.box(box, p.PANEL)
    drive = planner.game.pack.drives[route.drive].name
    title = f"{str(route.origin).title()} to {THE[route.destination]} by {drive}"
    layer.text(title, left, box.top + 18, p.LARGE, align="left", bold=True, room=box.width - 24)
    helped = (
        f"assisted by {series(map(str.title, route.assists))}" if route.assists else "no assists"
    )
    time = f"{count(route.rounds, 'round')} ({2 * route.rounds} months)"
    facts = f"{time}, ${route.fuel} of fuel for one cargo, {helped}"
    layer.text(facts, left, box.top + 39, 12, p.GOLD, align="left", room=box.width - 24)
    legs = {leg.round: str(leg) for leg in route.legs}
    legs[route.arrival] = f"Round {route.arrival}: ready to deliver to {THE[route.destination]}."
    lines = [
        (round, index, line)
        for round, text in legs.items()
        for index, line in enumerate(wrap(text, box.width - 44, 12))
    ]
    past = sum(round < now for round, _, _ in lines)
    first = max(min(past - _MOST_LINES // 2, len(lines) - _MOST_LINES), 0)
    for row, (round, index, text) in enumerate(lines[first : first + _MOST_LINES]):
        y = box.top + 62 + _LINE * row
        if round == now and not index:
            layer.stamp("arrow", left + 4, y, 8, p.LIT)
        colour = p.TEXT if round == now else p.MUTED
        layer.text(text, left + (24 if index else 14), y, 12, colour, align="left")


def draw_windows(scene: Scene, box: Box, planner: Planner, times: Times, route: Route) -> None:
    """One strip for each drive, all on the same scale, so that a shorter bar is a faster trip."""
    layer, left = scene["chart"], box.left + 12
    layer.box(box, p.PANEL)
    layer.text("Launch windows", left, box.top + 15, p.BODY + 1, align="left", bold=True)
    key = "each bar is a trip's time in rounds; click one to fly it"
    layer.text(key, box.right - 10, box.top + 16, p.SMALL, p.MUTED, align="right")
    plot = Box(left + 96, box.top + 30, box.width - 114, box.height - 54)
    layer.text("departure round", left, plot.bottom + 12, p.SMALL, p.MUTED, align="left")
    departures = max(times.values(), key=len)
    for departure, column in zip(departures, plot.split(len(departures) or 1), strict=False):
        if departure % ROUNDS_A_YEAR == 1:
            layer.text(str(departure), column.x, plot.bottom + 12, p.SMALL, p.MUTED)
    longest = _longest(times) or 1
    for (drive, trips), strip in zip(times.items(), plot.split(1, len(times), 6), strict=True):
        name, chosen = planner.game.pack.drives[drive].name, drive == route.drive
        best, worst = min(trips.values(), default=0), max(trips.values(), default=0)
        span = f"{best} to {worst} rounds" if best < worst else count(best, "round")
        colour, y = p.GOLD if chosen else p.TEXT, strip.bottom - 7
        layer.text(name, left, y - 14, 11, colour, align="left", bold=chosen, room=96)
        layer.text(span if trips else "no route", left, y, 10.5, p.MUTED, align="left")
        layer.line((strip.left, strip.bottom), (strip.right, strip.bottom), p.LINE, 1)
        cells = strip.split(len(trips) or 1)
        for (departure, rounds), cell in zip(trips.items(), cells, strict=False):
            window, picked = Window(drive, departure), chosen and departure == route.departure
            colour = p.GOLD if picked else p.LIT if rounds == best else _SLOWER
            layer.box(_bar(cell, rounds, longest), colour, radius=2)
            if picked:
                layer.box(cell, None, p.GOLD, radius=2)
            title = f"{name}, leaving in round {departure}"
            caption = f"{title}: {count(rounds, 'round')}"
            scene.preview(str(window)).box(cell, None, p.TEXT, radius=2)
            scene.spot(cell, window, caption=caption, preview=str(window), lit=True, title=title)
        _number_bars(layer, cells, trips, longest)


def _bar(cell: Box, rounds: int, longest: int) -> Box:
    height = max((cell.height - 12) * rounds / longest, 1)  # Its number stands over it.
    return Box(cell.left + 0.7, cell.bottom - height, cell.width - 1.4, height)


def _number_bars(layer: Layer, cells: list[Box], trips: Mapping[int, int], longest: int) -> None:
    """Neighbours of one height share a number."""
    bars = zip(trips.values(), cells, strict=False)
    for rounds, run in itertools.groupby(bars, key=lambda pair: pair[0]):
        alike = [_bar(cell, rounds, longest) for _, cell in run]
        layer.text(str(rounds), (alike[0].x + alike[-1].x) / 2, alike[0].top - 6, p.TINY)
