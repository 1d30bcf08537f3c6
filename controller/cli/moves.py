"""`wondertris moves`: the legal placements of the first `next` tile."""

import argparse

from controller.cli.drawing import counted, player
from controller.cli.records import Answer, add_files, answer_records, next_tile
from controller.rules import Game
from controller.rules.places import names


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_files(parser)


def run(args: argparse.Namespace) -> int:
    return answer_records(args, _placements)


def _placements(game: Game) -> Answer:
    tile = next_tile(game)
    placements = [] if game.result else [names(p) for p in game.position.placements(tile)]
    title = f"{player(game, game.position.turn)} has {counted(len(placements), 'placement')}"
    listed = "".join(f"\n{tile} {' '.join(placement)}" for placement in placements)
    return Answer({"tile": tile, "placements": placements}, f"{title} for {tile}.{listed}")
