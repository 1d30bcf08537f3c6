"""The model as a maker's own board, steered through files, for a doctor in another process.

wondertris doctor --board tests.models.live_board:LiveBoard
"""

import os
import pickle
from pathlib import Path

from controller.service.config import load_config
from hardware import Frame


def steer(folder, circuit):
    (folder / "circuit.new").write_bytes(pickle.dumps(circuit))
    (folder / "circuit.new").replace(folder / "circuit")


class LiveBoard:
    def __init__(self, rows):
        self._folder = Path(os.environ["MODEL_FOLDER"])
        self._wiring = load_config(self._folder / "config.toml", self._folder / "state").wiring

    def scan(self):
        circuit = pickle.loads((self._folder / "circuit").read_bytes())
        return self._wiring.scan_from(circuit.lines(self._wiring.line_count))

    def show(self, frame):
        (self._folder / "pixels.new").write_bytes(self._wiring.bytes_from(frame))
        (self._folder / "pixels.new").replace(self._folder / "pixels")

    def close(self):
        self.show(Frame(()))
