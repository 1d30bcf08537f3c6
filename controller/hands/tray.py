"""The pegs and strips on the simulated board, with the colours that switches cannot see."""

from collections.abc import Mapping

from controller.referee.guidance import Flip, Lift, Slide
from controller.rules import Hole, Holes, Tile
from controller.rules.places import COLUMNS, NO_HOLES
from hardware.simulated import SimulatedBoard

ColouredPegs = Mapping[Hole, Tile | None]
"""Each peg has the colour of a tile, or none."""


class Tray:
    def __init__(self, board: SimulatedBoard) -> None:
        self._board = board
        self.pegs: ColouredPegs = {}
        self.holes = NO_HOLES
        """Those of `pegs`. Kept, because the hands ask for them at every scan."""
        self.lifted: Mapping[int, Tile | None] = {}
        """The strip in hand, by column."""

    def _set(self, pegs: ColouredPegs) -> None:
        self.pegs = {hole: tile for hole, tile in pegs.items() if 1 <= hole.row <= self._board.rows}
        self.holes = frozenset(self.pegs)
        self._board.set_pegs(self.holes)

    def lay_out(self, holes: Holes, tiles: ColouredPegs) -> None:
        self._set({hole: tiles.get(hole) for hole in holes})

    def toggle(self, hole: Hole, tile: Tile | None) -> None:
        self.lay_out(self.holes ^ {hole}, {hole: tile, **self.pegs})

    def move(self, step: Lift | Flip | Slide) -> None:
        pegs = self.pegs
        match step:
            case Lift(row):
                self.lifted = {h.column: tile for h, tile in pegs.items() if h.row == row}
                self._set({h: tile for h, tile in pegs.items() if h.row != row})
            case Flip(row):
                flipped = {h: Hole(row, COLUMNS - 1 - h.column) for h in pegs if h.row == row}
                self._set({flipped.get(h, h): tile for h, tile in pegs.items()})
            case Slide(by=by):
                slid = {h: Hole(h.row + by, h.column) for h in pegs if h.row in step.rows}
                self._set({slid.get(h, h): t for h, t in pegs.items() if h.row not in step.way})

    def put_back(self, row: int) -> None:
        if all(hole.row != row for hole in self.pegs):
            strip = {Hole(row, column): tile for column, tile in self.lifted.items()}
            self._set({**self.pegs, **strip})
            self.lifted = {}

    def shove(self, row: int, direction: int) -> Slide | None:
        """Slide a strip by one row, with those that it runs into, unless they are at the edge."""
        in_use, front = {hole.row for hole in self.pegs}, row
        while front + direction in in_use:
            front += direction
        if not 1 <= front + direction <= self._board.rows:
            return None
        step = Slide(min(row, front), max(row, front), direction)
        self.move(step)
        return step
