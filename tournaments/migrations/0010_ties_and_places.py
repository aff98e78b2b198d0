"""Keep what settled each tie and what each correction changed, and bring stored events up to it."""

from collections import defaultdict
from typing import Any

from django.db import migrations, models
from django.utils import timezone


def note_stored_champions(apps: Any, schema_editor: Any) -> None:
    """The sweep then records who won, so that it can tell of a later change."""
    events = apps.get_model("tournaments", "Tournament").objects
    finished = events.using(schema_editor.connection.alias).filter(status="finished")
    finished.update(champions_in_doubt=True)


def redraw_tied_knockouts(apps: Any, schema_editor: Any) -> None:
    """Seat order chose who is in these drafts, and the event's tiebreaks may choose otherwise."""
    database = schema_editor.connection.alias
    events = apps.get_model("tournaments", "Tournament").objects.using(database)
    assignments = apps.get_model("tournaments", "Assignment").objects.using(database)
    rounds = apps.get_model("tournaments", "Round").objects.using(database)
    knockouts = events.filter(status="running", format="knockout")
    for draft in rounds.filter(tournament__in=knockouts, status="draft", number__gt=1):
        before = rounds.filter(tournament=draft.tournament_id, number=draft.number - 1)
        if _has_a_tie(assignments.filter(round__in=before).exclude(table=None)):
            events.filter(pk=draft.tournament_id).update(
                redraw_at=timezone.now(), draws=models.F("draws") + 1
            )


def _has_a_tie(assignments: Any) -> bool:
    tables = defaultdict(list)
    for seat in assignments.select_related("table"):
        if seat.table.void:
            return True
        forfeited = {"resigned", "absent"} & set(seat.marks)
        tables[seat.table_id].append(seat.corrected_place or (None if forfeited else seat.place))
    return any(len(set(places)) < len(places) for places in tables.values())


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0009_hand_changes")]

    operations = [
        migrations.AddField(
            model_name="round",
            name="ties",
            field=models.JSONField(blank=True, default=list, editable=False),
        ),
        migrations.AddField(
            model_name="loggedaction",
            name="places",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(
                condition=models.Q(("champions_in_doubt", True)),
                fields=["id"],
                name="doubtful_champions",
            ),
        ),
        migrations.RunPython(note_stored_champions, migrations.RunPython.noop),
        migrations.RunPython(redraw_tied_knockouts, migrations.RunPython.noop),
    ]
