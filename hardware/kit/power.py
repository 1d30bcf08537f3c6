"""The current in each 5 V feed, and the voltage that reaches its farthest pixel."""

from collections import Counter
from dataclasses import dataclass

from hardware.board import MILLIAMPS_PER_CHANNEL
from hardware.kit import circuit
from hardware.kit.printed import sizes

SUPPLY_VOLTS = 5.0
BUDGET_AMPS = 7.0
"""What the program lets the lit channels draw."""
IDLE_AMPS = 0.001
WHITE_AMPS = 3 * MILLIAMPS_PER_CHANNEL / 1000 + IDLE_AMPS
LOGIC_AMPS = 0.04
"""The buzzer and the level shifter, on the first feed."""
PIXEL_MIN_VOLTS = 3.7
DATA_HIGH_SHARE = 0.7

# Out and back. The wire's is copper's; the others are assumed, on the high side.
FEED_OHMS_PER_M = 2 * 0.021
TAPE_OHMS_PER_M = 1.0
TRUNK_OHMS = 0.06
"""The supply's lead, its plug and the main fuse."""
BRANCH_OHMS = 0.03
"""A feed's fuse and terminals."""
LEAD_IN_M = 0.5
"""From the fuse block to row 1."""


@dataclass(frozen=True)
class Feed:
    number: int
    pixels: int
    amps: float
    """With all of its pixels white."""
    volts: float
    """At its farthest pixel then, while the other feeds use up the budget."""


def total_amps() -> float:
    return BUDGET_AMPS + len(circuit.pixels()) * IDLE_AMPS + LOGIC_AMPS


def block_volts() -> float:
    """At the fuse block, at the full budget."""
    return SUPPLY_VOLTS - total_amps() * TRUNK_OHMS


def row_drop_volts() -> float:
    """Along one white row, fed from its end: each length of tape carries all that lies beyond."""
    ohms: float = TAPE_OHMS_PER_M * sizes().tape_pitch / 1000
    return sum(beyond * WHITE_AMPS * ohms for beyond in range(1, len(circuit.LETTERS) + 1))


def feeds() -> list[Feed]:
    s = sizes()
    counts = Counter(pixel.net("5V") for pixel in circuit.pixels())
    # On the safe side: a feed's whole current is taken to run to its far end.
    ends_mm = [(row - 1) * s.pitch for row in (*circuit.FEED_ROWS[1:], circuit.ROWS + 1)]
    ends_mm.append(ends_mm[-1] + s.panel_depth + s.tray_width)
    found = []
    for number, end_mm in zip(circuit.FEEDS, ends_mm, strict=True):
        pixels = counts[f"5V_{number}"]
        amps = pixels * WHITE_AMPS + (LOGIC_AMPS if number == 1 else 0)
        ohms = BRANCH_OHMS + FEED_OHMS_PER_M * (LEAD_IN_M + end_mm / 1000)
        found.append(Feed(number, pixels, amps, block_volts() - amps * ohms - row_drop_volts()))
    return found
