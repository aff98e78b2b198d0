from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.engines import registry
from games.management import files
from games.replies.parsing import reply_text
from games.replies.parsing.game_headings import KnownGames
from mailroom.parsing import mime, reader


def _looks_like_a_person(verb: str, words: str) -> bool:
    """There is no table here whose players could be looked up."""
    return "@" in words or (words.istitle() and words.replace(" ", "").isalpha())


class Command(BaseCommand):
    help = "Print the order lines that a mail holds, or 'automatic'. Changes nothing."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("mail", type=Path, metavar="FILE.eml")
        parser.add_argument(
            "--title",
            choices=registry.TITLES,
            help="whose orders to look for (default: the title that finds the most)",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        path = options["mail"]
        try:
            mail = reader.read(files.read(path, mime.MAX_BYTES))
        except mime.OverLimit as error:
            raise CommandError(str(error)) from error
        if mail.automatic:
            self.stdout.write("automatic")
            return
        if mail.problem:
            raise CommandError(f"Cannot read {path}. {mail.problem}")
        if mail.reaction:
            self.stderr.write("This is an emoji reaction, which holds no order.")
            return
        games = KnownGames(names_someone=_looks_like_a_person)
        held, misses = reply_text.transcript(mail.text, options["title"] or "", games)
        for line in held:
            self.stdout.write(line)
        for miss in misses:
            self.stderr.write(
                f"Near miss, so nothing would be applied: '{miss.text}'. {miss.problem}"
            )
        if not held and not misses:
            self.stderr.write("No order was found.")
