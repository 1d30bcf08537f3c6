"""Puts the service together: the store, the board, the loop and the page."""

import argparse
import contextlib
import os
import threading
import webbrowser
from collections.abc import Callable
from pathlib import Path

from controller.cli import Refusal, new_game
from controller.cli.boards import machine_checks, open_board
from controller.doctor.doctor import Doctor
from controller.hands.hands import Hands
from controller.referee import commands
from controller.referee.table import Equipment, Setup
from controller.referee.view import Message
from controller.rules import Holes
from controller.rules.options import FEWEST_ROWS
from controller.rules.places import COLUMNS, MOST_ROWS, names
from controller.service import live
from controller.service.config import Config, ConfigError, load_config, save_calibration
from controller.service.folder import Claim, FolderError, default_state_dir
from controller.service.history import History
from controller.service.loop import Loop
from controller.service.loop_commands import StartDoctor
from controller.service.refereeing import Refereeing
from controller.service.shelf import TraceShelf
from controller.service.store import SaveFailed, Store
from controller.service.thinker import Thinker
from controller.web.server import Server, ServerError
from hardware import BoardFault
from hardware.simulated import SimulatedBoard
from hardware.wiring import Wiring


def serve(args: argparse.Namespace, flags: dict[str, str], stopped: Callable[[], bool]) -> None:
    try:
        with contextlib.ExitStack() as closing:
            _Service(args, flags, closing).run(stopped)
    except (ConfigError, FolderError, BoardFault, ServerError) as error:
        raise Refusal(str(error)) from None


class _Service:
    def __init__(
        self, args: argparse.Namespace, flags: dict[str, str], closing: contextlib.ExitStack
    ) -> None:
        self._args = args
        self._closing = closing
        self._folder: Path = args.state_dir or default_state_dir()
        self._config = config = load_config(args.config, self._folder)
        self._board_name: str = args.board or config.board
        # Whatever can be refused is, before anything is stored or any pin is driven.
        new_game.with_flags(Setup(), flags)
        loaded = new_game.record_to_load(args.record, flags) if args.record else None
        seeds = new_game.seeds(flags)

        self._claim = Claim(self._folder)
        closing.callback(self._claim.release)
        store = Store(self._folder, config.setup)
        closing.callback(store.close)
        equipment = _equipment(config)
        notices = _make_fit(store, equipment)
        self._thinker = Thinker()
        closing.callback(self._thinker.close)
        board = open_board(self._board_name, config)
        self._loop = Loop(
            board,
            Refereeing(store, config.timings, equipment, seeds, TraceShelf(self._folder).keep),
            budget_milliamps=config.budget_milliamps,
            hands=Hands(board, config.timings) if isinstance(board, SimulatedBoard) else None,
            thinker=self._thinker,
            new_doctor=self._doctor,
            notices=notices,
        )
        closing.callback(lambda: self._loop.board.close())
        try:
            for command in new_game.first_commands(store.table.setup, flags, loaded):
                self._loop.send(command)
        except ValueError as error:
            raise Refusal(f"Cannot start: {error}. Choose fewer rows.") from None

    def run(self, stopped: Callable[[], bool]) -> None:
        args, config, loop = self._args, self._config, self._loop
        server = Server(
            loop,
            History(self._folder),
            self._thinker,
            host=args.host or config.host,
            port=config.port if args.port is None else args.port,
            language=config.language,
        )
        self._closing.callback(server.stop)
        if config.wiring.rows < FEWEST_ROWS or config.wiring.columns < COLUMNS:
            print(f"No game fits this board (it takes {COLUMNS} × {FEWEST_ROWS}): the doctor runs.")
            loop.watch(lambda state: None if state.doctor else loop.send(StartDoctor()))
        loop.turn(live.clock())  # So that the first page shows the game that was asked for.
        server.start()
        with contextlib.suppress(OSError):  # A full disk is announced by the first save.
            self._claim.announce(server.url)
        print(f"The table is at {server.url}  (Ctrl-C stops it)", flush=True)
        if not args.no_browser:
            threading.Thread(target=_browse, args=(server.url,), daemon=True).start()
        live.run(loop, stopped)

    def _doctor(self, broken: Holes) -> Doctor:
        return Doctor(
            self._config.wiring,
            lambda: machine_checks(self._board_name, self._config),
            names(broken),
            save=self._rewire,
            clear_broken=lambda: self._loop.send(commands.ClearBroken(broken)),
        )

    def _rewire(self, wiring: Wiring) -> None:
        self._config = save_calibration(self._config, self._folder, wiring)
        if not isinstance(self._loop.board, SimulatedBoard):
            self._loop.board.close()
            self._loop.board = open_board(self._board_name, self._config)


def _equipment(config: Config) -> Equipment:
    wiring = config.wiring
    rows = min(max(wiring.rows, FEWEST_ROWS), MOST_ROWS)
    return Equipment(rows, wiring.has_displays, wiring.has_buttons, config.hints)


def _make_fit(store: Store, equipment: Equipment) -> tuple[Message, ...]:
    """Leave a stored game that is longer than the board now is. Returns what to announce."""
    notices = []
    if store.moved_aside:
        notices.append(Message("notice.damaged", {"file": store.moved_aside.name}))
    table = store.table
    if table.game and table.game.rules.rows > equipment.rows:
        print(f"Game {table.number} needs a longer board. It stays stored.")
        notices.append(Message("notice.too-long", {"number": table.number}))
        try:
            store.save(table.having(None))
        except SaveFailed as error:
            raise FolderError(f"Cannot save ({error}). Free some space on the disk.") from None
    return tuple(notices)


def _browse(url: str) -> None:
    # Without a screen, Python would take over the terminal with a text browser.
    with contextlib.suppress(webbrowser.Error):
        if type(webbrowser.get()) is not webbrowser.GenericBrowser or "BROWSER" in os.environ:
            webbrowser.open(url)
