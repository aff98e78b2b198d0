from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("mailroom", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="sentwording",
            name="sent_to",
            field=models.CharField(default="", max_length=64),
        ),
    ]
