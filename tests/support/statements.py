"""List enough tests to run every distinct SQL statement. A pytest plugin.

Most tests repeat each other's SQL. With `RALLY_TEST_SQL_LIST=FILE`, a run on SQLite lists there
each test that brings a new statement, and a later run on PostgreSQL takes only those.
"""

import os
import re
from pathlib import Path

import pytest
from django.db import connection

_LIST = os.environ.get("RALLY_TEST_SQL_LIST")
_ON_POSTGRES = "RALLY_TEST_DATABASE_URL" in os.environ
# Numbers, and the lengths of lists of values, make no new statement.
_DETAILS = re.compile(r"\d+|\((?:%s, )*%s\)(?:, \((?:%s, )*%s\))*")
_seen = set()


def shape(sql):
    return _DETAILS.sub("?", sql)


def _runs_on_postgres(item):
    marks = {mark.name for mark in item.iter_markers()}
    return "database" in marks and not marks & {"sqlite", "slow"}


@pytest.fixture(autouse=True)
def _list_new_statements(request, stray_writes):
    """After `stray_writes`, which would otherwise take this module for the one that wrote."""
    if not _LIST or _ON_POSTGRES or not _runs_on_postgres(request.node):
        yield
        return
    run = set()

    def note(execute, sql, *rest):
        run.add(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        yield
    if new := set(map(shape, run)) - _seen:
        _seen.update(new)
        with Path(_LIST).open("a") as listed:
            print(request.node.nodeid, file=listed)


def pytest_collection_modifyitems(items):
    if _LIST and _ON_POSTGRES:
        listed = set(Path(_LIST).read_text().splitlines())
        # That file tests the stand-in for transactions, which works differently there.
        items[:] = [i for i in items if i.nodeid in listed or i.path.name == "test_commits.py"]
