"""The components that the circuit is made of. Prices are rough guesses, for small orders."""

from dataclasses import dataclass
from typing import Literal

Symbol = Literal["box", "resistor", "capacitor", "diode", "switch", "fuse"]


@dataclass(frozen=True)
class Item:
    label: str
    """Short enough for a diagram."""
    name: str
    rating: str
    euros: float
    part_number: str = ""
    symbol: Symbol = "box"
    pins: tuple[str, ...] = ("1", "2")
    numbered: bool = False
    """The pins' numbers are those of the package."""


def _resistor(value: str) -> Item:
    return Item(value, f"Resistor {value}", "0.25 W, 5%", 0.03, symbol="resistor")


def _fuse(amps: int) -> Item:
    number = f"Littelfuse 0287{amps:03}.PXCN"
    return Item(f"{amps} A", f"Blade fuse {amps} A", "ATO, 32 V", 0.4, number, "fuse")


def _pixel(per_metre: int, euros: float) -> Item:
    rating = f"5 V, GRB, {per_metre} a metre, 10 mm wide, not waterproof"
    name = f"Pixel on WS2812B tape, {per_metre} a metre"
    return Item("WS2812B", name, rating, euros, pins=("5V", "DIN", "GND", "DOUT"))


PI = Item(
    "Raspberry Pi, 40-pin header",
    "Raspberry Pi, with its card, case and own supply",
    "Zero 2 W, 3, 4 or 5",
    60,
    numbered=True,
)
PICO = Item(
    "Raspberry Pi Pico",
    "Raspberry Pi Pico and USB cable",
    "Only if a computer is to referee over USB",
    8,
    "Raspberry Pi SC0915",
    numbered=True,
)
REGISTER = Item(
    "74HC595",
    "Shift register",
    "DIP-16. HC, not HCT: it runs at 3.3 V",
    0.8,
    "Texas Instruments SN74HC595N",
    pins=(
        *("QB", "QC", "QD", "QE", "QF", "QG", "QH", "GND"),
        *("QH′", "/SRCLR", "SRCLK", "RCLK", "/OE", "SER", "QA", "VCC"),
    ),
    numbered=True,
)
SHIFTER = Item(
    "74AHCT125",
    "Level shifter",
    "DIP-14. AHCT, not AHC: it must take 3.3 V as high",
    0.8,
    "Texas Instruments SN74AHCT125N",
    pins=(
        *("/1OE", "1A", "1Y", "/2OE", "2A", "2Y", "GND"),
        *("3Y", "3A", "/3OE", "4Y", "4A", "/4OE", "VCC"),
    ),
    numbered=True,
)
TRANSISTOR = Item(
    "2N3904", "NPN transistor", "TO-92, 200 mA", 0.2, "onsemi 2N3904BU", pins=("E", "B", "C")
)
REED = Item(
    "reed",
    "Reed switch",
    "Normally open, glass 14 × 2.2 mm, 20 to 25 AT",
    0.4,
    "Standex KSK-1A66-2025",
    "switch",
)
DIODE = Item(
    "BAT85",
    "Schottky diode",
    "Axial, 0.32 V or less at 1 mA. Not a 1N4148",
    0.07,
    "Vishay BAT85S-TAP",
    "diode",
    ("A", "K"),
)
BUTTON = Item(
    "button", "Push button", "Momentary, 16 mm hole, under 28 mm deep", 1.5, symbol="switch"
)
BUZZER = Item("buzzer", "Active buzzer", "5 V, 30 mA or less, 12 mm", 1, pins=("+", "-"))
SUPPLY = Item(
    "5 V 10 A",
    "Power supply",
    "5 V 10 A, sealed desktop type, with your country's safety mark",
    30,
    pins=("+", "-"),
)
DECOUPLING = Item("100 nF", "Capacitor 100 nF", "Ceramic, 50 V", 0.1, symbol="capacitor")
RESERVOIR = Item(
    "470 µF",
    "Capacitor 470 µF",
    "Electrolytic, 10 V, 8 mm across or less",
    0.3,
    symbol="capacitor",
    pins=("+", "-"),
)
R10K, R1K, R330 = _resistor("10 kΩ"), _resistor("1 kΩ"), _resistor("330 Ω")
MAIN_FUSE_AMPS, FEED_FUSE_AMPS = 10, 5
MAIN_FUSE, FEED_FUSE = _fuse(MAIN_FUSE_AMPS), _fuse(FEED_FUSE_AMPS)
HOLE_PIXEL, DISPLAY_PIXEL = _pixel(30, 0.07), _pixel(60, 0.1)
