"""Every change to a tournament is made under its row's lock."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from tournaments.models import Tournament

# SQLite's waiting writers try at least this often, in seconds.
_LONGEST_GAP = 0.1


@contextmanager
def locked(tournament: Tournament) -> Iterator[Tournament]:
    """Yields a fresh copy of the row. To avoid deadlock, take this lock before any game's."""
    with transaction.atomic():
        yield Tournament.objects.select_for_update(no_key=True).get(pk=tournament.pk)


@contextmanager
def locked_briefly(tournament: Tournament) -> Iterator[Tournament]:
    """For one of many writes in a row. It pauses afterwards, or SQLite would starve others."""
    with locked(tournament) as fresh:
        began = time.monotonic()
        yield fresh
    if connection.vendor == "sqlite":
        time.sleep(min(time.monotonic() - began, _LONGEST_GAP))


def last_logged(tournament: Tournament) -> int | None:
    """Compare this before and after work done without the lock, to detect a correction."""
    return tournament.log.values_list("pk", flat=True).first()
