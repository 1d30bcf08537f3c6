"""The open board with its settings, as both the service and the terminal's doctor hold it."""

from collections.abc import Callable
from pathlib import Path

from controller.cli.boards import machine_checks, open_board
from controller.doctor.doctor import Doctor
from controller.rules import Holes
from controller.rules.places import names
from controller.service.config import Config, save_calibration
from hardware import Board, BoardFault, Frame, Scan
from hardware.simulated import SimulatedBoard
from hardware.wiring import Wiring


class Rig:
    """A `Board` that follows its calibration. Raises `BoardFault` if it cannot be opened."""

    def __init__(self, name: str, config: Config, state_dir: Path) -> None:
        self._name, self._state_dir = name, state_dir
        self.config = config
        self.board = open_board(name, config)

    def scan(self) -> Scan:
        return self.board.scan()

    def show(self, frame: Frame) -> None:
        self.board.show(frame)

    def close(self) -> None:
        self.board.close()

    def doctor(
        self,
        broken: Holes,
        *,
        clear_broken: Callable[[], None],
        rewired: Callable[[], None] = lambda: None,
    ) -> Doctor:
        def save(wiring: Wiring) -> None:
            self.config = save_calibration(self.config, self._state_dir, wiring)
            self._open_again()
            rewired()

        return Doctor(
            self.config.wiring,
            lambda: machine_checks(self._name, self.config),
            names(broken),
            save=save,
            clear_broken=clear_broken,
        )

    def _open_again(self) -> None:
        if isinstance(self.board, SimulatedBoard):  # It has no wires, and the hands hold it.
            return
        self.board.close()
        try:
            self.board = open_board(self._name, self.config)
        except BoardFault as fault:
            self.board = _Unopened(str(fault))


class _Unopened(Board):
    def __init__(self, why: str) -> None:
        self._why = why

    def scan(self) -> Scan:
        raise BoardFault(self._why)

    def show(self, frame: Frame) -> None:
        pass

    def close(self) -> None:
        pass
