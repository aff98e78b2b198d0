from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, call_command
from django.db import transaction
from django.utils import timezone
from rich.progress import Progress

from accounts.auth import owner
from operations import database
from rally.celery import app
from tournaments import demo


class Command(BaseCommand):
    help = "Run a separate, throwaway site with a league in mid-season to try the dashboard on."

    def handle(self, *args: Any, **options: Any) -> None:
        # `rally.cli` has pointed the settings at a new folder, away from any real site or mail.
        database.migrate()
        with Progress(transient=True) as progress, transaction.atomic():
            task = progress.add_task("Playing half a season", total=demo.STEPS)
            tournament = demo.populate(
                owner.account(), timezone.now(), lambda: progress.advance(task)
            )
        app.control.purge()  # Playing queued tasks for work that is already done.
        self.stdout.write(
            f"This demo lives in {settings.RALLY_DATA_DIR}, and is deleted when it stops.\n"
            f"Sign in by the link below, then open Events: you organise the {tournament}.\n\n"
        )
        call_command("serve")
