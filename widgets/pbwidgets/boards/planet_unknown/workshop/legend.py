"""The words on a planet or a corporation: its name, and its rules."""

from collections.abc import Sequence
from typing import Any

from pbgames.planet_unknown.components.abilities import Ability, NewTech
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.card_faces import write
from pbwidgets.drawing.lettering import wrap
from pbwidgets.drawing.scene import Box, Layer

Paragraph = tuple[str, str]  # A heading and its text.
_HEAD, _LARGEST = 58, 17


def rules_of(game: Any, option: str, key: str, abilities: Sequence[Ability]) -> list[Paragraph]:
    """`option` is "planets" or "corporations", and `key` is the board that has the abilities."""
    figures = game._figures()
    differs = any(figures.get(each.tag.replace("-", "_"), each) != each for each in abilities)
    if differs and key in getattr(game.pack, option):
        game = game.variant(**{option: key})  # A rule quotes the numbers of the board in play.

    def paragraph(ability: Ability) -> Paragraph:
        if isinstance(ability, NewTech) and ability.rule not in game.rules:
            return ability.name, ""
        return game.rules[ability.rule].title, game.rules[ability.rule].text

    return list(map(paragraph, abilities))


def draw_legend(layer: Layer, box: Box, entry: Any, rules: Sequence[Paragraph]) -> None:
    """`entry` is the board's, as plain data."""
    write(layer, entry["name"], box._replace(height=34), 28, p.GOLD, bold=True)
    complexity = f"Complexity {entry['complexity']}"
    layer.text(complexity, box.left, box.top + 42, p.BODY, p.MUTED, align="left")

    def height(size: float) -> float:
        return sum(len(wrap(text, box.width, size)) + 1.5 for _, text in rules) * size * 1.2

    sizes = range(_LARGEST, p.TINY, -1)
    size = next((size for size in sizes if height(size) <= box.height - _HEAD), p.TINY)
    y, pitch = box.top + _HEAD + size, size * 1.2
    for heading, text in rules:
        layer.text(heading, box.left, y, size, p.GOLD, align="left", bold=True, room=box.width)
        for line in wrap(text, box.width, size):
            y += pitch
            layer.text(line, box.left, y, size, align="left")
        y += pitch * 1.5
