from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from accounts.auth import owner
from operations import database


class Command(BaseCommand):
    help = "Print a fresh link that signs the site's owner in, once."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--share", metavar="URL", help="as given to `rally serve`")

    def handle(self, *args: Any, **options: Any) -> None:
        if database.is_missing():
            raise CommandError(
                f"There is no site in {database.location()}. Start one with `rally serve`, or run "
                "this with the site's RALLY_DATA_DIR and DATABASE_URL."
            )
        database.require_the_sites_key()
        self.stdout.write(owner.link())
