"""Carry over requests for a pause, whose pack each game has, and which addresses are hidden."""

from collections import defaultdict
from datetime import timedelta
from typing import Any

from django.db import migrations
from django.db.models import F


def carry_over_pauses(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    games = apps.get_model("games", "Game").objects.using(database)
    seats = apps.get_model("games", "Seat").objects.using(database)
    asking = seats.filter(game__status="running", bot="").exclude(pause_asked_at=None)
    by_game = defaultdict(list)
    for seat in asking.order_by("pause_asked_at"):
        by_game[seat.game_id].append(seat)
    for game, asked in by_game.items():
        # Each wish lasted three days, so an older one may have lapsed before the last was made.
        live = [s for s in asked if asked[-1].pause_asked_at - s.pause_asked_at < timedelta(days=3)]
        people = seats.filter(game=game, bot="").exclude(player=None)
        if not people.exclude(pk__in=[seat.pk for seat in live]).exists():
            continue  # The last to answer has left, so no answer could ever settle it.
        request = {
            "matter": "pause",
            "terms": {"days": min(seat.pause_days for seat in live)},
            "seat": live[0].number,
            "asked_at": live[0].pause_asked_at.isoformat(),
            "id": "stored",
        }
        games.filter(pk=game).update(request=request)
        seats.filter(pk__in=[seat.pk for seat in live]).update(agreed=True)


def note_pack_owners(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("games", "Game").objects.using(schema_editor.connection.alias)
    games.filter(rematch_of=None).exclude(pack_name="").update(pack_owner=F("host"))


def hide_rematch_addresses(apps: Any, schema_editor: Any) -> None:
    seats = apps.get_model("games", "Seat").objects.using(schema_editor.connection.alias)
    seats.filter(game__rematch_of__isnull=False).exclude(invited="").update(address_hidden=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0023_hosts")]

    operations = [
        migrations.RunPython(carry_over_pauses, migrations.RunPython.noop),
        migrations.RunPython(note_pack_owners, migrations.RunPython.noop),
        migrations.RunPython(hide_rematch_addresses, migrations.RunPython.noop),
    ]
