"""Rename three models, whose tables keep their names, and add the log's new column."""

import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

CASCADE = models.CASCADE


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0003_ratings_move_out"),
        ("games", "0007_announcements_from_prose"),  # It reads `Act` by that name.
    ]

    operations = [
        migrations.AlterModelTable("Act", "tournaments_act"),
        migrations.AlterModelTable("Call", "tournaments_call"),
        migrations.AlterModelTable("Chair", "tournaments_chair"),
        migrations.RenameModel("Act", "LoggedAction"),
        migrations.RenameModel("Call", "OrganiserMessage"),
        migrations.RenameModel("Chair", "Assignment"),
        migrations.AddField(
            "loggedaction", "what_phrase", models.JSONField(default=dict), preserve_default=False
        ),
        # The rest changes only related names and help texts.
        migrations.AlterField(
            "assignment",
            "entrant",
            models.ForeignKey("tournaments.entrant", CASCADE, "assignments"),
        ),
        migrations.AlterField(
            "assignment", "round", models.ForeignKey("tournaments.round", CASCADE, "assignments")
        ),
        migrations.AlterField(
            "assignment",
            "table",
            models.ForeignKey("tournaments.table", CASCADE, "assignments", null=True),
        ),
        migrations.AlterField(
            "loggedaction", "affected", models.ManyToManyField("tournaments.entrant", "log")
        ),
        migrations.AlterField(
            "loggedaction",
            "tournament",
            models.ForeignKey("tournaments.tournament", CASCADE, "log"),
        ),
        migrations.AlterField(
            "organisermessage",
            "player",
            models.ForeignKey(settings.AUTH_USER_MODEL, CASCADE, "organiser_messages"),
        ),
        migrations.AlterField(
            "organisermessage",
            "tournament",
            models.ForeignKey("tournaments.tournament", CASCADE, "messages"),
        ),
        migrations.AlterField(
            "table",
            "game",
            models.OneToOneField(
                "games.game", models.PROTECT, null=True, related_name="table_record"
            ),
        ),
        migrations.AlterField(
            "table",
            "settled",
            models.BooleanField(default=False, help_text="Its assignments hold its result."),
        ),
        migrations.AlterField(
            "tournament",
            "fault",
            models.TextField(blank=True, help_text="Why the tournament is set aside, if it is."),
        ),
        migrations.AlterField(
            "tournament",
            "look_at",
            models.DateTimeField(
                default=django.utils.timezone.now, help_text="When it is next checked."
            ),
        ),
    ]
