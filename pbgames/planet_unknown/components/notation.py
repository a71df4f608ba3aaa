"""A planet as rows of characters."""

from collections.abc import Iterator, Sequence

from pbgames.core.errors import Error
from pbgames.planet_unknown.components import grid
from pbgames.planet_unknown.components.grid import Square
from pbgames.planet_unknown.components.planet import Planet, PlanetBoard
from pbgames.planet_unknown.components.planet_boards import split_rows, squeezed
from pbgames.planet_unknown.components.terrain import BY_LETTER, TERRAINS

_TERRAIN_LETTERS = "".join(BY_LETTER) + "".join(BY_LETTER).upper()


def read_planet(printed: PlanetBoard, board: Sequence[str], pieces: Sequence[str] | None) -> Planet:
    terrain = dict.fromkeys(TERRAINS, 0)
    icons = 0
    own_letters = "".join(letter for letter, _ in printed.marks)
    for square, letter in _characters(
        printed, "board", board, f".~{own_letters}{_TERRAIN_LETTERS}"
    ):
        here = grid.bit(square)
        if letter in _TERRAIN_LETTERS:
            terrain[BY_LETTER[letter.lower()]] |= here
            icons |= here if letter.isupper() else 0
        elif letter != (bare := _bare(printed, here)) and not here & printed.marked(letter):
            raise Error(f"{_at('board', square)} is {bare!r} on {printed.name}, not {letter!r}.")
    covered = sum(terrain.values())
    found = {"*": 0, "o": 0, ".": 0}
    for square, letter in _characters(printed, "pieces", pieces, "*o.") if pieces else ():
        here = grid.bit(square)
        if letter == "*" and not here & covered:
            raise Error(f"{_at('pieces', square)} has a meteorite, but no tile lies there.")
        if letter == "o" and here & covered:
            raise Error(f"{_at('pieces', square)} has a lifepod, but the square is covered.")
        found[letter] |= here
    masks = tuple(terrain.values())
    return Planet(printed, covered, masks, icons, meteorites=found["*"], lifepods=found["o"])


def write_planet(planet: Planet) -> tuple[list[str], list[str]]:
    printed = planet.board

    def rows(layers: list[tuple[str, int]]) -> list[str]:
        letters = [["#"] * len(printed.columns) for _ in printed.rows]
        for letter, mask in layers:
            for row, column in grid.squares_of(mask):
                letters[row][column] = letter
        return ["".join(row) for row in letters]

    ground = [(".", printed.squares), ("~", printed.ice)]
    for letter, mask in zip(BY_LETTER, planet.terrain, strict=True):
        ground += [(letter, mask), (letter.upper(), mask & planet.icons)]
    return rows(ground), rows([ground[0], ("*", planet.meteorites), ("o", planet.lifepods)])


def _bare(printed: PlanetBoard, here: int) -> str:
    return "~" if here & printed.ice else "."


def _at(what: str, square: Square) -> str:
    return f"In {what}, {square} (row {square.row + 1}, character {square.column + 1})"


def _characters(
    printed: PlanetBoard, what: str, rows: Sequence[str], allowed: str
) -> Iterator[tuple[Square, str]]:
    """The character on each of the planet's squares, once the outline is seen to be right."""
    height, width = len(printed.rows), len(printed.columns)
    if isinstance(rows, str):
        rows = split_rows(rows)
    if not isinstance(rows, Sequence) or not all(isinstance(row, str) for row in rows):
        raise Error(f"{what} must be a list of {height} rows of text.")
    if len(rows) != height:
        raise Error(f"{what} must have {height} rows, not {len(rows)}.")
    for r, row in enumerate(map(squeezed, rows)):
        if len(row) != width:
            raise Error(f"Row {r + 1} of {what} must have {width} characters, not {len(row)}.")
        for c, letter in enumerate(row):
            square = Square(r, c)
            if letter not in allowed and letter.swapcase() in allowed:
                letter = letter.swapcase()  # Only a terrain's letter means more as a capital.
            if not grid.bit(square) & printed.squares:
                if letter != "#" and not grid.bit(square) & printed.marked(letter):
                    raise Error(f"{_at(what, square)} is off the planet, so it must be '#'.")
            elif letter in allowed:
                yield square, letter
            else:
                raise Error(f"{_at(what, square)} is {letter!r}. Use one of {' '.join(allowed)}")
