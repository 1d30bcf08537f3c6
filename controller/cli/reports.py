"""What the commands that read files share: trying each one, and reporting."""

import argparse
import json
import sys
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

from controller.formats.record import read_record
from controller.formats.text import BadFile, plain
from controller.rules import Game, Tile
from controller.rules.places import names

if TYPE_CHECKING:  # `replay` should not wait for the referee to be imported.
    from controller.referee.view import View


class Report(NamedTuple):
    fields: dict[str, object]
    """For --json."""
    text: str
    """For people."""


def add_files(parser: argparse.ArgumentParser, kind: str = "RECORD") -> None:
    parser.add_argument("files", nargs="+", metavar=kind)
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")


def report_records(args: argparse.Namespace, report: Callable[[Game], Report]) -> int:
    return report_files(args, lambda file: [report(read_record(file))])


def report_files(args: argparse.Namespace, reports: Callable[[str], Iterable[Report]]) -> int:
    """Try every file; the highest status wins."""
    status = 0
    for file in args.files:
        try:
            for fields, text in reports(file):
                if args.json:
                    print(json.dumps({"file": file, **fields}))
                else:
                    print(f"{plain(file)}: {text}")
        except BadFile as bad:
            status = max(status, exit_status(bad))
            if args.json:
                fields = {"error": bad.error, "line": bad.line, "message": str(bad)}
                print(json.dumps({"file": file, **fields}))
            else:
                print(complaint(file, bad), file=sys.stderr)
    return status


def exit_status(bad: BadFile) -> int:
    return 1 if bad.breaks_the_rules else 2


def game_fields(game: "Game | View") -> dict[str, object]:
    """Where a game stands, as both `replay` and `simulate` report it."""
    return {
        "moves": len(game.moves),
        "turn": game.position.turn,
        "frontier": game.position.frontier,
        "pegs": names(game.position.pegs),
        "winner": game.result and game.result.winner,
        "ending": game.result and game.result.ending,
    }


def complaint(file: str, bad: BadFile) -> str:
    return f"{plain(file)}{f', line {bad.line}' if bad.line else ''}: {bad}"


def next_tile(game: Game) -> Tile:
    """The first `next` tile, or else the one that the seed deals."""
    tile = game.deal.coming[0] if game.deal.coming else game.tile
    if tile is None and game.result:
        raise BadFile("game-over", None, "the game is over, so there is no tile to play")
    if tile is None:
        raise BadFile("syntax", None, "no tile is to be played: add a line such as 'next: T'")
    return tile
