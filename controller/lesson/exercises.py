"""The exercises. Each starts close to where the last one ended, to spare the pegs."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from controller.rules import Game, Holes, Position, Rules, Tile, holes
from controller.rules.deal import Deal
from controller.rules.places import MOST_ROWS, Hole


@dataclass(frozen=True, slots=True)
class Exercise:
    name: str
    pegs: Holes
    tile: Tile
    answer: Holes
    """It is lit, but any placement that meets the goal will do."""
    goal: Callable[[Position, Tile, Holes], bool]

    def on(self, rows: int) -> "Exercise":
        """The same exercise in the middle of a shorter board."""

        def centred(some: Holes) -> Holes:
            return frozenset(Hole(row - (MOST_ROWS - rows) // 2, column) for row, column in some)

        return replace(self, pegs=centred(self.pegs), answer=centred(self.answer))

    def game(self, rules: Rules) -> Game:
        start = Position.start(rules, pegs=self.pegs)
        return Game(start, start, Deal(seed=0, coming=(self.tile,)))


def _any_place(position: Position, tile: Tile, placement: Holes) -> bool:
    return True


def _slides(position: Position, tile: Tile, placement: Holes) -> bool:
    straight = replace(position, rules=replace(position.rules, slide=0))
    return placement not in straight.placements(tile)


def _removes_a_row(position: Position, tile: Tile, placement: Holes) -> bool:
    return bool(position.rows_completed(placement))


def _pushes(position: Position, tile: Tile, placement: Holes) -> bool:
    return position.after(tile, placement).frontier > position.frontier


EXERCISES = (
    Exercise("place", holes(""), Tile.Z, holes("e22 f22 f21 g21"), _any_place),
    Exercise("slide", holes("e22 f22 f21 g21"), Tile.J, holes("g22 h22 i22 i21"), _slides),
    Exercise(
        "remove",
        holes("a22 e22 f22 g22 h22 i22 e21 f21 g21 h21 i21 j21"),
        Tile.I,
        holes("a21 b21 c21 d21"),
        _removes_a_row,
    ),
    Exercise(
        "push", holes("a22 e22 f22 g22 h22 i22 j22"), Tile.T, holes("b22 c22 d22 c21"), _pushes
    ),
    Exercise(
        "cross",
        holes("a23 b23 c23 d23 e23 f23 g23 h23"),
        Tile.O,
        holes("i22 j22 i23 j23"),
        _pushes,
    ),
)
