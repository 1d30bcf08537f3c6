"""`wondertris perft`: count the legal sequences of placements of all the `next` tiles."""

import argparse

from controller.cli.drawing import counted
from controller.cli.records import Answer, add_files, answer_records
from controller.rules import Game
from controller.rules.position import perft


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_files(parser)


def run(args: argparse.Namespace) -> int:
    return answer_records(args, _count)


def _count(game: Game) -> Answer:
    tiles = game.deal.coming
    nodes = 0 if game.result and tiles else perft(game.position, tiles)
    return Answer(
        {"nodes": nodes}, f"{counted(nodes, 'sequence')} of {counted(len(tiles), 'tile')}"
    )
