"""`wondertris replay`: check every move, and show the final position."""

import argparse

from controller.cli.drawing import counted, draw, standing
from controller.cli.records import Answer, add_files, answer_records, game_fields
from controller.rules import Game


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_files(parser)


def run(args: argparse.Namespace) -> int:
    return answer_records(args, final_position)


def final_position(game: Game) -> Answer:
    summary = f"{counted(len(game.moves), 'move')}. {standing(game)}."
    return Answer(game_fields(game), f"{summary}\n{draw(game.position)}")
