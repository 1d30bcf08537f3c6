import logging

import pytest

from tests.web.rig import Served


@pytest.fixture
def serve(tmp_path_factory, caplog):
    """`serve("next: T O")`, or `serve()` for a table with no game."""
    tables = []

    def serve(*record, **options):
        tables.append(Served(tmp_path_factory.mktemp("served"), *record, **options))
        return tables[-1]

    yield serve
    for table in tables:
        table.close()
    logged = caplog.get_records("call") + caplog.records
    assert not [record.getMessage() for record in logged if record.levelno >= logging.ERROR]
