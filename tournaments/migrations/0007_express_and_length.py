"""Name the race's new options in stored tournaments, so that they compare equal to new ones."""

from typing import Any

from django.db import migrations

ADDED = {"length": "full", "express": "off"}


def add_options(apps: Any, schema_editor: Any) -> None:
    races = apps.get_model("tournaments", "Tournament").objects.filter(title="steampunk-rally")
    for options in list(races.order_by().values_list("options", flat=True).distinct()):
        races.filter(options=options).update(options=options | ADDED)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0006_remove_prose")]
    operations = [migrations.RunPython(add_options)]
