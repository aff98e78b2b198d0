from typing import Any

from django.core.management import BaseCommand, CommandParser

from operations import database
from operations.serving import background, processes, startup
from rally.celery import QUEUES


class Command(BaseCommand):
    help = "Run Celery workers on Redis: one process for each queue."
    # They would import every view, and `serve` has run them.
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--queue", choices=list(QUEUES), help="work on this queue alone")

    def handle(self, *args: Any, queue: str | None, **options: Any) -> None:
        background.require_redis("worker")
        startup.prepare()
        if queue in (None, "mail"):
            startup.require_the_sites_mail()
        greeting = f"Working on: {queue or ', '.join(QUEUES)}. Ctrl-C stops it."
        if queue:
            database.keep_connection()
            with processes.until_stopped():
                background.start_worker(queue)
                self.stdout.write(greeting)
            background.stop()
        else:
            processes.supervise(processes.WORKERS, lambda: self.stdout.write(greeting))
