from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from operations.serving import background, processes, startup


class Command(BaseCommand):
    help = "Run the clock that wakes the sweeps, on Redis. A site needs one."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        background.require_redis("clock")
        startup.prepare()
        with processes.until_stopped():
            background.start_clock()
            self.stdout.write(
                f"Sweeping every {settings.RALLY_SWEEP_SECONDS:g} s. Ctrl-C stops it."
            )
