"""The firmware reaches a Pico through the real mpremote."""

import shlex

from tests.firmware_bridge.copying import copy_with_mpremote
from tests.firmware_bridge.rig import FIRMWARE
from tests.firmware_bridge.test_firmware import write_firmware


def test_the_printed_command_copies_the_firmware_and_starts_it(tmp_path, capsys):
    write_firmware(tmp_path / "my pico")
    [command] = [line for line in capsys.readouterr().out.splitlines() if "mpremote" in line]
    copied = copy_with_mpremote(tmp_path, shlex.split(command)[1:])
    assert copied == ({"main.py": FIRMWARE.read_bytes()}, True)


def test_a_copy_alone_does_not_start_it():
    assert not copy_with_mpremote(FIRMWARE.parent, ["cp", "main.py", ":main.py"]).was_reset
