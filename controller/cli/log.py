"""The service's log. A thread writes it: a terminal can stop taking text, as after Ctrl-S."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import QueueHandler, QueueListener
from queue import Queue


@contextmanager
def to_the_terminal() -> Iterator[None]:
    lines: Queue[logging.LogRecord] = Queue()
    handler, writer = QueueHandler(lines), QueueListener(lines, logging.StreamHandler(sys.stderr))
    logging.getLogger().addHandler(handler)
    logging.getLogger("controller").setLevel(logging.INFO)
    writer.start()
    try:
        yield
    finally:
        logging.getLogger().removeHandler(handler)
        writer.stop()
