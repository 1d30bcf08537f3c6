"""The page's files, and the doctor's sentences."""

import hashlib
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

from controller import doctor
from controller.web.refusals import Refused

# Not `mimetypes`: on Windows it asks the registry, which may call a script plain text.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}
STATIC = Path(__file__).parent / "static"
DOCTOR_MESSAGES = Path(doctor.__file__).parent / "messages"


class Files:
    """A name is looked up in a list of the folder, and never made into a path."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._paths: dict[str, Path] = {}

    def response(self, request: Request, name: str) -> Response:
        if name not in self._paths:
            served = (path for path in self._folder.rglob("*") if path.suffix in _TYPES)
            self._paths = {path.relative_to(self._folder).as_posix(): path for path in served}
        try:
            path = self._paths[name]
            content = path.read_bytes()
        except (KeyError, OSError):
            raise Refused("not-found") from None
        tag = {"ETag": f'"{hashlib.sha256(content).hexdigest()[:20]}"'}
        if request.headers.get("if-none-match") == tag["ETag"]:
            return Response(status_code=304, headers=tag)
        return Response(content, headers=tag, media_type=_TYPES[path.suffix])
