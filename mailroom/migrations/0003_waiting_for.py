from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("mailroom", "0002_sent_to"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="outgoingmail",
            index=models.Index(
                condition=models.Q(("status", "waiting")),
                fields=["to", "due_at"],
                name="mailroom_waiting_for",
            ),
        ),
    ]
