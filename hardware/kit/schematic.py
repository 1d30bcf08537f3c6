"""Draws the circuit. Wires that bear the same name are joined, on every sheet."""

from collections.abc import Sequence
from math import ceil

from hardware.kit import circuit
from hardware.kit.circuit import Part
from hardware.kit.svg import BLUE, FAINT, INK, RED, Sheet

WIDTH, TOP = 1080, 100
PIN_STEP, BODY, STUB, SYMBOL = 22, 136, 26, 116


_CHIPS = range(1, circuit.REGISTERS + 1)
_CELLS = ["a1", "b1", "a2", f"j{circuit.ROWS}"]

# Each sheet's title and note, the parts drawn as boxes, and those drawn in series.
SHEETS: dict[str, tuple[str, str, list[str], list[list[str]]]] = {
    "controllers.svg": (
        "The controller: a Pi or a Pico, never both",
        "The small numbers are places on the header. Leave the other pins open.",
        ["PI", "PICO"],
        [],
    ),
    "lines.svg": (
        "The shift registers, which pull one line low at a time",
        f"Chips are seen from above. LINE_0 is row 1. U6's QF is line {circuit.OPEN_LINE}, "
        "the open test line: join nothing to it.",
        [f"U{n}" for n in _CHIPS],
        [*([f"C{n}"] for n in _CHIPS), ["R1"]],
    ),
    "matrix.svg": (
        "The switches, the buttons and the closed test line",
        "Four holes stand for all. A diode's band is the bar of its symbol, and faces the line.",
        [],
        [
            *([f"S_{name}", f"D_{name}"] for name in _CELLS + circuit.BUTTONS),
            *([f"R_{letter}", f"D_test_{letter}"] for letter in circuit.LETTERS),
        ],
    ),
    "outputs.svg": (
        "Pixel data and the buzzer",
        "The chain goes on from each DOUT to the next DIN.",
        ["U7", "Q1", "BZ1", "LED_south_0", "LED_south_1"],
        [["R2"], ["R3"], ["C7"], ["R4", "R5"], ["D1"]],
    ),
    "power.svg": (
        "Power for the pixels",
        "All grounds are joined. The feeds' 5 V wires never meet each other, or the Pi's 5 V.",
        ["PS1"],
        [["F0"], *([f"F{n}", f"C_feed_{n}"] for n in circuit.FEEDS)],
    ),
}


def schematic(name: str) -> str:
    title, note, boxes, series = SHEETS[name]
    sheet, parts, y = Sheet(title, WIDTH), circuit.parts(), float(TOP)
    sheet.text(24, 64, f"{note} Wires with one name are joined.", FAINT)
    across = min(3, len(boxes)) or 1
    for first in range(0, len(boxes), across):
        y += max(
            _box(sheet, parts[ref], (n + 0.5) * WIDTH / across, y)
            for n, ref in enumerate(boxes[first : first + across])
        )
    across = 3 if all(len(refs) == 1 for refs in series) else 2
    down = ceil(len(series) / across)
    for n, refs in enumerate(series):
        column, row = divmod(n, down)
        _series(
            sheet, [parts[ref] for ref in refs], 130 + column * WIDTH / across, y + 24 + 66 * row
        )
    return sheet.finish(y + 66 * down + 10)


def _box(sheet: Sheet, part: Part, middle: float, top: float) -> float:
    """Pins go down the left and up the right, as on a chip. Returns the height used."""
    down = ceil(len(part.pins) / 2)
    sheet.text(middle, top, f"{part.ref}: {part.item.label}", anchor="middle", bold=True)
    sheet.box(middle - BODY / 2, top + 14, BODY, down * PIN_STEP + 10, "#f3f5f8")
    for n, pin in enumerate(part.pins):
        side, row = (-1, n) if n < down else (1, len(part.pins) - 1 - n)
        inward, outward = ("start", "end")[::-side]
        x, y = middle + side * BODY / 2, top + 30 + row * PIN_STEP
        sheet.line((x, y), (x + side * STUB, y))
        sheet.text(x - side * 6, y, pin.name, anchor=inward, size=12)
        if part.item.numbered:
            sheet.text(x + side * STUB / 2, y - 7, str(pin.number), FAINT, "middle", 11)
        _net(sheet, x + side * (STUB + 5), y, pin.net, outward)
    return down * PIN_STEP + 56


def _series(sheet: Sheet, parts: Sequence[Part], x: float, y: float) -> None:
    _net(sheet, x - 5, y, parts[0].pins[0].net, "end")
    for n, part in enumerate(parts):
        if n:
            net = part.pins[0].net
            if net != parts[n - 1].pins[1].net:
                raise ValueError(f"{parts[n - 1].ref} does not lead to {part.ref}")
            sheet.line((x, y), (x + 40, y))
            if len(circuit.nets()[net]) > 2:
                sheet.dot(x + 20, y)
                _net(sheet, x + 20, y + 15, net, "middle")
            x += 40
        sheet.text(x + SYMBOL / 2, y - 23, part.ref, anchor="middle", size=12, bold=True)
        sheet.text(x + SYMBOL / 2, y + 21, part.item.label, FAINT, "middle", 12)
        _symbol(sheet, part, x, y)
        x += SYMBOL
    _net(sheet, x + 5, y, parts[-1].pins[1].net, "start")


def _symbol(sheet: Sheet, part: Part, left: float, y: float) -> None:
    x, symbol = left + SYMBOL / 2, part.item.symbol
    half = {"capacitor": 4, "diode": 8}.get(symbol, 16)
    sheet.line((left, y), (x - half, y))
    sheet.line((x + half, y), (left + SYMBOL, y))
    if symbol in ("resistor", "fuse"):
        sheet.box(x - half, y - 6, 2 * half, 12, "#fff")
    if symbol == "fuse":
        sheet.line((x - half, y), (x + half, y))
    if symbol == "diode":
        sheet.area([(x - half, y - 9), (x + half, y), (x - half, y + 9)], fill=INK)
    if symbol in ("capacitor", "diode"):
        sheet.line((x + half, y - 10), (x + half, y + 10), width=2.5)
    if symbol == "capacitor":
        sheet.line((x - half, y - 10), (x - half, y + 10), width=2.5)
    if symbol == "switch":
        sheet.line((x - half, y), (x + half - 2, y - 11))
        sheet.dot(x - half, y, 2.5)
        sheet.dot(x + half, y, 2.5)
    if part.pins[0].name == "+":
        sheet.text(x - 14, y - 8, "+", RED, "middle")


def _net(sheet: Sheet, x: float, y: float, net: str, anchor: str) -> None:
    colour = RED if net.startswith(("3V3", "5V")) else {"GND": INK, "": FAINT}.get(net, BLUE)
    sheet.text(x, y, net or "open", colour, anchor, 12, bold=bool(net))
