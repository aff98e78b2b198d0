from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0008_addresses_already_removed")]

    operations = [migrations.RenameField("order", "draft", "turn_state")]
