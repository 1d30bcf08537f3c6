"""What a page can ask the simulated hands to do."""

from dataclasses import dataclass

from controller.referee.commands import Command
from controller.rules import Hole, Holes
from hardware.simulated import Defect


@dataclass(frozen=True)
class Gesture(Command):
    pass


@dataclass(frozen=True)
class SetQuick(Gesture):
    """Quick hands follow the guidance by themselves; otherwise it is peg by peg."""

    quick: bool


@dataclass(frozen=True)
class PlaceTile(Gesture):
    """Put these pegs in, take any other new ones out, and press the placer's `ok`."""

    placement: Holes


@dataclass(frozen=True)
class TogglePeg(Gesture):
    hole: Hole


@dataclass(frozen=True)
class LiftStrip(Gesture):
    """The hands keep the last strip that they lifted."""

    row: int


@dataclass(frozen=True)
class PutStripBack(Gesture):
    """Into a row that has no pegs."""

    row: int


@dataclass(frozen=True)
class FlipStrip(Gesture):
    row: int


@dataclass(frozen=True)
class SlideStrip(Gesture):
    """It pushes the strips with pegs ahead of it."""

    row: int
    by: int
    """Rows toward North; toward South if negative."""


@dataclass(frozen=True)
class BreakSwitch(Gesture):
    hole: Hole
    defect: Defect | None
    """None mends it."""


@dataclass(frozen=True)
class Jolt(Gesture):
    pass


@dataclass(frozen=True)
class SetCable(Gesture):
    plugged: bool
