"""Every check, in an order in which a cause comes before what it breaks."""

from collections.abc import Iterator

from django.conf import settings
from django.db import Error

from operations import heartbeats
from operations.doctor import configuration, mail, services, workers
from operations.doctor.findings import Finding, Verdict

MAIL_SECONDS = 90


def run(wait: float | None) -> Iterator[Finding]:
    yield from configuration.examine()
    yield (database := services.examine_database())
    yield (broker := services.examine_broker())
    subjects = [workers.subject(part) for part in heartbeats.expected_parts()]
    if database.verdict is Verdict.FAILED:
        yield from _skipped([*subjects, "mail"], "database")
        return
    try:
        yield from services.examine_key()
        yield configuration.examine_admission()
        if broker.verdict is Verdict.FAILED:
            parts = _skipped(subjects, "broker")
        else:
            parts = workers.examine(wait or workers.USUAL_WAIT_SECONDS)
        yield from parts
        yield from workers.backlog()
        running = {part.subject for part in parts if part.verdict is Verdict.OK}
        polling = settings.RALLY_IMAP_SECONDS if settings.RALLY_IMAP else 0
        yield from mail.examine(
            wait or MAIL_SECONDS + polling,
            worker_runs=running >= {workers.subject("mail"), workers.subject("clock")},
        )
    except Error as error:
        yield services.database_failure(error)


def _skipped(subjects: list[str], need: str) -> list[Finding]:
    return [Finding(Verdict.SKIPPED, subject, f"It needs the {need}.") for subject in subjects]
