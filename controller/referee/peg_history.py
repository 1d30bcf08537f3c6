"""Which move each peg came from. It means nothing to the rules, but people like to see it."""

from controller.rules import Game, Hole, Holes, Move, Position, Side, Tile
from controller.rules.places import NO_HOLES


class PegHistory:
    """Follows a game one move at a time, and starts again after an undo."""

    def __init__(self) -> None:
        self._game: Game | None = None
        self._moves: dict[Hole, int] = {}
        self.tiles: dict[Hole, Tile] = {}
        self.last_move: Holes = NO_HOLES

    def follow(self, game: Game) -> None:
        known, self._game = self._game, game
        if game is known:
            return
        goes_on = known and (known.start, known.moves) == (
            game.start,
            game.moves[: len(known.moves)],
        )
        if known and goes_on:
            done, position = len(known.moves), known.position
        else:
            done, position, self._moves = 0, game.start, {}
        for number, move in enumerate(game.moves[done:], done):
            last = number == len(game.moves) - 1
            after = game.position if last else position.after(move.tile, move.placement)
            placed = self._moves | dict.fromkeys(move.placement, number)
            rows = _rows_moved(position, move, after)
            self._moves = {
                Hole(rows[h.row], h.column): n for h, n in placed.items() if h.row in rows
            }
            position = after
        self.tiles = {hole: game.moves[number].tile for hole, number in self._moves.items()}
        self.last_move = frozenset(h for h, n in self._moves.items() if n == len(game.moves) - 1)


def _rows_moved(before: Position, move: Move, after: Position) -> dict[int, int]:
    """Rows keep their order, so those that are left pair off, from the mover's edge."""
    pegs = before.pegs | move.placement
    removed = () if pegs == after.pegs else before.rows_completed(move.placement)
    from_north = before.turn is Side.NORTH
    old = sorted({hole.row for hole in pegs}.difference(removed), reverse=from_north)
    new = sorted({hole.row for hole in after.pegs}, reverse=from_north)
    return dict(zip(old, new, strict=False))  # Rows pushed past the far edge have left.
