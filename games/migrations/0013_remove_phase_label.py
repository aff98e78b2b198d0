from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0012_phrases_from_prose")]

    operations = [migrations.RemoveField("phase", "label")]
