"""The ratings app has adopted these tables. The database does not change."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_redraw_at"), ("ratings", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.DeleteModel("Rating"), migrations.DeleteModel("RatedGame")]
        )
    ]
