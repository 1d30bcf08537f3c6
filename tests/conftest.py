import os

import pytest
from hypothesis import settings

from tests.table import Table

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def _refuse_skip(report):
    """CI installs every tool, so a skip there means that something went untested."""
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"no test may skip in CI: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _refuse_skip((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _refuse_skip((yield))


@pytest.fixture(autouse=True)
def _never_the_users_own_games(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.getbasetemp() / "state"))


@pytest.fixture
def sit(tmp_path_factory):
    """Sit down at a simulated table: `sit("next: T O")`, or `sit(None)` for one with no game."""
    tables = []

    def sit(record, **options):
        tables.append(Table(tmp_path_factory.mktemp("table"), record, **options))
        return tables[-1]

    yield sit
    for table in tables:
        table.close()
