from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0005_phrases_from_prose")]

    operations = [migrations.RemoveField("loggedaction", "what")]
