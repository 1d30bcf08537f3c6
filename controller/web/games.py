"""The stored games: listing, stepping through, review, records in and out, and the trace."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, TypeVar

import msgspec
from starlette.requests import Request
from starlette.responses import Response

from controller.formats.record import parse_record, record_from_bytes, write_record, write_with
from controller.formats.text import BadFile
from controller.formats.trace import write_trace
from controller.referee import commands
from controller.referee.peg_history import PegHistory
from controller.referee.phases import IN_A_GAME
from controller.rules import Game
from controller.rules.deal import Deal
from controller.service.folder import FolderError
from controller.service.history import History, Summary
from controller.service.thinker import Thinker, ThinkerFailed
from controller.web import fields
from controller.web.bodies import Body, Fields, answer, done, download, read, read_bytes
from controller.web.devices import device_of
from controller.web.errands import Errands
from controller.web.refusals import Refused
from controller.web.room import Room
from controller.web.setup import need_room

T = TypeVar("T")

PAGE = 50
UPLOAD_BYTES = 128 << 10
"""About 5,000 moves. The loop stores the whole game again at each move."""
_TRACE_SECONDS = 5


class _PlayOn(Body, frozen=True):
    moves: Annotated[int, msgspec.Meta(ge=0)]


_PLAY_ON = msgspec.json.Decoder(_PlayOn)


class Games:
    def __init__(self, room: Room, history: History, thinker: Thinker) -> None:
        self._room = room
        self._history = history
        self._thinker = thinker
        self._reading = Errands(most_waiting=32)
        self._reviewing = Errands(most_waiting=2)
        # Stepping through a game asks for the same one many times.
        self._stored = lru_cache(maxsize=2)(lambda number, _revision: history.game(number))
        self._reviewed = lru_cache(maxsize=2)(self._review)

    def close(self) -> None:
        self._reading.close()
        self._reviewing.close()

    async def listing(self, request: Request) -> Response:
        before = request.query_params.get("before", "9" * 18)
        if not (before.isascii() and before.isdigit() and len(before) <= 18):
            raise Refused("bad-request", cause="before must be a game's number")
        found = await self._read(lambda: self._history.games(PAGE + 1, int(before)))
        return answer({"games": [*map(_summary, found[:PAGE])], "more": len(found) > PAGE})

    async def moves(self, request: Request) -> Response:
        number, game = await self._game(request)
        return answer({"number": number, **await self._read(lambda: _moves(game))})

    async def position(self, request: Request) -> Response:
        _, game = await self._game(request)
        moves = _within(game, request.path_params["moves"])
        return answer(await self._read(lambda: _position(game, moves)))

    async def record(self, request: Request) -> Response:
        number, game = await self._game(request)
        # A record names the tile to play, which the table may not be showing yet.
        hidden = self._in_play(number) and not self._room.game.tile
        text = await self._read(lambda: write_with(game, {}) if hidden else write_record(game))
        return download(text, f"game-{number}.wtb")

    def _in_play(self, number: int) -> bool:
        return number == self._room.game.number and self._room.game.phase in IN_A_GAME

    async def review(self, request: Request) -> Response:
        self._room.rights(device_of(request)).need_joined()
        number, game = await self._game(request)
        if self._in_play(number):
            raise Refused("in-play")  # With undo, it would be a hint at a table that gives none.
        try:
            return answer(await self._reviewing.run(lambda: self._reviewed(game)))
        except ThinkerFailed:
            raise Refused("review-failed") from None

    def _review(self, game: Game) -> Fields:
        review = self._thinker.review(game)
        points = [
            {
                "move": point.move,
                "side": point.side,
                "tile": point.tile,
                "before": _position(game, point.move - 1)["position"],
                "played": fields.named(point.played),
                "better": fields.named(point.better),
                "cost": point.cost,
                "reason": point.reason,
            }
            for point in review.turning_points
        ]
        return {"leads": review.leads, "turning_points": points}

    async def play_on(self, request: Request) -> Response:
        self._room.rights(device_of(request)).need_joined()
        wanted = await read(request, _PLAY_ON)
        number, game = await self._game(request)
        branch = await self._read(lambda: _branch(game, _within(game, wanted.moves)))
        listed = await self._read(lambda: self._history.games(1, number + 1))
        computer = next((one.computer for one in listed if one.number == number), (0, 0))
        return self._load(branch, computer)

    async def upload(self, request: Request) -> Response:
        self._room.rights(device_of(request)).need_joined()
        data = await read_bytes(request, "application/octet-stream", UPLOAD_BYTES)
        try:
            game = await self._read(lambda: record_from_bytes(data))
        except BadFile as bad:
            if bad.line is None:
                raise Refused("bad-record", cause=str(bad)) from None
            raise Refused("bad-record-line", line=bad.line, cause=str(bad)) from None
        if any(len(name) > fields.NAME_LENGTH for name in game.names):
            raise Refused("name-too-long", most=fields.NAME_LENGTH)
        # A record names its players: the last game's computer does not take one's place.
        return self._load(game, computer=(0, 0))

    def _load(self, game: Game, computer: tuple[int, int]) -> Response:
        room = self._room
        need_room(game.rules, room.game.equipment)
        setup = replace(room.setup, rules=game.rules, names=game.names, computer=computer)
        room.send(commands.Load(game))
        room.send(commands.Configure(setup))
        return done()

    async def trace(self, request: Request) -> Response:
        room, device = self._room, device_of(request)
        before = room.game
        if not room.rights(device).may_trace:
            raise Refused("host-only")
        try:
            async with asyncio.timeout(_TRACE_SECONDS):
                trace = await asyncio.wrap_future(room.loop.ask_trace())
        except TimeoutError:
            raise Refused("busy") from None
        if trace is None:
            raise Refused("no-game")
        text = await self._read(lambda: write_trace(trace))
        # A rematch may have been ahead of this request in the loop's queue.
        if room.rights(device).role != "host" and room.loop.state.view.revision != before.revision:
            raise Refused("stale")
        return download(text, f"game-{before.number}.trace")

    async def _game(self, request: Request) -> tuple[int, Game]:
        """With its secrets."""
        number, view = request.path_params["number"], self._room.game
        # Only the game on the table still changes.
        revision = view.revision if number >= view.number else None
        game: Game | None = await self._read(lambda: self._stored(number, revision))
        if game is None:
            raise Refused("no-such-game", number=number)
        return number, game

    async def _read(self, work: Callable[[], T]) -> T:
        try:
            return await self._reading.run(work)
        except FolderError as error:
            raise Refused("store", cause=str(error)) from None


def _summary(summary: Summary) -> Fields:
    return {
        "number": summary.number,
        "started": summary.started,
        "names": fields.names_fields(summary.names),
        "computer": fields.pair_of(summary.computer),
        "moves": summary.moves,
        "result": summary.result,
    }


def _moves(game: Game) -> Fields:
    moves = [
        {"side": game.mover(n), "tile": m.tile, "holes": fields.named(m.placement), "late": m.late}
        for n, m in enumerate(game.moves)
    ]
    return {
        "names": fields.names_fields(game.names),
        "rules": fields.game_rules_fields(game.rules),
        "result": game.result,
        "moves": moves,
    }


def _within(game: Game, moves: int) -> int:
    if moves > len(game.moves):
        raise Refused("no-such-move", moves=len(game.moves))
    return moves


def _position(game: Game, moves: int) -> Fields:
    then, pegs = game.rewound(moves), PegHistory()
    pegs.follow(then)
    return {
        "position": fields.position_fields(then.position, pegs.tiles),
        "last_move": fields.named(pegs.last_move),
    }


def _branch(game: Game, moves: int) -> Game:
    """Only tiles that all have seen come again: with the seed, a copy would tell what is next."""
    played = tuple(move.tile for move in game.moves)
    seen = played[moves:] + parse_record(write_record(game)).deal.coming
    deal = Deal(None, played[:moves], () if game.rules.hand_size else seen)
    return replace(game.rewound(moves), deal=deal, orders=())
