from typing import Any

from django.core.management import BaseCommand, CommandError


class Command(BaseCommand):
    help = "Replaced by `rally add_player --staff`."

    def handle(self, *args: Any, **options: Any) -> None:
        raise CommandError(
            "Players have no passwords here. Run `rally add_player EMAIL --name NAME --staff`."
        )
