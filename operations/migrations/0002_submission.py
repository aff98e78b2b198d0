from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rally", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Submission",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("at", models.DateTimeField(db_index=True)),
                (
                    "answer",
                    models.BinaryField(
                        default=b"", help_text="Encrypted. Empty while its view runs."
                    ),
                ),
            ],
        ),
    ]
