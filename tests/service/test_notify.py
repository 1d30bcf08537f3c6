import os
import socket
import sys
import uuid

import pytest

from controller.service.notify import Notifier


@pytest.fixture
def systemd(monkeypatch, tmp_path):
    """A socket in systemd's place, with a watchdog of 8 s."""
    if not hasattr(socket, "AF_UNIX"):
        pytest.skip("needs Unix sockets: run on Linux")
    monkeypatch.chdir(tmp_path)  # A socket's path may not be long.
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind("notify")
        listener.setblocking(False)
        monkeypatch.setenv("NOTIFY_SOCKET", "notify")
        monkeypatch.setenv("WATCHDOG_USEC", "8000000")
        monkeypatch.delenv("WATCHDOG_PID", raising=False)
        yield listener


def heard(listener):
    messages = []
    while True:
        try:
            messages.append(listener.recv(100).decode())
        except BlockingIOError:
            return messages


def live_a_life():
    notifier = Notifier()
    notifier.ready()
    notifier.ping(0)
    notifier.stopping()


def test_systemd_hears_ready_then_pings_then_stopping(systemd):
    live_a_life()
    assert heard(systemd) == ["READY=1", "WATCHDOG=1", "STOPPING=1"]


def test_a_fast_loop_pings_four_times_a_period(systemd):
    notifier = Notifier()
    for turn in range(800):
        notifier.ping(turn / 100)
    assert heard(systemd) == ["WATCHDOG=1"] * 4


def test_outside_systemd_nothing_is_sent(systemd, monkeypatch):
    monkeypatch.delenv("NOTIFY_SOCKET")
    live_a_life()
    assert heard(systemd) == []


@pytest.mark.parametrize("period", ["", "0", "-5", "soon"])
def test_without_a_watchdog_there_are_no_pings(systemd, monkeypatch, period):
    monkeypatch.setenv("WATCHDOG_USEC", period)
    live_a_life()
    assert heard(systemd) == ["READY=1", "STOPPING=1"]


@pytest.mark.parametrize(("offset", "pings"), [(0, 1), (1, 0)])
def test_only_the_watched_process_pings(systemd, monkeypatch, offset, pings):
    monkeypatch.setenv("WATCHDOG_PID", str(os.getpid() + offset))
    live_a_life()
    assert heard(systemd).count("WATCHDOG=1") == pings


def test_an_abstract_socket_is_reached(monkeypatch):
    if sys.platform != "linux":
        pytest.skip("needs abstract sockets: run on Linux")
    name = uuid.uuid4().hex
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind("\0" + name)
        listener.setblocking(False)
        monkeypatch.setenv("NOTIFY_SOCKET", "@" + name)
        Notifier().ready()
        assert heard(listener) == ["READY=1"]


def test_a_listener_that_does_not_read_never_holds_the_loop_up(systemd):
    notifier = Notifier()
    for turn in range(2000):
        notifier.ping(turn * 10)
    assert 0 < len(heard(systemd)) < 2000


def test_pings_go_on_after_the_socket_was_away(systemd):
    notifier = Notifier()
    os.rename("notify", "away")
    notifier.ping(0)
    os.rename("away", "notify")
    notifier.ping(10)
    assert heard(systemd) == ["WATCHDOG=1"]
