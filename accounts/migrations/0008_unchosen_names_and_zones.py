"""Mark the names and time zones that earlier releases gave to players who never chose them."""

from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef


def mark(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("accounts", "Player").objects
    players.filter(is_owner=True, name="Owner").update(chose_name=False)

    # Joining by mail copied the host's or the event's zone. Any other zone was chosen.
    me, zone = OuterRef("pk"), OuterRef("time_zone")
    seats = apps.get_model("games", "Seat").objects.filter(player=me).exclude(game__host=me)
    entries = apps.get_model("tournaments", "Entrant").objects.filter(player=me)
    players.filter(
        Exists(seats.filter(game__host__time_zone=zone))
        | Exists(entries.filter(tournament__time_zone=zone)),
        last_login=None,
    ).exclude(time_zone="").update(zone_is_guess=True)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0007_admission_and_guessed_zones"),
        ("games", "0001_initial"),
        ("tournaments", "0001_initial"),
    ]

    operations = [migrations.RunPython(mark, migrations.RunPython.noop)]
