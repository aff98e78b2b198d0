"""How far each player has read the news and the chat."""

from typing import Any

from django.db import migrations, models
from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce


def mark_chat_read(apps: Any, schema_editor: Any) -> None:
    """The page used to show the chat, so whatever was said before a player's last look is read."""
    seats = apps.get_model("games", "Seat").objects.using(schema_editor.connection.alias)
    shown = apps.get_model("games", "Remark").objects.filter(
        game=OuterRef("game"), said_at__lte=OuterRef("seen_at")
    )
    last = Subquery(shown.order_by("-pk").values("pk")[:1])
    seats.exclude(seen_at=None).update(chat_read_to=Coalesce(last, 0))


class Migration(migrations.Migration):
    dependencies = [("games", "0017_running_vacations")]

    operations = [
        migrations.AddField("seat", "away_since", models.DateTimeField(blank=True, null=True)),
        migrations.AddField("seat", "news_read_to", models.PositiveIntegerField(default=0)),
        migrations.AddField("seat", "chat_read_to", models.PositiveBigIntegerField(default=0)),
        migrations.RunPython(mark_chat_read, migrations.RunPython.noop),
    ]
