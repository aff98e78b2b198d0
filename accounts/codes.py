"""Mailed codes, which prove that someone can read an address: sending them and limiting them."""

import math
import secrets
import time
from datetime import timedelta
from typing import Any, Literal

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.http import HttpRequest

from accounts import limits, players, visitors
from mailroom import allowance, outbox
from mailroom.letters import Letter
from mailroom.models import OutgoingMail

Purpose = Literal["sign_in", "add_address"]

WAIT_MINUTES = 15
CODES_PER_ADDRESS = 5
CODES_PER_VISITOR = 40  # A whole club may be behind one router.
TRIES_PER_CODE = 5
# Of the codes for unknown addresses, so that one visitor cannot keep newcomers out.
VISITOR_SHARE = 2 / 3

_SUBJECTS = {
    "sign_in": "Your Rally Post sign-in code",
    "add_address": "Confirm this address for Rally Post",
}


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "incorrect_code": "That is not the code. Check it against the newest mail.",
    }

    def add_message(self, *args: Any, **kwargs: Any) -> None:
        """Our pages say what happened in their own words."""


def may_send(request: HttpRequest, email: str) -> bool:
    limits.forget_closed()
    wait = timedelta(minutes=WAIT_MINUTES)
    visitor = visitors.network(request)
    if not limits.allow(f"codes-from:{visitor}", limit=CODES_PER_VISITOR, per=wait):
        return False
    if not limits.allow(f"codes-to:{email}", limit=CODES_PER_ADDRESS, per=wait):
        return False
    # Players' addresses count too, or a refusal would tell which have accounts.
    return all(
        limits.allow(f"codes-from:{visitor}", limit=most, per=span)
        for most, span in _visitors_shares()
    )


def minutes_to_wait(request: HttpRequest) -> int:
    """For a visitor whom `may_send` has refused."""
    key = f"codes-from:{visitors.network(request)}"
    waits = [
        math.ceil(limits.seconds_left(key, per=span) / 60)
        for most, span in _visitors_shares()
        # Counting no use only asks whether there is room for one.
        if not limits.allow(key, limit=most - 1, per=span, uses=0)
    ]
    return max([WAIT_MINUTES, *waits])


def _visitors_shares() -> list[tuple[int, timedelta]]:
    """How many codes, in how long. The hour's is first, so its refusals use none of the day's."""
    shares = reversed(allowance.charged_shares("strangers"))
    return [(math.floor(share.most * VISITOR_SHARE), share.span) for share in shares]


def may_try(email: str, code: str) -> bool:
    """Counted in the database: a count in the session would miss guesses made in parallel."""
    return limits.allow(f"tries:{email}:{code}", limit=TRIES_PER_CODE, per=timedelta(days=1))


def expiry() -> float:
    return time.time() + settings.ACCOUNT_LOGIN_BY_CODE_TIMEOUT


def send(*, email: str, code: str, purpose: Purpose) -> None:
    share = "players" if players.find(email) else "strangers"
    outbox.post(
        kind="account",
        cause=allowance.charged(f"code:{secrets.token_hex(12)}", share),
        to=email,
        facts={"code": code, "purpose": purpose, "expires": expiry()},
        urgent=True,
    )


def compose(mail: OutgoingMail) -> Letter | None:
    facts = mail.facts
    minutes = round((facts["expires"] - time.time()) / 60)
    if minutes < 1:
        return None
    # The code stays out of the subject, which staff and locked phones can see.
    return Letter(_SUBJECTS[facts["purpose"]], "mail/account_code", {**facts, "minutes": minutes})
