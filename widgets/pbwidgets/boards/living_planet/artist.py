"""Living Planet's components: hexagons, buildings, the SAGS charts, cards and resources."""

from collections.abc import Callable, Sequence
from typing import get_args

from pbgames.core.words import count
from pbgames.living_planet.components.pack import COLOURS, FACES, PRINTED_ON_HEXAGON, LeaderEffect
from pbgames.living_planet.components.pieces import cataclysm_title
from pbwidgets.boards.artists import NUMBERS, Artist, Part, Piece
from pbwidgets.boards.edits import Tool
from pbwidgets.boards.living_planet import art, words
from pbwidgets.boards.living_planet.workshop import cards, charts, tiles
from pbwidgets.boards.living_planet.workshop.hexagon_palettes import HexagonPalettes
from pbwidgets.boards.living_planet.workshop.hexagon_tool import HexagonTool, held_by
from pbwidgets.boards.living_planet.workshop.sketch import Sketch
from pbwidgets.drawing import card_faces
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Box, Scene

HEXAGONS, BUILDINGS, CHARTS, CONDITIONS = "Hexagons", "Buildings", "SAGS charts", "Conditions"
PLANET_CARDS, MARKET_CARDS = "Planet cards", "Market cards"
SCENARIOS, RESOURCES, CATACLYSMS = "Scenarios", "Resources", "Cataclysms"
PIPELINES = "Pipelines"
_DRAWN = ("leader_cards", "pipelines")  # These are not left as tables of numbers.
# In millimetres. These sizes are ours.
_CHART_WIDTH, _MARKET_CARD_WIDTH, _TOKEN_WIDTH = 180, 44, 15


