from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from tournaments import entrant_list


class Command(BaseCommand):
    help = "Print the entrants that an import would take, as name<TAB>email. Changes nothing."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="CSV, xlsx or plain text")

    def handle(self, *args: Any, **options: Any) -> None:
        path = options["file"]
        try:
            with path.open("rb") as file:
                data = file.read(entrant_list.MAX_BYTES + 1)
            listed = entrant_list.read(data, filename=path.name)
        except OSError as error:
            raise CommandError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
        except entrant_list.Unreadable as error:
            raise CommandError(str(error)) from error
        for entrant in listed.entrants:
            self.stdout.write(f"{entrant.name}\t{entrant.email}")
        for problem in listed.problems:
            self.stderr.write(f"Row {problem.row} ({problem.text}): {problem.cause}")
        if listed.encoding and not listed.encoding.lower().startswith("utf") and not data.isascii():
            self.stderr.write(listed.encoding_note)
        if not listed.entrants:
            raise CommandError("No entrant was found. Give each a row with an email address.")
