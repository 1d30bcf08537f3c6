"""A model of the chain of pixels: bytes go in at one end, and places on the table light up."""

from dataclasses import dataclass, field

from tests.models.circuit import LETTERS


def path(rows=44, columns=10, *, from_north=False, from_right=False, by_columns=False, snake=True):
    """The runs of a strip over the holes, by name."""
    grid = [[f"{x}{y + 1}" for x in LETTERS[:columns]] for y in range(rows)]
    grid = [row[::-1] if from_right else row for row in (grid[::-1] if from_north else grid)]
    return _runs([*zip(*grid, strict=True)] if by_columns else grid, snake)


def display(side, quarter_turns=0, mirrored=False, snake=False):
    """A display's pixels as (side, row from the far one, column from the left)."""
    grid = [[(side, y, x) for x in range(5)] for y in range(5)]
    for _ in range(quarter_turns):
        # Mounted a quarter clockwise, its first run goes down what was the last column.
        grid = [*zip(*grid, strict=True)][::-1]
    return flat(_runs([row[::-1] for row in grid] if mirrored else grid, snake))


def _runs(grid, snake):
    return [[*(run[::-1] if snake and n % 2 else run)] for n, run in enumerate(grid)]


def flat(runs, spare_at_turns=0):
    return [place for run in runs for place in [None] * spare_at_turns + run][spare_at_turns:]


def reference(rows=44, columns=10):
    return display("south") + flat(path(rows, columns)) + display("north")


@dataclass
class Strip:
    places: list = field(default_factory=reference)
    """Where each pixel is; None for one that is hidden."""
    order: str = "GRB"
    broken_at: int | None = None
    """This pixel gets no data, nor do those after it."""
    burnt: set[int] = field(default_factory=set)

    def lit(self, data):
        """Each lit place, with its red, green and blue."""
        size, lit = len(self.order), {}
        for pixel, place in enumerate(self.places[: self.broken_at]):
            own = data[pixel * size : (pixel + 1) * size]
            if len(own) == size and any(own) and place and pixel not in self.burnt:
                white = sum(own[3:])
                lit[place] = tuple(min(own[self.order.index(c)] + white, 255) for c in "RGB")
        return lit
