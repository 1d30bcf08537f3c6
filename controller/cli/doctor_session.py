"""Where the terminal's doctor runs: in this process, or in the service that has the board."""

import time
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from controller.cli import Refusal
from controller.cli.boards import machine_checks, open_board
from controller.cli.doctor_remote import Remote
from controller.cli.doctor_screen import Screen, Session
from controller.doctor.doctor import Doctor
from controller.doctor.view import DoctorView
from controller.rules.places import names
from controller.service.config import Config, ConfigError, load_config, save_calibration
from controller.service.folder import Claim, FolderError, default_state_dir, service_url
from controller.service.store import SaveFailed, Store
from hardware import Board, BoardFault, Scan
from hardware.wiring import Wiring

INSTALLED_CONFIG = Path("/etc/wondertris/config.toml")
INSTALLED_STATE = Path("/var/lib/wondertris")
SCAN_SECONDS = 0.01
REPORT_SECONDS = 3.0
"""Long enough for a Pico to answer, and for the pixel writer to start or fail."""
EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}


@dataclass(frozen=True)
class Setting:
    board: str
    config: Config
    """Without the calibration, which the service's folder may keep from this user."""
    config_path: Path | None
    state_dir: Path

    @classmethod
    def of(cls, board: str | None, path: Path | None, state_dir: Path | None) -> "Setting":
        """With no option given, the doctor is for the installed service, if there is one."""
        if not (board or path or state_dir) and INSTALLED_CONFIG.exists():
            path = INSTALLED_CONFIG
        usual = INSTALLED_STATE if path == INSTALLED_CONFIG else default_state_dir()
        try:
            config = load_config(path, None)
        except ConfigError as error:
            raise Refusal(str(error)) from error
        return cls(board or config.board, config, path, state_dir or usual)

    def service(self) -> Remote | None:
        if url := service_url(self.state_dir):
            return Remote(url)
        if self.state_dir != INSTALLED_STATE:
            return None
        host = EVERYWHERE.get(self.config.host, self.config.host)
        remote = Remote(f"http://{f'[{host}]' if ':' in host else host}:{self.config.port}/")
        return remote if remote.answers() else None


def begin(setting: Setting, screen: Screen) -> Session:
    if remote := setting.service():
        print(screen.words("remote", url=remote.url))
        return remote.begin()
    try:
        return Local(setting)
    except (BoardFault, ConfigError, FolderError) as error:
        # What keeps the board from opening is most often among these.
        checks = machine_checks(setting.board, setting.config)
        if not all(check.ok for check in checks):
            screen.report_checks(checks)
        if isinstance(error, FolderError) and setting.state_dir == INSTALLED_STATE:
            raise Refusal(screen.words("service-stopped")) from error
        raise Refusal(str(error)) from error


def watch(session: Session) -> DoctorView:
    end, last = time.monotonic() + REPORT_SECONDS, None
    while (view := session.look()) is not None:
        last = view
        if time.monotonic() >= end:
            break
    assert last is not None
    return last


class Local:
    def __init__(self, setting: Setting) -> None:
        self._setting = setting
        with ExitStack() as undo:
            undo.callback(Claim(setting.state_dir).release)
            self._config = load_config(setting.config_path, setting.state_dir)
            self._board: Board | BoardFault = open_board(setting.board, self._config)
            undo.callback(self._close_board)
            self._store = Store(setting.state_dir, self._config.setup)
            undo.callback(self._store.close)
            self._doctor = Doctor(
                self._config.wiring,
                lambda: machine_checks(setting.board, self._config),
                names(self._store.table.broken),
                save=self._save,
                clear_broken=self._clear_broken,
            )
            self.close = undo.pop_all().close

    def look(self) -> DoctorView | None:
        time.sleep(SCAN_SECONDS)
        now, config = time.monotonic(), self._config
        self._doctor.step(now, self._scan())
        if not isinstance(self._board, BoardFault):
            self._board.show(self._doctor.frame(now).within(config.budget_milliamps))
        return None if self._doctor.finished else self._doctor.view()

    def choose(self, choice: str) -> None:
        self._doctor.choose(choice, time.monotonic())

    def _scan(self) -> Scan | BoardFault:
        try:
            return self._board if isinstance(self._board, BoardFault) else self._board.scan()
        except BoardFault as fault:
            return fault

    def _save(self, wiring: Wiring) -> None:
        self._config = save_calibration(self._config, self._setting.state_dir, wiring)
        self._close_board()
        try:
            self._board = open_board(self._setting.board, self._config)
        except BoardFault as fault:
            self._board = fault

    def _clear_broken(self) -> None:
        try:
            self._store.save(replace(self._store.table, marks=frozenset()))
        except SaveFailed as error:
            raise Refusal(f"Cannot save ({error}). Free some space on the disk.") from error

    def _close_board(self) -> None:
        if not isinstance(self._board, BoardFault):
            self._board.close()
