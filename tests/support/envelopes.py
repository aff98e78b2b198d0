"""Cheap stand-ins for sent mail, for tests that need thousands."""

import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.core.mail import EmailMessage
from django.utils import timezone

from mailroom.models import OutgoingMail
from mailroom.outbound import letters, transport


@dataclass
class Sent:
    kind: str
    to: str
    game: str
    phase: int
    subject: str
    at: datetime


def keep_envelopes(monkeypatch):
    """Letters are composed as ever, but thousands of them need not be drawn."""
    sent = []

    def build(letter, row):
        game, phase = (letter.headers.get(f"X-Rally-{name}") for name in ("Game", "Phase"))
        sent.append(
            Sent(letter.kind, row.to, game, int(phase or 0), letter.subject, timezone.now())
        )
        return EmailMessage()

    monkeypatch.setattr(letters, "build", build)
    monkeypatch.setattr(transport, "deliver", lambda *message, **how: None)
    return sent


def spend(count, *, to="", kind="turn", hours_ago=0):
    """As if so many mails had been sent, by default to as many people."""
    at = timezone.now() - timedelta(hours=hours_ago)
    OutgoingMail.objects.bulk_create(
        OutgoingMail(
            kind=kind,
            cause=secrets.token_hex(),
            to=to or f"{n}@x.org",
            status="sent",
            finished_at=at,
        )
        for n in range(count)
    )
