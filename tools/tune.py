"""Learn the computer's weights by self-play, and write them to controller/computer/weights/.

    pip install -e ".[tune]"
    python tools/tune.py standard      # from nothing
    python tools/tune.py handicap      # the other styles start from the standard weights

Each round, the present weights play themselves one move deep. Least squares then fits the curves to
the rows that each position went on to win (TD(λ)). A position is thus worth what the next moves make
of it, which is just what a deeper search assumes.
"""

import argparse
import json
import random
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from controller.computer import weights
from controller.computer.judge import Judge
from controller.rules import Rules, Side, Variant
from controller.rules.options import LEVELS

STYLES = {
    "standard": Rules(),
    "handicap": Rules(variants=frozenset({Variant.HANDICAP})),
    "pentominoes": Rules(variants=frozenset({Variant.PENTOMINOES})),
    "push-any": Rules(push="any"),
    "no-crossing": Rules(crossing=False),
}
DISCOUNT = 0.98
TRACE = 0.6
"""The λ of TD(λ): how far a target trusts what happened, rather than the next estimate."""
WIN_BONUS = 5
STRAY_SHARE = 0.15
"""How often a lesser placement is played, so that the curves learn why it is lesser."""
TURN_CAP = 200
ROUNDS_KEPT = 4
REFITS = 12
STIFFNESS = 300.0
"""Against bends in a curve: where positions are few, it goes straight on."""
SHRINKAGE = 3.0

Array = NDArray[np.float64]


class Step(NamedTuple):
    counts: tuple[int, ...]
    rows_won: float
    last: bool
    """The game ended here."""
    telling: bool
    """The best placement was played, and its outcome is known."""


def self_play(rules: Rules, curves: weights.Curves, rng: random.Random) -> Iterator[Step]:
    """Games without end, at all the named levels. They use none of a match's seeds or deals."""
    judges = [
        Judge(replace(rules, levels=(rows, rows)), Side.SOUTH, curves) for rows in LEVELS.values()
    ]
    while True:
        judge = rng.choice(judges)
        field = (0, 0, rules.rows // 2)
        bags = {judge: [], judge.other: []}
        for turn in range(1, TURN_CAP + 1):
            bag = bags[judge] = bags[judge] or rng.sample(rules.tiles, len(rules.tiles))
            options = judge.options(field, bag.pop())
            build, contact = judge.counts(field)
            their_build, their_contact = judge.other.counts(judge.passed(field))
            counts = (*build, *contact, *their_build, *their_contact)
            if not options:
                yield Step(counts, -contact.room - WIN_BONUS, last=True, telling=True)
                break
            if options[0][1] is None:
                yield Step(counts, their_contact.room + WIN_BONUS, last=True, telling=True)
                break
            strays = rng.random() < STRAY_SHARE
            after = options[min(int(rng.expovariate(0.2)) + 1, len(options) - 1) * strays][1]
            push = rules.rows - after[2] - field[2]
            yield Step(counts, push, last=False, telling=not strays and turn < TURN_CAP)
            field, judge = after, judge.other


def targets(steps: list[Step], estimates: list[float]) -> list[float]:
    """The rows that each position's mover went on to win, less those lost."""
    found = list(estimates)
    for at in reversed(range(len(steps))):
        step = steps[at]
        if step.last:
            found[at] = step.rows_won
        elif step.telling:
            theirs = TRACE * found[at + 1] + (1 - TRACE) * estimates[at + 1]
            found[at] = step.rows_won - DISCOUNT * theirs
    return found


def fit(steps: list[Step], start: Array, prior: Array) -> Array:
    """The curves, end to end, that best foretell their own targets and stay near `prior`."""
    knots = np.array(weights.KNOTS)
    shares = np.array([weights.table(tuple(unit)) for unit in np.eye(len(knots))], np.float32).T
    design = shares[np.array([step.counts for step in steps])].reshape(len(steps), -1)
    telling = np.array([step.telling for step in steps])
    slopes = np.diff(np.eye(len(knots)), axis=0) / np.diff(knots)[:, None]
    bends = np.diff(slopes, axis=0) * np.sqrt(knots[1:-1])[:, None]
    one_curve = STIFFNESS * bends.T @ bends + SHRINKAGE * slopes.T @ slopes
    penalty = np.kron(np.eye(len(weights.NAMES)), one_curve + np.diag(knots == 0))
    normal = penalty.copy()
    for part in np.array_split(np.flatnonzero(telling), 20):
        block = design[part].astype(np.float64)
        normal += block.T @ block
    inverse = np.linalg.inv(normal)
    found = start
    for _ in range(REFITS):
        estimates = design @ found.astype(np.float32)
        errors = (np.array(targets(steps, estimates.tolist())) - estimates) * telling
        found = found + inverse @ (errors.astype(np.float32) @ design - penalty @ (found - prior))
    return found


def as_curves(flat: Array) -> weights.Curves:
    return tuple(map(tuple, flat.reshape(len(weights.NAMES), -1).round(3).tolist()))


def write(path: Path, curves: weights.Curves) -> None:
    pairs = zip(weights.NAMES, curves, strict=True)
    lines = ",\n".join(f'  "{name}": {json.dumps(curve)}' for name, curve in pairs)
    path.write_text(f"{{\n{lines}\n}}\n")


def tune(style: str, rounds: int, moves: int, path: Path) -> None:
    rng = random.Random(style)
    nothing = np.zeros(len(weights.NAMES) * len(weights.KNOTS))
    flat = prior = nothing if style == "standard" else np.ravel(weights.load("standard"))
    played: list[list[Step]] = []
    for number in range(1, rounds + 1):
        # The first rounds are short: poor play is soon told from better.
        length = max(moves * number**2 // rounds**2, moves // 10)
        steps = list(islice(self_play(STYLES[style], as_curves(flat), rng), length))
        steps[-1] = steps[-1]._replace(telling=steps[-1].last)
        played.append(steps)
        flat = fit([step for kept in played[-ROUNDS_KEPT:] for step in kept], flat, prior)
        write(path, as_curves(flat))
        won = sum(step.last for step in steps)
        print(f"round {number}: {length} moves, {won} games won, {time.process_time():.0f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description="Learn the computer's weights by self-play.")
    parser.add_argument("style", choices=STYLES)
    parser.add_argument("--rounds", type=int, default=16)
    parser.add_argument("--moves", type=int, default=40_000, help="in the last, longest round")
    parser.add_argument("--output", type=Path, help="default: the file that the computer reads")
    args = parser.parse_args()
    tune(args.style, args.rounds, args.moves, args.output or weights.FOLDER / f"{args.style}.json")


if __name__ == "__main__":
    main()
