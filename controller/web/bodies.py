"""Reading a request's body, within limits, and answering in JSON."""

import asyncio
from typing import TypeVar

import msgspec
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from controller.web.refusals import Refused

T = TypeVar("T")
Fields = dict[str, object]

BODY_BYTES = 8 << 10
"""Enough to name every hole of the board."""
BODY_SECONDS = 10


class Body(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    pass


async def read_bytes(request: Request, content_type: str, limit: int) -> bytes:
    # Another site's form can post text without asking first, but neither of our types.
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != content_type:
        raise Refused("wrong-type", type=content_type)
    too_large = Refused("too-large", kibibytes=limit >> 10)
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    raise too_large
    except (TimeoutError, ClientDisconnect):
        raise Refused("too-slow") from None
    return bytes(body)


async def read(request: Request, decoder: msgspec.json.Decoder[T]) -> T:
    body = await read_bytes(request, "application/json", BODY_BYTES)
    try:
        return decoder.decode(body)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refused("bad-request", cause=str(error)[:200]) from None


def answer(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def done() -> Response:
    return Response(status_code=204)


def download(text: str, file_name: str) -> Response:
    """`file_name` must be ours, never a user's text."""
    disposition = {"Content-Disposition": f'attachment; filename="{file_name}"'}
    return Response(text, headers=disposition, media_type="text/plain")
