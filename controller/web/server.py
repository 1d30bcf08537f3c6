"""The listening socket, and uvicorn in a thread of its own."""

import asyncio
import contextlib
import errno
import os
import socket
import threading
from concurrent.futures import Future
from ipaddress import ip_address

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from controller.service.history import History
from controller.service.loop import Loop
from controller.service.thinker import Thinker
from controller.web.addresses import Place, is_this_machine
from controller.web.app import App

_OPEN_FILES = os.sysconf("SC_OPEN_MAX") if hasattr(os, "sysconf") else -1
"""What this process may have: only 256 on macOS. Negative if there is no limit."""
MOST_CONNECTIONS = min(400, _OPEN_FILES * 3 // 4) if _OPEN_FILES > 0 else 400
MOST_FOR_AN_ADDRESS = 32
VANISHED_SECONDS = 30
_STOP_SECONDS = 0.9
# Connections inherit these. A state leaves at once, and a phone that has vanished is dropped.
_TCP_OPTIONS = {
    "TCP_NODELAY": 1,
    "TCP_NOTSENT_LOWAT": 16 << 10,  # Or megabytes of old states would wait for a slow viewer.
    "TCP_KEEPIDLE": VANISHED_SECONDS,
    "TCP_USER_TIMEOUT": VANISHED_SECONDS * 1000,
}


class ServerError(Exception):
    """The message gives the cause and the remedy in one line."""


class Server:
    def __init__(
        self,
        loop: Loop,
        history: History,
        thinker: Thinker,
        *,
        host: str,
        port: int,
        language: str,
    ) -> None:
        """Binds at once, so that a taken port is known before anything is announced."""
        self._socket = _listen(host, port)
        bound, port = self._socket.getsockname()[:2]
        place = Place(host, ip_address(bound), port)
        self.url = place.url
        self._uvicorn = _Uvicorn(App(loop, history, thinker, place, language))
        self._thread = threading.Thread(target=self._run, name="web", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        if not self._uvicorn.stopping.done():
            self._uvicorn.stopping.set_result(None)
        if self._thread.is_alive():
            self._thread.join(_STOP_SECONDS)
        else:
            self._socket.close()

    def _run(self) -> None:
        with self._socket:
            asyncio.run(self._uvicorn.serve([self._socket]))


class _Uvicorn(uvicorn.Server):
    """As it comes, it wakes ten times a second, and stops only once every stream has ended."""

    def __init__(self, app: App) -> None:
        config = uvicorn.Config(
            app.asgi,
            interface="asgi3",
            http=_Connection,
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="error",
            access_log=False,
            proxy_headers=False,
            workers=1,  # Or it would read $WEB_CONCURRENCY.
        )
        super().__init__(config)
        self._app = app
        self.stopping: Future[None] = Future()

    async def main_loop(self) -> None:
        self._app.open()
        await asyncio.wrap_future(self.stopping)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._app.close()
        for listener in self.servers:
            listener.close()
        state = self.server_state
        # A connection that was accepted just now appears a moment later.
        while True:
            await asyncio.sleep(0.002)
            if not (state.connections or state.tasks):
                return
            for connection in list(state.connections):
                connection.transport.abort()


class _Connection(H11Protocol):
    """No other machine may use up the files that the store needs too."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if not (self.client and self.server):
            return
        peer = self.client[0]
        clients = (getattr(other, "client", None) for other in self.connections)
        own = sum(client[0] == peer for client in clients if client)
        too_many = own > MOST_FOR_AN_ADDRESS or len(self.connections) > MOST_CONNECTIONS
        if too_many and not is_this_machine(peer, self.server[0]):
            transport.abort()


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise ServerError(f"There is no port {port}. Give --port a number from 0 to 65535.")
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda one: one[0] != socket.AF_INET)
        listener = socket.create_server(address, family=family, dualstack_ipv6=host == "::")
    except (OSError, ValueError) as error:
        raise ServerError(_why_not(host, port, error)) from None
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    for name, value in _TCP_OPTIONS.items():
        with contextlib.suppress(AttributeError, OSError):  # Not every system has them all.
            listener.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
    return listener


def _why_not(host: str, port: int, error: Exception) -> str:
    number = error.errno if isinstance(error, OSError) else None
    if number == errno.EADDRINUSE:
        return f"Port {port} is taken. Stop what uses it, or choose another with --port."
    if number == errno.EACCES:
        return f"This user may not listen on port {port}. Choose one above 1023 with --port."
    cause = os.strerror(number) if number and number > 0 else "no such address"
    return (
        f"Cannot listen on {host[:60]!r} ({cause}). "
        "Give --host an address of this machine, or 0.0.0.0 for all of them."
    )
