"""`wondertris replay`: check every move, and show the final position."""

import argparse

from controller.cli.drawing import counted, draw, standing
from controller.cli.records import Answer, add_files, answer_records
from controller.rules import Game
from controller.rules.places import names


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_files(parser)


def run(args: argparse.Namespace) -> int:
    return answer_records(args, final_position)


def final_position(game: Game) -> Answer:
    fields: dict[str, object] = {
        "moves": len(game.moves),
        "turn": game.position.turn,
        "frontier": game.position.frontier,
        "pegs": names(game.position.pegs),
        "winner": game.result and game.result.winner,
        "ending": game.result and game.result.ending,
    }
    summary = f"{counted(len(game.moves), 'move')}. {standing(game)}."
    return Answer(fields, f"{summary}\n{draw(game.position)}")
