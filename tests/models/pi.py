"""Runs a function on a model Pi: a process of its own, with the real GPIO and pixel libraries.

@on_a_pi
def test_something(pi): ...
"""

import functools
import importlib
import importlib.util
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

from tests.models import registers
from tests.models.header import Header

HERE = Path(__file__).parent
LIBRARIES = ("RPi.GPIO", "rpi-lgpio")
PI_4, PI_5 = "00c03114", "00d04170"


class Pi:
    def __init__(self, root):
        self.root = root
        self.header = Header()

    def frames(self):
        """Each write to the pixels so far, as it went down the wire."""
        log = self.root / "pixels"
        return [*map(bytes.fromhex, log.read_text().split("\n")[:-1])] if log.exists() else []


def until(condition, seconds=30):
    """Wait for another process."""
    end = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.002)


def run(function, library, root, *arguments, revision=PI_4):
    """Call `function(pi, *arguments)` there. What goes in and comes out is JSON."""
    import pytest

    if not (importlib.util.find_spec("RPi") and importlib.util.find_spec("neopixel")):
        pytest.skip('needs RPi.GPIO and neopixel: pip install -e ".[test-pi]"')
    environment = os.environ | {"MODEL_ROOT": str(root), "BLINKA_OS_AGNOSTIC": "1"}
    paths = [HERE.parents[1]]
    if library == "rpi-lgpio":
        apart = Path(sys.prefix, "rpi-lgpio")
        if not apart.exists():
            pytest.skip(f"needs rpi-lgpio: pip install --no-deps --target {apart} rpi-lgpio")
        paths += [apart, HERE / "lgpio_model"]
        environment |= {"RPI_LGPIO_REVISION": PI_5, "RPI_LGPIO_CHIP": "0"}
    else:
        if not (compiler := shutil.which("cc")):
            pytest.skip("needs a C compiler: apt install gcc")
        environment["LD_PRELOAD"] = str(root / "shim.so")
        build = [compiler, "-shared", "-fPIC", HERE / "shim.c", "-o", root / "shim.so", "-ldl"]
        subprocess.run(build, check=True)
        _make(root / "proc/device-tree/system/linux,revision", bytes.fromhex(revision))
        if revision == PI_4:
            _make(root / "dev/gpiomem", bytes(4096))
    environment["PYTHONPATH"] = os.pathsep.join(map(str, paths))
    call = json.dumps([library, function.__module__, function.__name__, arguments])
    command = [sys.executable, "-m", "tests.models.pi", call]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    assert "Traceback" not in done.stderr, done.stderr
    return json.loads(done.stdout)


def on_a_pi(function=None, *, libraries=LIBRARIES, **options):
    if function is None:
        return functools.partial(on_a_pi, libraries=libraries, **options)
    if "MODEL_ROOT" in os.environ:
        return function
    import pytest

    @pytest.mark.parametrize("library", libraries)
    def test(library, tmp_path):
        run(function, library, tmp_path, **options)

    return test


def _make(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def _main():
    library, module, name, arguments = json.loads(sys.argv[1])
    pi = Pi(Path(os.environ["MODEL_ROOT"]))
    os.environ["PYTHONPATH"] = str(HERE / "recorder")
    if library == "rpi-lgpio":
        importlib.import_module("lgpio").pi = pi
    elif (pi.root / "dev/gpiomem").exists():
        registers.connect(importlib.import_module("RPi.GPIO"), pi.root / "dev/gpiomem", pi)
    print(json.dumps(getattr(importlib.import_module(module), name)(pi, *arguments)))


if __name__ == "__main__":
    _main()
