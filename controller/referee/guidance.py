"""From the pegs that are there and those that should be, to steps with strips.

Strips keep their order, so this is an alignment of two sequences, as in a text diff: each strip
with pegs either is one of the wanted rows (maybe slid, maybe end for end) or is surplus.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from controller.rules import Holes, Side
from controller.rules.places import COLUMNS, NO_HOLES


@dataclass(frozen=True, slots=True)
class Lift:
    row: int


@dataclass(frozen=True, slots=True)
class Flip:
    """Turn this strip end for end."""

    row: int


@dataclass(frozen=True, slots=True)
class Slide:
    first: int
    last: int
    by: int
    """Rows toward North; toward South if negative."""

    @property
    def toward(self) -> Side:
        return Side.NORTH if self.by > 0 else Side.SOUTH

    @property
    def rows(self) -> range:
        return range(self.first, self.last + 1)

    @property
    def way(self) -> range:
        """The rows ahead. The tray is full, so their empty strips must be lifted first."""
        if self.by > 0:
            return range(self.last + 1, self.last + 1 + self.by)
        return range(self.first + self.by, self.first)


@dataclass(frozen=True, slots=True)
class Pegs:
    """What strips cannot explain."""

    take_out: Holes = NO_HOLES
    put_in: Holes = NO_HOLES


Step = Lift | Flip | Slide | Pegs

# Efforts. Moving a single peg (out, then in) costs more than several moves of strips.
_PEG, _SLIDE, _FLIP, _LIFT = 10, 4, 5, 1
_FARTHEST = 12
_FLIPPED = [int(f"{pegs:0{COLUMNS}b}"[::-1], 2) for pegs in range(1 << COLUMNS)]


class _Strip(NamedTuple):
    row: int
    pegs: int
    unknown: int

    def differs(self, pegs: int) -> int:
        return ((self.pegs ^ pegs) & ~self.unknown).bit_count()

    def flipped_from(self, pegs: int) -> bool:
        return self.differs(_FLIPPED[pegs]) == 0 < self.differs(pegs)

    def effort_to_be(self, pegs: int) -> int:
        return _FLIP if self.flipped_from(pegs) else _PEG * self.differs(pegs)

    @property
    def gaps(self) -> int:
        return COLUMNS - (self.pegs | self.unknown).bit_count()

    @property
    def full(self) -> bool:
        """Or all but full: one of its pegs may have dropped out."""
        return self.gaps <= 1

    @property
    def effort_to_go(self) -> int:
        return _LIFT + _PEG * self.gaps if self.full else _PEG * self.pegs.bit_count()


@lru_cache(maxsize=8)
def plan(closed: Holes, wanted: Holes, ignored: Holes = NO_HOLES) -> tuple[Step, ...]:
    """The steps, in an order in which no strip runs into another; none if the board is right."""
    if closed == wanted - ignored:
        return ()
    strips = _strips(closed, ignored)
    pairs = _align(strips, _strips(wanted, ignored))
    kept = {strip.row for strip, _ in pairs}
    steps: list[Step] = [Lift(s.row) for s in strips if s.row not in kept and s.full]
    steps += _slides(pairs)
    steps += [Flip(goal.row) for strip, goal in pairs if strip.flipped_from(goal.pegs)]
    # The pegs still wrong after those are only known once the strips have moved.
    return tuple(steps) or (Pegs(closed - wanted, wanted - closed - ignored),)


def gaps_left(steps: tuple[Step, ...]) -> frozenset[int]:
    """The rows that have no strip after these steps."""
    gaps: set[int] = set()
    for step in steps:
        if isinstance(step, Lift):
            gaps.add(step.row)
        elif isinstance(step, Slide):
            gaps = gaps.union(step.rows, step.way) - {row + step.by for row in step.rows}
    return frozenset(gaps)


def _strips(pegs: Holes, ignored: Holes) -> list[_Strip]:
    def by_row(holes: Holes) -> dict[int, int]:
        rows: dict[int, int] = {}
        for row, column in holes:
            rows[row] = rows.get(row, 0) | 1 << column
        return rows

    unknown = by_row(ignored)
    return [_Strip(row, bits, unknown.get(row, 0)) for row, bits in sorted(by_row(pegs).items())]


class _Path(NamedTuple):
    """A chain of pairs, newest first, with the effort that it takes."""

    effort: int
    pair: tuple[_Strip, _Strip] | None = None
    before: "_Path | None" = None

    def plus(self, effort: int) -> "_Path":
        return _Path(self.effort + effort, self.pair, self.before)


def _align(strips: list[_Strip], goals: list[_Strip]) -> list[tuple[_Strip, _Strip]]:
    """Pair strips with wanted rows, in order, for the least effort."""
    to_build = [_PEG * goal.differs(0) for goal in goals]
    # For the strips so far and the first n goals: the easiest path, and the easiest that ends by
    # pairing the last of each (a slide is free if it joins the block before it).
    easiest = [_Path(sum(to_build[:n])) for n in range(len(goals) + 1)]
    paired: dict[int, tuple[int, _Path]] = {}
    for strip in strips:
        above, paired_above = easiest, paired
        to_go = strip.effort_to_go
        easiest, paired = [above[0].plus(to_go)], {}
        for n, goal in enumerate(goals):
            options = [above[n + 1].plus(to_go), easiest[n].plus(to_build[n])]
            by = goal.row - strip.row
            if abs(by) <= _FARTHEST:
                before = above[n].plus(_SLIDE if by else 0)
                block_by, block = paired_above.get(n - 1, (None, before))
                if block_by == by and block.effort < before.effort:
                    before = block
                path = _Path(before.effort + strip.effort_to_be(goal.pegs), (strip, goal), before)
                paired[n] = by, path
                options.insert(0, path)
            easiest.append(min(options, key=lambda path: path.effort))
    return list(_pairs(easiest[-1]))[::-1]


def _pairs(path: _Path | None) -> Iterator[tuple[_Strip, _Strip]]:
    while path and path.pair:
        yield path.pair
        path = path.before


def _slides(pairs: list[tuple[_Strip, _Strip]]) -> list[Slide]:
    slides = []
    for by, block in groupby(pairs, key=lambda pair: pair[1].row - pair[0].row):
        rows = [strip.row for strip, _ in block]
        slides.append(Slide(rows[0], rows[-1], by))
    # In each direction the block in front goes first.
    return [s for s in reversed(slides) if s.by > 0] + [s for s in slides if s.by < 0]
