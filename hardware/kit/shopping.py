"""What to buy, print and solder for the whole board."""

import csv
import io
from collections import Counter
from dataclasses import dataclass
from math import ceil

from hardware.kit import catalogue, circuit
from hardware.kit.catalogue import Item
from hardware.kit.printed import sizes, solid

PEGS = 330
"""The easy level has 36 rows of play, which hold nine pegs each, and then a tile goes in."""
PLA_GRAMS_PER_MM3 = 1.24e-3
PIXELS_BOUGHT_PER_USED = 1.5
"""Tape comes joined every 15 pixels, and a joint is too stiff to fold: 15 give one row of 10."""


@dataclass(frozen=True)
class Line:
    item: Item
    needed: int
    order: int

    @property
    def euros(self) -> float:
        return self.order * self.item.euros


def prints() -> dict[str, int]:
    sections = ceil(circuit.ROWS / sizes().rows)
    board = {"tray": sections, "deck": sections, "strip": circuit.ROWS}
    return board | {"peg": PEGS, "panel": 2, "display-back": 2}


def grams(name: str) -> float:
    """If printed solid, so an upper bound."""
    return float(solid(name).volume()) * PLA_GRAMS_PER_MM3


def joints() -> dict[str, int]:
    parts = circuit.parts().values()
    items = Counter(part.item for part in parts)
    columns = len(circuit.LETTERS)
    on_controller = [part for part in parts if part.ref[0] in "URCQB" or part.ref == "D1"]
    return {
        # Column to switch, switch to diode, diode to line.
        "Reeds, buttons and diodes": 3 * (items[catalogue.REED] + items[catalogue.BUTTON])
        + 2 * columns,
        "Column links and line cables": 2 * columns * prints()["deck"]
        + 2 * (circuit.ROWS + len(circuit.BUTTONS) + 3),
        # Two power wires and a data wire for each piece of tape, and both ends of each.
        "Pixel tape and feeds": 6 * (circuit.ROWS + 10) + 2 * len(circuit.FEEDS),
        "Controller board": sum(len(part.pins) for part in on_controller)
        + len(circuit.parts()["PI"].pins),
    }


def lines() -> list[Line]:
    counts = Counter(part.item for part in circuit.parts().values())
    counts.update(_sundries())
    return [Line(item, n, _with_spares(item, n)) for item, n in counts.items()]


def total_euros() -> int:
    """With a Pi and no Pico, to the nearest ten."""
    return 10 * round(sum(line.euros for line in lines() if line.item != catalogue.PICO) / 10)


def parts_csv() -> str:
    text = io.StringIO()
    table = csv.writer(text, lineterminator="\n")
    table.writerow(["Part", "Needed", "Order", "Rating", "Part number", "Estimated cost (EUR)"])
    for line in lines():
        item, cost = line.item, f"{line.euros:.2f}"
        table.writerow([item.name, line.needed, line.order, item.rating, item.part_number, cost])
    table.writerow(["Estimated total, with a Pi and no Pico", "", "", "", "", total_euros()])
    return text.getvalue()


def _with_spares(item: Item, needed: int) -> int:
    if item == catalogue.HOLE_PIXEL:
        return 150 * ceil(needed * PIXELS_BOUGHT_PER_USED / 150)  # In reels of 5 m.
    if item.symbol == "fuse":
        return needed + 2
    return needed if needed < 50 else 10 * ceil(needed * 1.05 / 10)


def _sundries() -> dict[Item, int]:
    s, count = sizes(), prints()

    def spools(*names: str) -> int:
        return ceil(sum(count[name] * grams(name) for name in names) / 1000)

    magnet = f"N42 disc, {s.magnet_diameter} × {s.magnet_height} mm, poles on its faces"
    length_mm = circuit.ROWS * s.pitch + 2 * s.panel_depth + 20
    plywood = f"{length_mm} × {s.tray_width + 5:.0f} × 12 mm, flat"
    rows = [
        ("Magnet", magnet, PEGS, 0.08),
        ("Fuse block", "8 blade fuses, with a ground bar and a cover", 1, 14),
        ("In-line blade fuse holder", "14 AWG leads", 1, 3),
        ("Socket for the supply's plug", "Rated 10 A, on 14 AWG leads", 1, 5),
        ("Perfboard", "70 × 90 mm, 2.54 mm pitch", 1, 2),
        ("DIP socket", "Six of 16 pins, one of 14", circuit.REGISTERS + 1, 0.2),
        ("Jumper ribbon to the Pi or Pico", "20 ways, female, 20 cm", 1, 3),
        ("Bare tinned copper wire, metres", "0.5 mm: columns and rows", 25, 0.25),
        ("Ribbon cable, metres", "10 ways, 28 AWG: lines and column links", 8, 1),
        ("Red and black wire, metres of each", "18 AWG, copper: feeds and their buses", 10, 1.5),
        ("Thin stranded wire, metres", "22 AWG: pixel data and each row's power", 12, 0.3),
        ("Screw for decks", "M2 × 12 countersunk, self-tapping, brass or A2",
         4 * count["deck"], 0.06),
        ("Screw for displays", "M2 × 8 pan head, self-tapping: a longer one pierces the face",
         4 * count["panel"], 0.06),
        ("Screw for trays", "3 × 12 mm, pan head, for wood", 2 * count["tray"], 0.05),
        ("Screw for panels", "3 × 20 mm, countersunk, for wood", 8, 0.05),
        ("Plywood baseboard", plywood, 1, 15),
        ("Translucent PLA, kg", "Natural: pegs, and the skin of decks and panels",
         spools("peg"), 20),
        ("White PLA, kg", "Strips", spools("strip"), 20),
        ("Black PLA, kg", "Trays, decks and panels",
         spools("tray", "deck", "panel", "display-back"), 20),
        ("Solder, heat-shrink, glue", "Neutral-cure silicone for the reeds", 1, 20),
    ]  # fmt: skip
    return {Item("", name, rating, euros): n for name, rating, n, euros in rows}
