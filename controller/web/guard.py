"""What every request passes first, and the headers of every answer."""

from collections.abc import Callable

from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from controller.web.addresses import Place
from controller.web.bodies import answer
from controller.web.devices import device_of
from controller.web.refusals import Refused

BURST = 200
REQUESTS_A_SECOND = 30
_FILE_COST = 0.2
"""In requests: a page is some fifty files."""
_MOST_ADDRESSES = 1024

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' data: blob:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
]


class Rates:
    """A bucket of tokens for each address."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._full_at: dict[str, float] = {}

    def spend(self, address: str, requests: float = 1) -> None:
        now = self._clock()
        full_at = max(self._full_at.get(address, now), now) + requests / REQUESTS_A_SECOND
        if full_at - now > BURST / REQUESTS_A_SECOND:
            raise Refused("too-fast")
        self._full_at.pop(address, None)
        self._full_at[address] = full_at
        if len(self._full_at) > _MOST_ADDRESSES:
            del self._full_at[next(iter(self._full_at))]


class Guard:
    def __init__(self, app: ASGIApp, place: Place, rates: Rates) -> None:
        self._app = app
        self._place = place
        self._rates = rates

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        caching = b"no-store" if scope["path"].startswith("/api/") else b"no-cache"

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS, (b"cache-control", caching)]
            await send(message)

        app = self._app
        try:
            self._check(Request(scope))
        except Refused as refused:
            app = refusal(refused)
        await app(scope, receive, send_guarded)

    def _check(self, request: Request) -> None:
        device, headers = device_of(request), request.headers
        if not device.on_host:
            is_a_file = request.scope["path"].startswith("/static/")
            self._rates.spend(device.address, _FILE_COST if is_a_file else 1)
        host = headers.get("host", "")
        if not self._place.answers_to(host):
            raise Refused("wrong-host")
        if headers.get("origin") not in (None, f"http://{host}", f"https://{host}"):
            raise Refused("wrong-origin")
        # Another site's images and links carry no Origin. It may link to the page, and no more.
        elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if elsewhere and request.scope["path"] != "/":
            raise Refused("wrong-origin")


def refusal(refused: Refused) -> Response:
    response = answer(refused.fields, refused.status)
    if refused.status in (429, 503):
        response.headers["Retry-After"] = "2"
    if refused.status in (408, 413):
        response.headers["Connection"] = "close"
    return response
