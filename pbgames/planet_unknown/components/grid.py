"""Squares, and sets of squares as bitboards: one bit a square, row after row."""

import functools
import itertools
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pbgames.core.errors import Error

SIZE = 16
# One spare column, never part of a planet, stops a shift from wrapping into the next row.
STRIDE = SIZE + 1
COLUMNS = "ABCDEFGHIJKLMNOP"


class Square(NamedTuple):
    """(row, column) from 0 at the top left. In text, (3, 2) is C4."""

    row: int
    column: int

    @classmethod
    def read(cls, text: str) -> "Square":
        found = re.fullmatch(r"([A-Z])([0-9]{1,2})", "".join(text.split()).upper())
        if not found or found[1] not in COLUMNS or not 1 <= int(found[2]) <= SIZE:
            raise Error(f"{text!r} is no square. Write a column letter and a row number, as in C4.")
        return cls(int(found[2]) - 1, COLUMNS.index(found[1]))

    def __str__(self) -> str:
        return f"{COLUMNS[self.column]}{self.row + 1}"


_read = functools.lru_cache(SIZE * SIZE)(Square.read)


class _ByName:
    """So that a designer may ask `"C4" in squares`."""

    def __contains__(self, square: object) -> bool:
        wanted = _read(square) if isinstance(square, str) else square
        return super().__contains__(wanted)  # type: ignore[misc, no-any-return]


class SquareSet(_ByName, frozenset[Square]):
    pass


class SquareList(_ByName, list[Square]):
    pass


SQUARES = tuple(Square(*divmod(index, STRIDE)) for index in range(SIZE * STRIDE))
NAMES = {square: str(square) for square in SQUARES if square.column < SIZE}  # Quicker than `str`.
_FEW = 12  # For more squares than this, reading all the digits beats finding each bit.
_DIGITS = bytes.maketrans(b"01", bytes((0, 1)))
_BITS: dict[tuple[int, int], int] = {s: 1 << i for i, s in enumerate(SQUARES) if s.column < SIZE}


def bit(square: tuple[int, int]) -> int:
    """The square as a bitboard: empty if it is off the grid."""
    return _BITS.get(square, 0)


def mask_of(squares: Iterable[tuple[int, int]]) -> int:
    return sum({bit(square) for square in squares})


def marked(rows: Iterable[str], letters: str) -> int:
    """The squares at which rows of text have one of some letters."""
    return mask_of((r, c) for r, row in enumerate(rows) for c, x in enumerate(row) if x in letters)


def box(top: int, left: int, bottom: int, right: int) -> int:
    """The squares from one corner to the other, both included."""
    row = sum(1 << column for column in range(left, min(right + 1, SIZE)))
    return sum(row << r * STRIDE for r in range(top, min(bottom + 1, SIZE)))


def indexes(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def nth_index(mask: int, n: int) -> int:
    """The nth of `indexes(mask)`. Splitting its binary digits is quicker than counting them."""
    digits = bin(mask)
    return len(digits) - len(digits.rsplit("1", n + 1)[0]) - 1


def squares_of(mask: int) -> list[Square]:
    if mask.bit_count() > _FEW:
        lowest_first = bin(mask)[:1:-1].encode().translate(_DIGITS)
        return list(itertools.compress(SQUARES, lowest_first))
    squares = []
    while mask:
        index = mask.bit_length() - 1
        squares.append(SQUARES[index])
        mask ^= 1 << index
    squares.reverse()
    return squares


def distance(one: Square, other: Square) -> int:
    return abs(one.row - other.row) + abs(one.column - other.column)


def neighbours(mask: int) -> int:
    """Every square that shares a side with one of `mask`, on the planet or not."""
    return mask << 1 | mask >> 1 | mask << STRIDE | mask >> STRIDE


def area_of(start: int, within: int) -> int:
    """The squares of `within` that are connected to `start`."""
    while (grown := (start | neighbours(start)) & within) != start:
        start = grown
    return start


@functools.lru_cache(64)
def areas(mask: int) -> tuple[int, ...]:
    found = []
    while mask:
        found.append(area_of(mask & -mask, mask))
        mask ^= found[-1]
    return tuple(found)
