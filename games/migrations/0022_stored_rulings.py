"""Copy organisers' corrections and voids to their games, and excuse the substitutes in play."""

from collections import defaultdict
from typing import Any

from django.db import migrations
from django.db.models import F


def copy_rulings(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    games = apps.get_model("games", "Game").objects.using(database)
    assignments = apps.get_model("tournaments", "Assignment").objects.using(database)
    corrected = assignments.exclude(corrected_place=None).order_by("seat")
    by_game = defaultdict(list)
    for game, place in corrected.values_list("table__game", "corrected_place"):
        by_game[game].append(place)
    for game, places in by_game.items():
        ranked = [1 + sum(other < own for other in places) for own in places]
        games.filter(pk=game).update(corrected_places=ranked, rulings=1)
    games.filter(table_record__void=True).update(void=True, corrected_places=None, rulings=1)


def excuse_substitutes(apps: Any, schema_editor: Any) -> None:
    """In a tournament, only an organiser can have brought one in."""
    database = schema_editor.connection.alias
    seats = apps.get_model("games", "Seat").objects.using(database)
    orders = apps.get_model("games", "Order").objects.using(database)
    playing = seats.filter(game__status="running").exclude(game__tournament_name="")
    playing.exclude(invited="").update(substitution="offered")
    playing.filter(owner=F("starter")).update(substitution="in-force")
    for seat in playing.filter(had_substitute=True):
        resolved = orders.filter(hand__seat=seat, hand__phase__resolved_at__isnull=False)
        by_people = resolved.filter(channel__in=["page", "mail", "api", "queue"]).count()
        by_starter = seat.turns - seat.turns_by_others
        excused = min(max(by_people - by_starter, 0), seat.turns_by_others)
        seat.turns -= excused
        seat.turns_by_others -= excused
        seat.turns_covered += excused
        seat.save(update_fields=["turns", "turns_by_others", "turns_covered"])


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0021_rulings_and_substitutions"),
        ("tournaments", "0007_express_and_length"),
    ]

    operations = [
        migrations.RunPython(copy_rulings, migrations.RunPython.noop),
        migrations.RunPython(excuse_substitutes, migrations.RunPython.noop),
    ]
