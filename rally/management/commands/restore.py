import signal
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import Error

from rally import database, environment, mail_settings
from rally.backups import archive, files, restoring


class Command(BaseCommand):
    help = "Load a backup into this site, on SQLite or PostgreSQL. The site must be stopped."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.allow_abbrev = False  # Deleting a site must be asked for in full.
        parser.add_argument("file", metavar="FILE", help="as `rally backup` wrote it")
        how = parser.add_mutually_exclusive_group()
        how.add_argument("--replace", action="store_true", help="delete the site that is here")
        how.add_argument("--check", action="store_true", help="only say whether the file is sound")

    def handle(self, *args: Any, file: str, replace: bool, check: bool, **options: Any) -> None:
        path = Path(file).expanduser()
        before = signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            if path.exists() and not path.is_file():
                raise archive.Unusable("It is a folder or a pipe. Give a file, to be read twice.")
            with path.open("rb") as opened:
                self._check(opened) if check else self._restore(opened, replace=replace)
        except archive.Unusable as error:
            raise CommandError(f"Cannot restore {file}. {error} Nothing was changed.") from None
        except OSError as error:
            raise CommandError(
                f"Cannot restore {file}: {error.strerror}. Check that {error.filename or 'it'} "
                "exists and is yours, and that the disk has room."
            ) from None
        except Error as error:
            raise CommandError(f"{database.trouble(error)} Nothing was changed.") from None
        finally:
            signal.signal(signal.SIGTERM, before)

    def _check(self, opened: IO[bytes]) -> None:
        reader = restoring.check(opened)
        made_at = reader.header.made_at
        self._tell(f"The file is whole: {reader.rows:,} rows from {made_at:%Y-%m-%d %H:%M} UTC.")

    def _restore(self, opened: IO[bytes], *, replace: bool) -> None:
        header = restoring.restore(opened, replace=replace, tell=self._tell)
        self._tell(f"Restored into {database.place()}. Start the site with `rally serve`.")
        if mail_settings.FILE_NAME in header.files:
            self._tell(
                "The site's mailbox came with it. If the old site still runs, first run "
                "`rally setup_mail --forget` here, or both will write to players."
            )
        saved = header.files.get(files.KEY, "").strip()
        key = environment.text("SECRET_KEY") or saved or settings.SECRET_KEY
        if files.key_check(key) != header.key_check:
            mend = "Unset SECRET_KEY to use it" if saved else "Set SECRET_KEY to it"
            self.stderr.write(
                f"The old site had another secret key. {mend}, or else everyone is signed out "
                "and guests' private links stop working."
            )

    def _tell(self, news: str) -> None:
        self.stdout.write(news)
        self.stdout.flush()
