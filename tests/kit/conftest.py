import importlib.util
import shutil

import pytest

LIBRARIES = all(map(importlib.util.find_spec, ["magpylib", "manifold3d"]))


class Unavailable(pytest.File):
    def collect(self):
        pytest.skip('needs the kit\'s libraries: pip install -e ".[kit]"')


def pytest_pycollect_makemodule(module_path, parent):
    if not LIBRARIES and module_path.name != "test_circuit.py":
        return Unavailable.from_parent(parent, path=module_path)
    return None


def needs(tool):
    if shutil.which(tool) is None:
        pytest.skip(f"needs {tool}: sudo apt install {tool}")


@pytest.fixture
def s():
    """The sizes of dimensions.scad."""
    needs("openscad")
    from hardware.kit.printed import sizes

    return sizes()


@pytest.fixture
def ngspice():
    needs("ngspice")
