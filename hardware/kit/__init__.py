"""The reference board, for whoever builds or changes it. `python -m hardware.kit` remakes it."""

from pathlib import Path

KIT = Path(__file__).parent
ROOT = KIT.parent.parent
