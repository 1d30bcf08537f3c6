"""Uvicorn, in a thread of its own."""

import asyncio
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
from controller.web.listening import listen

_OPEN_FILES = os.sysconf("SC_OPEN_MAX") if hasattr(os, "sysconf") else -1
"""What this process may have: only 256 on macOS. Negative if there is no limit."""
MOST_CONNECTIONS = min(400, _OPEN_FILES * 3 // 4) if _OPEN_FILES > 0 else 400
MOST_FOR_AN_ADDRESS = 32
_STOP_SECONDS = 0.9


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
        self._socket = listen(host, port)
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
