"""What the orrery draws of a trip: its route, its itinerary and its launch windows."""

from collections.abc import Mapping
from typing import NamedTuple

from pbgames.core.words import count, series
from pbgames.escape_velocity import Planner, Route
from pbgames.escape_velocity.places import THE
from pbwidgets.boards.escape_velocity import art
from pbwidgets.boards.escape_velocity.system import System
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Box, Layer, Scene

ITINERARY = Box(492, 6, 462, 196)
CHART = Box(492, 208, 462, 302)
_LINES = 8


class Window(NamedTuple):
    drive: str
    departure: int

    def __str__(self) -> str:
        return f"window {self.drive} {self.departure}"


def draw_route(scene: Scene, system: System, route: Route, now: int, then: int) -> None:
    """The legs flown are bright, and those to come faint. Each stop shows its round."""
    layer, stops = scene["route"], {leg.round + 1: leg.end for leg in route.legs}
    for leg in route.legs:
        flown = leg.round < now
        path = (leg.start, *leg.path) if leg.ride else leg.path
        system.draw_path(
            layer, path, p.LIT if flown else p.mix(p.SPACE, p.TEXT, 0.75), 3.2 if flown else 1.8
        )
    for leg in route.legs:
        for space in leg.path[1:-1]:
            if any(system.game.first_sky[name].ring == space.ring for name in leg.assists):
                layer.stamp("spark", *system.at(space), 20, p.GOLD, p.INK)
    for space, round in {space: round for round, space in stops.items()}.items():
        if round != now and space != stops.get(now):
            art.badge(layer, round, *system.at(space), p.LIT if round < now else p.TEXT, 15)
    if route.legs:
        colour = art.colour_of(route.destination)
        layer.stamp("disc", *system.at(route.legs[-1].end), 27, None, colour, stroke=2)
        stops[route.departure] = route.legs[0].start
    if now in stops:
        x, y = system.at(stops[now])
        docked = 17 * (now in (route.departure, route.arrival))
        with scene["shuttle"].moving(system.glide(stops.get(then), stops[now], now - then)):
            scene["shuttle"].stamp("disc", x, y + docked, 26, p.fade(p.LIT, 0.25))
            art.shuttle(scene["shuttle"], p.TEXT, "", x, y + docked, 17)


def draw_itinerary(layer: Layer, planner: Planner, route: Route, now: int) -> None:
    box, left = ITINERARY, ITINERARY.left + 12
    layer.box(box, p.PANEL)
    drive = planner.game.pack.drives[route.drive].name
    title = f"{str(route.origin).title()} to {THE[route.destination]} by {drive}"
    layer.text(title, left, box.top + 18, p.LARGE, align="left", bold=True, room=box.width - 24)
    helped = (
        f"assists from {series(map(str.title, route.assists))}" if route.assists else "no assists"
    )
    time = f"{count(route.rounds, 'round')} ({2 * route.rounds} months)"
    facts = f"{time}, ${route.fuel} of fuel for one cargo, {helped}"
    layer.text(facts, left, box.top + 39, 12, p.GOLD, align="left", room=box.width - 24)
    lines = [(leg.round, str(leg)) for leg in route.legs]
    lines.append(
        (
            route.arrival,
            f"Round {route.arrival}: in orbit, ready to deliver to {THE[route.destination]}.",
        )
    )
    first = max(min(now - route.departure - _LINES // 2, len(lines) - _LINES), 0)
    for index, (round, text) in enumerate(lines[first : first + _LINES]):
        y = box.top + 62 + 17 * index
        if round == now:
            layer.stamp("arrow", left + 4, y, 8, p.LIT)
        colour = p.TEXT if round == now else p.MUTED
        layer.text(
            text, left + 14, y, 12, colour, align="left", bold=round == now, room=box.width - 36
        )


def draw_windows(
    scene: Scene, planner: Planner, times: Mapping[str, Mapping[int, int]], route: Route
) -> None:
    """One strip for each drive, all on the same scale, so that a shorter bar is a faster trip."""
    layer, left = scene["chart"], CHART.left + 12
    layer.box(CHART, p.PANEL)
    layer.text("Launch windows", left, CHART.top + 15, p.BODY + 1, align="left", bold=True)
    key = "bar height: trip time; a dot: the drive's best; click to fly"
    layer.text(key, CHART.right - 10, CHART.top + 16, p.SMALL, p.MUTED, align="right")
    longest = max((n for trips in times.values() for n in trips.values()), default=0) or 1
    plot = Box(left + 96, CHART.top + 30, CHART.width - 118, CHART.height - 54)
    layer.text("departure round", left, plot.bottom + 12, p.SMALL, p.MUTED, align="left")
    labelled = False
    for (drive, trips), strip in zip(times.items(), plot.split(1, len(times), 6), strict=True):
        name, chosen = planner.game.pack.drives[drive].name, drive == route.drive
        best, worst = min(trips.values(), default=0), max(trips.values(), default=0)
        span = f"{best} to {worst} rounds" if best < worst else count(best, "round")
        layer.text(
            name,
            left,
            strip.y - 5,
            11,
            p.GOLD if chosen else p.TEXT,
            align="left",
            bold=chosen,
            room=98,
        )
        layer.text(span if trips else "no route", left, strip.y + 9, 10.5, p.MUTED, align="left")
        layer.line((strip.left, strip.bottom), (strip.right, strip.bottom), p.LINE, 1)
        for (departure, rounds), cell in zip(
            trips.items(), strip.split(len(trips) or 1), strict=False
        ):
            height = max(strip.height * rounds / longest, 1)
            colour = (
                p.GOLD
                if chosen and departure == route.departure
                else p.LIT
                if rounds == best
                else "#6577b5"
            )
            layer.box(
                Box(cell.left + 1, cell.bottom - height, cell.width - 2, height), colour, radius=0
            )
            if rounds == best:
                layer.stamp("disc", cell.x, cell.bottom - min(height / 2, 5), 3.5, p.INK)
            if not labelled and departure % 6 == 1:
                layer.text(str(departure), cell.x, plot.bottom + 12, p.SMALL, p.MUTED)
            window, caption = (
                Window(drive, departure),
                f"{name}, leaving in round {departure}: {count(rounds, 'round')}",
            )
            scene.preview(str(window)).box(cell, None, p.TEXT, radius=0)
            scene.spot(cell, window, caption=caption, preview=str(window), lit=True)
        labelled = labelled or bool(trips)
