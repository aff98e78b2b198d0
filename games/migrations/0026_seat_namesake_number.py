from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0025_remove_pause_wishes")]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="namesake_number",
            field=models.PositiveSmallIntegerField(
                default=0,
                help_text="The starter's, if their tournament has another entrant of that name.",
            ),
        )
    ]
