"""Planet Unknown's components: its boards, its tiles, its cards and the station."""

from collections.abc import Sequence

from pbgames.planet_unknown.components.station import DEPOTS
from pbwidgets.boards.artists import NUMBERS, Artist, Part, Piece
from pbwidgets.boards.edits import Tool
from pbwidgets.boards.planet_unknown import art, station
from pbwidgets.boards.planet_unknown.workshop import decks
from pbwidgets.boards.planet_unknown.workshop.corporations import CorporationSheet
from pbwidgets.boards.planet_unknown.workshop.planets import PlanetSheet
from pbwidgets.boards.planet_unknown.workshop.shapes import SQUARE_WIDTH, ShapeSheet
from pbwidgets.drawing.card_faces import CARD_WIDTH
from pbwidgets.drawing.palette import SPACE
from pbwidgets.drawing.scene import STAGE, Box, Scene

PLANETS, CORPORATIONS, SHAPES = "Planets", "Corporations", "Tile shapes"
CIV_CARDS, OBJECTIVES, EVENTS, STATION = "Civ cards", "Objectives", "Events", "The station"
_KINDS = {
    "planets": PLANETS,
    "corporations": CORPORATIONS,
    "shapes": SHAPES,
    "civ_cards": CIV_CARDS,
    "objectives": OBJECTIVES,
    "events": EVENTS,
    "station": STATION,
}
_TITLES = {"station": STATION, "tiles": "Pairs of terrains", "solo": "Solo target"}
_RADIUS = 240

Sheet = PlanetSheet | CorporationSheet | ShapeSheet
_SHEETS: dict[str, type[Sheet]] = {
    PLANETS: PlanetSheet,
    CORPORATIONS: CorporationSheet,
    SHAPES: ShapeSheet,
}


class PlanetUnknownArtist(Artist):
    layers = ("ground", "main", "tiles", "pieces", "lights")
    shapes = art.SHAPES
    chosen_by = (("planets", "planets"), ("corporations", "corporations"))

    def parts(self) -> list[Part]:
        order = [*_KINDS.values(), NUMBERS]
        parts = [p._replace(kind=_KINDS.get(p.places[0][0], NUMBERS)) for p in super().parts()]
        parts.sort(key=lambda part: order.index(part.kind))
        return [part._replace(title=self._title(part)) for part in parts]

    def _title(self, part: Part) -> str:
        entry = self.entry(part)
        if part.kind == CIV_CARDS:
            names = [card["name"] for card in self.pack["civ_cards"].values()]
            is_shared = names.count(entry["name"]) > 1
            return f"{part.title} {entry['rank']}" if is_shared else part.title
        if part.kind == OBJECTIVES:
            return f"{part.title} / {entry['private']['name']}"
        if part.kind == EVENTS:
            return f"Event {part.key}: {entry['effect'].replace('-', ' ')}"
        return _TITLES.get(part.key, part.title) if len(part.places[0]) == 1 else part.title

    def _sheet(self, part: Part) -> Sheet:
        return _SHEETS[part.kind](self, part.key)

    def draw(self, scene: Scene, part: Part) -> Box:
        if part.kind in _SHEETS:
            return self._sheet(part).draw(scene)
        if part.kind == CIV_CARDS:
            return decks.draw_civ_card(scene, self.game, part.key, self.entry(part))
        if part.kind == OBJECTIVES:
            return decks.draw_objective(scene, self.entry(part), self.pack["medals"])
        if part.kind == EVENTS:
            return decks.draw_event(scene, part.key, self.entry(part))
        return self._draw_station(scene) if part.kind == STATION else super().draw(scene, part)

    def _draw_station(self, scene: Scene) -> Box:
        ring = x, y, radius = STAGE.x, 260, _RADIUS
        scene["ground"].stamp("globe", x, y, 2 * radius, SPACE)
        for depot in range(DEPOTS):
            station.draw_wedge(scene["ground"], depot, ring, depot * station.SIXTH)
        for slot, stack in enumerate(self.game.components.station.stacks):
            tile, angle = stack.middle[2 * slot % len(stack)], slot % DEPOTS * station.SIXTH
            shown = tile.size, (tile,), len(stack), ring, angle, None, tile.shape
            station.draw_stack(scene["tiles"], *shown)
        station.draw_hub(scene["ground"], ring)
        return Box(x - radius, y - radius, 2 * radius, 2 * radius)

    def tools(self, part: Part) -> Sequence[Tool]:
        return self._sheet(part).tools() if part.kind in _SHEETS else ()

    def draw_to_edit(self, scene: Scene, part: Part) -> None:
        if part.kind in _SHEETS:
            self._sheet(part).draw_to_edit(scene)
        else:
            self.draw(scene, part)

    def pieces(self, part: Part) -> Sequence[Piece]:
        if part.kind in _SHEETS:
            return self._sheet(part).pieces()
        widths = {
            CIV_CARDS: CARD_WIDTH,
            OBJECTIVES: 2 * CARD_WIDTH,
            EVENTS: CARD_WIDTH,
            STATION: 2 * SQUARE_WIDTH / station.SQUARE,
        }
        return [self.piece(part, widths[part.kind])] if part.kind in widths else ()


ARTIST = PlanetUnknownArtist
