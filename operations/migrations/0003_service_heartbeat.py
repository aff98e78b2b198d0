"""Rename the model and keep its table."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("rally", "0002_submission")]

    operations = [
        migrations.AlterModelTable("LifeSign", "rally_lifesign"),
        migrations.RenameModel("LifeSign", "ServiceHeartbeat"),
    ]
