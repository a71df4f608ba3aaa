"""A game's own part of the set-up panel, for options that a plain menu cannot show."""

import pkgutil
from collections.abc import Callable
from typing import Any, ClassVar

import ipywidgets as w

from pbgames import Game

EDITORS = {
    "planet-unknown": "pbwidgets.boards.planet_unknown.editor:PlanetUnknownEditor",
    "living-planet": "pbwidgets.boards.living_planet.sags.editor:LivingPlanetEditor",
}


class Editor:
    """This one adds nothing. `guard` wraps a callback, as for any other control of the table."""

    options: ClassVar[tuple[str, ...]] = ()

    def __init__(self, game: Any, guard: Callable[[Callable[..., object]], Any]) -> None:
        self.widget = w.VBox()

    def beside(self, seat: int) -> list[Any]:
        """Widgets for the end of a seat's row."""
        return []

    def values(self, players: int) -> dict[str, Any]:
        return {}


def editor_for(game: Game) -> type[Editor]:
    if game.id not in EDITORS:
        return Editor
    editor: type[Editor] = pkgutil.resolve_name(EDITORS[game.id])
    return editor
