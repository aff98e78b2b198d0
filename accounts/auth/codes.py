"""Mailed codes, which prove that someone can read an address: making, sending and limiting them."""

import math
import secrets
import time
import unicodedata
from datetime import timedelta
from typing import Literal

from django.http import HttpRequest
from django.utils.crypto import constant_time_compare, get_random_string

from accounts import client_ip, limits, players
from mailroom.models import OutgoingMail
from mailroom.outbound import allowance, outbox
from mailroom.outbound.letters import Letter

Purpose = Literal["sign_in", "add_address"]

# A server that greylists holds a new sender's first mail for up to a quarter of an hour.
LIFETIME = timedelta(minutes=30)
WAIT_MINUTES = 15
CODES_PER_ADDRESS = 5
CODES_PER_VISITOR = 40  # A whole club may be behind one router.
TRIES_PER_CODE = 5
# One visitor's part of the mail allowance for new addresses. The rest is left for other newcomers.
VISITOR_SHARE = 2 / 3

# With no vowels, a code spells no word and has no O or I to mistake for a digit (RFC 8628).
_ALPHABET = "BCDFGHJKLMNPQRSTVWXZ"
_SUBJECTS = {
    "sign_in": "Your Rally Post sign-in code",
    "add_address": "Confirm this address for Rally Post",
}


def generate() -> str:
    return f"{get_random_string(4, _ALPHABET)}-{get_random_string(4, _ALPHABET)}"


def matches(typed: str, code: str) -> bool:
    return constant_time_compare(_letters(typed), _letters(code))


def _letters(code: str) -> str:
    """Case, spaces and dashes do not count, since phones and mail clients change them."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", code))).lower()


def may_send(request: HttpRequest, email: str) -> bool:
    limits.delete_expired()
    wait = timedelta(minutes=WAIT_MINUTES)
    visitor = client_ip.network(request)
    if not limits.allow(f"codes-from:{visitor}", limit=CODES_PER_VISITOR, per=wait):
        return False
    if not limits.allow(f"codes-to:{email}", limit=CODES_PER_ADDRESS, per=wait):
        return False
    # Players' addresses count too, or a refusal would tell which have accounts.
    return all(
        limits.allow(f"codes-from:{visitor}", limit=quota, per=period)
        for quota, period in _visitor_quotas()
    )


def minutes_to_wait(request: HttpRequest) -> int:
    """For a visitor whom `may_send` has refused."""
    key = f"codes-from:{client_ip.network(request)}"
    waits = [
        math.ceil(limits.seconds_left(key, per=period) / 60)
        for quota, period in _visitor_quotas()
        # Counting no use only asks whether there is room for one.
        if not limits.allow(key, limit=quota - 1, per=period, uses=0)
    ]
    return max([WAIT_MINUTES, *waits])


def _visitor_quotas() -> list[tuple[int, timedelta]]:
    """Pairs of limit and period. The hourly one is first, so its refusals use none of the day's."""
    shares = reversed(allowance.share_budgets("strangers"))
    return [(math.floor(share.limit * VISITOR_SHARE), share.span) for share in shares]


def may_try(email: str, code: str) -> bool:
    """Counted in the database: a count in the session would miss guesses made in parallel."""
    return limits.allow(f"tries:{email}:{code}", limit=TRIES_PER_CODE, per=timedelta(days=1))


def expiry() -> float:
    return time.time() + LIFETIME.total_seconds()


def send(*, email: str, code: str, purpose: Purpose) -> None:
    share = "players" if players.find(email) else "strangers"
    outbox.post(
        kind="account",
        cause=allowance.charge_to(f"code:{secrets.token_hex(12)}", share),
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
