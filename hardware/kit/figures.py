"""The guide's tables. Each stands in the guide between two comments that name it."""

import re
from collections.abc import Callable, Iterable
from math import atan2, degrees

from hardware.kit import catalogue, circuit, column, field, power, shopping
from hardware.kit.printed import sizes, solid

MINUTES_PER_JOINT = 1
"""With cutting, bending and checking."""
FITTING_HOURS = 15
"""Magnets, folding tape, screws and fault-finding."""
GRAMS_PER_HOUR = 25


def filled_in(guide: str) -> str:
    def table(found: re.Match[str]) -> str:
        return f"<!-- made: {found[1]} -->\n{TABLES[found[1]]()}\n<!-- end -->"

    return re.sub(r"<!-- made: (\w+) -->.*?<!-- end -->", table, guide, flags=re.DOTALL)


def effort() -> str:
    s, joints = sizes(), shopping.joints()
    grams = sum(n * shopping.grams(name) for name, n in shopping.prints().items())
    total = sum(joints.values())
    length = circuit.ROWS * s.pitch + 2 * s.panel_depth
    hours = total * MINUTES_PER_JOINT / 60 + FITTING_HOURS
    printer_hours = round(grams / GRAMS_PER_HOUR, -1)
    kinds = "; ".join(f"{kind.lower()} {n:,}" for kind, n in joints.items())
    return _table(
        ("What", "How much", "Counted as"),
        ("Size", f"{length:,} × {s.tray_width:g} mm", "Without the baseboard's edge"),
        ("Solder joints", f"about {round(total, -2):,}", kinds.capitalize()),
        ("Pegs", shopping.PEGS, "Enough for the fullest board at the easy level"),
        ("Work at the bench", f"about {5 * round(hours / 5)} hours",
         f"A guess: {MINUTES_PER_JOINT} minute a joint, and {FITTING_HOURS} hours of fitting"),
        ("Printing", f"up to {grams / 1000:.1f} kg and {printer_hours:.0f} hours",
         f"If all were solid, at a guessed {GRAMS_PER_HOUR} g an hour"),
        ("Cost", f"about €{shopping.total_euros()}",
         "An estimate from guessed prices, with a Pi, without tools or postage"),
    )  # fmt: skip


def prints() -> str:
    s = sizes()
    skin = f"Translucent up to {s.skin:g} mm, then change to black"
    pause = s.peg_floor + s.magnet_height + s.pocket_play
    notes = {
        "tray": "Black",
        "deck": skin,
        "strip": "White",
        "peg": f"Translucent, 100% infill. Pause after the layer that ends at {pause:g} mm",
        "panel": skin,
        "display-back": "Black",
    }
    rows = []
    for name, count in shopping.prints().items():
        box = solid(name).bounding_box()
        size = " × ".join(f"{box[n + 3] - box[n]:.0f}" for n in range(3))
        rows.append((f"[{name}](../hardware/kit/stl/{name}.stl)", count, size, notes[name]))
    return _table(("Part", "Print", "Size (mm)", "PLA"), *rows)


def magnets() -> str:
    found = field.field()
    closes, opens = f"above {field.CLOSES_BY_MT} mT", f"below {field.OPENS_BY_MT} mT"
    return _table(
        ("Field along a reed", "Calculated", "Must be"),
        ("From its own peg", f"{found.own:.1f} mT", closes),
        ("The same, off centre, riding a ridge, among the worst neighbours",
         f"{found.weakest:.1f} mT", closes),
        ("At an empty hole, from the worst neighbour", f"{found.one_neighbour:.2f} mT", opens),
        ("At an empty hole, from the worst pattern", f"{found.all_neighbours:.2f} mT", opens),
        ("The same, with magnets either way up", f"{found.mixed_poles:.2f} mT", opens),
    )  # fmt: skip


def columns() -> str:
    reading = column.simulate(column.spice_deck())
    return _table(
        (f"A column, with {column.WIRING_PF} pF of wiring", "Simulated", "Must be"),
        ("Low level", f"{reading.low_volts:.2f} V", f"below {column.LOW_VOLTS} V"),
        (f"Rise to {column.HIGH_VOLTS} V", f"{reading.rise_us:.0f} µs",
         "less than the scan's wait, `settle_us`"),
    )  # fmt: skip


def feeds() -> str:
    white = len(circuit.pixels()) * power.WHITE_AMPS
    rows = [(f.number, f.pixels, f"{f.amps:.1f} A", f"{f.volts:.1f} V") for f in power.feeds()]
    return (
        f"All {len(circuit.pixels())} pixels at full white would draw {white:.0f} A. The program "
        f"dims each frame to {power.BUDGET_AMPS:g} A, which makes {power.total_amps():.1f} A with "
        f"the pixels' idle current and the buzzer. Each feed has a {catalogue.FEED_FUSE_AMPS} A "
        f"fuse, and a pixel needs {power.PIXEL_MIN_VOLTS} V.\n\n"
    ) + _table(("Feed", "Pixels", "All of them white", "Left at the farthest"), *rows)


def light() -> str:
    s = sizes()
    lowest = degrees(atan2(s.strip_thickness, (s.well_width + s.hole_diameter) / 2 + s.countersink))
    clear = 1 - ((s.magnet_diameter + s.pocket_play) / s.well_width) ** 2
    return (
        f"The lit floor of an empty hole is in direct sight from {lowest:.0f}° above the table. "
        f"From lower down you see the hole's white wall. In a peg, the magnet leaves "
        f"{clear:.0%} of the lit window clear."
    )


def _table(head: tuple[str, ...], *rows: Iterable[object]) -> str:
    lines = [head, ("---",) * len(head), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


TABLES: dict[str, Callable[[], str]] = {
    table.__name__: table for table in (effort, prints, magnets, columns, feeds, light)
}
