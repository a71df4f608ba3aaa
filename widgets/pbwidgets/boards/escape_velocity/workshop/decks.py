"""Equipment, company, action and planet cards, at the size of a card."""

from collections.abc import Iterator
from typing import Any

from pbgames.core.data.records import converted
from pbgames.core.words import count
from pbgames.escape_velocity.components.pack import Company, Design
from pbgames.escape_velocity.components.places import THE
from pbwidgets.boards.edits import Data
from pbwidgets.boards.escape_velocity import art, words
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.card_faces import CARD, draw_card
from pbwidgets.drawing.scene import Box, Scene


def draw_equipment(scene: Scene, game: Any, key: str, entry: Data) -> Box:
    design, added = converted(entry, Design), game._in_force.added_text("equipment", key)
    text = f"{design.text} {added}".strip() or "No effect."
    kind, foot = f"Equipment · {design.symbol}", words.needs(design)
    window = draw_card(scene["main"], kind, design.name, text, foot, p.PANEL)
    (symbol, level), colour = window.inset(14).split(2), art.SYMBOLS[design.symbol]
    scene["over"].stamp(design.symbol, symbol.x, symbol.y, symbol.height * 0.8, colour)
    scene["over"].text(str(design.level), level.x, level.y, level.height * 0.9, colour, bold=True)
    return CARD


def draw_company(scene: Scene, pack: Data, entry: Data) -> Box:
    company = converted(entry, Company)
    text = " ".join([company.text, *_head_start(pack, company)])
    foot = f"Start with ${company.cash}"
    window = draw_card(scene["main"], "Company", company.name, text, foot)
    scene["over"].stamp("star", window.x, window.y, window.height * 0.8, p.GOLD)
    return CARD


def _head_start(pack: Data, company: Company) -> Iterator[str]:
    for key, site in company.equipment.items():
        design = converted(pack["equipment"][key], Design)
        yield f"Start with the {design.name} {words.site(design, site)}."
    if company.cards:
        yield f"Start with {count(company.cards, 'card')} in hand."
    if company.first:
        yield "Start first in the turn order."


def draw_action_card(scene: Scene, game: Any, key: str, name: str) -> Box:
    order = list(game.action_cards)
    after = order[order.index(key) + 1 :] if key in order else []
    foot = f"Before {game.action_cards[after[0]]}" if after else "Played last"
    foot *= key in game.pack.action_cards  # The book's go by their numbers.
    window = draw_card(scene["main"], "Action card", name, words.action_card(game, key), foot)
    number = words.action_number(key)
    scene["over"].text(number, window.x, window.y, window.height * 0.7, p.GOLD, bold=True)
    return CARD


def draw_planet_card(scene: Scene, destination: str) -> Box:
    text = f"Production at {THE[destination]}: its market consumes a cube, then equipment produces."
    window = draw_card(scene["main"], "Planet card", destination.title(), text, colour=p.SPACE)
    art.world(scene["over"], destination, window.x, window.y, window.height * 0.8)
    return CARD
