"""Every example in the manual runs."""

import json
import re
import shlex
import subprocess
import sys

import pytest
from rich.console import Console

from controller.cli import COMMANDS, main, parser_for
from controller.cli.doctor.screen import Screen
from controller.service.config import Config, load_config
from controller.web.refusals import Refused
from tests.docs.pages import BLOCKS, FILES, PAGES, blocks, write_named_files
from tests.models.circuit import Circuit
from tests.models.maker import Maker


def test_no_kind_of_example_goes_untested():
    here = {"sh", "console", "python", "toml", "json", "screen", "wtb", "trace"}
    # The firmware replays the one, and test_docs.py draws the other afresh. Text is for diagrams.
    elsewhere = {"exchange", "mermaid", "text"}
    assert {kind for _, kind, _ in BLOCKS} == here | elsewhere


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
@pytest.mark.parametrize("script", blocks("sh"))
def test_a_shell_example_runs(script, tmp_path, monkeypatch):
    from tests.docs.shell import Shell

    Shell(tmp_path, monkeypatch).run(script)


@pytest.mark.parametrize("session", blocks("console"))
def test_a_console_example_prints_what_it_shows(session, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    write_named_files(tmp_path)
    commands = re.findall(r"(?ms)^\$ wondertris ([^\n]*)\n(.*?)(?=^\$|\Z)", session)
    assert len(commands) == session.count("$ ")
    for command, shown in commands:
        status, (printed, refused) = main(shlex.split(command)), capsys.readouterr()
        assert (printed + refused, status) == (shown, 2 if refused else 0)


@pytest.mark.parametrize("code", blocks("python"))
def test_a_python_example_runs(code, tmp_path):
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("text", [t for t in blocks("toml") if t.values[0] not in FILES.values()])
def test_a_configuration_loads(text, tmp_path):
    (tmp_path / "config.toml").write_text(text)
    assert load_config(tmp_path / "config.toml", None) != Config()


@pytest.mark.parametrize("text", blocks("json"))
def test_a_refusal_is_as_shown(text):
    shown = json.loads(text)
    assert Refused(shown["error"], **shown["values"]).fields == shown


@pytest.mark.parametrize("shown", blocks("screen"))
def test_the_doctors_screen_is_as_shown(shown):
    maker = Maker(Circuit(cut_inputs={4}, pressed={"south.ok"}))
    for hole in ("c7", "j44", "d22"):
        maker.put(hole)
    screen = Screen("en")
    screen._console = console = Console(width=80, color_system=None)
    with console.capture() as drawn:
        console.print(*screen._draw(maker.view), sep="\n")
    assert [line.rstrip() for line in drawn.get().splitlines()] == shown.splitlines()


IN_THE_TEXT = {
    command
    for text in PAGES.values()
    for command in re.findall(r"`(?:[^`\n]* )??wondertris ((?:--|[a-z]+\b)[^`\n]*)`", text)
}


@pytest.mark.parametrize("command", sorted(IN_THE_TEXT))
def test_a_command_in_the_text_has_only_options_that_exist(command, capsys):
    words = command.removeprefix("wondertris ").split()
    name = "play" if words[0].startswith("--") else words[0]
    assert name in COMMANDS
    with pytest.raises(SystemExit):
        parser_for(name).parse_args([name, "--help"])
    options = {*re.findall(r"--[\w-]+", capsys.readouterr().out)}
    assert {*re.findall(r"--[\w-]+", command)} <= options
