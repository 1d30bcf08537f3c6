import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's list of browsers")

BROWSE = "from controller.cli.browser import browse; browse('page')"


def opened(folder, browsers, **environment):
    """Those of these browsers, each with its exit status, that are run."""
    for name, status in browsers.items():
        (folder / name).write_text(f'#!/bin/sh\necho {name} >> "$PATH/opened"\nexit {status}\n')
        (folder / name).chmod(0o755)
    (folder / "opened").touch()
    environment |= {"PATH": str(folder), "TERM": "xterm", "HOME": str(folder)}
    # The browser inherits the pipe, so this waits for it too.
    subprocess.run([sys.executable, "-c", BROWSE], env=environment, check=True, capture_output=True)
    return {*(folder / "opened").read_text().split()}


@pytest.mark.parametrize("browser", ["lynx", "elinks", "w3m"])
def test_a_text_browser_never_takes_the_terminal_unasked(tmp_path, browser):
    assert opened(tmp_path, {browser: 0}) == set()
    assert opened(tmp_path, {"xdg-open": 1}, DISPLAY=":99") == {"xdg-open"}
    assert browser in opened(tmp_path, {}, BROWSER=browser)
