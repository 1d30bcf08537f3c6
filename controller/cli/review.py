"""`wondertris review`: a game's turning points, with the better placements drawn."""

import argparse

from controller.cli.drawing import counted, draw, player, standing
from controller.cli.reports import Report, add_files, report_records
from controller.computer.review import Reason, TurningPoint, review
from controller.rules import Game, Side
from controller.rules.places import names

_WHY = {
    Reason.MISSED_WIN: "This tile could have won the game.",
    Reason.RED_LINE: "It went into the red zone, though there was room elsewhere.",
    Reason.ALLOWED_WIN: "It gave the opponent a chance to win at once.",
    Reason.MISSED_STEAL: "It could have completed a row of the opponent's, and earned the push.",
    Reason.MISSED_PUSH: "It could have completed the front line, and pushed.",
    Reason.COVERED_FRONT_LINE: "It left a gap of the front line covered, which stops all pushing.",
    Reason.ALLOWED_STEAL: "It left the front line open for the opponent to complete.",
    Reason.MISSED_SPOIL: "It could have covered a gap in the opponent's front line.",
    Reason.COVERED_HOLES: "It left holes covered that will take moves to dig out.",
    Reason.STACKED_HIGH: "It left the stack nearer the red line than it had to.",
    Reason.WEAKER_SHAPE: "It left the tiles to come fewer good places.",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_files(parser)


def run(args: argparse.Namespace) -> int:
    return report_records(args, _review)


def _review(game: Game) -> Report:
    found = review(game)
    lines = [f"{counted(len(game.moves), 'move')}. {standing(game)}."]
    lines += _widest_leads(game, found.leads)
    lines += [_explained(game, point) for point in found.turning_points]
    if not found.turning_points:
        lines.append("No move cost as much as a row.")
    fields = {"leads": found.leads, "turning_points": [*map(_fields, found.turning_points)]}
    return Report(dict(fields), "\n".join(lines))


def _widest_leads(game: Game, leads: tuple[float, ...]) -> list[str]:
    undecided = leads[:-1] if game.result else leads
    lines = []
    for side in Side:
        own = [lead * side.forward for lead in undecided]
        if (widest := max(own, default=0)) >= 1:
            when = f"after move {at}" if (at := own.index(widest)) else "at the start"
            lines.append(f"{player(game, side)} led most {when}, by about {_rows(widest)}.")
    return lines


def _explained(game: Game, point: TurningPoint) -> str:
    return "\n".join(
        [
            "",
            f"Move {point.move}: {player(game, point.side)} played {point.tile} "
            f"{' '.join(names(point.played))}, which cost about {_rows(point.cost)}.",
            f"{_WHY[point.reason]} Better: {' '.join(names(point.better))}.",
            *_side_by_side(draw(point.before, point.played), draw(point.before, point.better)),
        ]
    )


def _side_by_side(played: str, better: str) -> list[str]:
    """One picture may have more rows than the other, so they are lined up on the frontier."""
    left, right = (
        {at - _frontier_line(lines): line for at, line in enumerate(lines[:-1])}
        for lines in (played.splitlines(), better.splitlines())
    )
    letters = played.splitlines()[-1]
    pairs = [(left.get(at, ""), right.get(at, "")) for at in sorted({*left, *right})]
    return [
        f"{one:18}{other}".rstrip()
        for one, other in [("   played", "   better"), *pairs, (letters, letters)]
    ]


def _frontier_line(lines: list[str]) -> int:
    return next(at for at, line in enumerate(lines) if "=" in line)


def _rows(rows: float) -> str:
    return counted(round(rows), "row")


def _fields(point: TurningPoint) -> dict[str, object]:
    return {
        "move": point.move,
        "side": point.side,
        "tile": point.tile,
        "played": names(point.played),
        "better": names(point.better),
        "cost": point.cost,
        "reason": point.reason,
    }
