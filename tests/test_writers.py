"""The check on who writes a game's rows notices a stray write."""

import pytest
from django.db import connection

from games.models import Hand, Order, Seat


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("module", "write", "noticed"),
    [
        ("games.play.orders", "Order.objects.update(revision=0)", []),
        ("games.views.game", "Order.objects.update(revision=0)", ["order.revision"]),
        ("games.clock.misses", "Hand.objects.update(due_at=None)", []),
        ("games.clock.misses", "Hand.objects.update(due_at=None, awaited=True)", ["hand.awaited"]),
        ("tournaments.rounds", "Seat.objects.filter(game__solo=True).update(bot='')", ["seat.bot"]),
        ("games.playbook", "Order.objects.all().delete()", ["order.DELETE"]),
        ("ratings.updates", "cursor.execute('update games_game set fault = 1')", ["game.fault"]),
        ("games.views.game", "Seat.objects.select_for_update().count()", []),
    ],
)
def test_a_write_is_judged_by_its_module_table_and_columns(stray_writes, module, write, noticed):
    with connection.cursor() as cursor:
        names = {"Hand": Hand, "Order": Order, "Seat": Seat, "cursor": cursor}
        exec(write, {"__name__": module, **names})
    assert stray_writes == [f"{module} wrote {what}" for what in noticed]
    stray_writes.clear()
