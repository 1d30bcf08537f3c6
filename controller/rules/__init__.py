"""The rules of Wondertris Battle. Pure: no I/O, no clock, no hardware.

The names in `__all__` are public: enough to script a game or write a player.
"""

from controller.rules.game import Game, Move
from controller.rules.options import Rules, Variant
from controller.rules.places import Hole, Holes, Side, holes
from controller.rules.position import Ending, IllegalMove, Position, Result, Verdict
from controller.rules.tiles import Tile

__all__ = [
    "Ending",
    "Game",
    "Hole",
    "Holes",
    "IllegalMove",
    "Move",
    "Position",
    "Result",
    "Rules",
    "Side",
    "Tile",
    "Variant",
    "Verdict",
    "holes",
]
