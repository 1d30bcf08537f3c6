"""Who leads, and by how many rows: those won so far, and those that the stacks promise."""

from functools import lru_cache
from operator import itemgetter

from controller.computer.features import Build, Contact, Lookout, build
from controller.computer.network import Network, load, style
from controller.computer.stack import height, stack_of
from controller.rules import Rules, Side, Tile
from controller.rules.bits import Field, Shape, each_bit, seat

WIN_BONUS = 10
"""What a win is worth beyond the rows that were still to be pushed."""

Option = tuple[float, Field | None, Shape, int]
"""The mover's lead after a placement, the field that follows (None after a win), and the
placement's rotation and anchor."""


class Judge:
    """Judges the fields in which one side is to move. `other` judges the rest."""

    def __init__(
        self, rules: Rules, side: Side, network: Network, other: "Judge | None" = None
    ) -> None:
        self.seat = seat(rules, side)
        self.lookout = Lookout(self.seat)
        self._level_camp = (self.seat.red_depth + self.seat.last_safe_row) / 2
        self.win = self.seat.last_safe_row - self._level_camp + WIN_BONUS
        """The lead of a side that has won."""
        self._network = network
        self.other: Judge = other or Judge(rules, side.other, network, self)

    def lead(self, field: Field) -> float:
        """The mover's, before their tile is drawn."""
        mine, theirs, camp = field
        their_camp = self.seat.rows - camp
        network = self._network
        my_height, my_sums = network.movers_stack(stack_of(mine, camp))
        their_height, their_sums = network.waiters_stack(stack_of(theirs, their_camp))
        contacts = self.lookout.contact(mine, camp, my_height)
        contacts += self.other.lookout.contact(theirs, their_camp, their_height)
        return camp - self._level_camp + network.rows(my_sums + their_sums, contacts)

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
        return Build(*build(stack)), Contact(*self.lookout.contact(pegs, camp, height(stack)))

    def passed(self, field: Field) -> Field:
        """The same pegs with the other side to move."""
        mine, theirs, camp = field
        return theirs, mine, self.seat.rows - camp


def judge(rules: Rules, side: Side) -> Judge:
    south = _south_judge(rules)
    return south if side is Side.SOUTH else south.other


@lru_cache(maxsize=2)
def _south_judge(rules: Rules) -> Judge:
    return Judge(rules, Side.SOUTH, Network(load(style(rules))))
