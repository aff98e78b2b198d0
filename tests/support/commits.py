"""Let the site commit inside a test that is then rolled back. A pytest plugin.

Django's `db` wraps a test in a transaction, so nothing in it ever commits and `on_commit` never
runs. Its `transactional_db` really commits, and must empty every table afterwards. `committing_db`
is between the two: Django believes that no transaction is open, and runs its own code to begin,
commit and roll back, while the database is only given savepoints.

Other threads and processes cannot see what such a test writes. A test that needs them to, or that
changes the schema, asks for `transactional_db` as well, and gets real transactions.
"""

import pytest
from django.db import connections


class _Savepoints:
    """Stands in for the driver's connection, and turns each transaction into a savepoint."""

    def __init__(self, real, vendor):
        self._real, self._is_postgres = real, vendor == "postgresql"
        self._is_open = False

    def __getattr__(self, name):
        return getattr(self._real, name)

    @property
    def autocommit(self):
        return not self._is_open

    @autocommit.setter
    def autocommit(self, on):
        """Django begins a transaction on PostgreSQL by turning this off."""
        if not on:
            self._begin()

    def _begin(self):
        self._real.execute("SAVEPOINT outermost")
        self._is_open = True

    def commit(self):
        if self._is_postgres:
            # A commit checks foreign keys. On SQLite, `db` checks them when the test ends.
            self._real.execute("SET CONSTRAINTS ALL IMMEDIATE; SET CONSTRAINTS ALL DEFERRED")
        self._release()

    def rollback(self):
        self._real.execute("ROLLBACK TO outermost")
        self._release()

    def _release(self):
        self._real.execute("RELEASE outermost")
        self._is_open = False

    def run_statement(self, execute, sql, *rest):
        if sql.startswith("BEGIN"):  # How Django begins a transaction on SQLite.
            return self._begin()
        if self._is_open or not self._is_postgres or sql.startswith("SELECT"):
            return execute(sql, *rest)
        # On PostgreSQL a lone write that fails would otherwise spoil the test's whole transaction.
        self._begin()
        try:
            result = execute(sql, *rest)
            with rest[-1]["connection"].wrap_database_errors:
                self.commit()
        except BaseException:
            self.rollback()
            raise
        return result


@pytest.fixture
def committing_db(db):
    connection = connections["default"]
    if not connection.in_atomic_block:  # The test has asked for real transactions.
        yield
        return
    savepoints = _Savepoints(connection.connection, connection.vendor)
    no_transaction = {"autocommit": True, "in_atomic_block": False, "atomic_blocks": []}
    with pytest.MonkeyPatch.context() as patch:
        for name, value in no_transaction.items():
            patch.setattr(connection, name, value)
        patch.setattr(connection, "connection", savepoints)
        patch.setattr(connection, "close", lambda: None)
        with connection.execute_wrapper(savepoints.run_statement):
            yield
