"""Runs the programs that the kit is made with."""

import shutil
import subprocess

DEBIAN_PACKAGES = {"openscad": "openscad", "ngspice": "ngspice", "xvfb-run": "xvfb xauth"}


class KitError(Exception):
    """The kit cannot be made. The message gives the cause and the remedy."""


def run(*command: str, stdin: str = "") -> str:
    """What the command prints, on both streams."""
    tool = command[0]
    if shutil.which(tool) is None:
        raise KitError(f'{tool} is missing. On Debian: "sudo apt install {DEBIAN_PACKAGES[tool]}".')
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, check=False)
    if done.returncode:
        raise KitError(f"{tool} failed. It said:\n{done.stderr.strip()}")
    return done.stdout + done.stderr