class LivingPlanetArtist(Artist):
    shapes = art.SHAPES
    chosen_by = (("scenarios", "scenario"),)
    _sketched: Sketch | None = None

    @property
    def _sketch(self) -> Sketch:
        if self._sketched is None or self._sketched.data is not self.pack:
            self._sketched = Sketch(self.pack)
        return self._sketched

    def parts(self) -> list[Part]:
        pack = self.pack

        def each(kind: str, section: str, title: Callable[[str], str] | None = None) -> list[Part]:
            return [
                Part(kind, key, (title(key) if title else entry["name"]) or key, ((section, key),))
                for key, entry in pack[section].items()
            ]

        faces = {effect: pack["leader_cards"][effect] for effect in get_args(LeaderEffect)}
        planet_cards = [
            Part(PLANET_CARDS, effect, f"Planet card {faces[effect]}", (("leader_cards",),))
            for effect in sorted(faces, key=faces.__getitem__)
        ]
        market_cards = [
            Part(MARKET_CARDS, name, f"{name.title()} cards", (("market",),))
            for name in pack["resources"]
        ]
        tables = (part for part in super().parts() if part.kind == NUMBERS)
        return [
            *each(HEXAGONS, "hexagons"),
            *each(BUILDINGS, "buildings"),
            *each(CHARTS, "charts", lambda key: f"Chart {key}: {pack['charts'][key]['title']}"),
            *each(CONDITIONS, "conditions", lambda key: self._sketch.conditions[key].title),
            *each(SCENARIOS, "scenarios"),
            *planet_cards,
            *market_cards,
            Part(PIPELINES, "pipelines", "Pipelines", (("pipelines",),)),
            *each(RESOURCES, "resources", str.title),
            *each(CATACLYSMS, "cataclysms", cataclysm_title),
            *(part for part in tables if part.key not in _DRAWN),
        ]

    def draw(self, scene: Scene, part: Part) -> Box:
        sketch, key, layer = self._sketch, part.key, scene["main"]
        if part.kind == HEXAGONS:
            view = tiles.draw_hexagon(scene, sketch, entry := sketch.hexagon(key))
            tiles.name_hexagon(scene, sketch, entry)
            return view
        if part.kind == CHARTS:
            charts.ChartSheet(self, sketch, key).draw(scene)
            return charts.CHART
        if part.places == (("bank",),):
            coins = self.entry(part)["coins"].items()
            rows = [(f"coins of {value} MC", str(number)) for value, number in coins]
            return card_faces.draw_table(layer, part.title, rows)
        pictures: dict[str, Callable[[], Box]] = {
            BUILDINGS: lambda: tiles.draw_building(layer, sketch.buildings[key]),
            CONDITIONS: lambda: cards.draw_condition(scene, sketch, self.game.rules, key),
            SCENARIOS: lambda: cards.draw_scenario(scene, sketch, key),
            PLANET_CARDS: lambda: self._draw_planet_card(scene, key),
            MARKET_CARDS: lambda: cards.draw_market_cards(layer, key, self.entry(part)["cards"]),
            PIPELINES: lambda: tiles.draw_pipelines(layer, sketch.pipelines),
            RESOURCES: lambda: tiles.draw_token(layer, key),
            CATACLYSMS: lambda: cards.draw_cataclysm(scene, sketch, key),
        }
        return pictures[part.kind]() if part.kind in pictures else super().draw(scene, part)

    def _draw_planet_card(self, scene: Scene, effect: str, colour: str = "") -> Box:
        rule, value = self.game.rules[f"leader.{effect}"], self.pack["leader_cards"][effect]
        return cards.draw_planet_card(scene, rule, value, colour)

    def tools(self, part: Part) -> Sequence[Tool]:
        if part.kind == CHARTS:
            return charts.ChartSheet(self, self._sketch, part.key).tools()
        return [HexagonTool(self, part.key).tool()] if part.kind == HEXAGONS else ()

    def draw_to_edit(self, scene: Scene, part: Part) -> None:
        if part.kind == HEXAGONS:
            HexagonPalettes(scene, self._sketch, part.key, held_by(self, part.key)).draw()
        elif part.kind == CHARTS:
            charts.ChartSheet(self, self._sketch, part.key).draw_to_edit(scene)
        elif part.kind == BUILDINGS:
            self._explain_building(scene, part.key)
        else:
            self.draw(scene, part)

    def _explain_building(self, scene: Scene, kind: str) -> None:
        layer, entry = scene["main"], self._sketch.buildings[kind]
        tile = tiles.draw_building(layer, entry, box=tiles.TILE._replace(left=50))
        rule = self.game.rules[words.role_rule(entry.role)]
        beside = Box(tile.right + 40, tile.top + 50, 420, 290)
        heading = f"What it does{words.marked(rule.basis)}"
        layer.text(heading, beside.left, tile.top + 20, 26, p.GOLD, align="left", bold=True)
        card_faces.write(layer, rule.text, beside, 24, p.TEXT)
        if entry.role not in PRINTED_ON_HEXAGON:
            copies = count(entry.copies, "tile") + " of each number" * (entry.role == "factory")
            said = f"{copies}, {self._sketch.scale.square} mm across"
            layer.text(said, beside.left, tile.bottom - 20, 20, p.MUTED, align="left")

    def pieces(self, part: Part) -> Sequence[Piece]:
        key = part.key
        if part.kind == HEXAGONS:
            return [self.piece(part, self._sketch.scale.hexagon)]
        if part.kind == BUILDINGS:
            return self._building_tiles(key)
        if part.kind == CHARTS:
            return [self.piece(part, _CHART_WIDTH, is_board=True)]
        if part.kind == RESOURCES and (number := self.entry(part)["count"]):
            return [self.piece(part, _TOKEN_WIDTH, number)]
        found = []
        if part.kind == PLANET_CARDS:
            for colour in COLOURS:
                view = self._draw_planet_card(scene := Scene(self.layers), key, colour)
                found.append(Piece(scene, view, card_faces.CARD_WIDTH))
        if part.kind == MARKET_CARDS:
            for change in self.entry(part)["cards"]:
                scene = Scene(self.layers)
                view = cards.draw_market_card(scene["main"], key, change)
                found.append(Piece(scene, view, _MARKET_CARD_WIDTH))
        if part.kind == PIPELINES:
            for size in self._sketch.pipelines.sizes.values():
                scene = Scene(self.layers)
                view = tiles.draw_pipeline(scene["main"], size.length, zoom=8)
                found.append(Piece(scene, view, size.length, size.count))
        return found

    def _building_tiles(self, kind: str) -> list[Piece]:
        entry, found = self._sketch.buildings[kind], []
        if entry.copies and entry.role not in PRINTED_ON_HEXAGON:
            for number in FACES if entry.role == "factory" else (0,):
                scene = Scene(self.layers)
                view = tiles.draw_building(scene["main"], entry, number)
                found.append(Piece(scene, view, self._sketch.scale.square, entry.copies))
        return found


ARTIST = LivingPlanetArtist
