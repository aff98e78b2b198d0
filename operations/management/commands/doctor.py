from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from operations.doctor import checkup
from operations.doctor.findings import Verdict
from rally import logs


class Command(BaseCommand):
    help = "Check a running site's settings, database, broker, workers, clock and mail."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.allow_abbrev = False
        parser.add_argument(
            "--wait",
            type=int,
            metavar="SECONDS",
            help="how long to wait for the workers, and again for the test mail",
        )
        # `rally.cli` has read this one already.
        parser.add_argument("--share", metavar="URL", help="as given to `rally serve`")

    def handle(self, *args: Any, wait: int | None, **options: Any) -> None:
        if wait is not None and not 1 <= wait <= 86_400:
            raise CommandError("--wait is out of range. Give a number of seconds, such as 120.")
        failed = []
        for verdict, subject, text, advice in checkup.run(wait):
            # People paste this when they ask for help.
            self.stdout.write(logs.scrub(f"{verdict.value:<9}{subject:<17}{text}"))
            if advice:
                self.stdout.write(logs.scrub(f"{'':<26}{advice}"))
            if verdict is Verdict.FAILED:
                failed.append(subject)
        if failed:
            raise CommandError(f"To mend: {', '.join(dict.fromkeys(failed))}.")
        self.stdout.write("Nothing failed.")
