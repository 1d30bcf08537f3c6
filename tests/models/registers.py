"""Joins the real RPi.GPIO to a `Header`, through the file that it maps as a Pi 4's registers."""

import mmap

SET, CLEAR, LEVEL, PULLS = 7, 10, 13, 57
OUTPUT = 1
PULL_LEVELS = {1: 1, 2: 0}


def connect(gpio, path, pi):
    """A file has no side effects, so the model takes a step around each of the library's calls."""
    with open(path, "r+b") as file:
        words = memoryview(mmap.mmap(file.fileno(), 4096)).cast("I")
    levels = {}

    def is_output(pin):
        return words[pin // 10] >> pin % 10 * 3 & 7 == OUTPUT

    def after_a_write():
        for word, level in ((SET, 1), (CLEAR, 0)):
            if words[word]:
                pin, words[word] = words[word].bit_length() - 1, 0
                levels[pin] = level
                if is_output(pin):
                    pi.header.drive(pin, level)

    def after_a_setup():
        after_a_write()
        for pin in range(28):
            if not is_output(pin) and pin in pi.header.driven:
                pi.header.drive(pin, None)
            if (pull := words[PULLS + pin // 16] >> pin % 16 * 2 & 3) in PULL_LEVELS:
                pi.header.pulls[pin] = PULL_LEVELS[pull]

    def followed_by(step, call):
        def stepping(*args, **options):
            call(*args, **options)
            step()

        return stepping

    def read(pin, real=gpio.input):
        words[LEVEL] = pi.header.level(pin) << pin
        return real(pin)

    gpio.input = read
    gpio.output = followed_by(after_a_write, gpio.output)
    gpio.setup = followed_by(after_a_setup, gpio.setup)
    gpio.cleanup = followed_by(after_a_setup, gpio.cleanup)
