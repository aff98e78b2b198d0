"""`committing_db` behaves as real transactions do. Each test runs with both."""

from contextlib import suppress

import pytest
from django.db import IntegrityError, connection, transaction

from accounts.models import ApiToken
from games.models import Heartbeat
from tests.support.calendar import MONDAY


@pytest.fixture(
    autouse=True,
    params=["savepoints", pytest.param("real", marks=pytest.mark.django_db(transaction=True))],
)
def _both_ways(committing_db):
    pass


def write(number):
    Heartbeat.objects.create(pk=number, at=MONDAY)


def written():
    return sorted(Heartbeat.objects.values_list("pk", flat=True))


def test_a_callback_waits_for_the_outermost_commit():
    calls = []
    with transaction.atomic():
        with transaction.atomic():
            transaction.on_commit(lambda: calls.append(connection.in_atomic_block))
        assert calls == []
    assert calls == [False]


def test_a_callback_outside_any_transaction_runs_at_once():
    transaction.on_commit(lambda: write(1))
    assert written() == [1]


@pytest.mark.parametrize("savepoint", [True, False])
def test_a_rollback_drops_its_own_writes_and_callbacks_only(savepoint):
    write(1)
    with suppress(KeyError), transaction.atomic(savepoint=savepoint):
        write(2)
        transaction.on_commit(lambda: write(3))
        raise KeyError
    with transaction.atomic():
        write(4)
    assert written() == [1, 4]


def test_a_lone_write_that_fails_spoils_nothing():
    write(1)
    with pytest.raises(IntegrityError):
        write(1)
    write(2)
    assert written() == [1, 2]


def test_postgresql_checks_locks_and_foreign_keys_as_it_does_on_a_site():
    if connection.vendor == "postgresql":
        with pytest.raises(transaction.TransactionManagementError):
            Heartbeat.objects.select_for_update().first()
        with pytest.raises(IntegrityError), transaction.atomic():
            ApiToken.objects.create(player_id=10**9)
        with pytest.raises(IntegrityError):
            ApiToken.objects.create(player_id=10**9)
    assert not ApiToken.objects.exists()
