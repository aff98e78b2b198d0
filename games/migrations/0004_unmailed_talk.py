"""Release 0.1.0 left table talk for a player's next turn mail. Keep what was still waiting."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Max, Q


def keep_waiting_talk(apps: Apps, schema_editor: object) -> None:
    Seat, Remark, UnmailedRemark = (
        apps.get_model("games", name) for name in ("Seat", "Remark", "UnmailedRemark")
    )
    seats = Seat.objects.filter(game__status="running", player__isnull=False, resigned=False)
    last_turn = Max("hands__phase__number", filter=Q(hands__must_act=True), default=0)
    for game, player, since in seats.annotate(since=last_turn).values_list(
        "game", "player", "since"
    ):
        remarks = Remark.objects.filter(game=game, phase_number__gte=since).exclude(speaker=player)
        UnmailedRemark.objects.bulk_create(
            (UnmailedRemark(player_id=player, remark=remark) for remark in remarks),
            ignore_conflicts=True,
        )


class Migration(migrations.Migration):
    dependencies = [("games", "0003_what_mail_has_told")]

    operations = [migrations.RunPython(keep_waiting_talk, migrations.RunPython.noop)]
