"""The icon of each section. One that a pack or a mod adds gets a star."""

from typing import NamedTuple

from pbgames.living_planet.components.pack import ConditionEntry
from pbgames.living_planet.components.references import built_in
from pbwidgets.boards.living_planet import art
from pbwidgets.boards.living_planet.glyphs import GLYPHS
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.scene import Layer

SEA, FOREST, STEEL, FLAME = "#5bb8f0", "#63c877", "#c9d2e8", "#ff9a4d"
SETS = {"industria": STEEL, "aquarius": SEA, "arboria": FOREST}
_SET_SHAPES = {"industria": "cog", "aquarius": "waves", "arboria": "fir"}
_CATACLYSMS = {
    "geyser": "#9fe6e0",
    "earthquake": art.DESERT,
    "tornado": STEEL,
    "tidal-wave": SEA,
    "wildfire": FLAME,
    "flood": "#8fa8ff",
    "eruption": p.BAD,
}


class Icon(NamedTuple):
    shape: str
    colour: str = p.TEXT
    badge: str = ""  # A small shape at its corner, or a sign.
    ground: str = ""  # The shape that it lies on, which then takes the colour.


_ICONS = {
    "garage": Icon("motorized", STEEL, ground="box"),
    "extra-motorized": Icon("motorized", badge="+"),
    "extra-scientist": Icon("scientist", badge="+"),
    "motorized-start": Icon("motorized"),
    "fate-token": Icon("star", p.GOLD, "+"),
    "bigger-pool": Icon("electricity", art.tint("electricity"), "oil"),
    "recession": Icon("fall", p.BAD),
    "boom": Icon("rise", FOREST),
    "stagnation": Icon("level", STEEL),
    "end-units": Icon("scientist", badge="flag"),
    "end-chips": Icon("cog", badge="flag"),
    "end-bank": Icon("bank", p.GOLD, "flag"),
    "end-pool": Icon("vibrium", art.tint("vibrium"), "flag"),
    "end-deck": Icon("hexagon", art.DESERT, "flag"),
    "end-9-turns": Icon("hourglass", badge="flag"),
    "end-8-turns": Icon("hourglass", badge="flag"),
    "end-crashes": Icon("fall", p.BAD, "flag"),
    "industria-buildings": Icon("works", STEEL, "+"),
    "industria-three": Icon("great-geode", STEEL, "+", "hexagon"),
    "industria-two": Icon("peaks", STEEL, "+", "hexagon"),
    "aquarius": Icon("waves", SEA, "+", "hexagon"),
    "arboria": Icon("fir", FOREST, "+", "hexagon"),
    "volcano": Icon("cone", FLAME, "+", "hexagon"),
    "land-haven": Icon("shield", art.DESERT, ground="hexagon"),
    "land-desert": Icon("dunes", art.DESERT, ground="hexagon"),
    "land-salt": Icon("spark", p.TEXT, ground="hexagon"),
    "land-volcano": Icon("cone", FLAME, ground="hexagon"),
    "land-island": Icon("palm", SEA, ground="hexagon"),
    "land-whirlpool": Icon("swirl", SEA, ground="hexagon"),
    "land-peaks": Icon("peaks", STEEL, ground="hexagon"),
    "land-forgotten": Icon("spaceport", STEEL, ground="hexagon"),
    "no-start": Icon("shield", art.DESERT, "cross", "hexagon"),
    "no-building-points": Icon("works", STEEL, "cross"),
    "no-negotiation": Icon("swap", badge="cross"),
    "no-money-points": Icon("bank", p.GOLD, "cross"),
    "resource-sets": Icon("vibrium", art.tint("vibrium"), "star"),
    "resource-subvention": Icon("bank", p.GOLD, "iron"),
    "light-gravity": Icon("feather"),
    "high-gravity": Icon("weight", STEEL),
    "mountain-peaks": Icon("peaks", STEEL, "motorized"),
    "rough-mountains": Icon("peaks", STEEL, "cross"),
    "sponsored": Icon("compass", p.GOLD, "bank"),
    "no-secrets": Icon("eye"),
    "no-protection": Icon("shield", badge="cross"),
    "regulated": Icon("floor", FOREST),
    "no-control": Icon("star", p.GOLD, "cross"),
    "taxes": Icon("chart", p.GOLD, "-"),
    "great-explorers": Icon("compass", art.DESERT, "+"),
    "chaotic": Icon("swirl", art.tint("vibrium")),
    "all-leaders": Icon("crown", p.GOLD, "+"),
    "no-leader": Icon("crown", p.GOLD, "cross"),
}
_FAMILIES = {  # Their ids end in a resource or a cataclysm.
    "start": ("+", ""),
    "no": ("cross", "hexagon"),
    "less": ("-", "hexagon"),
    "lethal": ("skull", ""),
    "minor": ("feather", ""),
    "lock": ("padlock", ""),
}


def tint(thing: str) -> str:
    return _CATACLYSMS.get(thing) or art.tint(thing)


def icon_of(name: str, entry: ConditionEntry) -> Icon:
    family, _, thing = name.partition("-")
    if entry.chart == 4:
        return Icon(name, SETS.get(entry.needs or "", art.DESERT), ground="hexagon")
    if name in _ICONS:
        return _ICONS[name]
    if name not in built_in().conditions and entry.basis == "mod":
        return Icon("star", p.GOLD)
    if family == "money":
        return Icon("MC", p.GOLD, "-" if thing == "less" else "+", "disc")
    if family == "coins":
        return Icon("bank", p.GOLD, "-")
    return Icon(thing, tint(thing), *_FAMILIES[family]) if family in _FAMILIES else Icon("star")


def glyph(layer: Layer, shape: str, x: float, y: float, size: float, colour: str) -> None:
    if shape == "MC":
        if size > 13:
            layer.text(shape, x, y + 0.5, art.legible(size * 0.75), colour, bold=True)
    elif f"sags {shape}" in GLYPHS and shape not in art.SHAPES:
        layer.stamp(f"sags {shape}", x, y, size, colour)
    else:
        art.icon(layer, shape, x, y, size, colour)


def expansion(layer: Layer, name: str, x: float, y: float, size: float, colour: str) -> None:
    glyph(layer, _SET_SHAPES[name], x, y, size, colour)


def draw(
    layer: Layer, icon: Icon, x: float, y: float, size: float, under: str, dull: float = 0
) -> None:
    """`dull` stirs in the colour that lies `under` the icon."""
    colour = p.mix(icon.colour, under, dull)
    if icon.ground:
        layer.stamp(icon.ground, x, y, size * (1.2 if icon.ground == "hexagon" else 1), colour)
        glyph(layer, icon.shape, x, y, size * 0.62, p.INK)
    else:
        glyph(layer, icon.shape, x, y, size * 0.92, colour)
    if icon.badge and size > 16:
        x, y, size = x + size * 0.56, y + size * 0.24, size * 0.56
        harsh = icon.badge in ("cross", "skull", "-")
        layer.stamp("disc", x, y, size, p.mix(p.BAD if harsh else p.TEXT, under, dull), under)
        if icon.badge in ("+", "-"):
            layer.stamp("box", x, y, size * 0.6, p.INK, height=size * 0.16)
            if icon.badge == "+":
                layer.stamp("box", x, y, size * 0.16, p.INK, height=size * 0.6)
        else:
            glyph(layer, icon.badge, x, y, size * (0.52 if icon.badge == "cross" else 0.66), p.INK)
