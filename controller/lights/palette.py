"""The colours and rhythms of the lights. Tiles follow Okabe and Ito's colour-blind palette."""

from enum import StrEnum
from typing import NamedTuple

from controller.rules import Tile
from hardware import Colour

RED: Colour = (255, 0, 0)
GREEN: Colour = (0, 200, 60)
DIM_GREEN: Colour = (0, 48, 12)
AMBER: Colour = (255, 150, 0)
BLUE: Colour = (0, 80, 255)
WHITE: Colour = (255, 255, 255)
DIM_WHITE: Colour = (28, 28, 28)
CYAN: Colour = (0, 200, 200)
GOLD: Colour = (255, 200, 40)

_TILE_COLOURS: tuple[Colour, ...] = (
    (86, 180, 233),  # sky blue
    (240, 228, 66),  # yellow
    (204, 121, 167),  # reddish purple
    (0, 158, 115),  # bluish green
    (150, 90, 255),  # violet, in place of vermilion: red is for the red line
    (0, 114, 178),  # blue
    (230, 159, 0),  # orange
)
TILE_COLOURS = {tile: _TILE_COLOURS[n % len(_TILE_COLOURS)] for n, tile in enumerate(Tile)}


class Rhythm(StrEnum):
    STEADY = "steady"
    BLINK = "blink"
    BREATHE = "breathe"
    PULSE = "pulse"
    RUN = "run"
    """A bright band that travels: each light is `Glow.lag` of a period behind."""
    SWELL = "swell"
    """Grows from `Glow.since` to `Glow.until`."""
    UNTIL = "until"
    """Steady, and dark from `Glow.until`."""


PERIODS = {Rhythm.BLINK: 0.6, Rhythm.BREATHE: 2.4, Rhythm.PULSE: 1.0, Rhythm.RUN: 1.2}
"""In seconds. None may be under a third of a second: faster flashes can cause seizures."""


class Meaning(StrEnum):
    RED_LINE = "red-line"
    FRONTIER = "frontier"
    LAST_MOVE = "last-move"
    TILE = "tile"
    TAKE_OUT = "take-out"
    PUT_IN = "put-in"
    LIFT = "lift"
    FLIP = "flip"
    SLIDE = "slide"
    REFILL = "refill"
    SUGGESTED = "suggested"
    DOUBTED = "doubted"
    TIME = "time"
    WINNER = "winner"


class Glow(NamedTuple):
    meaning: Meaning
    colour: Colour
    rhythm: Rhythm = Rhythm.STEADY
    lag: float = 0.0
    since: float = 0.0
    until: float = 0.0


GLOWS = {
    glow.meaning: glow
    for glow in (
        Glow(Meaning.RED_LINE, RED),
        Glow(Meaning.FRONTIER, DIM_GREEN),
        Glow(Meaning.LAST_MOVE, DIM_WHITE),
        Glow(Meaning.TILE, TILE_COLOURS[Tile.T]),
        Glow(Meaning.TAKE_OUT, AMBER, Rhythm.BLINK),
        Glow(Meaning.PUT_IN, BLUE, Rhythm.BREATHE),
        Glow(Meaning.LIFT, WHITE, Rhythm.PULSE),
        Glow(Meaning.FLIP, WHITE, Rhythm.RUN),
        Glow(Meaning.SLIDE, WHITE, Rhythm.RUN),
        Glow(Meaning.REFILL, (90, 90, 90), Rhythm.BREATHE),
        Glow(Meaning.SUGGESTED, WHITE),
        Glow(Meaning.DOUBTED, WHITE, Rhythm.BLINK),
        Glow(Meaning.TIME, CYAN, Rhythm.UNTIL),
        Glow(Meaning.WINNER, GOLD, Rhythm.RUN),
    )
}
