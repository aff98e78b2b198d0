from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="redraw_at",
            field=models.DateTimeField(
                blank=True,
                help_text="If its drafts are out of date: when to replace them.",
                null=True,
            ),
        ),
    ]
