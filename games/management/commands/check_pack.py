from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.engines import registry
from games.engines.core.errors import OptionError
from games.management import files


class Command(BaseCommand):
    help = "Check a card pack and print what it holds. Changes nothing."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path, metavar="PATH", help="CSV or xlsx")
        parser.add_argument("--title", default=registry.DEFAULT.id)
        parser.add_argument("--brief", action="store_true", help="leave out the list of cards")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            title = registry.find(options["title"])
        except OptionError as error:
            raise CommandError(str(error)) from error
        pack = files.read_pack(title, options["path"])
        if title.packs and not options["brief"]:
            headings, *rows = title.packs.write(pack.document).rows
            for kind, name, *cells in rows:
                filled = zip(headings[2:], cells, strict=True)
                facts = (f"{str(heading).lower()}: {cell}" for heading, cell in filled if cell)
                self.stdout.write(" | ".join((f"{kind}: {name}", *facts)))
            self.stdout.write("")
        summary = title.packs.summary(pack.document) if title.packs else []
        for name, value in (*pack.options.items(), *summary):
            self.stdout.write(f"{name.capitalize()}: {value}")
        self.stdout.write("The pack can be played.")
        for note in pack.notes:
            self.stderr.write(f"Note: {title.in_words(note)}", style_func=self.style.WARNING)
