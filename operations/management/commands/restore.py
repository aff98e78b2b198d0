import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import Error

from operations import database
from operations.backups import archive, files, restoring
from operations.identity.models import Identity, key_check
from rally.config import environment, mail_settings

_QUESTION = """\
Mail is set up. What is this copy for?
  live       It takes the old site's place: it writes to real players and reads their replies.
  rehearsal  It mails nobody, and leaves the mailbox alone.
Type live or rehearsal: """


class Command(BaseCommand):
    help = "Load a backup into this site, on SQLite or PostgreSQL. The site must be stopped."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.allow_abbrev = False  # Deleting a site must be asked for in full.
        parser.add_argument("file", metavar="FILE", help="as `rally backup` wrote it")
        how = parser.add_mutually_exclusive_group()
        how.add_argument("--replace", action="store_true", help="delete the site that is here")
        how.add_argument("--check", action="store_true", help="only say whether the file is sound")
        use = parser.add_mutually_exclusive_group()
        use.add_argument("--live", action="store_true", help="it is to send and read real mail")
        use.add_argument("--rehearsal", action="store_true", help="it is a copy that mails nobody")

    def handle(self, *args: Any, file: str, check: bool, **options: Any) -> None:
        path = Path(file).expanduser()
        before = signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            if path.exists() and not path.is_file():
                raise archive.BackupError(
                    "It is a folder or a pipe. Give a file, to be read twice."
                )
            with path.open("rb") as opened:
                if check:
                    self.stdout.write(restoring.summary(restoring.check(opened)))
                else:
                    self._restore(opened, options)
        except archive.BackupError as error:
            raise CommandError(f"Cannot restore {file}. {error} Nothing was changed.") from None
        except OSError as error:
            raise CommandError(
                f"Cannot restore {file}: {error.strerror}. Check that {error.filename or 'it'} "
                "exists and is yours, and that the disk has room."
            ) from None
        except Error as error:
            raise CommandError(f"{database.explain(error)} Nothing was changed.") from None
        finally:
            signal.signal(signal.SIGTERM, before)

    def _restore(self, opened: IO[bytes], options: dict[str, Any]) -> None:
        def is_live(header: archive.Header) -> bool:
            if options["live"] or options["rehearsal"]:
                return bool(options["live"])
            has_mail = settings.RALLY_HAS_REAL_MAIL or files.names_a_mailbox(header.files)
            return _ask_if_live() if has_mail else True

        header, live = restoring.restore(
            opened, replace=options["replace"], is_live=is_live, tell=self.stdout.write
        )
        self.stdout.write(f"Restored into {database.location()}.")
        if not live:
            self.stdout.write(
                "It is a rehearsal: its mail goes to the Mailbox page, and none is fetched."
            )
        elif mail_settings.awaits_password(settings.RALLY_DATA_DIR):
            self.stdout.write("A backup holds no mailbox password. Give it to `rally setup_mail`.")
        self.stdout.write("Start the site with `rally serve`.")
        if live:
            self._check_key(header)

    def _check_key(self, header: archive.Header) -> None:
        saved = header.files.get(files.KEY, "").strip()
        key = environment.text("SECRET_KEY") or saved or settings.SECRET_KEY
        if key_check(key) != (Identity.objects.get().key_check or header.key_check):
            has_it = saved and environment.text("SECRET_KEY")
            advice = "Unset SECRET_KEY to use it" if has_it else "Set SECRET_KEY to it"
            self.stderr.write(
                f"The old site had another secret key. {advice}. Or run `rally accept_key`, which "
                "signs everyone out and voids guests' private links."
            )


def _ask_if_live() -> bool:
    # A script's standard input may stay open and say nothing.
    with suppress(EOFError):
        while sys.stdin and sys.stdin.isatty():
            if (answer := input(_QUESTION).strip().lower()) in ("live", "rehearsal"):
                return answer == "live"
    raise archive.BackupError(
        "Mail is set up, so say what this copy is for: --live if it takes the old site's place "
        "and writes to real players, or --rehearsal if it must mail nobody."
    )
