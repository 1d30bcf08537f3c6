"""Lays the chain of pixels over the holes and the displays."""

from hardware.board import COLUMNS, DISPLAY_SIZE
from hardware.grid import hole_name, holes_of, runs
from hardware.parts import Display, Pixels

DISPLAY_PIXELS = DISPLAY_SIZE**2


def lay(rows: int, columns: int, pixels: Pixels) -> list[int | None]:
    """For each pixel, its place in a frame's holes, south and north, or None if it is skipped."""
    south = rows * COLUMNS
    sections: dict[str, list[int | None]] = {
        "holes": _over_holes(rows, columns, pixels),
        "south": [south + place for place in over_display(pixels.south)],
        "north": [south + DISPLAY_PIXELS + place for place in over_display(pixels.north)],
    }
    chain = [place for section in pixels.chain for place in sections[section]]
    for skipped in sorted(pixels.skipped):
        chain.insert(skipped, None)
    return chain


def _over_holes(rows: int, columns: int, pixels: Pixels) -> list[int | None]:
    if pixels.holes:
        numbers = {hole_name(hole): hole for hole in holes_of(rows, columns)}
        return [numbers[name.lower()] for name in pixels.holes]
    chain: list[int | None] = []
    for run in runs(rows, columns, pixels.start, pixels.along, pixels.serpentine):
        for n, (row, column) in enumerate(run):
            if chain:
                chain += [None] * (pixels.skip_between_holes if n else pixels.skip_at_turns)
            chain.append(row * COLUMNS + column)
    return chain


def over_display(display: Display) -> list[int]:
    """For each of a display's pixels, its place in the picture as read from the seat."""
    last = DISPLAY_SIZE - 1
    places = []
    for pixel in range(DISPLAY_PIXELS):
        y, x = divmod(pixel, DISPLAY_SIZE)
        if display.mirrored != (display.serpentine and y % 2 == 1):
            x = last - x
        for _ in range(display.turn // 90):
            y, x = x, last - y
        places.append(y * DISPLAY_SIZE + x)
    return places
