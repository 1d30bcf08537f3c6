"""`wondertris moves`: the legal placements of the first `next` tile."""

import argparse

from controller.cli.drawing import counted, player
from controller.cli.reports import Report, add_files, next_tile, report_records
from controller.rules import Game
from controller.rules.places import names


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_files(parser)


def run(args: argparse.Namespace) -> int:
    return report_records(args, _placements)


def _placements(game: Game) -> Report:
    tile = next_tile(game)
    placements = [] if game.result else [names(p) for p in game.position.placements(tile)]
    title = f"{player(game, game.position.turn)} has {counted(len(placements), 'placement')}"
    listed = "".join(f"\n{tile} {' '.join(placement)}" for placement in placements)
    return Report({"tile": tile, "placements": placements}, f"{title} for {tile}.{listed}")
