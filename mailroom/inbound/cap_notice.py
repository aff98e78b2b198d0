"""The one mail that tells an address that it has had all its answers for the hour."""

import math
from datetime import datetime

from django.utils import timezone

from mailroom.models import OutgoingMail
from mailroom.outbound import outbox
from mailroom.outbound.letters import Letter

KIND = "answer-cap"


def post(address: str, *, cause: int, most: int, until: datetime) -> None:
    facts = {"most": most, "until": until.isoformat()}
    outbox.post(kind=KIND, cause=f"{KIND}:{cause}", to=address, facts=facts)


def compose(row: OutgoingMail) -> Letter | None:
    left = datetime.fromisoformat(row.facts["until"]) - timezone.now()
    if (minutes := math.ceil(left.total_seconds() / 60)) < 1:
        return None
    # It has no reply address, so a machine that answers it reaches nobody.
    return Letter(
        subject="Answers are paused, but your orders still count",
        template="mailroom/cap_notice",
        context={"most": row.facts["most"], "minutes": minutes},
        kind="account",
    )
