import signal
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import Error
from django.template.defaultfilters import filesizeformat

from operations import database
from operations.backups import archive, lineage, saving
from rally.config import environment


class Command(BaseCommand):
    help = "Write the whole site to one file. It may be running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="replaces this site's earlier backup")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        if file == "-":
            raise CommandError("A backup goes to a file, not to standard output. Give its name.")
        path = Path(file).expanduser().resolve()
        # SIGTERM then raises, so that the half-written file is removed.
        before = signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            rows, wrong_key = saving.save(path), database.runs_on_another_key()
            stale = lineage.was_left_behind()
        except archive.BackupError as error:
            raise CommandError(f"Cannot back up to {file}. {error}") from None
        except OSError as error:
            raise CommandError(
                f"Cannot back up to {file}: {error.strerror}. "
                "Check that its folder exists, has room and may be written to."
            ) from None
        except Error as error:
            raise CommandError(database.explain(error)) from None
        finally:
            signal.signal(signal.SIGTERM, before)
        size = " ".join(filesizeformat(path.stat().st_size).split())
        self.stdout.write(f"Wrote {rows:,} rows of {database.location()} to {path} ({size}).")
        self.stdout.write("It holds every hand and reply address, unencrypted. Keep it private.")
        if environment.text("SECRET_KEY"):
            self.stdout.write("SECRET_KEY is not in it. Keep that too, with your other settings.")
        if stale:
            raise CommandError(
                "This site has moved to PostgreSQL, so that is a backup of the old file and lacks "
                "every later move. Run this with the site's DATABASE_URL."
            )
        if wrong_key:
            # The file stands, since the games matter more than the sign-ins.
            raise CommandError(
                f"{database.ANOTHER_KEY} So this backup has every game, but may lack the site's "
                f"key and mailbox. {database.USE_ITS_KEY} Then back up again."
            )
