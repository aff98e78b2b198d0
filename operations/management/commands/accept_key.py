from typing import Any

from django.core.management import BaseCommand

from operations import database
from operations.identity.models import Identity, key_check


class Command(BaseCommand):
    help = "Make the present secret key the site's own. A new key signs everyone out."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        database.migrate()
        if not Identity.objects.exclude(key_check=key_check()).update(key_check=key_check()):
            self.stdout.write("This is the site's key already. Nothing was changed.")
            return
        self.stdout.write(
            "The site now starts only with this key. Restart every process with it. Everyone must "
            "sign in again, and guests need new links from `rally player_link`."
        )
