"""The system that is being changed. Every change goes through here, and is said aloud."""

import os
import shlex
import subprocess
from pathlib import Path


class Refusal(Exception):
    """The installer cannot go on. The message gives the cause and the remedy."""


class Machine:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        # Under any other root there are only files: no services, devices or package manager.
        self.running = self.root == Path("/")

    def path(self, name: str) -> Path:
        return self.root / name.lstrip("/")

    def read(self, name: str) -> str:
        """The file, with its line ends and any odd bytes as they are; empty if there is none."""
        path = self.path(name)
        return path.read_bytes().decode(errors="surrogateescape") if path.exists() else ""

    def write(self, name: str, text: str) -> None:
        """Replace a file in one step, so that a power cut cannot leave half of it."""
        path = self.path(name)
        if path.exists() and self.read(name) == text:
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(path.name + ".new")
        with draft.open("wb") as file:
            file.write(text.encode(errors="surrogateescape"))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
        print(f"Wrote {name}")

    def link(self, name: str, target: str) -> None:
        path = self.path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(path.name + ".new")
        draft.unlink(missing_ok=True)
        draft.symlink_to(os.path.relpath(self.path(target), path.parent))
        draft.replace(path)

    def remove(self, name: str) -> None:
        if os.path.lexists(self.path(name)):
            self.path(name).unlink()
            print(f"Removed {name}")

    def run(self, *command: str | Path, remedy: str = "See its message above.") -> None:
        words = [str(word) for word in command]
        try:
            failed = subprocess.run(words, stdin=subprocess.DEVNULL).returncode
        except FileNotFoundError:
            raise Refusal(f"This system has no {words[0]}. Use Raspberry Pi OS.") from None
        if failed:
            raise Refusal(f'"{shlex.join(words)}" failed. {remedy}')

    def ask(self, *command: str) -> str:
        """What a command prints; nothing if it is not there."""
        try:
            return subprocess.run(command, capture_output=True, text=True).stdout
        except FileNotFoundError:
            return ""
