"""From counts to rows: a very small neural network, which `tools/tune.py` trains.

A plain weighted sum plays worse, because what a count is worth depends on the others: a tall stack
is harmless far from the red line, and a neat front line is useless under a lid.

Each of the `UNITS` adds up the weighted counts, and falls silent if its sum is negative. The first
half speak for the mover and the rest against. Like the engine's columns, the units lie side by side
in one integer, so a single addition serves them all.
"""

import json
import math
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from operator import getitem
from pathlib import Path

from controller.computer.features import Build, Contact, build
from controller.rules import Rules
from controller.rules.places import COLUMNS, MOST_ROWS
from controller.rules.tiles import TETROMINOES

FOLDER = Path(__file__).with_name("weights")
UNITS = 32
COUNTS = tuple(
    f"{role} {count}" for role in ("mover", "waiter") for count in Build._fields + Contact._fields
)
FORMS = ("log", "linear")
"""Each count goes in twice, since a first covered hole matters more than a fifth."""
INPUT_SCALE = 100
INPUTS = [(round(INPUT_SCALE * math.log1p(n)), INPUT_SCALE * n // 10) for n in range(100)]
"""Each value of a count in both forms. A larger count is taken for the last of these."""
WEIGHT_SCALE = 1000

Weights = Mapping[str, Sequence[int]]
"""For "bias", and for each count in each form, a weight for every unit, times `WEIGHT_SCALE`."""

_LARGEST_COUNT = (COLUMNS + 1) * (MOST_ROWS + 1)
_LANE_BITS = 30  # One digit of a Python integer, which makes the remainders below quick.
_LANE = (1 << _LANE_BITS) - 1
_HALF_BITS = UNITS // 2 * _LANE_BITS
_FIRST_HALF = (1 << _HALF_BITS) - 1
_SIGNS = sum(1 << (unit + 1) * _LANE_BITS - 1 for unit in range(UNITS))
_STACKS_REMEMBERED = 4096


def style(rules: Rules) -> str:
    """The weights for these rules: those of the rule that changes good play most."""
    if rules.own_rows_that_push == "none":
        return "handicap"
    if rules.tiles != TETROMINOES:
        return "pentominoes"
    return "push-any" if rules.own_rows_that_push == "any" else "standard"


@cache
def load(style: str) -> Weights:
    weights: Weights = json.loads((FOLDER / f"{style}.json").read_bytes())
    return weights


class Network:
    def __init__(self, weights: Weights) -> None:
        tables = [_table(weights, count) for count in COUNTS]
        mover, waiter = tables[: len(tables) // 2], tables[len(tables) // 2 :]
        self._contact_tables = mover[len(Build._fields) :] + waiter[len(Build._fields) :]
        # Each sum starts in the middle of its lane, whose top bit then says that it is positive.
        self._bias = _SIGNS + _side_by_side(weights["bias"]) * INPUT_SCALE
        self.movers_stack, self.waiters_stack = _stack_sums(mover), _stack_sums(waiter)

    def rows(self, stack_sums: int, contacts: Sequence[int]) -> float:
        """The rows that the mover can expect to win from here, less those lost."""
        sums: int = sum(map(getitem, self._contact_tables, contacts), stack_sums + self._bias)
        positive = sums & _SIGNS
        sums &= positive - (positive >> _LANE_BITS - 1)
        # As in casting out nines, the remainder is the sum of the digits.
        total = (sums & _FIRST_HALF) % _LANE - (sums >> _HALF_BITS) % _LANE
        return total / (WEIGHT_SCALE * INPUT_SCALE)


def _stack_sums(tables: list[list[int]]) -> Callable[[int], tuple[int, int]]:
    # Most placements leave one stack alone, and a search meets the other again and again.
    @lru_cache(_STACKS_REMEMBERED)
    def sums(stack: int) -> tuple[int, int]:
        """The stack's height, and what its counts add to the units."""
        counts = build(stack)
        return counts[0], sum(map(getitem, tables, counts))

    return sums


def _side_by_side(weights: Sequence[int]) -> int:
    return sum(weight << unit * _LANE_BITS for unit, weight in enumerate(weights))


def _table(weights: Weights, count: str) -> list[int]:
    """What each value of a count adds to the units."""
    log, linear = (_side_by_side(weights[f"{count} {form}"]) for form in FORMS)
    sums = [log * as_log + linear * as_linear for as_log, as_linear in INPUTS]
    return sums + sums[-1:] * (_LARGEST_COUNT - len(sums))
