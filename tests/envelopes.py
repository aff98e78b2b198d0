"""Keep only the outside of each mail, for tests that send thousands."""

from dataclasses import dataclass
from datetime import datetime

from django.core.mail import EmailMessage
from django.utils import timezone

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
