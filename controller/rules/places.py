"""The places on the board, and the two sides of the table."""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from typing import NamedTuple

COLUMNS = 10
MOST_ROWS = 44
_LETTERS = "abcdefghij"
_NAME = re.compile(r"([a-j])0*([1-9][0-9]?)")


class Side(StrEnum):
    SOUTH = "south"
    NORTH = "north"

    @property
    def other(self) -> "Side":
        return Side.NORTH if self is Side.SOUTH else Side.SOUTH

    @property
    def forward(self) -> int:
        """What one step toward the opponent adds to a row's number."""
        return 1 if self is Side.SOUTH else -1


class Hole(NamedTuple):
    """Holes sort by row, then column."""

    row: int
    """From 1, at South's edge."""
    column: int
    """From 0, which is column a, at South's left."""

    def __str__(self) -> str:
        return f"{_LETTERS[self.column]}{self.row}"

    @classmethod
    def parse(cls, name: str, rows: int = MOST_ROWS) -> "Hole":
        match = _NAME.fullmatch(name.lower())
        if not match or int(match[2]) > rows:
            raise ValueError(f"{name[:20]!r} is not a hole: use a1 to j{rows}")
        return cls(int(match[2]), _LETTERS.index(match[1]))


Holes = frozenset[Hole]
NO_HOLES: Holes = frozenset()


def holes(text: str) -> Holes:
    """The holes named in a text such as "d22 e22"."""
    return frozenset(map(Hole.parse, text.split()))


_name = cache(Hole.__str__)  # A page's state names a thousand holes.


def names(some: Iterable[Hole]) -> list[str]:
    return [*map(_name, sorted(some))]


def whole_rows(rows: Iterable[int]) -> Holes:
    return frozenset(Hole(row, column) for row in rows for column in range(COLUMNS))
