"""The whole stage: the charts, the dice, and the scenario so far."""

from collections.abc import Sequence

from pbgames.core.words import count
from pbgames.living_planet.components.pack import COLOURS
from pbgames.living_planet.components.sags import conditions
from pbgames.living_planet.components.sags.charts import COLUMN_DICE, ROW_DICE
from pbwidgets.boards.living_planet import art
from pbwidgets.boards.living_planet.glyphs import GLYPHS
from pbwidgets.boards.living_planet.sags import grids, icons, reading, words
from pbwidgets.boards.living_planet.sags.look import Look
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.lettering import wrap
from pbwidgets.drawing.scene import Box, Layer, Scene
from pbwidgets.drawing.stars import draw_stars

SHAPES = {**art.SHAPES, **GLYPHS}
SMALL = Box(6, 6, 118, 504)
LARGE = Box(131, 6, 591, 504)
TRAY = Box(728, 6, 226, 62)
PANEL = Box(728, 73, 226, 437)
DICE = "the dice"  # The title of the tray that holds them.


def draw(layers: Sequence[str], look: Look) -> Scene:
    """It takes the first six layers, so that it can share a canvas with the planet."""
    scene = Scene(layers)
    stars, small, large, frames, tray, panel = (scene[name] for name in layers[:6])
    draw_stars(stars)
    for chart, box in zip(look.pack.charts, SMALL.split(1, 4, gap=4), strict=True):
        grids.draw_small(scene, small, look, chart, box)
    grids.draw_large(scene, (large, frames), look, LARGE)
    _tray(scene, tray, look)
    _Summary(scene, panel, look).draw()
    return scene


def _tray(scene: Scene, layer: Layer, look: Look) -> None:
    layer.box(TRAY, p.PANEL, radius=10)
    if not (look.dice or look.rolling):
        code = look.blueprint.code or "none: a pack's own conditions"
        layer.text("SCENARIO CODE", TRAY.x, TRAY.top + 11, p.TINY, p.MUTED, bold=True)
        for size in (14, 12, p.TINY):  # A mod's condition makes it longer.
            lines = wrap(code.replace("-", "- "), TRAY.width - 8, size, True)
            if len(lines) * (size + 2) <= 40:
                break
        for index, line in enumerate(lines[:3]):
            y = TRAY.top + 38 + (index - (len(lines[:3]) - 1) / 2) * (size + 2)
            layer.text(line.replace("- ", "-"), TRAY.x, y, size, p.GOLD, bold=True)
        scene.spot(TRAY, tip=code, title=DICE)
        return
    scene.spot(TRAY, title=DICE)
    shown = dict(zip(COLOURS, look.dice, strict=False))
    for index, colour in enumerate((*ROW_DICE, *COLUMN_DICE)):
        gap = 10 if colour in COLUMN_DICE else 0
        x, y = TRAY.left + 27 + index * 39 + gap, TRAY.top + 33
        value = shown.get(colour, 0)
        art.die(layer, value, x, y, 27, p.SEATS[COLOURS.index(colour)])
        layer.text(colour, x, TRAY.bottom - 8, p.TINY, p.MUTED)
    for heading, x in (("ROWS", 46), ("COLUMNS", 134), ("FATE", 200)):
        layer.text(heading, TRAY.left + x, TRAY.top + 11, p.TINY, p.MUTED, bold=True)
    x = TRAY.left + 200
    layer.stamp("star", x, TRAY.top + 33, 27, p.GOLD if look.fate else None, p.GOLD)
    layer.text("held" if look.fate else "spent", x, TRAY.bottom - 8, p.TINY, p.MUTED)
    scene.spot(Box(x - 20, TRAY.top, 40, TRAY.height), tip=look.rules["sags.fate"].text)


class _Summary:
    """Writes down the panel, part by part."""

    def __init__(self, scene: Scene, layer: Layer, look: Look) -> None:
        self.scene, self.layer, self.look = scene, layer, look
        self.left, self.room, self.y = PANEL.left + 10, PANEL.width - 20, PANEL.top + 26

    def draw(self) -> None:
        look, layer, pack, made = self.look, self.layer, self.look.pack, self.look.blueprint
        layer.box(PANEL, p.PANEL, radius=10)
        layer.text("The planet so far", self.left, PANEL.top + 16, 14, align="left", bold=True)
        said = reading.planet(look)
        self._part("Each player", said, 3)
        self._part("Bank and pool", said, 2)
        self._counts({name: str(n) for name, n in words.pool(made, pack).items()}, "in the pool")
        self._deck()
        self._part("Landing Zone", said, 1)
        self._part("Special rules", said, 4)
        self._part("Special Locations", said, 2)
        self._part("Ending", said, 2)
        if notes := made.conflicts():
            box = Box(PANEL.right - 80, PANEL.top + 7, 73, 18)
            layer.box(box, p.GOLD, radius=9)
            layer.text(count(len(notes), "conflict"), box.x, box.y, p.SMALL, p.INK, bold=True)
            self.scene.spot(box, tip="\n\n".join(notes))

    def _heading(self, text: str) -> None:
        self.y += 16
        self.layer.text(text.upper(), self.left, self.y, p.TINY, p.MUTED, align="left", bold=True)

    def _part(self, heading: str, said: dict[str, str], most: int) -> None:
        self._heading(heading)
        text = said[heading]
        lines, top = wrap(text, self.room, 12.5), self.y
        for line in [*lines[: most - 1], " ".join(lines[most - 1 :])][: len(lines)]:
            self.y += 14.5
            self.layer.text(line, self.left, self.y, 12.5, align="left", room=self.room)
        self.scene.spot(Box(self.left, top, self.room, self.y - top + 7), tip=text)
        self.y += 2

    def _deck(self) -> None:
        look, pack = self.look, self.look.pack
        odds, (least, most) = conditions.hex_deck(pack, look.picks, look.blueprint.players).odds()
        size = str(least) if least == most else f"{least} to {most}"
        sure = all(chance in (0, 1) for chance in odds.values())
        self._heading(f"Hex Deck of {size}" + (" (mean counts)" if not sure else ""))
        about = "hexagons show it" + (", on average, since some go at random" if not sure else "")
        for things in (pack.resources, pack.cataclysms):
            means = {
                thing: float(sum(odds[name] for name in odds if pack.hexagons[name].shows(thing)))
                for thing in things
            }
            shown = {thing: f"{mean:.0f}" for thing, mean in means.items() if mean}
            self._counts(shown, about, {t: mean / max(1, most) for t, mean in means.items()})

    def _counts(
        self, numbers: dict[str, str], meaning: str, bars: dict[str, float] | None = None
    ) -> None:
        self.y += 16
        wide = self.room / max(6, len(numbers))
        for index, (thing, number) in enumerate(numbers.items()):
            x, colour = self.left + index * wide, icons.tint(thing)
            icons.glyph(self.layer, thing, x + 6, self.y, 12, colour)
            self.layer.text(number, x + 14, self.y + 0.5, p.SMALL, align="left")
            if bars:
                track = Box(x, self.y + 8, wide - 5, 3)
                self.layer.box(track, p.RAISED, radius=1.5)
                filled = track._replace(width=track.width * bars[thing])
                self.layer.box(filled, colour, radius=1.5)
            title = thing.replace("-", " ").title()
            self.scene.spot(Box(x, self.y - 8, wide, 19), tip=f"{title}: {number} {meaning}")
        self.y += 7 if bars else 2
