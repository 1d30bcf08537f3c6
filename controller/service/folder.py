"""The state folder: where games, traces and the running service's address are kept."""

import os
import sqlite3
from pathlib import Path

import platformdirs


class FolderError(Exception):
    """The folder cannot be used. The message gives the cause and the remedy."""


def default_state_dir() -> Path:
    if given := os.environ.get("STATE_DIRECTORY"):  # Set by systemd, as a list.
        return Path(given.split(":")[0])
    return platformdirs.user_state_path("wondertris", appauthor=False)


def service_url(folder: Path) -> str | None:
    """The page of the service that holds this folder, if one does."""
    try:
        url = (folder / "service.url").read_text(encoding="utf-8").strip()
    except (OSError, UnicodeError):
        return None
    try:
        Claim(folder).release()
    except FolderError:
        return url or None
    return None  # A killed service left its address behind.


class Claim:
    """The sole use of a state folder, until `release` or the end of the process."""

    def __init__(self, folder: Path) -> None:
        self._url_file = folder / "service.url"
        try:
            # Private: stored games hold the tiles to come.
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # SQLite's lock works on every platform, and no crash can leave it behind.
            self._lock = sqlite3.connect(folder / "service.lock", timeout=0.2, isolation_level=None)
            self._lock.execute("PRAGMA journal_mode = OFF")
            self._lock.execute("BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise FolderError(
                    f"Another wondertris is already using {folder}{self._at()}. "
                    "Stop it, or give this one its own --state-dir."
                ) from None
            raise FolderError(
                f"Cannot write in {folder} ({getattr(error, 'strerror', error)}). "
                "Make it writable, or choose another folder with --state-dir."
            ) from None

    def _at(self) -> str:
        try:
            return f", at {self._url_file.read_text(encoding='utf-8').strip()}"
        except (OSError, UnicodeError):
            return ""

    def announce(self, url: str) -> None:
        """Tell the other commands where the service answers. Raises `OSError`."""
        self._url_file.write_text(url + "\n", encoding="utf-8")

    def release(self) -> None:
        self._lock.close()
