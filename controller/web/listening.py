"""The socket that the page is served on, or why there can be none."""

import contextlib
import errno
import logging
import os
import socket

VANISHED_SECONDS = 30
_IP_FREEBIND = 15
# Connections inherit these. A state leaves at once, and a phone that has vanished is dropped.
_TCP_OPTIONS = {
    "TCP_NODELAY": 1,
    "TCP_NOTSENT_LOWAT": 16 << 10,  # Or megabytes of old states would wait for a slow viewer.
    "TCP_KEEPIDLE": VANISHED_SECONDS,
    "TCP_USER_TIMEOUT": VANISHED_SECONDS * 1000,
}

log = logging.getLogger(__name__)


class ServerError(Exception):
    """The message gives the cause and the remedy in one line."""


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise ServerError(f"There is no port {port}. Give --port a number from 0 to 65535.")
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda one: one[0] != socket.AF_INET)
        try:
            listener = socket.create_server(address, family=family, dualstack_ipv6=host == "::")
        except OSError as error:
            if error.errno != errno.EADDRNOTAVAIL or "NOTIFY_SOCKET" not in os.environ:
                raise
            log.warning("%s is not an address of this machine. The page opens when it is.", host)
            listener = _ahead_of_the_network(address, family)
    except (OSError, ValueError) as error:
        raise ServerError(_why_not(host, port, error)) from None
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    for name, value in _TCP_OPTIONS.items():
        with contextlib.suppress(AttributeError, OSError):  # Not every system has them all.
            listener.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
    return listener


def _ahead_of_the_network(address: tuple[object, ...], family: int) -> socket.socket:
    """At boot the network may come later, or never, and the game must not wait for it."""
    listener = socket.socket(family)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    listener.setsockopt(socket.IPPROTO_IP, _IP_FREEBIND, 1)
    listener.bind(address)
    listener.listen()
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
