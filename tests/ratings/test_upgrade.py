"""A site whose ratings ignored its organisers' rulings comes right after the migrations."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from accounts.models import Player
from ratings.models import RatedSeat
from tests.ratings.test_corrections import delete, figures
from tests.support.rows import NOON, finished, player
from tests.tournaments.results.settled import event, played
from tournaments.models import Table

pytestmark = pytest.mark.django_db


def upgrade():
    """From the rows that an earlier release would have left."""
    RatedSeat.objects.all().delete()
    editor = SimpleNamespace(connection=connection)
    import_module("games.migrations.0022_stored_rulings").copy_rulings(apps, editor)
    import_module("ratings.migrations.0003_rate_again").list_rated_seats(apps, editor)


def test_an_earlier_correction_and_void_are_taken_in():
    cup = event("ABCDE")
    corrected, void = played(cup, "A1 B2 C3", "D1 E2")
    people = [entrant.player for entrant in cup.entrants.all()]
    for seat, place in enumerate((3, 1, 2)):
        corrected.assignments.filter(seat=seat).update(corrected_place=place)
    Table.objects.filter(pk=void.pk).update(void=True)
    assert figures(*people) == [1600, 1500, 1400, 1550, 1450]
    upgrade()
    assert figures(*people) == [1400, 1600, 1500, None, None]


def test_other_ratings_stay_as_they_were_whoever_has_left_since():
    ada, bea, early, late = (player(name) for name in ("Ada", "Bea", "Early", "Late"))
    delete(early)
    Player.objects.filter(pk=early.pk).update(joined=NOON)
    quitter = {"player": early, "resigned": True}
    finished(late, ada, player("Gus", email="g@guest.invalid"), "steady")
    finished({"player": late, "resigned": True}, bea, ada, minute=1)
    finished(quitter, bea, ada, minute=2)
    before = figures(ada, bea)
    delete(late)
    upgrade()
    assert figures(ada, bea, late) == [*before, None]
