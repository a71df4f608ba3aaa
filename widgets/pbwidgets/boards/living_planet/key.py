"""The foot of the left panel: the key to the map, and the special rules in force."""

from pbgames.living_planet.components.pieces import UNIT_NAMES, cataclysm_title
from pbgames.living_planet.position.state import Position
from pbwidgets.boards.living_planet import art, words
from pbwidgets.boards.living_planet.layout import FORECAST
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.lettering import width_of, wrap
from pbwidgets.drawing.scene import Box, Layer, Scene

_LEFT, _ROOM = FORECAST.left + 7, FORECAST.width - 12
_ROW, _LINE = 15, 13
_MOST_RULES = 8


class Key:
    """The key lies from `top` down to `rules_top`, and the special rules below that."""

    def __init__(self, state: Position) -> None:
        self.rules = [
            (wrap(title, _ROOM, p.SMALL), about)
            for title, about in words.conditions(state)[:_MOST_RULES]
        ]
        tall = sum(len(lines) * _LINE + 2 for lines, _ in self.rules)
        self.rules_top = FORECAST.bottom - (tall + 6 if self.rules else 0)
        self.rows = _flowed(_symbols(state))
        self.top = self.rules_top - len(self.rows) * _ROW - 8

    def draw_symbols(self, layer: Layer) -> None:
        _rule_off(layer, self.top)
        for index, row in enumerate(self.rows):
            y = self.top + 4 + (index + 0.5) * _ROW
            for x, shape, name in row:
                if shape == "number":
                    art.number(layer, 4, x + 6, y, 12)
                elif shape == "die":
                    layer.box(Box(x - 2, y - 6, 16, 12), p.SEATS[0], radius=3)
                    layer.text(art.die_name(0, 3), x + 6, y, p.TINY, p.INK, bold=True)
                else:
                    art.icon(layer, shape, x + 6, y, 11, p.MUTED)
                layer.text(name, x + 16, y, p.TINY, p.MUTED, align="left")

    def draw_rules(self, scene: Scene) -> None:
        layer, top = scene["panel"], self.rules_top + 3
        if self.rules:
            _rule_off(layer, self.rules_top)
        for lines, about in self.rules:
            for row, line in enumerate(lines):
                y = top + 1 + (row + 0.5) * _LINE
                layer.text(line, _LEFT, y, p.SMALL, p.GOLD, align="left")
            area = FORECAST._replace(top=top, height=len(lines) * _LINE + 2)
            scene.spot(area, tip=about)
            top = area.bottom


def _rule_off(layer: Layer, y: float) -> None:
    layer.line((_LEFT, y), (FORECAST.right - 7, y), p.LINE, 1)


def _symbols(state: Position) -> dict[str, str]:
    """The cataclysms are those on the map."""
    shown = {kind for tile in state.planet.tiles.values() for kind, _, _ in tile.entry.cataclysms}
    dangers = {kind: cataclysm_title(kind) for kind in state.game.pack.cataclysms if kind in shown}
    units = {kind: name for kind, name in UNIT_NAMES.items() if state.setup.units[kind]}
    die = {"die": "on a red 3"} if dangers else {}
    return {"cog": "Chip", **units, "number": "Production number", **dangers, **die}


def _flowed(symbols: dict[str, str]) -> list[list[tuple[float, str, str]]]:
    """Two to a row, where both are short."""
    rows: list[list[tuple[float, str, str]]] = []
    is_half_full = False
    for shape, name in symbols.items():
        is_short = 16 + width_of(name, p.TINY) < _ROOM / 2
        if is_half_full and is_short:
            rows[-1].append((_LEFT + _ROOM / 2, shape, name))
        else:
            rows.append([(_LEFT, shape, name)])
        is_half_full = is_short and len(rows[-1]) == 1
    return rows
