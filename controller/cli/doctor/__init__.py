"""The doctor in the terminal: through the service if one is running, else on the board itself."""

import argparse
import signal
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--board", help="sim, gpio, serial or module:factory (as configured)")
    parser.add_argument("--config", type=Path, metavar="FILE", help="a TOML configuration")
    parser.add_argument("--state-dir", type=Path, metavar="DIR", help="where a calibration is kept")
    parser.add_argument(
        "--report",
        action="store_true",
        help="ask nothing: print what can be told in a few seconds; status 1 if there is a fault",
    )


def run(args: argparse.Namespace) -> int:
    from contextlib import closing

    from controller.cli.doctor.screen import Screen
    from controller.cli.doctor.session import Setting, begin, watch

    # However the terminal goes, the lights go out, and a service gets its game back.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    setting = Setting.of(args.board, args.config, args.state_dir)
    screen = Screen(setting.config.language)
    with closing(begin(setting, screen)) as session:
        asks = screen.interactive and not args.report
        view = screen.converse(session) if asks else watch(session)
    screen.report(view)
    return int(bool(view.findings) or not all(check.ok for check in view.checks))
