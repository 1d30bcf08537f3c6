"""One column of the matrix in ngspice: how low it reads, and how soon it recovers."""

import re
from dataclasses import dataclass

from hardware.kit import circuit
from hardware.kit.tools import run

# The Pi 4's input levels.
LOW_VOLTS, HIGH_VOLTS = 0.8, 2.0
SCHOTTKY = "IS=15n N=1.05 RS=4 CJO=10p VJ=0.4"
"""Fitted a little above the BAT85's limits: 0.24 V at 0.1 mA, 0.32 V at 1 mA."""
REGISTER_OHMS = 80
"""A weak 74HC595 output at 3.3 V."""
WIRING_PF = 500


@dataclass(frozen=True)
class Reading:
    low_volts: float
    rise_us: float
    """From the end of a row with a peg until the column reads high."""


def spice_deck(diode: str = SCHOTTKY, pull_up_ohms: float = circuit.PULL_UP_OHMS) -> str:
    return f"""\
* One column at its worst: the selected row is full, and so is the rest of the column.
.model cell D({diode})
Vcc vcc 0 3.3
Vline select 0 PULSE(3.3 0 5u 10n 10n 30u 1)
Rline select line {REGISTER_OHMS}
Rpull vcc column {pull_up_ohms}
Cwire column 0 {WIRING_PF}p
Dpeg column line cell
* The row's other pegs load the same output.
Rrow vcc others {pull_up_ohms} m={len(circuit.LETTERS) - 1}
Drow others line cell m={len(circuit.LETTERS) - 1}
* The column's other pegs add their diodes' capacitance.
Dcolumn column vcc cell m={circuit.ROWS}
.tran 20n 120u
.measure tran low FIND v(column) AT=34u
.measure tran rise TRIG v(select) VAL=1.65 RISE=1 TARG v(column) VAL={HIGH_VOLTS} RISE=1
.end
"""


def simulate(deck: str) -> Reading:
    said = run("ngspice", "--batch", "--no-spiceinit", stdin=deck)
    measured = dict(re.findall(r"^(low|rise) += +(\S+)", said, re.MULTILINE))
    return Reading(float(measured["low"]), float(measured["rise"]) * 1e6)
