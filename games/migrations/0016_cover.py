"""A bot's cover, vacations that are booked ahead, and their ends on each seat."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0015_express_and_length"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Cover",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("starts_at", models.DateTimeField()),
                ("ends_at", models.DateTimeField()),
                (
                    "applied",
                    models.BooleanField(default=False, help_text="The clock has seen it begin."),
                ),
                ("except_in", models.JSONField(blank=True, default=list)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="seat",
            name="covered_until",
            field=models.DateTimeField(
                blank=True,
                help_text="A bot is in control only while another person plays.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="turns_covered",
            field=models.PositiveIntegerField(
                default=0,
                help_text="Made by a bot that covered for the starter. Not among `turns`.",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="vacation_until",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="vacation",
            name="applied",
            field=models.BooleanField(default=False, help_text="The clock has seen it begin."),
        ),
        migrations.AlterField(
            model_name="delivery",
            name="channel",
            field=models.CharField(
                choices=[
                    ("page", "Page"),
                    ("mail", "Mail"),
                    ("api", "Api"),
                    ("queue", "Queue"),
                    ("bot", "Bot"),
                    ("cover", "Cover"),
                    ("deadline", "Deadline"),
                    ("forced", "Forced"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="order",
            name="channel",
            field=models.CharField(
                choices=[
                    ("page", "Page"),
                    ("mail", "Mail"),
                    ("api", "Api"),
                    ("queue", "Queue"),
                    ("bot", "Bot"),
                    ("cover", "Cover"),
                    ("deadline", "Deadline"),
                    ("forced", "Forced"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("covered_until__isnull", False)),
                fields=["covered_until"],
                name="covered_seats",
            ),
        ),
        migrations.AddIndex(
            model_name="vacation",
            index=models.Index(
                condition=models.Q(("applied", False)),
                fields=["starts_at"],
                name="vacations_to_begin",
            ),
        ),
        migrations.AddField(
            model_name="cover",
            name="game",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="games.game",
            ),
        ),
        migrations.AddField(
            model_name="cover",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="covers",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddIndex(
            model_name="cover",
            index=models.Index(
                condition=models.Q(("applied", False)), fields=["starts_at"], name="covers_to_begin"
            ),
        ),
    ]
