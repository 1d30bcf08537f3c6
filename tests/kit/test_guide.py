"""The guide's steps agree with the program."""

import re
import textwrap

import pytest

from controller.service.config import Config, load_config
from hardware.kit import ROOT, circuit, power
from hardware.kit.outputs import GUIDE, IMAGES

TEXT = GUIDE.read_text(encoding="utf-8")


@pytest.fixture
def wirings(tmp_path):
    found = []
    for block in re.findall(r"```toml\n(.*?)```", TEXT, re.DOTALL):
        (tmp_path / "step.toml").write_text(textwrap.dedent(block))
        found.append(load_config(tmp_path / "step.toml", None).wiring)
    return found


def test_each_steps_configuration_describes_what_is_built_by_then(wirings):
    built = [(wiring.rows, wiring.columns, wiring.pixel_count) for wiring in wirings]
    assert built == [(3, 3, 9), (4, 10, 40), (8, 10, 80)]


def test_each_step_puts_the_test_diodes_where_the_program_looks(wirings):
    told = re.findall(r"test line is line (\d):.*?U1's pin (\d)", TEXT, re.DOTALL)
    pins = {pin.net: pin.number for pin in circuit.parts()["U1"].pins}
    lines = [wiring.closed_line for wiring in wirings if wiring.closed_line is not None]
    assert told == [(str(line), str(pins[f"LINE_{line}"])) for line in lines]


def test_the_ready_made_trial_file_describes_the_same_board(wirings):
    ready = load_config(ROOT / "examples" / "trial-board.toml", None).wiring
    for name in ("row_lines", "column_inputs", "closed_line", "has_buttons", "chain", "pins"):
        assert getattr(ready, name) == getattr(wirings[0], name)


def test_the_power_figures_use_the_programs_budget():
    assert Config().budget_milliamps == 1000 * power.BUDGET_AMPS


def test_the_guide_shows_every_picture_and_its_files_exist():
    links = re.findall(r"\]\(([^)#]+)[^)]*\)", TEXT)
    targets = {(GUIDE.parent / link).resolve() for link in links}
    assert {*IMAGES.iterdir()} <= targets
    assert [target for target in targets if target.suffix != ".md" and not target.exists()] == []
