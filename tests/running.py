"""A real `wondertris play` in a process of its own, and devices that talk to it as a page does.

with Running(tmp_path, "--seed", "1") as table:
    host = table.device()
    host.play()
    phone = table.phone("north")
"""

import http.client
import json
import os
import re
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

PATIENCE_SECONDS = 30
WONDERTRIS = (sys.executable, "-m", "controller.cli")


def until(condition, seconds=PATIENCE_SECONDS):
    """Wait for another process or thread. Returns the condition's value."""
    end = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.005)
    return value


def _need_address(address):
    with socket.socket() as trial:
        try:
            trial.bind((address, 0))
        except OSError:
            import pytest  # The benchmarks do without it.

            pytest.skip(f"needs {address}: on macOS, sudo ifconfig lo0 alias {address}")


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def error(self):
        """The key of a refusal; None if it was not one."""
        return self.json["error"] if self.status >= 400 else None


class Device:
    """A browser. From any loopback address but 127.0.0.1, it is another machine to the table."""

    def __init__(self, url, address="127.0.0.1"):
        _need_address(address)
        self.url = url
        self.address = address
        self.cookie = None
        self.states = []
        """Every state that it has been sent."""
        self.times = []
        """When each came, by `time.monotonic`."""
        self._changed = threading.Condition()
        self._socket = self._reader = None

    def connection(self):
        place = urlsplit(self.url)
        return http.client.HTTPConnection(
            place.hostname, place.port, PATIENCE_SECONDS, source_address=(self.address, 0)
        )

    def _ask(self, connection, method, path, body=None, headers=None):
        cookie = {"Cookie": self.cookie} if self.cookie else {}
        connection.request(method, path, body, cookie | (headers or {}))
        self._last_socket = connection.sock
        response = connection.getresponse()
        if given := response.headers["Set-Cookie"]:
            self.cookie = given.partition(";")[0]
        return response

    def request(self, method, path, body=None, headers=None):
        with closing(self.connection()) as connection:
            response = self._ask(connection, method, path, body, headers)
            return Reply(response.status, response.headers, response.read())

    def get(self, path, headers=None):
        return self.request("GET", path, None, headers)

    def post(self, path, fields, headers=None):
        headers = {"Content-Type": "application/json", **(headers or {})}
        return self.request("POST", path, json.dumps(fields).encode(), headers)

    def upload(self, record):
        data = record.encode() if isinstance(record, str) else record
        return self.request(
            "POST", "/api/games", data, {"Content-Type": "application/octet-stream"}
        )

    def send(self, action, **fields):
        """A command that answers the latest state."""
        return self.post(
            "/api/command", {"do": action, "revision": self.state["revision"], **fields}
        )

    def do(self, action, **fields):
        reply = self.send(action, **fields)
        assert reply.status == 204, reply.body

    def watch(self):
        """Open the stream of states, and wait for the first."""
        self.close()
        connection, known = self.connection(), len(self.states)
        response = self._ask(connection, "GET", "/api/events")
        assert response.status == 200, response.read()
        self._socket = self._last_socket
        self._reader = threading.Thread(target=self._read, args=(connection, response), daemon=True)
        self._reader.start()
        self.until(lambda _: len(self.states) > known)
        return self

    def _read(self, connection, response):
        with closing(connection), response, suppress(OSError, http.client.HTTPException):
            for line in response:
                if line.startswith(b'data: {"') and line.endswith(b"\n"):
                    with self._changed:
                        self.times.append(time.monotonic())
                        self.states.append(json.loads(line[6:]))
                        self._changed.notify_all()

    @property
    def state(self):
        return self.states[-1]

    def until(self, condition):
        """Wait until the latest state meets the condition, and return it."""
        with self._changed:
            met = self._changed.wait_for(
                lambda: self.states and condition(self.state), PATIENCE_SECONDS
            )
            assert met, f"it never happened; the last state: {self.states[-1:]}"
            return self.state

    def play(self, choose=None):
        """Place a tile once this device may, and return the state in which it is a move."""
        state = self.until(lambda state: state["you"]["may"]["place"])
        self.do("place", holes=(choose or nearest_the_frontier)(state))
        return self.until(lambda later: later["revision"] != state["revision"])

    def close(self):
        if self._reader:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)
            self._reader.join(PATIENCE_SECONDS)
            self._reader = None


def placements(state):
    return [holes for rotation in state["rotations"] for holes in rotation]


def nearest_the_frontier(state):
    middle = state["position"]["frontier"] + 0.5
    return min(placements(state), key=lambda holes: sum(abs(int(h[1:]) - middle) for h in holes))


class Visited:
    """A table with a `url`, and the devices that come to it."""

    url: str

    def __init__(self):
        self._devices = []

    def device(self, address="127.0.0.1"):
        """A page that is watching: the host's, unless it comes from another address."""
        self._devices.append(device := Device(self.url, address))
        return device.watch()

    def stranger(self):
        return self.device(f"127.0.0.{len(self._devices) + 2}")

    def link(self, side):
        """What the host's QR code for this side says."""
        return Device(self.url).get("/api/invites").json[side]["url"]

    def phone(self, side):
        phone = self.stranger()
        assert (
            phone.post("/api/join", {"key": self.link(side).partition("#join=")[2]}).status == 200
        )
        phone.until(lambda state: state["you"]["seat"] == side)
        return phone

    def close_devices(self):
        for device in self._devices:
            device.close()


class Running(Visited):
    """`folder/state` is its state folder; `options` are those of `play`."""

    def __init__(self, folder, *options, env=None, program=WONDERTRIS):
        super().__init__()
        self.state_dir = Path(folder) / "state"
        Path(folder).mkdir(parents=True, exist_ok=True)
        self._log = Path(folder) / "service.log"
        usual = ("--port", "0", "--no-browser", "--state-dir", self.state_dir)
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                [*program, "play", *map(str, (*usual, *options))],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env=os.environ | (env or {}),
                # A shell's background job starts with Ctrl-C ignored.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
        try:
            self.url = until(self._announced)[1]
        except BaseException:
            self.stop(signal.SIGKILL)
            raise
        self.port = urlsplit(self.url).port

    def _announced(self):
        assert self.process.poll() is None, f"it stopped: {self.output}"
        return re.search(r"The table is at (\S+) ", self.output)

    @property
    def output(self):
        """All that it has printed or logged."""
        return self._log.read_text(errors="replace")

    def stop(self, how=signal.SIGTERM):
        """Returns its exit status."""
        try:
            self.process.send_signal(how)
            return self.process.wait(PATIENCE_SECONDS)
        finally:
            self.process.kill()
            self.process.wait()
            self.close_devices()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        assert "Traceback" not in self.output, self.output
