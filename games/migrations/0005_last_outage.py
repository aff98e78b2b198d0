from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_unmailed_talk"),
    ]

    operations = [
        migrations.AddField(
            model_name="heartbeat",
            name="resumed_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="heartbeat",
            name="stopped_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
    ]
