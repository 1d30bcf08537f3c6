"""What each count is worth, in rows. `tools/tune.py` writes the files in `weights/`.

A count's worth is a curve, since the first covered gap matters more than the fifth. A file gives
each curve's value at the `KNOTS`, and straight lines join them.
"""

import json
from functools import cache
from itertools import pairwise
from pathlib import Path

from controller.computer.features import Build, Contact
from controller.rules import Rules
from controller.rules.tiles import TETROMINOES

FOLDER = Path(__file__).with_name("weights")
KNOTS = (0, 1, 2, 3, 4, 6, 9, 14, 22, 40, 80)
_LARGEST_COUNT = 500
NAMES = tuple(
    f"{role} {count}" for role in ("mover", "waiter") for count in Build._fields + Contact._fields
)

Curves = tuple[tuple[float, ...], ...]
"""A curve for each of the `NAMES`."""


def style(rules: Rules) -> str:
    """The file for these rules: that of the rule which changes good play most."""
    if not rules.crossing:
        return "no-crossing"
    if rules.own_rows_that_push == "none":
        return "handicap"
    if rules.tiles != TETROMINOES:
        return "pentominoes"
    return "push-any" if rules.own_rows_that_push == "any" else "standard"


@cache
def load(style: str) -> Curves:
    stored = json.loads((FOLDER / f"{style}.json").read_bytes())
    return tuple(tuple(stored[name]) for name in NAMES)


def table(curve: tuple[float, ...]) -> list[float]:
    """The curve's value at every count. Beyond the last knot it stays level."""
    values = [
        low + (high - low) * step / (end - start)
        for (start, low), (end, high) in pairwise(zip(KNOTS, curve, strict=True))
        for step in range(end - start)
    ]
    return values + [curve[-1]] * (_LARGEST_COUNT + 1 - len(values))
