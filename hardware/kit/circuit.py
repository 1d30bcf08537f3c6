"""The one description of the circuit. The diagrams, netlist and parts list are made from it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from hardware.kit import catalogue
from hardware.kit.catalogue import Item

ROWS = 44
LETTERS = "abcdefghij"
REGISTERS = 6
CLOSED_LINE, OPEN_LINE, BUTTON_LINE = 44, 45, 46
BUTTONS = [f"{side}_{name}" for side in ("south", "north") for name in ("ok", "next", "undo")]
COLUMN_NETS = [f"COL_{letter}" for letter in LETTERS]
PULL_UP_OHMS = 10_000
FEED_ROWS = (1, 5, 13, 21, 29, 37)
"""The first row of each 5 V feed. The first also has South's display; North's has its own."""
FEEDS = range(1, len(FEED_ROWS) + 2)

# Each signal's GPIO number, and the place of that pin on the header.
SIGNALS = [*COLUMN_NETS, "DATA", "CLOCK", "LATCH", "ENABLE", "PIXELS", "BUZZER"]
PI_GPIO = (5, 6, 12, 16, 19, 20, 21, 23, 24, 25, 17, 27, 22, 4, 10, 13)
PI_HEADER = (29, 31, 32, 36, 35, 38, 40, 16, 18, 22, 11, 13, 15, 7, 19, 33)
PICO_GPIO = (6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 3, 2, 4, 5, 16, 17)
PICO_HEADER = (9, 10, 11, 12, 14, 15, 16, 17, 19, 20, 5, 4, 6, 7, 21, 22)


@dataclass(frozen=True)
class Pin:
    number: int
    name: str
    net: str
    """Empty if the pin is left open."""


@dataclass(frozen=True)
class Part:
    ref: str
    item: Item
    pins: tuple[Pin, ...]

    def net(self, pin_name: str) -> str:
        return next(pin.net for pin in self.pins if pin.name == pin_name)


@cache
def parts() -> dict[str, Part]:
    every = (*_controllers(), *_registers(), *_matrix(), *_outputs(), *_power(), *_pixels())
    return {part.ref: part for part in every}


@cache
def nets() -> dict[str, list[tuple[Part, Pin]]]:
    joined = defaultdict(list)
    for part in parts().values():
        for pin in part.pins:
            if pin.net:
                joined[pin.net].append((part, pin))
    return dict(joined)


def pixels() -> list[Part]:
    """In the order of the chain."""
    return [part for part in parts().values() if part.ref.startswith("LED_")]


def netlist() -> str:
    lines = ["# Each net, then its pins as PART.PIN. Fit PI or PICO, never both."]
    for net, ends in nets().items():
        pins = (
            f"{part.ref}.{pin.number if part.item.numbered else pin.name}" for part, pin in ends
        )
        lines.append(f"{net}: {' '.join(pins)}")
    return "\n".join(lines) + "\n"


def _part(ref: str, item: Item, *nets: str) -> Part:
    pins = enumerate(zip(item.pins, nets, strict=True), 1)
    return Part(ref, item, tuple(Pin(number, name, net) for number, (name, net) in pins))


def _controllers() -> Iterator[Part]:
    for ref, item, prefix, gpios, header, supply, grounds in (
        ("PI", catalogue.PI, "GPIO", PI_GPIO, PI_HEADER, 1, (6, 20, 39)),
        ("PICO", catalogue.PICO, "GP", PICO_GPIO, PICO_HEADER, 36, (3, 13, 23)),
    ):
        pins = [
            Pin(number, f"{prefix}{gpio}", net)
            for number, gpio, net in zip(header, gpios, SIGNALS, strict=True)
        ]
        pins += [Pin(supply, "3V3", "3V3"), *(Pin(number, "GND", "GND") for number in grounds)]
        yield Part(ref, item, tuple(sorted(pins, key=lambda pin: pin.number)))


def _registers() -> Iterator[Part]:
    used = {*range(ROWS), CLOSED_LINE, BUTTON_LINE}
    for n in range(REGISTERS):
        first, *others = (f"LINE_{i}" if i in used else "" for i in range(8 * n, 8 * n + 8))
        into = f"CARRY_{n}" if n else "DATA"
        onward = f"CARRY_{n + 1}" if n + 1 < REGISTERS else ""
        control = ("3V3", "CLOCK", "LATCH", "ENABLE", into)
        yield _part(f"U{n + 1}", catalogue.REGISTER, *others, "GND", onward, *control, first, "3V3")
        yield _part(f"C{n + 1}", catalogue.DECOUPLING, "3V3", "GND")
    # The registers wake holding anything, so they stay off until the program enables them.
    yield _part("R1", catalogue.R10K, "3V3", "ENABLE")


def _matrix() -> Iterator[Part]:
    for letter, column in zip(LETTERS, COLUMN_NETS, strict=True):
        yield _part(f"R_{letter}", catalogue.R10K, "3V3", column)
        yield _part(f"D_test_{letter}", catalogue.DIODE, column, f"LINE_{CLOSED_LINE}")
        for row in range(1, ROWS + 1):
            yield from _switch(f"{letter}{row}", catalogue.REED, column, row - 1)
    for button, column in zip(BUTTONS, COLUMN_NETS, strict=False):
        yield from _switch(button, catalogue.BUTTON, column, BUTTON_LINE)


def _switch(name: str, item: Item, column: str, line: int) -> Iterator[Part]:
    yield _part(f"S_{name}", item, column, f"AT_{name}")
    yield _part(f"D_{name}", catalogue.DIODE, f"AT_{name}", f"LINE_{line}")


def _outputs() -> Iterator[Part]:
    spare_low, spare_high = ("5V_1", "GND", ""), ("", "GND", "5V_1")
    gates = ("GND", "PIXELS", "SHIFTED", *spare_low, "GND", *spare_high, *spare_high, "5V_1")
    yield _part("U7", catalogue.SHIFTER, *gates)
    yield _part("C7", catalogue.DECOUPLING, "5V_1", "GND")
    yield _part("R2", catalogue.R10K, "PIXELS", "GND")
    yield _part("R3", catalogue.R330, "SHIFTED", "CHAIN_0")
    yield _part("R4", catalogue.R1K, "BUZZER", "BASE")
    yield _part("R5", catalogue.R10K, "BASE", "GND")
    yield _part("Q1", catalogue.TRANSISTOR, "GND", "BASE", "SOUNDER")
    yield _part("BZ1", catalogue.BUZZER, "5V_1", "SOUNDER")
    yield _part("D1", catalogue.DIODE, "SOUNDER", "5V_1")


def _power() -> Iterator[Part]:
    yield _part("PS1", catalogue.SUPPLY, "5V_IN", "GND")
    yield _part("F0", catalogue.MAIN_FUSE, "5V_IN", "5V_FUSED")
    for feed in FEEDS:
        yield _part(f"F{feed}", catalogue.FEED_FUSE, "5V_FUSED", f"5V_{feed}")
        yield _part(f"C_feed_{feed}", catalogue.RESERVOIR, f"5V_{feed}", "GND")


def _pixels() -> Iterator[Part]:
    def display(side: str, feed: int) -> list[tuple[str, Item, int]]:
        return [(f"{side}_{n}", catalogue.DISPLAY_PIXEL, feed) for n in range(25)]

    holes = [
        (f"{letter}{row}", catalogue.HOLE_PIXEL, sum(row >= first for first in FEED_ROWS))
        for row in range(1, ROWS + 1)
        for letter in (LETTERS if row % 2 else reversed(LETTERS))
    ]
    chain = [*display("south", FEEDS[0]), *holes, *display("north", FEEDS[-1])]
    for n, (name, item, feed) in enumerate(chain):
        onward = f"CHAIN_{n + 1}" if n + 1 < len(chain) else ""
        yield _part(f"LED_{name}", item, f"5V_{feed}", f"CHAIN_{n}", "GND", onward)
