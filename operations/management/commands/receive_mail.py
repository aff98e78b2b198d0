from contextlib import ExitStack
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from mailroom.inbound import receiver
from operations import heartbeats
from operations.serving import ports, processes, startup


class Command(BaseCommand):
    help = "Receive replies over SMTP on RALLY_HOST:RALLY_SMTP_PORT until stopped."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        host, port = settings.RALLY_HOST, settings.RALLY_SMTP_PORT
        ports.choose(host, port, variable="RALLY_SMTP_PORT", may_move=False)
        startup.prepare()
        with ExitStack() as running, processes.until_stopped():
            try:
                smtp = receiver.start(host, port)
            except OSError as error:
                raise CommandError(
                    f"Cannot receive mail: {error}. Set RALLY_SMTP_PORT to a free port."
                ) from error
            running.callback(smtp.stop)
            heartbeats.keep_recording(heartbeats.RECEIVER, smtp.is_running)
            self.stdout.write(f"Receiving mail on {host}:{port}")
