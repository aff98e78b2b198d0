"""One request for agreement in place of each seat's wish for a pause, and what hosts can do."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0022_stored_rulings"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RenameField(
            model_name="seat", old_name="readdressed", new_name="address_hidden"
        ),
        migrations.AlterField(
            model_name="seat",
            name="address_hidden",
            field=models.BooleanField(
                default=False,
                help_text="The host did not type the invited address, so may not see it.",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="agreed",
            field=models.BooleanField(default=False, help_text="To the game's `request`."),
        ),
        migrations.AddField(
            model_name="game", name="request", field=models.JSONField(blank=True, null=True)
        ),
        migrations.AddField(
            model_name="game", name="slowed_from", field=models.JSONField(blank=True, null=True)
        ),
        migrations.AddField(
            model_name="game",
            name="pack_owner",
            field=models.ForeignKey(
                blank=True,
                help_text="Who named the pack. A rematch has none.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="games_with_own_pack",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="hand",
            name="moved_by",
            field=models.CharField(
                blank=True,
                choices=[
                    ("vacation", "The deadline has moved for your vacation."),
                    ("return", "The deadline has moved, as your vacation is over."),
                    ("pause", "The deadline has moved for the pause."),
                    ("resuming", "The deadline has moved, as the pause is over."),
                    ("pace", "The deadline has moved, as the pace has changed."),
                    ("outage", "The deadline has moved, as the site was down."),
                    ("organiser", "An organiser has moved the deadline."),
                    ("last-call", "This turn has waited so long that it now has a deadline."),
                    ("quiet-hours", "The deadline has moved for your quiet hours."),
                    ("late-reminder", "The deadline has moved, as your reminder left late."),
                ],
                max_length=16,
            ),
        ),
        migrations.CreateModel(
            name="Removal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="removals",
                        to="games.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="removals",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
    ]
