"""The real mpremote, against MicroPython's prompt on a pty. It never looks for a device."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pytest

from tests.firmware_bridge.rig import tool

MACHINE = """
def reset():
    open("../was-reset", "w").close()
    raise SystemExit
"""
LEAVE_PROMPT = b"\x04"


class Copied(NamedTuple):
    files: dict[str, bytes]
    was_reset: bool


def copy_with_mpremote(folder, arguments):
    """Run `mpremote ARGUMENTS` in `folder` on an empty Pico, and say what became of the Pico."""
    import tty  # Not on Windows.

    pytest.importorskip("mpremote", reason="needs mpremote: pip install -e '.[test-pi]'")
    micropython = tool("micropython")
    with TemporaryDirectory() as home:
        flash = Path(home, "flash")
        flash.mkdir()
        Path(home, "machine.py").write_text(MACHINE)
        env = {"HOME": home, "MICROPYPATH": home}
        pico_end, host_end = os.openpty()
        tty.setraw(host_end)
        pico = subprocess.Popen([micropython], stdin=pico_end, stdout=pico_end, cwd=flash, env=env)
        try:
            # "resume" leaves out the opening soft reset, which would end the Unix port.
            command = [sys.executable, "-m", "mpremote", "connect", os.ttyname(host_end), "resume"]
            subprocess.run([*command, *arguments], cwd=folder, env=env, timeout=60, check=True)
            # mpremote does not wait for its reset, so let the Pico finish.
            os.write(host_end, LEAVE_PROMPT)
            pico.wait(60)
        finally:
            pico.kill()
            pico.wait()
            os.close(pico_end)
            os.close(host_end)
        files = {path.name: path.read_bytes() for path in flash.iterdir()}
        return Copied(files, Path(home, "was-reset").exists())
