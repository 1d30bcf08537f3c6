"""Single keys from a terminal, without waiting and without echo."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

if sys.platform == "win32":
    import msvcrt

    @contextmanager
    def keyboard() -> Iterator[Callable[[], str]]:
        yield lambda: msvcrt.getwch() if msvcrt.kbhit() else ""

else:
    import select
    import termios
    import tty

    @contextmanager
    def keyboard() -> Iterator[Callable[[], str]]:
        """Gives a function that returns what has been typed since its last call."""
        terminal = sys.stdin.fileno()

        def typed() -> str:
            # An arrow key is several bytes, digits among them: read whole, it matches no choice.
            ready = select.select([terminal], [], [], 0)[0]
            return os.read(terminal, 64).decode(errors="replace") if ready else ""

        before = termios.tcgetattr(terminal)
        tty.setcbreak(terminal)
        try:
            yield typed
        finally:
            termios.tcsetattr(terminal, termios.TCSAFLUSH, before)
