from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0009_order_turn_state")]

    operations = [
        migrations.RenameField("seat", "missed", "turns_by_others"),
        migrations.RenameField("seat", "misses", "misses_in_a_row"),
        migrations.RenameField("game", "event_name", "tournament_name"),
        migrations.RenameField("game", "event_url", "tournament_url"),
    ]
