"""The doctor of a running service, over HTTP."""

import time
from contextlib import suppress
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.parse import urljoin
from urllib.request import ProxyHandler, Request, build_opener

import msgspec

from controller.cli import Refusal
from controller.doctor.view import DoctorView

POLL_SECONDS = 0.05
PATIENCE_SECONDS = 10.0


class Remote:
    def __init__(self, url: str) -> None:
        self.url = url
        self._opener = build_opener(ProxyHandler({}))  # The service is on this machine.
        self._began_here = self._left = False

    def answers(self) -> bool:
        with suppress(Refusal):
            self._view()
            return True
        return False

    def begin(self) -> "Remote":
        """Start the doctor, or join the one that a page has started."""
        if self._view() is None:
            self._ask("api/doctor/start", {})
            self._began_here = True
        end = time.monotonic() + PATIENCE_SECONDS
        while self.look() is None:
            if time.monotonic() > end:
                raise Refusal(f"The service at {self.url} did not start its doctor. Restart it.")
        return self

    def look(self) -> DoctorView | None:
        time.sleep(POLL_SECONDS)
        # On a trial board the service starts its doctor again at once.
        return None if self._left else self._view()

    def choose(self, choice: str) -> None:
        self._ask("api/doctor/choose", {"choice": choice})
        self._left = choice == "quit"

    def close(self) -> None:
        """The game must not stay paused behind a terminal that has gone."""
        with suppress(Refusal):
            if self._began_here and self.look() is not None:
                self.choose("back")
                self.choose("quit")

    def _view(self) -> DoctorView | None:
        try:
            view: DoctorView | None = _DECODER.decode(self._ask("api/doctor"))
        except msgspec.DecodeError as error:
            raise Refusal(f"The service at {self.url} is another version. Restart it.") from error
        return view

    def _ask(self, route: str, body: dict[str, str] | None = None) -> bytes:
        data = None if body is None else msgspec.json.encode(body)
        try:
            request = Request(urljoin(self.url, route), data, {"Content-Type": "application/json"})
            with self._opener.open(request, timeout=PATIENCE_SECONDS) as response:
                return bytes(response.read())
        except HTTPError as error:
            raise Refusal(
                f"The service at {self.url} refused ({error.code}). Use the doctor on its page."
            ) from error
        except (OSError, HTTPException, ValueError) as error:
            raise Refusal(
                f"The service at {self.url} does not answer. Restart it, or stop it and try again."
            ) from error


_DECODER = msgspec.json.Decoder(DoctorView | None)
