"""Who is asking."""

import hashlib
import re
import secrets
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import Response

from controller.web.addresses import is_this_machine

COOKIE = "wondertris"
_COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers allow.
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-real-ip", "via")


class Device(NamedTuple):
    name: str | None
    """The hash of its cookie, so that what is stored cannot be used to take its seat."""
    address: str
    on_host: bool


def device_of(request: Request, cookie: str | None = None) -> Device:
    cookie = cookie or _own_cookie(request)
    peer = request.client.host if request.client else ""
    # Whoever comes through a proxy on this machine would seem to be this machine.
    relayed = any(header in request.headers for header in _PROXY_HEADERS)
    on_host = not relayed and is_this_machine(peer, request.scope["server"][0])
    return Device(hashlib.sha256(cookie.encode()).hexdigest() if cookie else None, peer, on_host)


def cookie_for(request: Request) -> str:
    """Its own, or else a new one."""
    return _own_cookie(request) or secrets.token_urlsafe(24)


def _own_cookie(request: Request) -> str | None:
    """Only one that we could have given: newer Pythons refuse to send control characters back."""
    cookie = request.cookies.get(COOKIE, "")
    return cookie if re.fullmatch(r"[\w-]{32}", cookie, re.ASCII) else None


def give_cookie(response: Response, cookie: str) -> Response:
    response.set_cookie(COOKIE, cookie, _COOKIE_SECONDS, httponly=True, samesite="strict")
    return response
