"""The map, with all that stands on it."""

import math
from typing import TypeAlias

from pbgames.living_planet.components import geometry
from pbgames.living_planet.components.pieces import amount, kind_of
from pbgames.living_planet.components.planet import Cell
from pbgames.living_planet.position import actions as do
from pbgames.living_planet.position.state import Position
from pbgames.living_planet.rules import naming
from pbgames.living_planet.rules.action_phase import pipelines
from pbgames.living_planet.rules.forecast import Forecast
from pbgames.living_planet.rules.setup import surveying
from pbgames.living_planet.rules.twists import maelstrom
from pbwidgets.boards.living_planet import art, hexagons, scenery, words
from pbwidgets.boards.living_planet.hand import Hand
from pbwidgets.boards.living_planet.layout import HEXAGON, LARGEST, ON_MAP
from pbwidgets.boards.living_planet.standing import standing
from pbwidgets.boards.pointing import Target
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.lettering import width_of
from pbwidgets.drawing.scene import WIDTH, Box, Layer, Map, Motion, Scene
from pbwidgets.drawing.shapes import Point, polar

_ZOOM_BUTTONS = 30, 95  # They lie over the window's bottom left corner.
# For a hexagon as it lies: what is under its Pipelines, what is over them, and its description.
Prints: TypeAlias = dict[tuple[str, Cell, int], tuple[Layer, Layer, str]]


