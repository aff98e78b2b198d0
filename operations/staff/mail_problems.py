"""Why mail is not getting through, and what to do about it, for staff and the doctor."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.timesince import timeuntil

from mailroom.outbound import allowance
from mailroom.status import Status

# A mail server's refusal may quote an address, and a reply address holds a token.
_PRIVATE = re.compile(r"[^\s<>'\"]+@[^\s<>'\"]+|\b[a-z0-9]{24,}\b", re.IGNORECASE)
_RAISE = (
    "If the mail host allows more, raise RALLY_MAIL_PER_DAY or RALLY_MAIL_PER_HOUR. "
    "If not, move to a larger mailbox or a mail provider."
)

OUT, IN, ALLOWANCE = "mail out", "mail in", "mail allowance"


@dataclass(frozen=True)
class Problem:
    subject: str
    text: str
    advice: str
    stops_mail: bool = True


def problems(status: Status) -> Iterator[Problem]:
    if status.sending_note:
        yield Problem(
            OUT,
            "No mail can be sent, so mail and deadlines wait.",
            f"{masked(status.sending_note)} After changing a mail setting, restart the site.",
        )
    if status.reading_note:
        yield Problem(
            IN,
            f"The mailbox cannot be read. {masked(status.reading_note)}",
            "No missed turn is played until it is. Check that the mail worker runs, "
            "or run `rally setup_mail` with a new app password and restart the site.",
        )
    if status.spent_until:
        text = f"The mail allowance is spent: {allowance_use()}. More can go in"
        yield Problem(ALLOWANCE, f"{text} {_plain(timeuntil(status.spent_until))}.", _RAISE)
    elif status.low:
        text = (
            f"The mail allowance is low: {allowance_use()}. "
            "Players get fewer mails, and lose no time."
        )
        yield Problem(ALLOWANCE, text, _RAISE, stops_mail=False)
    codes = {"new addresses": status.new_codes_wait_until, "players": status.codes_wait_until}
    for who, until in codes.items():
        if until and not status.spent_until:
            text = f"Sign-in codes for {who} have used their share of the mail allowance."
            advice = f"More can go in {_plain(timeuntil(until))}."
            yield Problem(ALLOWANCE, text, advice, stops_mail=False)


def allowance_use() -> str:
    """Empty if there is no allowance."""
    spans = {allowance.DAY: "24 hours", allowance.HOUR: "hour"}
    return ", and ".join(
        f"{budget.sent().count():,} of {budget.limit:,} sent in the last {spans[budget.span]}"
        for budget in allowance.budgets()
    )


def masked(note: str) -> str:
    return _PRIVATE.sub("…", note)


def _plain(words: str) -> str:
    return " ".join(words.split())
