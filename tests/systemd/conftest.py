import shutil

import pytest


@pytest.fixture
def needs():
    def check(*tools):
        for tool in tools:
            if not shutil.which(tool):
                pytest.skip(f"needs {tool}: apt-get install systemd udev shellcheck")

    return check
