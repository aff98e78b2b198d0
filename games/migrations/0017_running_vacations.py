"""Show each vacation that is running on its player's seats. Its tables have been told already."""

from typing import Any

from django.db import migrations
from django.utils import timezone


def copy_to_seats(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    vacations = apps.get_model("games", "Vacation").objects.using(alias)
    seats = apps.get_model("games", "Seat").objects.using(alias)
    waiting = seats.filter(
        bot="", game__status="running", game__heeds_vacations=True, game__solo=False
    )
    for vacation in vacations.filter(ends_at__gt=timezone.now()).order_by("ends_at"):
        waiting.filter(player=vacation.player_id).update(vacation_until=vacation.ends_at)
    vacations.update(applied=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0016_cover")]
    operations = [migrations.RunPython(copy_to_seats, migrations.RunPython.noop)]
