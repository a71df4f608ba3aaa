"""What makes each planet look its own: its marked squares, and the lines across it."""

from pbgames.core.words import count
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.planet import Planet
from pbgames.planet_unknown.components.planet_rules import Chasm, Quadrants, Worlds
from pbwidgets.boards.planet_unknown import art
from pbwidgets.boards.planet_unknown.frame import Frame
from pbwidgets.drawing import palette as p
from pbwidgets.drawing.remembering import remembered
from pbwidgets.drawing.scene import Layer

# By letter: the ground, a symbol and its colour, and what hovering says.
_CURRENT = ("#6f6230", "energy", "#f0d264", "A current: energy terrain until it is covered.")
_MARKS = {
    "=": ("#a07a4a", "bands", "#e6c48f", "The ring: a tile here must also reach outside it."),
    "x": ("#3d5f8f", "spark", "#cfe3ff", "The core: the first piece must cover one of these."),
    "G": ("#2f5d46", "civ", p.GOLD, "A city: it scores if it is left uncovered."),
    "!": ("#4f6b1f", "hazard", "#d4f25a", "Toxic: no rover may enter until it is covered."),
    "+": _CURRENT,
    "@": _CURRENT,
}


def draw_marks(layer: Layer, frame: Frame) -> None:
    size = frame.size
    for letter, squares in frame.board.marks:
        for square in grid.squares_of(squares):
            x, y = frame.centre(square)
            if letter not in _MARKS:  # A hole.
                layer.stamp("disc", x, y, size * 0.9, p.INK, "#5a4a62", stroke=1.5)
                continue
            ground, symbol, colour, _ = _MARKS[letter]
            layer.stamp("box", x, y, size - 1.2, ground, radius=size / 12)
            layer.stamp(symbol, x, y, size * (0.95 if symbol == "bands" else 0.55), colour)


@remembered(32)
def draw_borders(layer: Layer, frame: Frame) -> None:
    """Over the tiles, since these go on mattering when the squares are covered."""
    board, size = frame.board, frame.size
    for ability in board.abilities:
        if isinstance(ability, Chasm):
            for colour, width in (("#ff6a3d", size / 5), (p.INK, size / 9)):
                _border(layer, frame, ability.east_side, colour, width)
        elif isinstance(ability, Worlds):
            for colour, width in ((p.INK, size / 5), (p.GOLD, size / 12)):
                for world in ability.worlds(board):
                    _border(layer, frame, world, colour, width)
        elif isinstance(ability, Quadrants):
            last_row, last_column = frame.rows - 1.6, frame.columns - 1.6
            corners = [(row, column) for row in (0.6, last_row) for column in (0.6, last_column)]
            for (ban, squares), corner in zip(ability.quadrants(board), corners, strict=True):
                _border(layer, frame, squares, p.TEXT, size / 16)
                x, y = frame.centre(corner)
                art.resource(layer, ban, x, y, size * 1.1)
                layer.stamp("disc", x, y, size * 1.15, line=p.BAD, stroke=size / 10)
                layer.stamp("box", x, y, size * 1.1, p.BAD, height=size / 12, angle=0.8)


def _border(layer: Layer, frame: Frame, side: int, colour: str, width: float) -> None:
    """The sides of squares where `side` meets the rest of the planet."""
    squares = frame.board.squares
    for square in grid.squares_of(squares):
        box, here = frame.box(square), grid.bit(square)
        for beside, start in (
            (here << 1, (box.right, box.top)),
            (here << grid.STRIDE, (box.left, box.bottom)),
        ):
            if beside & squares and bool(beside & side) != bool(here & side):
                layer.line(start, (box.right, box.bottom), colour, width)


def notes(planet: Planet) -> list[tuple[int, str]]:
    """What there is to say of the planet's special squares, each with those that it holds for."""
    board = planet.board
    said = [(mask, _MARKS[letter][3]) for letter, mask in board.marks if letter in _MARKS]
    for ability in board.abilities:
        if isinstance(ability, Quadrants):
            said += [(mask, f"No {ban} icon here.") for ban, mask in ability.quadrants(board)]
        elif isinstance(ability, Chasm):
            said.append((ability.east_side, "East of the chasm."))
        elif isinstance(ability, Worlds):
            for world in ability.worlds(board):
                bare = count((world & ~planet.covered).bit_count(), "square")
                note = f"This world scores {ability.medals} when covered: {bare} to go."
                said.append((world, note))
    return said
