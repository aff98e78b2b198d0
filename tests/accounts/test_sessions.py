"""Saving a session, when that fails."""

import pytest
from django.contrib.sessions.models import Session
from django.db import DatabaseError, OperationalError


@pytest.mark.parametrize(
    ("error", "status"),
    [(OperationalError("connection lost"), 500), (DatabaseError("no row was updated"), 400)],
)
def test_a_lost_database_is_not_blamed_on_the_request(client, ada, monkeypatch, error, status):
    def fail(*args, **options):
        raise error

    client.force_login(ada)
    client.raise_request_exception = False
    monkeypatch.setattr(Session, "save", fail)
    assert client.get("/profile/").status_code == status
