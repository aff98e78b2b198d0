"""Adopt the two tables that the tournaments app made. The database does not change."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

ADOPTED = [
    migrations.CreateModel(
        name="Rating",
        fields=[
            (
                "id",
                models.BigAutoField(
                    auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                ),
            ),
            ("title", models.CharField(max_length=40)),
            ("mu", models.FloatField()),
            ("sigma", models.FloatField()),
            ("figure", models.IntegerField(help_text="What is shown and ranked by.")),
            ("games", models.PositiveIntegerField(default=0)),
            (
                "player",
                models.ForeignKey(
                    on_delete=django.db.models.deletion.CASCADE,
                    related_name="ratings",
                    to=settings.AUTH_USER_MODEL,
                ),
            ),
        ],
        options={
            "db_table": "tournaments_rating",
            "indexes": [models.Index(fields=["title", "-figure"], name="leaderboard")],
            "constraints": [
                models.UniqueConstraint(fields=("player", "title"), name="one_rating_a_title")
            ],
        },
    ),
    migrations.CreateModel(
        name="RatedGame",
        fields=[
            (
                "id",
                models.BigAutoField(
                    auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                ),
            ),
            ("finished_at", models.DateTimeField(db_index=True)),
            ("changes", models.JSONField(default=dict)),
            (
                "game",
                models.OneToOneField(
                    on_delete=django.db.models.deletion.CASCADE,
                    related_name="rating_record",
                    to="games.game",
                ),
            ),
        ],
        options={"db_table": "tournaments_ratedgame"},
    ),
]


class Migration(migrations.Migration):
    initial = True

    dependencies = [("tournaments", "0002_redraw_at")]

    operations = [migrations.SeparateDatabaseAndState(state_operations=ADOPTED)]
