"""The `Board` of a matrix, a buzzer and a chain of pixels on the Pi's own pins."""

import time
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec

from hardware.board import BoardFault, Frame, Scan
from hardware.pi import gpio
from hardware.pi.matrix import Matrix
from hardware.pi.pixels import Pixels
from hardware.wiring import Wiring


class PiBoard:
    def __init__(self, wiring: Wiring, clock: Callable[[], float] = time.monotonic) -> None:
        """Raises `BoardFault` if this machine cannot drive the board at all."""
        self._wiring, self._gpio = wiring, gpio.load()
        if find_spec("neopixel") is None:
            raise BoardFault(f"The neopixel library is not installed. {gpio.INSTALL}")
        self._buzzing = False
        self._answered = True
        self._open = True
        try:
            # It would warn of pins that a killed run left driven. They are all set afresh.
            self._gpio.setwarnings(False)
            self._gpio.setmode(self._gpio.BCM)
            if wiring.pins.buzzer is not False:
                self._gpio.setup(wiring.pins.buzzer, self._gpio.OUT, initial=0)
            self._matrix = Matrix(self._gpio, wiring)
        except Exception as error:
            self._release_pins()
            raise gpio.fault_from(error) from error
        self._pixels = Pixels(wiring, clock)

    def scan(self) -> Scan:
        self._pixels.poll()
        answered_before, self._answered = self._answered, False
        scan = self._read()
        if not answered_before:
            # Registers that have just got their power back hold anything until one pass is through.
            scan = self._read()
        self._answered = True
        if self._pixels.fault:
            raise BoardFault(self._pixels.fault, scan.lines)
        return scan

    def _read(self) -> Scan:
        try:
            lines = self._matrix.read_lines()
        except Exception as error:
            raise gpio.fault_from(error) from error
        return self._wiring.scan_from(lines)

    def show(self, frame: Frame) -> None:
        self._pixels.show(frame)
        self._buzz(frame.buzzer)

    def _buzz(self, on: bool) -> None:
        if on != self._buzzing and self._wiring.pins.buzzer is not False:
            with suppress(Exception):  # If the library is failing, the next scan says so.
                self._gpio.output(self._wiring.pins.buzzer, int(on))
                self._buzzing = on

    def close(self) -> None:
        if self._open:
            self._open = False
            self._buzz(False)
            self._release_pins()
            self._pixels.close()

    def _release_pins(self) -> None:
        with suppress(Exception):
            self._gpio.cleanup()
