"""One stored game, as pages step through it. Work here takes time from the loop, so it is kept."""

import copy
from dataclasses import replace
from functools import cached_property

from controller.computer.review import Review
from controller.formats.record import parse_record, write_record
from controller.referee.peg_history import PegHistory
from controller.rules import Game
from controller.rules.deal import Deal
from controller.rules.places import names
from controller.web import fields
from controller.web.bodies import Fields
from controller.web.refusals import Refused

_MOST_BOOKMARKS = 32


class Replay:
    def __init__(self, number: int, game: Game) -> None:
        self.number = number
        self.game = game
        """With its secrets."""
        self._stride = len(game.moves) // _MOST_BOOKMARKS + 1
        self._bookmarks = {0: (game.start, PegHistory())}

    @cached_property
    def moves(self) -> Fields:
        game = self.game
        moves = [
            {
                "side": game.mover(n),
                "tile": m.tile,
                "holes": names(m.placement),
                "late": m.late,
            }
            for n, m in enumerate(game.moves)
        ]
        return {
            "number": self.number,
            "names": fields.names_fields(game.names),
            "rules": fields.rules_fields(game.rules),
            "result": game.result,
            "moves": moves,
        }

    def position(self, moves: int) -> Fields:
        self._need(moves)
        start = max(mark for mark in self._bookmarks if mark <= moves)
        position, pegs = self._bookmarks[start]
        pegs = copy.copy(pegs)
        for played, move in enumerate(self.game.moves[start:moves], start + 1):
            position = position.after(move.tile, move.placement)
            if played % self._stride == 0 or played == moves:
                pegs.follow(replace(self.game, position=position, moves=self.game.moves[:played]))
            if played % self._stride == 0:
                self._bookmarks[played] = position, copy.copy(pegs)
        return {
            "position": fields.position_fields(position, pegs.tiles),
            "last_move": names(pegs.last_move),
        }

    def reviewed(self, review: Review) -> Fields:
        points = [
            {
                "move": point.move,
                "side": point.side,
                "tile": point.tile,
                "before": self.position(point.move - 1)["position"],
                "played": names(point.played),
                "better": names(point.better),
                "cost": point.cost,
                "reason": point.reason,
            }
            for point in review.turning_points
        ]
        return {"leads": review.leads, "turning_points": points}

    def branch(self, moves: int) -> Game:
        """Only tiles that all have seen come again: with the seed, it would tell what is next."""
        self._need(moves)
        game = self.game
        played = tuple(move.tile for move in game.moves)
        seen = played[moves:] + parse_record(write_record(game)).deal.coming
        deal = Deal(None, played[:moves], () if game.rules.hand_size else seen)
        return replace(game.rewound(moves), deal=deal, orders=())

    def _need(self, moves: int) -> None:
        if moves > len(self.game.moves):
            raise Refused("no-such-move", moves=len(self.game.moves))
