"""Who leads, and by how many rows: those won so far, and those that the stacks promise."""

from functools import lru_cache
from operator import getitem, itemgetter

from controller.computer import weights
from controller.computer.features import Build, Contact, Lookout, build
from controller.computer.stack import height, stack_of
from controller.rules import Rules, Side, Tile
from controller.rules.bits import Field, Shape, each_bit, seat

WIN_BONUS = 10
"""What a win is worth beyond the rows that were still to be pushed."""

_STACKS_REMEMBERED = 8192

Option = tuple[float, Field | None, Shape, int]
"""The mover's lead after a placement, the field that follows (None after a win), and the
placement's rotation and anchor."""


class Judge:
    """Judges the fields in which one side is to move. `other` judges the rest."""

    def __init__(
        self, rules: Rules, side: Side, curves: weights.Curves, other: "Judge | None" = None
    ) -> None:
        self.seat = seat(rules, side)
        self.lookout = Lookout(self.seat)
        self._level_camp = (self.seat.red_depth + self.seat.last_safe_row) / 2
        self.win = self.seat.last_safe_row - self._level_camp + WIN_BONUS
        """The lead of a side that has won."""
        self._worth: _Worth = other._worth if other else _Worth(curves)
        self.other: Judge = other or Judge(rules, side.other, curves, self)

    def lead(self, field: Field) -> float:
        """The mover's, before their tile is drawn."""
        mine, theirs, camp = field
        their_camp = self.seat.rows - camp
        worth = self._worth
        my_height, my_build, _ = worth.of_stack(stack_of(mine, camp))
        their_height, _, their_build = worth.of_stack(stack_of(theirs, their_camp))
        contacts = self.lookout.contact(mine, camp, my_height)
        contacts += self.other.lookout.contact(theirs, their_camp, their_height)
        promise: float = sum(map(getitem, worth.contact_tables, contacts))
        return camp - self._level_camp + my_build + their_build + promise

    def options(self, field: Field, tile: Tile) -> list[Option]:
        """Every legal placement, the best first."""
        play, their_lead, win = self.seat.play, self.other.lead, self.win
        found: list[Option] = []
        for shape, anchors in self.seat.landings(field[0], field[2], tile):
            for anchor in each_bit(anchors):
                after, won = play(field, shape, anchor)
                if won:
                    found.append((win, None, shape, anchor))
                else:
                    # No promise is as good as a win in hand.
                    found.append((min(-their_lead(after), win - 1), after, shape, anchor))
        found.sort(key=itemgetter(0), reverse=True)
        return found

    def counts(self, field: Field) -> tuple[Build, Contact]:
        """The mover's counts, by name."""
        pegs, _, camp = field
        stack = stack_of(pegs, camp)
        return build(stack), Contact(*self.lookout.contact(pegs, camp, height(stack)))

    def passed(self, field: Field) -> Field:
        """The same pegs with the other side to move."""
        mine, theirs, camp = field
        return theirs, mine, self.seat.rows - camp


class _Worth:
    def __init__(self, curves: weights.Curves) -> None:
        tables = [weights.table(curve) for curve in curves]
        mover, waiter = tables[: len(tables) // 2], tables[len(tables) // 2 :]
        builds = len(Build._fields)
        self.contact_tables = mover[builds:] + waiter[builds:]

        # Most placements leave one stack alone, and a search meets the other again and again.
        @lru_cache(_STACKS_REMEMBERED)
        def of_stack(stack: int) -> tuple[int, float, float]:
            """Its height, and what it adds to the lead as the mover's and as the waiter's."""
            counts = build(stack)
            return counts[0], sum(map(getitem, mover, counts)), sum(map(getitem, waiter, counts))

        self.of_stack = of_stack


def judge(rules: Rules, side: Side) -> Judge:
    south = _south_judge(rules)
    return south if side is Side.SOUTH else south.other


@lru_cache(maxsize=2)
def _south_judge(rules: Rules) -> Judge:
    return Judge(rules, Side.SOUTH, weights.load(weights.style(rules)))
