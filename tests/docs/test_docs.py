"""The docs' examples run, their links lead somewhere, and their generated parts are fresh."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from controller.cli import COMMANDS, main, parser_for
from controller.lights.icons import ICONS
from controller.lights.palette import Meaning
from tools import make_docs

ROOT = Path(__file__).parents[2]
PAGES = {
    path: path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
}


def blocks(kind):
    return [
        pytest.param(block, id=path.stem)
        for path, text in PAGES.items()
        for block in re.findall(rf"(?ms)^```{kind}\n(.*?)^```", text)
    ]


def anchors(text):
    headings = re.findall(r"(?m)^#+ (.*)", re.sub(r"(?ms)^```.*?^```", "", text))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("path", make_docs.made_files(), ids=lambda path: path.name)
def test_generated_docs_are_fresh(path):
    fresh = path.read_text(encoding="utf-8") == make_docs.made_files()[path]
    assert fresh, "run: python -m tools.make_docs"


def test_the_card_explains_every_light_and_icon():
    captioned = {name for group in make_docs.ICON_GROUPS.values() for name in group}
    assert captioned == {name for name in ICONS if not name.isdigit()}
    assert set(make_docs.LIGHTS) == set(Meaning)


@pytest.mark.parametrize("session", blocks("console"))
def test_a_console_example_prints_what_it_shows(session, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for text in PAGES.values():
        for name, body in re.findall(r"(?ms)This is `([\w.]+)`:\n\n```\w+\n(.*?)^```", text):
            Path(name).write_text(body, encoding="utf-8")
    for command, shown in re.findall(r"(?ms)^\$ wondertris ([^\n]*)\n(.*?)(?=^\$|\Z)", session):
        assert main(shlex.split(command)) == 0
        assert capsys.readouterr().out == shown


@pytest.mark.parametrize("code", blocks("python"))
def test_a_python_example_runs(code, tmp_path):
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr


SHELL_LINES = [
    line
    for block in blocks("sh")
    for line in block.values[0].splitlines()
    if line.split()[:1] == ["wondertris"]
]


@pytest.mark.parametrize("line", SHELL_LINES)
def test_a_shell_example_is_a_valid_command(line):
    """They start services or change the machine, so they are parsed and not run."""
    given = shlex.split(line.partition(" > ")[0], comments=True)[1:]
    given = given if given[:1] and given[0] in COMMANDS else ["play", *given]
    assert parser_for(given[0]).parse_args(given).run


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.stem)
def test_every_link_leads_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", PAGES[page]):
        path = (page.parent / target).resolve() if target else page
        assert path.exists(), target
        assert not anchor or anchor in anchors(path.read_text(encoding="utf-8")), anchor


def test_ci_runs_the_readmes_test_command():
    [command] = [line for line in PAGES[ROOT / "README.md"].splitlines() if line.endswith("pytest")]
    assert command in (ROOT / ".ci" / "run").read_text().splitlines()
