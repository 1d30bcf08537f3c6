"""Which Pi this is, and the boot settings that let it drive pixels over SPI without root."""

import re
from dataclasses import dataclass

from .machine import Machine, Refusal

BEGIN = "# Wondertris: begin. The installer rewrites these lines."
END = "# Wondertris: end"
BLOCK = re.compile(rf"\n{re.escape(BEGIN)}\r?\n.*?{re.escape(END)}\r?\n?", re.DOTALL)
# The default of 4096 bytes holds only 339 pixels.
SPI_BUFFER_BYTES = 32768
SPI_BUFFER = re.compile(r"(?<!\S)spidev\.bufsiz=(\S*)")


@dataclass(frozen=True)
class Model:
    extra: str
    """The package's extra, which brings the right GPIO library."""
    library: str
    settings: tuple[str, ...]
    """For config.txt. SPI is timed by the core clock, which must therefore not change."""


PI_3 = Model("pi", "RPi.GPIO", ("dtparam=spi=on", "core_freq=250", "core_freq_min=250"))
PI_4 = Model("pi", "RPi.GPIO", ("dtparam=spi=on", "core_freq=500", "core_freq_min=500"))
PI_5 = Model("pi5", "rpi-lgpio", ())
# By chip, which also covers the Zeros, the keyboard models and the compute modules.
MODELS = {"bcm2835": PI_3, "bcm2836": PI_3, "bcm2837": PI_3, "bcm2711": PI_4, "bcm2712": PI_5}


def model_of(machine: Machine) -> Model | None:
    compatible = machine.read("/proc/device-tree/compatible")
    return next((model for chip, model in MODELS.items() if chip in compatible), None)


def changes(machine: Machine, settings: tuple[str, ...]) -> dict[str, str]:
    """The new text of each boot file that has to change. No settings: take ours out."""
    folder = "/boot/firmware" if machine.path("/boot/firmware/config.txt").exists() else "/boot"
    config, cmdline = f"{folder}/config.txt", f"{folder}/cmdline.txt"
    wanted = {config: _with_block(machine.read(config), settings)}
    if settings:
        if not (machine.path(config).exists() and machine.read(cmdline).strip()):
            raise Refusal(f"Cannot find {config} and {cmdline}. Mount the boot partition.")
        wanted[cmdline] = _with_spi_buffer(machine.read(cmdline))
    return {name: text for name, text in wanted.items() if text != machine.read(name)}


def apply(machine: Machine, files: dict[str, str]) -> None:
    for name, text in files.items():
        old, backup = machine.read(name), f"{name}.before-wondertris"
        if not machine.path(backup).exists():
            machine.write(backup, old)
        machine.write(name, text)
        before, after = _settings_in(old), _settings_in(text)
        for sign, these, those in (("-", before, after), ("+", after, before)):
            for setting in these:
                if setting not in those:
                    print(f"  {sign} {setting}")


def _settings_in(text: str) -> list[str]:
    return [word for word in re.sub("#.*", "", text).split() if "=" in word]


def _with_block(config: str, settings: tuple[str, ...]) -> str:
    # [all], because the file may end in a section for some other model.
    block = "\n".join(("", BEGIN, "[all]", *settings, END, "")) if settings else ""
    if found := BLOCK.search(config):
        # In place: what the owner has added below it keeps the last word.
        before, after = config[: found.start()], config[found.end() :]
        joint = "\n" if after and not block and not before.endswith("\n") else ""
        return before + block + joint + after
    return config + block


def _with_spi_buffer(cmdline: str) -> str:
    sizes = SPI_BUFFER.findall(cmdline)
    if sizes and sizes[-1].isdecimal() and int(sizes[-1]) >= SPI_BUFFER_BYTES:
        return cmdline
    setting = f"spidev.bufsiz={SPI_BUFFER_BYTES}"
    if sizes:
        return SPI_BUFFER.sub(setting, cmdline)
    # The kernel is given only the first line.
    return re.sub(r"[^\r\n]+", lambda line: f"{line[0].rstrip()} {setting}", cmdline, count=1)
