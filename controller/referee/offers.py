"""What the players may have meant when a switch is wrong. The referee asks; it never guesses."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from controller.rules import Holes

MOST_DISPUTED = 10
"""More holes than this in disagreement are a wrong board, not broken switches."""


class Choice(NamedTuple):
    placement: Holes | None
    """The tile to play, if the offer is one."""
    marks: Holes
    """The switches that would have to be broken. Marking them takes `ok` held."""


@dataclass(frozen=True, slots=True)
class Offer:
    choices: tuple[Choice, ...]
    index: int = 0

    @property
    def shown(self) -> Choice:
        return self.choices[self.index]

    def stepped(self) -> "Offer":
        return replace(self, index=(self.index + 1) % len(self.choices))


def offer_tiles(placements: tuple[Holes, ...], new: Holes, ignored: Holes) -> Offer | None:
    """The tiles that are a hole short or over; those that need no new mark come first."""
    if not new:
        return None
    near = [p for p in placements if p != new and (p > new or p < new)]
    one_off = [p for p in near if len(p ^ new) == 1]
    two_short = [p for p in near if len(p - new) == 2]
    meant = {*(one_off or two_short), *(p for p in near if len((p ^ new) - ignored) <= 1)}
    choices = [Choice(p, (p ^ new) - ignored) for p in near if p in meant]
    choices.sort(key=lambda choice: len(choice.marks))
    return Offer(tuple(choices)) if choices else None


def offer_marks(disputed: Holes) -> Offer | None:
    return Offer((Choice(None, disputed),)) if 0 < len(disputed) <= MOST_DISPUTED else None
