"""The site's processes, and the work that waits for them."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from django.conf import settings
from django.utils import timezone
from django.utils.timesince import timesince

from mailroom import status
from operations import heartbeats
from operations.doctor.findings import Finding, Verdict
from operations.heartbeats import CLOCK, RECEIVER, WEB
from operations.staff import failures, metrics
from rally.celery import QUEUES, SWEEPS, app

USUAL_WAIT_SECONDS = 30
_STARTED_BY = {WEB: "rally serve --web-only", RECEIVER: "rally receive_mail"}


def subject(part: str) -> str:
    return f"{part} worker" if part in QUEUES else part


def examine(seconds: float) -> list[Finding]:
    """Only a new heartbeat counts, since a worker killed a moment ago has a recent one."""
    before, now = heartbeats.latest(), timezone.now()
    recent = {part for part, at in before.items() if now - at < metrics.longest_normal_wait()}
    needed = heartbeats.usual_gap().total_seconds() + 1
    if not settings.REDIS_URL and not recent:
        alive = set()
    elif needed > max(seconds, USUAL_WAIT_SECONDS):
        alive = recent  # With sweeps so rare, there is no better evidence within the wait.
    else:
        alive = _watch(before, max(seconds, needed))
    return [_finding(part, alive, before.get(part)) for part in heartbeats.expected_parts()]


def backlog() -> Iterator[Finding]:
    for lag in metrics.lags(now := timezone.now()):
        if lag.wait and lag.is_slow:
            text = f"{lag.what}: {lag.count}, the oldest for {_since(now - lag.wait)}."
            advice = "Mend any failure here first. If there is none, add a worker."
            if lag.is_mail_to_send and status.current().holds_the_outbox:
                advice = "It waits for the mail server or the allowance: see the lines on mail."
            yield Finding(Verdict.NOTE, "backlog", text, advice)
    for kind in failures.kinds().values():
        if kind.count:
            advice = f"See why, and retry, at {settings.RALLY_BASE_URL}/staff/."
            yield Finding(Verdict.NOTE, "set aside", f"{kind.label}: {kind.count}.", advice)


def _watch(before: dict[str, datetime], seconds: float) -> set[str]:
    half, parts = seconds / 2, heartbeats.expected_parts()
    alive = heartbeats.wait_for_new(before, parts, seconds=half, enough=len(parts))
    if settings.REDIS_URL and CLOCK not in alive:
        # Do the clock's job once, or sound workers would be blamed for having nothing to do.
        for queue in QUEUES.keys() - alive:
            with suppress(Exception):  # The broker has had its own check.
                app.send_task(next(task for task in QUEUES[queue] if task in SWEEPS))
    return heartbeats.wait_for_new(before, parts, seconds=half, enough=len(parts))


def _finding(part: str, alive: set[str], last: datetime | None) -> Finding:
    if part in alive:
        return Finding(Verdict.OK, subject(part), "It is running.")
    if part != CLOCK and CLOCK not in alive and not settings.REDIS_URL:
        return Finding(Verdict.SKIPPED, subject(part), "It runs in `rally serve`, with the clock.")
    history = f"It last ran {_since(last)} ago." if last else "It has never run."
    if part == CLOCK:
        text, command = f"No sweep was woken. {history}", "rally clock"
    elif part in _STARTED_BY:
        text, command = f"It gave no sign of life. {history}", _STARTED_BY[part]
    else:
        text, command = f"It finished no task. {history}", f"rally worker --queue {part}"
    if settings.REDIS_URL:
        advice = f"Start `rally serve`, or `{command}`, with this DATABASE_URL and REDIS_URL."
    else:
        advice = "Start `rally serve`."
    advice += " If that is running, read its log and restart it."
    return Finding(Verdict.FAILED, subject(part), text, advice)


def _since(when: datetime) -> str:
    seconds = max(0, (timezone.now() - when).total_seconds())
    return f"{seconds:.0f} s" if seconds < 120 else " ".join(timesince(when).split())
