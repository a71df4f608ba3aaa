"""The map, with all that stands on it."""

import copy
import math

from pbgames.living_planet.components import geometry
from pbgames.living_planet.components.pieces import amount, kind_of, unit_title
from pbgames.living_planet.components.planet import Cell
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules.action_phase import pipelines
from pbgames.living_planet.rules.forecast import Forecast
from pbgames.living_planet.rules.setup import surveying
from pbgames.living_planet.rules.twists import maelstrom
from pbwidgets.boards.living_planet import art, hexagons, notes, scenery, words
from pbwidgets.boards.living_planet.hand import Hand
from pbwidgets.boards.living_planet.standing import standing
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.lettering import width_of
from pbwidgets.drawing.scene import Box, Layer, Motion, Scene
from pbwidgets.drawing.shapes import Point, polar

WIDEST = 180  # A hexagon's width on a small map, and in a close-up.
READABLE = 115  # Below this width, pointing at a hexagon shows it large in LENS.
LENS = Box(6, 182, 200, 328)


class MapPicture:
    """The whole map fits its box, so it shrinks as it grows, unless one part is shown close up."""

    def __init__(self, state: Position, hand: Hand, box: Box, close_up: str = "") -> None:
        self.state, self.hand, self.box = state, hand, box
        self.planet, self.pack = state.planet, state.game.pack
        self.gaps: list[Cell] = []
        if hand.step == "ring":
            self.gaps = surveying.ring_gaps(state)
        elif hand.placing:
            origin = state.units[hand.seat][state.task.what].hexagon
            offered = (place.cell for place in hand.listed(do.Place))
            self.gaps = list(dict.fromkeys([*self.planet.gaps(origin), *offered]))
        self.fit(close_up)

    def fit(self, close_up: str = "") -> None:
        size, box = self.pack.scale.hexagon, self.box
        xs, ys = zip(
            *(geometry.centre(q, r, size) for q, r in (*self.planet.cells, *self.gaps)), strict=True
        )
        wide, tall = max(xs) - min(xs) + size, max(ys) - min(ys) + size * scenery.TALL
        self.zoom = min(box.width / wide, box.height / tall, WIDEST / size)
        self.middle = (max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2
        if close_up:
            self.zoom, self.middle = WIDEST / size, self.planet.tiles[close_up].centre

    @property
    def width(self) -> float:
        return self.pack.scale.hexagon * self.zoom

    @property
    def side(self) -> float:
        return self.pack.scale.square * self.zoom

    def at(self, point: Point) -> Point:
        return (
            self.box.x + (point[0] - self.middle[0]) * self.zoom,
            self.box.y + (point[1] - self.middle[1]) * self.zoom,
        )

    def _shows(self, x: float, y: float) -> bool:
        return self.box.left < x < self.box.right and self.box.top < y < self.box.bottom

    def square(self, site: str) -> Box:
        x, y = self.at(self.planet.sites[site].at)
        return Box(x - self.side / 2, y - self.side / 2, self.side, self.side)

    def draw(self, scene: Scene, before: Position | None) -> None:
        for name in self.planet.tiles:
            self._hexagon(scene, name, before is not None and name not in before.planet.tiles)
        self._gaps(scene)
        for ends in self.state.pipelines:
            self._pipeline(scene["pipelines"], *ends, art.PIPE)
        for site in self.planet.sites:
            self._site(scene, site, before is not None and site not in before.buildings)
        self._units(scene, before)
        if self.width < READABLE and not self.hand.building_at:  # It would cover the menu.
            for name in self.planet.tiles:
                self._magnify(scene.preview(_lens(name)), name)

    def _ground(self, layer: Layer, upper: Layer, name: str) -> None:
        tile, width = self.planet.tiles[name], self.width
        x, y = self.at(tile.centre)
        hexagons.draw(layer, self.state.setup, tile.entry, tile.sixths, (x, y), width, upper=upper)
        size, parts = min(11, width * 0.085), tile.entry.name.split() or [name]
        initials = "".join(part[0] for part in parts)
        labels = (tile.entry.name, initials if parts[-1].isdigit() else parts[0], initials)
        label = next((text for text in labels if width_of(text, size, True) < width * 0.22), "")
        if tile.entry.has_land and name not in self.state.setup.locations:
            layer.text(label, x, y - width * 0.105, size, "#3d2d12", bold=True)
        if name == self.state.setup.special.maelstrom:
            angle = maelstrom.marker(self.state) * math.tau / 6
            at = polar(width * 0.19, angle, x, y)
            upper.stamp("arrow", *at, width * 0.13, p.GOLD, p.INK, angle=angle)

    def _magnify(self, layer: Layer, name: str) -> None:
        """One hexagon at a readable size beside the map, over a list of its buildings."""
        state, tile, lens = self.state, self.planet.tiles[name], copy.copy(self)
        lens.box, lens.middle = LENS._replace(height=224), tile.centre
        lens.zoom = WIDEST / self.pack.scale.hexagon
        layer.box(LENS, p.SPACE, p.LINE)
        lens._ground(layer, layer, name)
        for row, site in enumerate(site for site in tile.sites if site in state.buildings):
            art.site(layer, state, site, lens.square(site))
            owner = state.names[state.control[site]] if site in state.control else "nobody"
            text, y = f"{state.buildings[site]}: {owner}", lens.box.bottom + 10 + row * 16
            layer.text(text, LENS.left + 8, y, p.SMALL, align="left", room=LENS.width - 16)
        for (seat, unit), (x, y, size) in standing(lens, state, name).items():
            art.unit(layer, kind_of(unit), seat, x, y, size, not state.units[seat][unit].fallen)

    def _hexagon(self, scene: Scene, name: str, new: bool) -> None:
        tile, target = self.planet.tiles[name], Target("hexagon", name)
        (x, y), width = self.at(tile.centre), self.width
        self._ground(scene["ground"], scene["buildings"], name)
        lit, caption = self.hand.lit(target), words.placed(self.state, name)
        if self.hand.meaning(target) is None and not self.hand.placing and len(caption) < 125:
            caption += " Click to zoom."
        if lit or new or name in self.state.fired:
            colour = p.LIT if lit else p.TEXT if new else p.BAD
            scene["marks"].stamp(
                "hexagon", x, y, (width - 4) * scenery.TALL, None, colour, stroke=3
            )
        if lit:
            scene["marks"].stamp("disc", x, y + width * 0.06, width * 0.1, p.LIT, p.INK)
        area = hexagons.outline(x, y, width)
        scene.spot(area, target, caption=caption, preview=_lens(name), lit=lit)

    def _gaps(self, scene: Scene) -> None:
        hand, layer, width = self.hand, scene["marks"], self.width
        if not hand.placing:
            return
        ghost, entry = scene.preview("ghost"), self.pack.hexagons[hand.hexagon]
        hexagons.draw(ghost, self.state.setup, entry, hand.degrees // 60, (0, 0), width)
        ghost.stamp("hexagon", 0, 0, width * scenery.TALL, p.fade(p.TEXT, 0.15), p.TEXT, stroke=2)
        turnable = {place.cell for place in hand.listed(do.Place) if place.hexagon == hand.hexagon}
        for cell in self.planet.rim():
            x, y = self.at(geometry.centre(*cell, self.pack.scale.hexagon))
            if (
                abs(x - self.box.x) * 2 + width > self.box.width + 1
                or abs(y - self.box.y) * 2 + width > self.box.height + 1
            ):
                continue
            target = Target("gap", str(cell))
            lit = hand.lit(target)
            if cell in self.gaps:
                fill, line = (p.fade(p.LIT, 0.16), p.LIT) if lit else (p.PANEL, p.LINE)
                layer.stamp("hexagon", x, y, (width - 8) * scenery.TALL, fill, line, stroke=2)
                note = "fits" if lit else "turn it" if cell in turnable else "no fit"
                layer.text(note, x, y, p.BODY, p.LIT if lit else p.MUTED, bold=lit)
            refused = self.state.why_not(do.Place(hand.hexagon, cell, hand.degrees))
            caption = refused.reason if refused else "Click to place it here."
            area = hexagons.outline(x, y, width)
            scene.spot(area, target, caption=caption, preview="ghost", shift=(x, y), lit=lit)

    def _pipeline(self, layer: Layer, one: str, other: str, colour: str) -> None:
        start, end = map(self.at, self.planet.route(one, other).segment)
        layer.line(start, end, p.INK, self.zoom * 5)
        layer.line(start, end, colour, self.zoom * 3)

    def _site(self, scene: Scene, site: str, new: bool) -> None:
        state, hand, box, side = self.state, self.hand, self.square(site), self.side
        target, (hexagon, _, square) = Target("site", site), self.planet.sites[site]
        building = state.buildings.get(site)
        if new and building and not square.printed:
            scene["buildings"].box(box.inset(-3), None, p.TEXT, stroke=2, radius=side / 5)
        art.site(scene["buildings"], state, site, box)
        action, lit = hand.meaning(target), hand.lit(target)
        whole_hexagon = isinstance(action, do.Fire) or (
            isinstance(action, do.Move | do.Deploy) and action.place != site
        )
        asked = bool(hand.step) and state.task.at == site
        if (lit and not whole_hexagon) or asked or site == hand.site:
            colour = p.LIT if lit else p.GOLD
            scene["pipelines"].box(box.inset(-4), None, p.INK, stroke=5, radius=side / 5)
            scene["pipelines"].box(box.inset(-4), None, colour, stroke=3, radius=side / 5)
        empty = f"An empty {square.terrain} square ({site}): {words.square(state.setup, square)}."
        caption, preview = words.building(state, site) if building else empty, _lens(hexagon)
        if building:
            preview = f"about {building.kind}"
            if preview not in scene.previews:
                about = words.building_type(state, building.entry)
                notes.draw(scene.preview(preview), f"{building.entry.name}.{about}")
        if isinstance(action, do.Connect) and state.setup.scenario.supply.pipelines:
            preview, caption = str(target), self._pipeline_caption(action)
            self._pipeline(
                scene.preview(preview), action.one, action.other, p.LIT if lit else p.BAD
            )
        scene.spot(box, target, caption=caption, preview=preview, lit=lit)

    def _pipeline_caption(self, action: do.Connect) -> str:
        refused = self.state.why_not(action)
        if refused and refused.rule != "pipeline.cost":  # What a player can pay is their secret.
            return refused.reason
        route = self.planet.route(action.one, action.other)
        cost = (
            pipelines.cost(self.state, route.size) if route.size and self.hand.step == "act" else 0
        )
        price = amount(cost, self.pack.pipelines.paid_in) if cost else "free"
        return f"{route.length:.0f} mm: a {route.size} Pipeline, {price}."

    def _units(self, scene: Scene, before: Position | None) -> None:
        state, hand, layer = self.state, self.hand, scene["units"]
        were = standing(self, before) if before else {}
        for (seat, name), (x, y, size) in standing(self, state).items():
            unit, (old_x, old_y, _) = state.units[seat][name], were.get((seat, name), (x, y, 0))
            own, target = bool(hand.step) and seat == hand.seat, Target("unit", name)
            lit = (
                own and hand.lit(target) and not (unit.site and hand.lit(Target("site", unit.site)))
            )
            if lit or (own and name == hand.unit):
                scene["marks"].stamp("disc", x, y, size * 1.35, p.LIT if lit else p.GOLD, p.INK)
            with layer.moving(
                Motion(dx=old_x - x, dy=old_y - y) if (old_x, old_y) != (x, y) else None
            ):
                art.unit(layer, kind_of(name), seat, x, y, size, not unit.fallen)
            if not own:
                target = Target("site", unit.site) if unit.site else Target("hexagon", unit.hexagon)
            fallen = ", out of action" if unit.fallen else ", a passenger" if unit.aboard else ""
            caption = f"{state.names[seat]}'s {unit_title(name)}{fallen}."
            if isinstance(heal := hand.meaning(target), do.Heal):
                caption += f" Click to heal it, {words.healing(state, seat, heal.unit)}."
            area = Box(x - size * 0.55, y - size * 0.55, size * 1.1, size * 1.1)
            scene.spot(area, target, caption=caption, preview=_lens(unit.hexagon), lit=lit)

    def mark(self, layer: Layer, coming: Forecast, producing: bool = True) -> None:
        """Ring what a die will make produce, and outline what it will strike."""
        for strike in coming.strikes:
            x, y = self.at(self.planet.tiles[strike.hexagon].centre)
            if self._shows(x, y):
                size = (self.width - 9) * scenery.TALL
                layer.stamp("hexagon", x, y, size, p.fade(art.DANGER, 0.14), art.DANGER, stroke=3)
        for site in coming.sites if producing else ():
            box = self.square(site)
            if self._shows(box.x, box.y):
                layer.stamp("disc", box.x, box.y, self.side * 1.6, None, p.INK, stroke=4.5)
                layer.stamp("disc", box.x, box.y, self.side * 1.6, None, p.GOLD, stroke=2.5)


def _lens(hexagon: str) -> str:
    return f"lens {hexagon}"
