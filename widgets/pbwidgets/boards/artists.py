"""What the workbench asks of a game: its components, their pictures, and tools for their shapes.

A game with no artist of its own has each entry of its pack drawn as a plain card.
"""

import importlib
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from typing import Any, ClassVar, NamedTuple

from pbgames import Game
from pbgames.core.components import cells, outline
from pbgames.core.data.diffs import part_at
from pbwidgets.boards import BOARDS
from pbwidgets.boards.edits import Data, Tool
from pbwidgets.drawing import card_faces
from pbwidgets.drawing.scene import Box, Scene
from pbwidgets.drawing.shapes import Outline, Point

NUMBERS = "Tables of numbers"
_OURS_FIRST = ("mod", "stand-in", "ruling", "public", "book")


class Part(NamedTuple):
    """A component, as the gallery lists it. `kind` is a heading, such as "Hexagons".

    `places` are the entries of the pack that its form shows: each a section, or a section and an
    id. The first is the one that is copied or deleted.
    """

    kind: str
    key: str
    title: str
    places: tuple[tuple[str, ...], ...]


class Piece(NamedTuple):
    """Something to cut out. `view` is the part of the scene that is `width` millimetres wide.

    A board is printed on the table's dark ground. Any other piece has only what is drawn.
    """

    scene: Scene
    view: Box
    width: float
    copies: int = 1
    is_board: bool = False


class Artist:
    """`pack` is plain data, with any mods' components in it.

    While it is being edited, it has the right types but may not make a game. `game` is then the
    last one that it did make. A picture that cannot be drawn may raise, and a plain card is shown.
    """

    layers: ClassVar[tuple[str, ...]] = ("back", "main", "over", "top")
    shapes: ClassVar[Mapping[str, Outline]] = {}
    chosen_by: ClassVar[tuple[tuple[str, str], ...]] = ()  # A section, and the option for it.

    def __init__(self, game: Any, pack: Data) -> None:
        self.game, self.pack = game, pack
        self.sections = outline.sections(game.pack_type, game.package)
        # The workbench keeps these up to date, for the tools.
        self.tool = ""  # The label of the one in hand.
        self.picked: dict[str, Any] = {}  # The values of its fields, by name.
        self.clicked_at: Point | None = None  # On the stage, unless it was by keyboard.
        # A tool may set these. `held` is dropped when another tool or part is chosen.
        self.held: Any = None
        self.go_to: tuple[str, ...] | None = None  # The place of a part to open.

    def parts(self) -> list[Part]:
        """Each entry of the pack must be among the places of one part at least."""
        found = []
        for name, section in self.sections.items():
            if not section.key:
                continue
            for key, entry in self.pack.get(name, {}).items():
                title = entry.get("name") or entry.get("title") or key
                found.append(Part(section.title, key, title, ((name, key),)))
        alone = (section for section in self.sections.values() if not section.key)
        return [*found, *(Part(NUMBERS, s.name, s.title, ((s.name,),)) for s in alone)]

    def entry(self, part: Part) -> Any:
        return part_at(self.pack, part.places[0])

    def basis(self, part: Part) -> str:
        bases = [part_at(self.pack, (*place, "basis")) for place in part.places]
        return next((basis for basis in _OURS_FIRST if basis in bases), "stand-in")

    def draw(self, scene: Scene, part: Part) -> Box:
        """Draw it large, in the middle of the stage, and say where it lies."""
        return self.draw_plainly(scene, part)

    def draw_plainly(self, scene: Scene, part: Part) -> Box:
        rows = []
        for place in part.places:
            entry = part_at(self.pack, place)
            for slot in outline.slots(self.sections[place[0]].entry, entry):
                value = part_at(entry, slot.path)
                if value not in (None, slot.default) and slot.path not in (("basis",), ("name",)):
                    label = " ".join(map(outline.in_words, slot.path))
                    rows.append((label, cells.text_of(value, slot.shape).replace("\n", "; ")))
        return card_faces.draw_table(scene["main"], part.title, rows)

    def tools(self, part: Part) -> Sequence[Tool]:
        """For a part with a shape. Each is given the whole pack, to change in place."""
        return ()

    def draw_to_edit(self, scene: Scene, part: Part) -> None:
        """The picture beside the form, with spots for the tool in hand."""
        self.draw(scene, part)

    def options_to_play(self, part: Part) -> dict[str, Any]:
        """Those that bring it into a game, if it is in only when it is chosen."""
        section, key = part.places[0][0], part.places[0][-1]
        return {option: key for each, option in self.chosen_by if each == section}

    def pieces(self, part: Part) -> Sequence[Piece]:
        """What to print for it. A table of numbers, which is no thing in the box, has none."""
        return ()

    def piece(self, part: Part, width: float, copies: int = 1, is_board: bool = False) -> Piece:
        """Its picture, as one piece."""
        scene = Scene(self.layers)
        return Piece(scene, self.draw(scene, part), width, copies, is_board)


def artist_for(game: Game, pack: Data) -> Artist:
    """A board package may have an `artist` module, whose `ARTIST` is its class."""
    name = f"pbwidgets.boards.{game.id.replace('-', '_')}.artist"
    has_own = game.id in BOARDS and find_spec(name)
    artist: Artist = (importlib.import_module(name).ARTIST if has_own else Artist)(game, pack)
    return artist
