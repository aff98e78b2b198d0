from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0024_stored_requests")]

    operations = [
        migrations.RemoveField(model_name="seat", name="pause_asked_at"),
        migrations.RemoveField(model_name="seat", name="pause_days"),
    ]
