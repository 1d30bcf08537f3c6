"""Switches and pixels, with no rules. The names in `__all__` are all that a maker's board needs."""

from hardware.board import Board, BoardFault, Button, Colour, Frame, Scan

__all__ = ["Board", "BoardFault", "Button", "Colour", "Frame", "Scan"]
