from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0010_plainer_field_names")]

    operations = [
        migrations.AddField(
            "phase", "label_phrase", models.JSONField(default=dict), preserve_default=False
        ),
        migrations.AddField("game", "tournament_table", models.JSONField(blank=True, null=True)),
        migrations.RenameField("pack", "notes", "note_phrases"),
        # It is counted from the pack's content when shown.
        migrations.RemoveField("pack", "summary"),
    ]
