from typing import Any

from django.core.management import BaseCommand, CommandParser

from accounts import owner
from rally import database


class Command(BaseCommand):
    help = "Print a fresh link that signs the site's owner in."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--share", metavar="URL", help="as given to `rally serve`")

    def handle(self, *args: Any, **options: Any) -> None:
        database.require_the_sites_key()
        self.stdout.write(owner.link())
