"""`wondertris perft`: count the legal sequences of placements of all the `next` tiles."""

import argparse

from controller.cli.drawing import counted
from controller.cli.reports import Report, add_files, report_records
from controller.rules import Game
from controller.rules.position import perft


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_files(parser)


def run(args: argparse.Namespace) -> int:
    return report_records(args, _count)


def _count(game: Game) -> Report:
    tiles = game.deal.coming
    nodes = 0 if game.result and tiles else perft(game.position, tiles)
    return Report(
        {"nodes": nodes}, f"{counted(nodes, 'sequence')} of {counted(len(tiles), 'tile')}"
    )
