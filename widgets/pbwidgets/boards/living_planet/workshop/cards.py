"""The cards, and the entries that are shown as cards: conditions, scenarios and cataclysms."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import asdict

from pbgames import Rule
from pbgames.core.components.outline import in_words
from pbgames.core.data.records import converted
from pbgames.core.words import capital, count, series
from pbgames.living_planet.components import wording
from pbgames.living_planet.components.pack import COLOURS
from pbgames.living_planet.components.pieces import cataclysm_title
from pbgames.living_planet.components.sags.modded import mods_rule
from pbgames.living_planet.components.scenario import Scenario, SpecialRules
from pbwidgets.boards.living_planet import art
from pbwidgets.boards.living_planet.sags import icons, words
from pbwidgets.boards.living_planet.workshop.sketch import Sketch
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.card_faces import CARD, draw_card
from pbwidgets.drawing.scene import STAGE, Box, Layer, Scene

MARKET_CARD = Box(STAGE.x - 110, 90, 220, 340)


def draw_planet_card(scene: Scene, rule: Rule, value: int, colour: str = "") -> Box:
    """Each colour has one. Without a colour, it stands for them all."""
    effect = rule.title.partition(": ")[2] or rule.title
    title = f"{value}: {capital(effect)}"
    kind = f"{colour} Planet card".strip()
    window = draw_card(scene["main"], kind, title, rule.text, "Leader effect")
    paint = p.SEATS[COLOURS.index(colour)] if colour else p.PAPER
    art.die(scene["over"], value, window.x, window.y, window.height * 0.75, paint)
    return CARD


def draw_market_card(layer: Layer, resource: str, change: int, box: Box = MARKET_CARD) -> Box:
    unit = box.width / 10
    layer.box(box, p.PAPER, "#b9ad8c", radius=unit * 0.7)
    name, size = resource.title(), art.legible(unit * 1.4)
    layer.text(name, box.x, box.top + unit * 1.7, size, p.INK, bold=True, room=unit * 9)
    art.resource(layer, resource, box.x, box.top + unit * 6, unit * 5, on_light=True)
    y, trend = box.bottom - unit * 3.2, "rise" if change > 0 else "fall" if change else "level"
    art.icon(layer, trend, box.x - unit * 2.7, y, unit * 2.6, p.INK)
    size = art.legible(unit * (3.4 if abs(change) < 10 else 2.6))
    layer.text(f"{change:+}", box.x + unit * 1.6, y, size, p.INK, bold=True)
    return box


def draw_market_cards(layer: Layer, resource: str, changes: list[int]) -> Box:
    """All those of one resource, side by side."""
    rows = 1 + (len(changes) > 3) + len(changes) // 13
    columns = max(1, -(-len(changes) // rows))
    height = min(MARKET_CARD.height, 480 / rows, 900 / columns * 1.5)
    width = height * MARKET_CARD.width / MARKET_CARD.height * columns
    spread = Box(STAGE.x - width / 2, 20, width, height * rows)
    for change, box in zip(changes, spread.split(columns, rows, gap=6), strict=False):
        draw_market_card(layer, resource, change, box)
    return spread


def draw_condition(scene: Scene, sketch: Sketch, rules: Mapping[str, Rule], name: str) -> Box:
    entry = sketch.conditions[name]
    rule = rules.get(entry.rule(name))
    said = [rule.text if rule else f"{entry.title}."]
    if entry.chart == 4:
        if hexagon := sketch.data["hexagons"].get(entry.hexagon):
            said.insert(0, f"On {hexagon['name']}.")
        if added := mods_rule(rules, name):
            said.append(added.text)
    foot = f"Needs Planet {entry.needs.title()}" if entry.needs else ""
    window = draw_card(scene["main"], f"Chart {entry.chart}", entry.title, " ".join(said), foot)
    icon = icons.icon_of(name, entry)
    icons.draw(scene["over"], icon, window.x, window.y, window.height * 0.66, p.RAISED)
    return CARD


def draw_cataclysm(scene: Scene, sketch: Sketch, kind: str) -> Box:
    text = f"It hits {wording.strikes(sketch.pack, kind)}."
    shown = (hexagon.get("cataclysms", ()) for hexagon in sketch.data["hexagons"].values())
    number = sum(any(each[0] == kind for each in cataclysms) for cataclysms in shown)
    foot = f"On {count(number, 'hexagon')}"
    window = draw_card(scene["main"], "Cataclysm", cataclysm_title(kind), text, foot)
    art.icon(scene["over"], kind, window.x, window.y, window.height * 0.66, icons.tint(kind))
    return CARD


def draw_scenario(scene: Scene, sketch: Sketch, name: str) -> Box:
    """Its picture is the resources in play."""
    scenario = converted(sketch.data["scenarios"][name], Scenario)
    said = [f"Each player has {words.assets(scenario, sketch.pack)}.", _ending(scenario, sketch)]
    if picks := scenario.assets.picks:
        said.insert(1, f"Of those buildings, each picks {_numbers(picks)}.")
    usual, own = asdict(SpecialRules()), asdict(scenario.special_rules)
    changed = ("no " * (own[key] is False) + in_words(key) for key in own if own[key] != usual[key])
    if special := series(changed):
        said.append(f"Special rules: {special}.")
    foot = f"For {series(scenario.players, 'or')} to play"
    window = draw_card(scene["main"], "Scenario", scenario.name, " ".join(said), foot)
    resources = scenario.supply.resources
    for resource, box in zip(resources, window.inset(8).split(len(resources) or 1), strict=False):
        art.resource(scene["over"], resource, box.x, box.y, min(box.width, box.height) * 0.75)
    return CARD


def _ending(scenario: Scenario, sketch: Sketch) -> str:
    endings = scenario.endings
    goal = {
        "points": "The most VP wins.",
        "empty-bank": "To win, empty the bank.",
        "buildings": f"To win, control one of each: {wording.goal(sketch.pack, endings.goal)}.",
    }[endings.victory]
    limits = {"turn": endings.turns, "crash": endings.crashes}
    ends = series((f"{what} {_numbers(limit)}" for what, limit in limits.items() if limit), "or")
    return f"It ends after {ends}. {goal}" if ends else goal


def _numbers(limit: int | Mapping[Any, int]) -> str:
    if isinstance(limit, int):
        return str(limit)
    return series((f"{number} with {players} playing" for players, number in limit.items()), "or")
