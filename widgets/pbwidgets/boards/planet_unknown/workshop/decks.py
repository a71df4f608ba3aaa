"""Civ cards, objectives and events, at the size of a card."""

from collections.abc import Sequence
from typing import Any

from pbgames.core.data.records import converted
from pbgames.core.words import count
from pbgames.planet_unknown.components.civ_cards import AnyCard, name_for_mods
from pbgames.planet_unknown.components.objectives import Objective
from pbgames.planet_unknown.components.pack import AnyEvent
from pbgames.planet_unknown.components.terrain import TERRAINS
from pbwidgets.boards.edits import Data
from pbwidgets.boards.planet_unknown import art, cards
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.card_faces import CARD, draw_card
from pbwidgets.drawing.scene import Box, Layer, Scene

_PIECES = {
    "lifepod": art.lifepod,
    "meteor": art.meteorite,
    "patch": art.patch,
    "boost": art.synergy,
    "rover": art.rover,
}


def draw_civ_card(scene: Scene, game: Any, key: str, entry: Data) -> Box:
    card: Any = converted(entry, AnyCard)  # type: ignore[arg-type]
    added = game._in_force.added_text("civ card", name_for_mods(int(key), card))
    face = cards.civ_face(card, f"{card.text} {added}".strip() or "It does nothing.")
    window = draw_card(scene["tiles"], face.kind, face.name, face.text, f"Card {key}", face.colour)
    icon, rank = window.inset(14).split(2)
    art.resource(scene["pieces"], "civ", icon.x, icon.y, icon.height * 0.85)
    scene["pieces"].text(str(card.rank), rank.x, rank.y, rank.height * 0.9, p.INK, bold=True)
    return CARD


def draw_objective(scene: Scene, entry: Data, medals: Data) -> Box:
    """Its two sides lie edge to edge, to be folded back to back."""
    card = converted(entry, Objective)
    contest = f"Win {count(medals['objective_win'], 'medal')}, tie {medals['objective_tie']}"
    sides = (
        (False, card.terrain, contest),
        (True, card.private.terrain, count(medals["private_objective"], "medal")),
    )
    both = CARD._replace(left=CARD.x - CARD.width, width=2 * CARD.width)
    for (is_private, terrain, foot), side in zip(sides, both.split(2), strict=True):
        face = cards.objective_face(card, is_private)
        colour = p.RAISED if is_private else face.colour
        window = draw_card(scene["tiles"], face.kind, face.name, face.text, foot, colour, side)
        _draw_icons(scene["pieces"], window, [terrain], face.text)
    return both


def draw_event(scene: Scene, key: str, entry: Data) -> Box:
    card = converted(entry, AnyEvent)
    foot, colour = "Solo only" * card.solo_only, cards.EVENT_COLOURS[card.colour]
    window = draw_card(
        scene["tiles"], f"{card.colour} event", f"Event {key}", card.text, foot, colour
    )
    terrains = getattr(card, "trackers", [getattr(card, "terrain", "")])
    _draw_icons(scene["pieces"], window, terrains, card.text)
    return CARD


def _draw_icons(layer: Layer, window: Box, terrains: Sequence[str], text: str) -> None:
    """The terrains that a card names, or else the pieces that its text does."""
    named = [each for each in terrains if each in TERRAINS]
    icons = named or [piece for piece in _PIECES if piece in text.lower()] or ["star"]
    for icon, cell in zip(icons, window.inset(12).split(len(icons)), strict=True):
        size = min(cell.width, cell.height) * 0.9
        if named:
            art.resource(layer, icon, cell.x, cell.y, size)
        elif icon in _PIECES:
            _PIECES[icon](layer, cell.x, cell.y, size)
        else:
            layer.stamp("star", cell.x, cell.y, size, p.PAPER, p.INK, stroke=3)