class MapPicture:
    """It is drawn at one size, about one origin. The browser fits it to its `window`."""

    width = HEXAGON

    def __init__(self, state: Position, hand: Hand, window: Box, prints: Prints) -> None:
        """`prints` keeps what was drawn before, for the same set-up."""
        self.state, self.hand, self.window, self.prints = state, hand, window, prints
        self.planet, self.pack = state.planet, state.game.pack
        self.gaps: list[Cell] = []
        if hand.step == "ring":
            self.gaps = surveying.ring_gaps(state)
        elif hand.placing:
            origin = state.units[hand.seat][state.task.what].hexagon
            offered = (place.cell for place in hand.listed(do.Place))
            self.gaps = list(dict.fromkeys([*self.planet.gaps(origin), *offered]))
        self.zoom = HEXAGON / self.pack.scale.hexagon
        self.side = self.pack.scale.square * self.zoom
        self.notes: dict[str, str] = {}  # What to explain beside the map, by preview.

    def at(self, point: Point) -> Point:
        return point[0] * self.zoom, point[1] * self.zoom

    def extent(self) -> Box:
        centres = [geometry.centre(*cell, HEXAGON) for cell in (*self.planet.cells, *self.gaps)]
        xs, ys = zip(*centres, strict=True)
        across, down = HEXAGON / 2 + 2, HEXAGON * scenery.TALL / 2 + 2
        left, top = min(xs) - across, min(ys) - down
        bottom = max(ys) + down + 6  # A mod's marker hangs below its hexagon.
        wide, tall = _ZOOM_BUTTONS
        left = min([left, *(x - across - wide for x, y in centres if y + down / 2 > bottom - tall)])
        return Box(left, top, max(xs) + across - left, bottom - top)

    def square(self, site: str) -> Box:
        x, y = self.at(self.planet.sites[site].at)
        return Box(x - self.side / 2, y - self.side / 2, self.side, self.side)

    def draw(self, scene: Scene, before: Position | None) -> None:
        scene.map = Map(self.window, self.extent(), ON_MAP, LARGEST)
        for name in self.planet.tiles:
            self._hexagon(scene, name, before is not None and name not in before.planet.tiles)
        self._gaps(scene)
        for ends in self.state.pipelines:
            self._pipeline(scene["pipelines"], *ends, art.PIPE)
        for site in self.planet.sites:
            self._site(scene, site, before is not None and site not in before.buildings)
        self._units(scene, before)

    def _print(self, name: str) -> tuple[Layer, Layer, str]:
        tile, setup, lower, upper = self.planet.tiles[name], self.state.setup, Layer(), Layer()
        x, y = self.at(tile.centre)
        hexagons.draw(lower, setup, tile.entry, tile.sixths, (x, y), HEXAGON, upper=upper)
        parts = tile.entry.name.split() or [name]
        initials = "".join(part[0] for part in parts)
        labels = (tile.entry.name, initials if parts[-1].isdigit() else parts[0], initials)
        label = next((text for text in labels if width_of(text, p.TINY, True) < 24), "")
        if tile.entry.has_land and name not in setup.locations:
            upper.text(label, x, y - HEXAGON * 0.105, p.TINY, "#3d2d12", bold=True)
        return lower, upper, words.hexagon(setup, tile.entry)

    def _hexagon(self, scene: Scene, name: str, new: bool) -> None:
        tile, target = self.planet.tiles[name], Target("hexagon", name)
        (x, y), width = self.at(tile.centre), self.width
        if (lying := (name, tile.cell, tile.sixths)) not in self.prints:
            self.prints[lying] = self._print(name)
        lower, upper, about = self.prints[lying]
        scene["ground"].paste(lower)
        scene["buildings"].paste(upper)
        if name == self.state.setup.special.maelstrom:
            angle = maelstrom.marker(self.state) * math.tau / 6
            at = polar(width * 0.19, angle, x, y)
            scene["buildings"].stamp("arrow", *at, width * 0.13, p.GOLD, p.INK, angle=angle)
        lit, caption = self.hand.lit(target), about + words.holders(self.state, name)
        if lit or new or name in self.state.fired:
            colour = p.LIT if lit else p.TEXT if new else p.BAD
            scene["marks"].stamp(
                "hexagon", x, y, (width - 4) * scenery.TALL, None, colour, stroke=3
            )
        if lit:
            scene["marks"].stamp("disc", x, y + width * 0.06, width * 0.1, p.LIT, p.INK)
        area = hexagons.outline(x, y, width)
        tip, caption = (caption, "") if width_of(caption, p.BODY) > WIDTH else ("", caption)
        title = tile.entry.name
        scene.spot(area, target, tip=tip, caption=caption, lit=lit, title=title, on_map=True)

    def _gaps(self, scene: Scene) -> None:
        hand = self.hand
        if not hand.placing:
            return
        self._ghost(scene, hand.hexagon, hand.degrees)
        turnable = {place.cell for place in hand.listed(do.Place) if place.hexagon == hand.hexagon}
        for cell in self.planet.rim():
            lit = hand.lit(Target("gap", str(cell)))
            refused = self.state.why_not(do.Place(hand.hexagon, cell, hand.degrees))
            note = "fits" if lit else "turn it" if cell in turnable else "no fit"
            self._gap(scene, cell, refused.reason if refused else "", note)

    def _ghost(self, scene: Scene, hexagon: str, degrees: int) -> None:
        ghost, entry = scene.preview("ghost", on_map=True), self.pack.hexagons[hexagon]
        hexagons.draw(ghost, self.state.setup, entry, degrees // 60, (0, 0), HEXAGON)
        ghost.stamp("hexagon", 0, 0, HEXAGON * scenery.TALL, p.fade(p.TEXT, 0.15), p.TEXT, stroke=2)

    def _gap(self, scene: Scene, cell: Cell, refusal: str, note: str) -> None:
        """Any place on the rim says why it will not do, but only the likely ones are drawn."""
        (x, y), layer, lit = geometry.centre(*cell, HEXAGON), scene["marks"], not refusal
        if cell in self.gaps:
            fill, line = (p.fade(p.LIT, 0.16), p.LIT) if lit else (p.PANEL, p.LINE)
            layer.stamp("hexagon", x, y, (HEXAGON - 8) * scenery.TALL, fill, line, stroke=2)
            layer.text(note, x, y, p.BODY, p.LIT if lit else p.MUTED, bold=lit)
        scene.spot(
            hexagons.outline(x, y, HEXAGON),
            Target("gap", str(cell)),
            caption=refusal or "Click to place it here.",
            preview="ghost",
            shift=(x, y),
            lit=lit,
            title=f"gap {naming.gap_title(self.state, cell)}",
            on_map=True,
        )

    def _pipeline(self, layer: Layer, one: str, other: str, colour: str) -> None:
        start, end = map(self.at, self.planet.route(one, other).segment)
        layer.line(start, end, p.INK, self.zoom * 5)
        layer.line(start, end, colour, self.zoom * 3)

    def _site(self, scene: Scene, site: str, new: bool) -> None:
        state, hand, box, side = self.state, self.hand, self.square(site), self.side
        target, square = Target("site", site), self.planet.sites[site].square
        building = state.buildings.get(site)
        asked = bool(hand.step) and state.task.at == site
        if new and building and not (square.printed or asked):
            scene["buildings"].box(box.inset(-3), None, p.TEXT, stroke=2, radius=side / 5)
        art.site(scene["buildings"], state, site, box)
        action, lit = hand.meaning(target), hand.lit(target)
        whole_hexagon = isinstance(action, do.Fire | do.Rescue) or (
            isinstance(action, do.Move | do.Deploy) and action.place != site
        )
        lit = lit and not whole_hexagon
        if lit or asked or site == hand.site:
            colour = p.LIT if lit else p.GOLD
            scene["pipelines"].box(box.inset(-2.5), None, p.INK, stroke=4.5, radius=side / 5)
            scene["pipelines"].box(box.inset(-2.5), None, colour, stroke=2.5, radius=side / 5)
        title, preview = naming.site_title(state, site), ""
        caption = words.site(state, site, title)
        if building and (preview := f"about {building.kind}") not in self.notes:
            about = words.building_type(state, building.entry)
            self.notes[preview] = f"{building.entry.name}.{about}"
        if isinstance(action, do.Connect) and state.setup.scenario.supply.pipelines:
            preview, caption = str(target), self._pipeline_caption(action)
            layer = scene.preview(preview, on_map=True)
            self._pipeline(layer, action.one, action.other, p.LIT if lit else p.BAD)
        scene.spot(box, target, caption=caption, preview=preview, lit=lit, title=title, on_map=True)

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
            if not own:  # A click goes through it, to where it stands.
                kind = "site" if unit.site else "hexagon"
                target = Target(kind, unit.site or unit.hexagon, f"{seat} {name}")
            title = words.unit(state, seat, name)
            caption = f"{title}{words.condition(unit)}."
            if isinstance(heal := hand.meaning(target), do.Heal):
                caption += f" Click to heal it, {words.healing(state, seat, heal.unit)}."
            area = Box(x - size * 0.55, y - size * 0.55, size * 1.1, size * 1.1)
            scene.spot(area, target, caption=caption, lit=lit, title=title, on_map=True)

    def mark(self, layer: Layer, coming: Forecast, producing: bool = True) -> None:
        """Ring what a die will make produce, and outline what it will strike."""
        for strike in coming.strikes:
            x, y = self.at(self.planet.tiles[strike.hexagon].centre)
            size = (self.width - 9) * scenery.TALL
            layer.stamp("hexagon", x, y, size, p.fade(art.DANGER, 0.14), art.DANGER, stroke=3)
        for site in coming.sites if producing else ():
            box = self.square(site)
            layer.stamp("disc", box.x, box.y, self.side * 1.6, None, p.INK, stroke=4.5)
            layer.stamp("disc", box.x, box.y, self.side * 1.6, None, p.GOLD, stroke=2.5)
