"""Limit how many replies from one address we answer in an hour, to break mail loops."""

import math
from datetime import datetime, timedelta

from django.utils import timezone

from mailroom.models import Answer, OutgoingMail
from mailroom.outbound import outbox
from mailroom.outbound.letters import Letter

KIND = "answer-cap"  # the mail that says the limit is reached
ANSWERS_PER_HOUR = 30
_HOUR = timedelta(hours=1)


def may_answer(address: str) -> bool:
    """Whether the address is under its limit. A yes counts as one answer.

    The first no in an hour also posts a mail that says so.
    """
    now = timezone.now()
    address = address.lower()[:320]
    recent = Answer.objects.filter(address=address, at__gt=now - _HOUR)
    counted = recent.filter(is_cap_notice=False).order_by("-at", "-pk")
    # There is room again when this one is an hour old.
    limiting = counted[ANSWERS_PER_HOUR - 1 :].first()
    if limiting is None:
        Answer.objects.create(address=address, at=now)
    elif not recent.filter(is_cap_notice=True).exists():
        Answer.objects.create(address=address, at=now, is_cap_notice=True)
        facts = {"most": ANSWERS_PER_HOUR, "until": (limiting.at + _HOUR).isoformat()}
        outbox.post(kind=KIND, cause=f"{KIND}:{limiting.pk}", to=address, facts=facts)
    return limiting is None


def delete_expired() -> None:
    Answer.objects.filter(at__lte=timezone.now() - _HOUR).delete()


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
