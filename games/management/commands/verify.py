from pathlib import Path
from typing import Any

import msgspec
from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.engines import registry
from games.engines.core import record
from games.engines.core.phrases import count
from games.management import files

MAX_BYTES = 20_000_000


class Command(BaseCommand):
    help = "Check a finished game's seed and rolls, and replay it. Exits 1 on any difference."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("record", type=Path, metavar="RECORD.json")

    def handle(self, *args: Any, **options: Any) -> None:
        game = _read(options["record"])
        title = registry.TITLES.get(game.title)
        try:
            rolls = record.check_rolls(game)
            also = f", and so do all {rolls} rolls" if rolls else ""
            self.stdout.write(f"{game.name}: the seed matches its hash{also}.")
            if title is None or title.rules_version != game.rules_version:
                self.stdout.write(
                    f"Not replayed: it was played under rules version {game.rules_version} of "
                    f"{game.title}, which this release does not have."
                )
                return
            record.replay(title, game)
        except record.Difference as difference:
            raise CommandError(f"The record does not hold. {difference}") from difference
        self.stdout.write(f"Replayed {count(len(game.phases), 'phase')} to the same result.")


def _read(path: Path) -> record.Record:
    if len(data := files.read(path, MAX_BYTES)) > MAX_BYTES:
        raise CommandError(f"{path} is over {MAX_BYTES // 10**6} MB, which no record is.")
    try:
        # A Windows shell's ">" writes UTF-16, and its editors add a byte order mark.
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
        game = msgspec.json.decode(text, type=record.Record)
    except (UnicodeError, msgspec.DecodeError) as error:
        raise CommandError(
            f"{path} is not a game record ({error}). Download it again from the finished game."
        ) from error
    if game.format > record.RECORD_FORMAT:
        raise CommandError(f"{path} is from a later release. Upgrade Rally Post to check it.")
    return game
