"""Which device holds each seat, and the two ways to get one: an invite, or a knock."""

import contextlib
import logging
import secrets
from pathlib import Path
from typing import NamedTuple

import msgspec

from controller.referee import commands
from controller.referee.panel import KNOCK_SECONDS
from controller.referee.view import View
from controller.rules import Side
from controller.service.folder import replace_file
from controller.web.refusals import Refused

FILE = "seats.json"

log = logging.getLogger(__name__)


class _Knock(NamedTuple):
    device: str
    ticket: int
    until: float


class Seats:
    """Devices go by `Device.name`."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE
        self.holders: dict[Side, str] = {}
        self.invites = {side: _new_key() for side in Side}
        self._knocks: dict[Side, _Knock] = {}
        with contextlib.suppress(OSError, ValueError, msgspec.DecodeError):  # They join again.
            self.holders = msgspec.json.decode(self._path.read_bytes(), type=dict[Side, str])

    def seat_of(self, device: str | None) -> Side | None:
        return next((side for side, holder in self.holders.items() if holder == device), None)

    def join(self, device: str, key: str) -> Side:
        for side, invite in self.invites.items():
            if secrets.compare_digest(key.encode(), invite.encode()):
                self.invites[side] = _new_key()
                self._seat(device, side)
                return side
        # A phone that opens its own link again has nothing to be told off for.
        if seat := self.seat_of(device):
            return seat
        raise Refused("bad-invite")

    def free(self, side: Side) -> None:
        if self.holders.pop(side, None):
            log.info("%s's seat is free", side.title())
            self._save()

    def knock(self, device: str, side: Side, now: float) -> commands.Knock:
        """One device at a time, so that nobody can slip in just before `ok` is held."""
        waiting = self._knocks.get(side)
        if waiting and waiting.device != device and now < waiting.until:
            raise Refused("knock-busy")
        ticket = waiting.ticket if waiting and waiting.device == device else secrets.randbits(62)
        self._knocks[side] = _Knock(device, ticket, now + KNOCK_SECONDS)
        return commands.Knock(side, ticket)

    def knocking(self, device: str | None, view: View) -> Side | None:
        for side, knock in self._knocks.items():
            if (knock.device, knock.ticket) == (device, view.panels[side].knock):
                return side
        return None

    def admit(self, view: View) -> None:
        """Seat those whose knock the table has answered."""
        for side, knock in list(self._knocks.items()):
            if view.panels[side].admitted == knock.ticket:
                del self._knocks[side]
                self._seat(knock.device, side)

    def _seat(self, device: str, side: Side) -> None:
        others = {at: holder for at, holder in self.holders.items() if holder != device}
        self.holders = others | {side: device}
        log.info("A device has joined as %s", side.title())
        self._save()

    def _save(self) -> None:
        try:
            replace_file(self._path, msgspec.json.encode(self.holders))
        except OSError as error:
            log.warning("Cannot save %s (%s): a restart will undo this.", FILE, error.strerror)


def _new_key() -> str:
    return secrets.token_urlsafe(12)
