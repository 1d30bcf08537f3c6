"""The 25 shapes. A tile may be turned but never flipped."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cache

Cells = frozenset[tuple[int, int]]
"""A shape as (row, column) pairs, moved as close to (0, 0) as it goes."""


class Tile(StrEnum):
    I = "I"  # noqa: E741
    O = "O"  # noqa: E741
    T = "T"
    S = "S"
    Z = "Z"
    J = "J"
    L = "L"
    F5 = "F5"
    F5M = "F5M"
    I5 = "I5"
    L5 = "L5"
    L5M = "L5M"
    N5 = "N5"
    N5M = "N5M"
    P5 = "P5"
    P5M = "P5M"
    T5 = "T5"
    U5 = "U5"
    V5 = "V5"
    W5 = "W5"
    X5 = "X5"
    Y5 = "Y5"
    Y5M = "Y5M"
    Z5 = "Z5"
    Z5M = "Z5M"

    @property
    def picture(self) -> tuple[str, ...]:
        """Rows of `#` and `.`, the far row first."""
        if self.endswith("M"):
            return tuple(row[::-1] for row in Tile(self[:-1]).picture)
        return tuple(_PICTURES[self].split("/"))

    @property
    def rotations(self) -> tuple[Cells, ...]:
        """Each different way it can lie, a clockwise quarter turn apart."""
        return _rotations(self)

    @property
    def size(self) -> int:
        return len(self.rotations[0])


_PICTURES = {
    "I": "####",
    "O": "##/##",
    "T": ".#./###",
    "S": ".##/##.",
    "Z": "##./.##",
    "J": "#../###",
    "L": "..#/###",
    "F5": ".##/##./.#.",
    "I5": "#####",
    "L5": "...#/####",
    "N5": "##../.###",
    "P5": "##/##/#.",
    "T5": "###/.#./.#.",
    "U5": "#.#/###",
    "V5": "#../#../###",
    "W5": "#../##./.##",
    "X5": ".#./###/.#.",
    "Y5": "..#./####",
    "Z5": "##./.#./.##",
}


def shape_of(cells: Iterable[tuple[int, int]]) -> Cells:
    cells = list(cells)
    first_row = min((row for row, _ in cells), default=0)
    first_column = min((column for _, column in cells), default=0)
    return frozenset((row - first_row, column - first_column) for row, column in cells)


def mirrored(cells: Cells) -> Cells:
    return shape_of((row, -column) for row, column in cells)


@cache
def _rotations(tile: Tile) -> tuple[Cells, ...]:
    cells = shape_of(
        (-row, column)
        for row, marks in enumerate(tile.picture)
        for column, mark in enumerate(marks)
        if mark == "#"
    )
    found: list[Cells] = []
    while cells not in found:
        found.append(cells)
        cells = shape_of((-column, row) for row, column in cells)
    return tuple(found)


TETROMINOES = tuple(tile for tile in Tile if tile.size == 4)
PENTOMINOES = tuple(tile for tile in Tile if tile.size == 5)
