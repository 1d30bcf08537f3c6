"""What a reed feels from its own peg, and from everybody else's."""

from dataclasses import dataclass

import magpylib
import numpy as np

from hardware.kit.printed import sizes

N42_TESLA = 1.3
# For a reed of 20 to 25 ampere-turns, by two rules of thumb: 10 AT is about 1 mT, and a reed
# lets go at about half of what closed it. Either may be out by a factor of two.
CLOSES_BY_MT = 2.5
OPENS_BY_MT = 1.0
REACH = 6
"""How many holes away a peg still counts."""


@dataclass(frozen=True)
class Field:
    """Millitesla along the reed, averaged over its length."""

    own: float
    weakest: float
    """A badly placed peg, with the neighbours that most oppose it."""
    one_neighbour: float
    all_neighbours: float
    """At an empty hole, from the worst pattern of pegs."""
    mixed_poles: float
    """The same, if the magnets went in either way up."""


def along_reed_mt(x_mm: float = 0, y_mm: float = 0, lift_mm: float = 0) -> float:
    """From one peg, this far from its seat over the reed's hole."""
    s = sizes()
    angle = np.radians(s.reed_angle)
    axis = np.array([np.cos(angle), np.sin(angle), 0])
    steps = s.reed_offset + s.reed_length * ((np.arange(28) + 0.5) / 28 - 0.5)
    magnet = magpylib.magnet.Cylinder(  # type: ignore[no-untyped-call]
        polarization=(0, 0, -N42_TESLA),
        dimension=(s.magnet_diameter / 1000, s.magnet_height / 1000),
        position=np.array([x_mm, y_mm, s.magnet_gap + s.magnet_height / 2 + lift_mm]) / 1000,
    )
    tesla = magnet.getB(np.outer(steps, axis) / 1000)  # type: ignore[no-untyped-call]
    return 1000 * float(np.mean(tesla @ axis))


def field() -> Field:
    s = sizes()
    span = range(-REACH, REACH + 1)
    others = [along_reed_mt(x * s.pitch, y * s.pitch) for x in span for y in span if x or y]
    helping, opposing = sum(b for b in others if b > 0), -sum(b for b in others if b < 0)
    # The strip rides on a ridge, against either rail, and the magnet is loose in its pocket.
    slip, lift = s.side_play + s.peg_play / 2, s.ridge_height + s.pocket_play
    astray = min(along_reed_mt(x, y, lift) for x in (-slip, slip) for y in (-slip, slip))
    return Field(
        own=along_reed_mt(),
        weakest=astray - opposing,
        one_neighbour=max(map(abs, others)),
        all_neighbours=max(helping, opposing),
        mixed_poles=helping + opposing,
    )
