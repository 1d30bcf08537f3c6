"""The way that the data takes through the pixels, and the feed of each, seen from above."""

from itertools import groupby, pairwise

from hardware.board import DISPLAY_SIZE
from hardware.kit import circuit
from hardware.kit.circuit import Part
from hardware.kit.printed import sizes
from hardware.kit.svg import BLUE, FAINT, GREEN, INK, RED, Sheet, Spot

STEP, LEFT, TOP = 20, 200, 110
MIDDLE = LEFT + STEP * (len(circuit.LETTERS) - 1) / 2
ROW_1 = TOP + STEP * (circuit.ROWS + DISPLAY_SIZE + 1)


def chain_map() -> str:
    sheet = Sheet("The pixel chain and its feeds, from above", 640)
    sheet.text(
        24, 64, "Green is data: the arrows printed on the tape must point the same way.", FAINT
    )
    pixels = circuit.pixels()
    _label_rows(sheet)
    for feed, fed in groupby(pixels, lambda pixel: pixel.net("5V")):
        heights = sorted(_spot(pixel)[1] for pixel in fed)
        top, bottom, x = heights[0], heights[-1], LEFT - 64.0
        sheet.line((x + 8, top), (x, top), (x, bottom), (x + 8, bottom), colour=RED, width=3)
        sheet.text(x - 10, (top + bottom) / 2 - 8, feed, RED, "end", bold=True)
        sheet.text(x - 10, (top + bottom) / 2 + 8, f"{len(heights)} pixels", FAINT, "end")
    spots = [_spot(pixel) for pixel in pixels]
    for (x, y), (next_x, next_y) in pairwise(spots):
        # The wire from South's display to a1 goes round the display, not over it.
        lane = ROW_1 + 2 * STEP
        detour = [(x + 14, y), (x + 14, lane), (LEFT - 12, lane), (LEFT - 12, next_y)]
        sheet.line((x, y), *(detour if y > lane > next_y else []), (next_x, next_y), colour=GREEN)
        if y == next_y:
            way = 4 if next_x > x else -4
            sheet.area([(x - way, y - 4), (x + way, y), (x - way, y + 4)], fill=GREEN, edge=GREEN)
        else:
            sheet.dot(x, y, 3.5, GREEN)
    sheet.dot(*spots[-1], 3.5, GREEN)
    sheet.text(spots[0][0] - 10, spots[0][1], "from R3", GREEN, "end", bold=True)
    for side, y in (("North", TOP + 2 * STEP), ("South", ROW_1 + 5 * STEP)):
        sheet.text(MIDDLE + 3.5 * STEP, y, f"{side}'s display", bold=True)
    return sheet.finish(ROW_1 + 9 * STEP)


def _label_rows(sheet: Sheet) -> None:
    right = LEFT + STEP * len(circuit.LETTERS)
    for n, letter in enumerate(circuit.LETTERS):
        sheet.text(LEFT + n * STEP, ROW_1 + STEP, letter, INK, "middle")
    for section, first in enumerate(range(0, circuit.ROWS, sizes().rows), 1):
        height = sizes().rows * STEP
        top = ROW_1 - first * STEP + STEP / 2 - height
        sheet.box(LEFT - 14, top, right - LEFT + 8, height, "#f3f5f8", "#c4cad4")
        sheet.text(right + 130, top + height / 2, f"section {section}", FAINT)
    for row in range(1, circuit.ROWS + 1):
        y, line = ROW_1 - (row - 1) * STEP, circuit.parts()[f"D_a{row}"].net("K")
        chip, pin = next(end for end in circuit.nets()[line] if end[0].ref.startswith("U"))
        sheet.text(LEFT - 22, y, str(row), INK, "end")
        sheet.text(right + 4, y, f"{chip.ref} pin {pin.number}", BLUE, size=12)


def _spot(pixel: Part) -> Spot:
    name = pixel.ref.removeprefix("LED_")
    if "_" not in name:
        return LEFT + STEP * circuit.LETTERS.index(name[0]), ROW_1 - STEP * (int(name[1:]) - 1)
    side, number = name.split("_")
    down, across = (STEP * (n - 2) for n in divmod(int(number), DISPLAY_SIZE))
    if side == "south":
        return MIDDLE + across, ROW_1 + 5 * STEP + down
    return MIDDLE - across, TOP + 2 * STEP - down
