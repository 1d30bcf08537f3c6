import re
import shutil
from xml.etree import ElementTree

import pytest

from hardware.kit import KIT, __main__, circuit, outputs, printed, schematic, tools
from hardware.kit.outputs import IMAGES, Picture, Stl, Text

OUTPUTS = outputs.outputs()


@pytest.mark.parametrize("output", OUTPUTS, ids=lambda output: output.path.name)
def test_a_generated_file_is_fresh(output, s, ngspice):
    assert output.is_fresh(), "Run: python -m hardware.kit"


def test_no_generated_file_is_left_over():
    assert {*IMAGES.iterdir(), *(KIT / "stl").iterdir()} <= {output.path for output in OUTPUTS}


def test_a_small_change_to_the_model_makes_its_stl_and_the_pictures_stale(s, tmp_path, monkeypatch):
    model = shutil.copytree(printed.MODEL, tmp_path / "model")
    monkeypatch.setattr(printed, "MODEL", model)
    monkeypatch.setattr(outputs, "MODEL", model)
    peg, picture = printed.Printed("peg"), Picture(IMAGES / "board.png", None)
    assert Stl(peg.stl, peg).is_fresh()
    assert picture.is_fresh()
    sizes = model / "dimensions.scad"
    sizes.write_text(re.sub(r"peg_floor = ", "peg_floor = 0.05 + ", sizes.read_text()))
    assert not Stl(peg.stl, peg).is_fresh()
    assert not picture.is_fresh()


def test_the_command_checks_without_writing_and_then_remakes(tmp_path, monkeypatch, capsys):
    path = tmp_path / "new" / "netlist.txt"
    monkeypatch.setattr(outputs, "outputs", lambda: [Text(path, circuit.netlist)])
    monkeypatch.setattr(__main__, "ROOT", tmp_path)
    assert __main__.main(["--check"]) == 1
    assert not path.exists()
    assert __main__.main([]) == 0
    assert __main__.main(["--check"]) == 0
    assert capsys.readouterr().out.split()[::2] == ["stale", "remade", "fresh"]


def test_a_missing_tool_is_named_with_its_remedy(monkeypatch, capsys):
    monkeypatch.setattr(tools.shutil, "which", lambda _: None)
    assert __main__.main(["--check"]) == 2
    assert "sudo apt install openscad" in capsys.readouterr().err


def test_every_part_is_drawn_or_stands_for_its_like():
    words = set()
    for name in schematic.SHEETS:
        words |= {
            text.split(":")[0] for text in ElementTree.parse(IMAGES / name).getroot().itertext()
        }
    repeated = re.compile(r"[SD]_[a-j]\d+|LED_.*")
    assert {ref for ref in circuit.parts() if not repeated.fullmatch(ref)} <= words
