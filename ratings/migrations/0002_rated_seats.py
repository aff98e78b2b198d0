"""Keep the skill that each player brought to a game, so that it can be rated again."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0022_stored_rulings"),
        ("ratings", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Lock",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RatedSeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=40)),
                ("mu", models.FloatField(default=1500)),
                ("sigma", models.FloatField(default=200)),
                ("games", models.PositiveIntegerField(default=0)),
                ("number", models.PositiveSmallIntegerField()),
                ("finished_at", models.DateTimeField()),
                (
                    "forfeited",
                    models.BooleanField(help_text="They resigned, or missed too many turns."),
                ),
                (
                    "rank",
                    models.PositiveSmallIntegerField(
                        help_text="None while the game is void.", null=True
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="ratedgame",
            name="rulings",
            field=models.PositiveIntegerField(
                db_default=0, help_text="The game's, when last read."
            ),
        ),
        migrations.AddField(
            model_name="ratedgame",
            name="stale",
            field=models.BooleanField(db_default=False, help_text="It is to be worked out again."),
        ),
        migrations.AddIndex(
            model_name="ratedgame",
            index=models.Index(
                condition=models.Q(("stale", True)),
                fields=["finished_at", "game"],
                name="stale_ratings",
            ),
        ),
        migrations.AddField(
            model_name="ratedseat",
            name="game",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.game"
            ),
        ),
        migrations.AddField(
            model_name="ratedseat",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddIndex(
            model_name="ratedseat",
            index=models.Index(
                fields=["player", "title", "finished_at", "game"], name="rating_history"
            ),
        ),
    ]
