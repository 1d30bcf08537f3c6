"""Slow work, in a thread that keeps neither the pages nor the end of the program waiting."""

import asyncio
import contextlib
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from typing import Any, TypeVar

from controller.web.refusals import Refused

T = TypeVar("T")


class Errands:
    """One at a time. Not a `ThreadPoolExecutor`, whose work must end before Python can."""

    def __init__(self, most_waiting: int) -> None:
        self._most_waiting = most_waiting
        self._queue: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None]
        self._queue = queue.SimpleQueue()
        self._unfinished: set[Future[Any]] = set()
        self._thread: threading.Thread | None = None

    async def run(self, work: Callable[[], T]) -> T:
        if len(self._unfinished) >= self._most_waiting:
            raise Refused("busy")
        if self._thread is None:
            self._thread = threading.Thread(target=self._serve, name="errands", daemon=True)
            self._thread.start()
        outcome: Future[T] = Future()
        self._unfinished.add(outcome)
        self._queue.put((work, outcome))
        try:
            return await asyncio.wrap_future(outcome)
        finally:
            self._unfinished.discard(outcome)

    def close(self) -> None:
        self._most_waiting = 0
        self._queue.put(None)
        for outcome in self._unfinished:
            with contextlib.suppress(InvalidStateError):
                outcome.set_exception(Refused("busy"))

    def _serve(self) -> None:
        while errand := self._queue.get():
            work, outcome = errand
            with contextlib.suppress(InvalidStateError):  # Nobody waits for it any more.
                try:
                    outcome.set_result(None if outcome.done() else work())
                except Exception as error:
                    outcome.set_exception(error)
