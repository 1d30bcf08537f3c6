"""Kill a real service at random moments of play, and check that it lost no move that was shown.

    python benchmarks/kills.py --kills 200

Exits with 1 at the first loss. A kill spares the system's cache, so this is not quite a power cut.
"""

import argparse
import random
import signal
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.running import WONDERTRIS, Device, Running, placements

State = dict[str, Any]

LONGEST_PLAY_SECONDS = 1.5
COMMIT_SECONDS = 0.12
"""A move is stored about 0.08 s after its click."""


class Lost(Exception):
    pass


class Evening:
    """Games at one table, whose service is killed again and again."""

    def __init__(self, folder: Path, seed: int, program: tuple[str, ...] = WONDERTRIS) -> None:
        self._folder = folder
        self._program = program
        self._dice = random.Random(seed)
        self._shown: State | None = None
        """The last state that the page had before the kill."""
        self._clicked: dict[tuple[int, int], list[str]] = {}
        """The placement of each game's each move."""
        self.counts: Counter[str] = Counter()

    def run(self, moments: list[str]) -> None:
        """Raises `Lost`."""
        for moment in [*moments, None]:
            with Running(self._folder, program=self._program) as table:
                page = table.device()
                self._check(page)
                if moment:
                    self._play_until_killed(table, page, moment)

    def _check(self, page: Device) -> None:
        shown, back = self._shown, page.state
        if shown is None or not shown["number"]:
            return
        number, moves = shown["number"], shown["moves"]
        stored = page.get(f"/api/games/{number}").json.get("moves", [])
        clicked = [self._clicked.get((number, move)) for move in range(len(stored))]
        if len(stored) < moves or back["revision"] < shown["revision"]:
            raise Lost(f"game {number} was shown with {moves} moves, and has {len(stored)}")
        if [move["holes"] for move in stored] != clicked:
            raise Lost(f"game {number} holds a move that nobody played")
        if back["revision"] > shown["revision"]:
            self.counts["kills between a commit and the page"] += 1
            return
        back = page.until(lambda state: state["placer"] or state["result"])
        if back["position"] != shown["position"] or shown["tile"] not in (None, back["tile"]):
            raise Lost(f"game {number} came back with another position or tile")

    def _play_until_killed(self, table: Running, page: Device, moment: str) -> None:
        alive = lambda: table.process.poll() is None  # noqa: E731
        if moment == "at any time":
            threading.Timer(self._dice.uniform(0, LONGEST_PLAY_SECONDS), table.process.kill).start()
        answered = None
        with suppress(OSError, HTTPException):  # It died under a request.
            while alive():
                state = page.state
                if state["revision"] == answered or state["phase"] in ("arranging", "paused"):
                    time.sleep(0.002)
                    continue
                answered = state["revision"]
                if not state["placer"]:
                    page.do("start", setup={"levels": {"south": 10, "north": 10}})
                    continue
                holes = self._dice.choice(placements(state))
                self._clicked[state["number"], state["moves"]] = holes
                page.do("place", holes=holes)
                if moment == "just after a click":
                    time.sleep(self._dice.uniform(0, COMMIT_SECONDS))
                    break
                if moment == "as the move is shown":
                    page.until(lambda later, before=answered: later["revision"] != before)
                    break
        table.stop(signal.SIGKILL)
        first, self._shown = page.states[0], page.state
        self.counts[f"kills {moment}"] += 1
        started = self._shown["number"] - first["number"]
        self.counts["games"] += started
        self.counts["moves shown"] += self._shown["revision"] - first["revision"] - started


MOMENTS = ("at any time", "just after a click", "as the move is shown")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    moments = random.Random(args.seed).choices(MOMENTS, weights=(2, 1, 1), k=args.kills)
    with tempfile.TemporaryDirectory() as folder:
        evening = Evening(Path(folder), args.seed)
        try:
            evening.run(moments)
        except Lost as lost:
            print(f"LOST: {lost}")
            return 1
    for what, count in sorted(evening.counts.items()):
        print(f"{count:6}  {what}")
    print(f"No move was lost in {args.kills} kills.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
