"""Loads RPi.GPIO, or rpi-lgpio in its place, and says what their errors really mean."""

from importlib import import_module
from pathlib import Path
from types import ModuleType

from hardware.board import BoardFault

INSTALL = 'In the project\'s folder, run: .venv/bin/pip install ".[pi]" (".[pi5]" on a Pi 5).'
MODEL_FILE = Path("/proc/device-tree/model")
NOT_A_PI = "This is not a Raspberry Pi. Run with --board sim, or --board serial for a Pico."

# A piece of each library's message, and what it means for the board's owner.
MEANINGS = {
    "only be run on a Raspberry Pi": NOT_A_PI,
    "SOC peripheral base address": (
        "RPi.GPIO cannot drive a Pi 5. In the project's folder, run: "
        '.venv/bin/pip uninstall -y RPi.GPIO && .venv/bin/pip install ".[pi5]"'
    ),
    "running as root": (
        'Cannot open /dev/gpiomem. Add this user to the "gpio" group, or run with --board sim.'
    ),
    "can not open gpiochip": (
        'Cannot open the GPIO chip. Add this user to the "gpio" group, or run with --board sim.'
    ),
    "GPIO busy": (
        "Another program or an overlay holds one of the board's pins. "
        'If it is the service, run "sudo systemctl stop wondertris" first.'
    ),
    ".lgd-nfy": "lgpio cannot write in this folder. Run from a folder of your own.",
}


def load() -> ModuleType:
    try:
        return import_module("RPi.GPIO")
    except ImportError as error:
        if not MODEL_FILE.exists():
            raise BoardFault(NOT_A_PI) from error
        raise BoardFault(f"The GPIO library is not installed ({error}). {INSTALL}") from error
    except Exception as error:  # Off a Pi, the import itself raises RuntimeError.
        raise fault_from(error) from error


def fault_from(error: Exception) -> BoardFault:
    """Callers catch any exception for this: lgpio's derives from nothing more precise."""
    for piece, meaning in MEANINGS.items():
        if piece in str(error):
            return BoardFault(meaning)
    return BoardFault(f'The GPIO library failed ({error}). Run "wondertris doctor".')
