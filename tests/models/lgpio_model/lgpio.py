"""As much of lgpio as the real rpi-lgpio calls, over a `Header`."""

SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 0x20, 0x40, 0x80
GPIO_BUSY = -79
INPUT, OUTPUT = 0x100, 0x200

pi = None
busy = set()
"""Pins that another program holds."""
_modes = {}


class error(Exception):
    pass


def _claim(pin, mode):
    if pin in busy:
        raise error("GPIO busy")
    _modes[pin] = mode
    return 0


def gpiochip_open(number):
    return 0


def gpiochip_close(chip):
    return 0


def gpio_get_chip_info(chip):
    return [0, 54, "gpiochip0", "pinctrl-rp1"]


def gpio_get_mode(chip, pin):
    return _modes.get(pin, 0)


def gpio_claim_input(chip, pin, flags):
    if flags != SET_PULL_NONE:
        pi.header.pulls[pin] = int(flags == SET_PULL_UP)
    pi.header.drive(pin, None)
    return _claim(pin, INPUT)


def gpio_claim_output(chip, pin, level, flags):
    _claim(pin, OUTPUT)
    return gpio_write(chip, pin, level)


def gpio_free(chip, pin):
    _modes.pop(pin, None)
    return 0


def gpio_read(chip, pin):
    return pi.header.level(pin)


def gpio_write(chip, pin, level):
    pi.header.drive(pin, int(level))
    return 0
