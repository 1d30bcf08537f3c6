"""One camp's pegs, as a stack that stands on the frontier.

A stack is laid out like the engine's board, from its owner's seat, but moved so that the front line
is always the last row. Equal stacks are then equal numbers, wherever the frontier is.
"""

from controller.rules.bits import BEHIND, EVERY_COLUMN, STRIDE, rows_mask
from controller.rules.places import COLUMNS, MOST_ROWS

FRONT = rows_mask(MOST_ROWS, MOST_ROWS)
FLOOR = FRONT << 1
"""The frontier itself, in each column's spare bit."""
INSIDE = rows_mask(1 - BEHIND, MOST_ROWS)
LEFT_WALL = (1 << STRIDE - 1) - 1
RIGHT_WALL = LEFT_WALL << (COLUMNS - 1) * STRIDE

_CAMPS = [rows_mask(1, camp) for camp in range(MOST_ROWS + 1)]


def stack_of(pegs: int, camp: int) -> int:
    return (pegs & _CAMPS[camp]) << MOST_ROWS - camp


def sky(pegs: int) -> int:
    """The empty holes that no peg hides from the owner's edge."""
    # In each column the subtraction borrows from the first peg, and so sets every bit before it.
    return (pegs | FLOOR) - EVERY_COLUMN & ~pegs & INSIDE


def any_column(bits: int) -> int:
    """One column, with a bit for each row in which any column has one."""
    bits |= bits >> 5 * STRIDE
    bits |= bits >> 2 * STRIDE
    bits |= bits >> STRIDE
    return (bits | bits >> STRIDE) & LEFT_WALL


def height(stack: int) -> int:
    rows = any_column(stack) | FLOOR
    return STRIDE - (rows & -rows).bit_length()


def wells(stack: int) -> int:
    """The empty holes with a peg or a wall on both sides."""
    return (stack << STRIDE | LEFT_WALL) & (stack >> STRIDE | RIGHT_WALL) & ~stack


def well_depths(wells: int) -> int:
    """1 for a well one hole deep, 1 + 2 for one that is two deep, and so on."""
    total = 0
    while wells:
        total += wells.bit_count()
        wells &= wells >> 1
    return total


def row_changes(stack: int) -> int:
    """How often peg and empty hole meet along the rows. A wall counts as a peg."""
    inner = (stack ^ stack >> STRIDE) & INSIDE & ~RIGHT_WALL
    return inner.bit_count() + (~stack & (LEFT_WALL | RIGHT_WALL)).bit_count()


def column_changes(stack: int) -> int:
    """The same along the columns. The frontier counts as a peg."""
    return ((stack ^ (stack | FLOOR) >> 1) & INSIDE).bit_count()
