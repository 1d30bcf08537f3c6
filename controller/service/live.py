"""Turns the loop on the real clock."""

import time
from collections.abc import Callable

from controller.service.loop import Loop
from controller.service.notify import Notifier

SCAN_SECONDS = 0.015
"""A peg's light comes at most this much later than its debounce allows."""
BLIND_SECONDS = 0.5
"""After a longer gap between two scans, the board must settle afresh."""

_EPOCH = time.monotonic()


def clock() -> float:
    """The loop's time, in whole milliseconds so that a trace states it exactly."""
    return round(time.monotonic() - _EPOCH, 3)


def run(loop: Loop, stopped: Callable[[], bool]) -> None:
    notifier = Notifier()
    last = clock()
    loop.turn(last)
    notifier.ready()
    while not stopped():
        now = clock()
        if now - last > BLIND_SECONDS:
            loop.went_blind()
        last = now
        loop.turn(now)
        loop.light(now)
        notifier.ping(now)
        deadline, next_scan = loop.deadline(), now + SCAN_SECONDS
        # Never no rest at all: a slow scan must leave the web server some time.
        loop.wait(max(min(deadline or next_scan, next_scan) - clock(), 0.001))
    notifier.stopping()
