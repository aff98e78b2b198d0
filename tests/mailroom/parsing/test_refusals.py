"""Whose fault a refusal is. The answers are model-written, after those of well-known servers."""

import pytest

from mailroom.parsing.refusals import Category, classify

ANSWERS = {
    Category.RECIPIENT: [
        "550 5.1.1 <spam@example.com>: Recipient address rejected: User unknown",
        "550 5.1.1 The email account that you tried to reach does not exist.",
        "550 5.2.1 The email account that you tried to reach is disabled.",
        "552 5.2.2 The recipient's inbox is out of storage space.",
        "550 5.1.10 RESOLVER.ADR.RecipientNotFound",
        "550 5.4.1 Recipient address rejected: Access denied.",
        "550 5.5.0 Requested action not taken: mailbox unavailable",
        "554 delivery error: dd This user doesn't have a yahoo.com account",
        "550 No such user here",
        "550 Unrouteable address",
        "Host or domain name not found. 5.4.4",
        "552 Mailbox full",
        "to parameter is not a valid address. please check documentation",
        "Invalid `to` field.",
    ],
    Category.LIMIT: [
        "550 5.4.5 Daily user sending limit exceeded.",
        "You have reached a limit for sending mail. Your message was not sent.",
        "550 5.1.90 Your message can't be sent",
        "554 5.2.2 mailbox full; STOREDRV.Submission.Exception:QuotaExceededException",
        "451 4.7.1 Ratelimit exceeded",
        "Domain example.org has exceeded the max emails per hour (100/100) allowed.",
        "554 Throttling failure: Daily message quota exceeded",
    ],
    Category.BLOCKED: [
        "550 5.4.6 Unusual sending activity detected. Please try after sometime.",
        "550 5.1.8 Access denied, bad outbound sender",
        "550 Your account has been temporarily suspended",
        '550 Outgoing mail from "games@example.org" has been suspended.',
        "Message rejected. See https://support.google.com/mail/answer/69585 for more information.",
    ],
    Category.SETTINGS: [
        "553 Relaying disallowed",
        "554 5.7.1 Relay access denied",
        "530 5.7.0 Must issue a STARTTLS command first",
        "550 5.1.0 <post@example.org>: Sender address rejected: User unknown",
        "553 5.1.7 Bad address",
    ],
    Category.POLICY: [
        "554 5.7.1 Message rejected under suspicion of SPAM",
        "550 Requested action not taken: mailbox unavailable. Reject due to policy restrictions.",
        "550 5.7.26 Unauthenticated email is not accepted due to the domain's DMARC record",
        "550 5.1.1 Client host blocked",
    ],
    Category.UNCLEAR: [
        "550 Rejected",
        "550 Quota exceeded",
        "554 5.7.1 <no.such.user@example.com>: Recipient address rejected: Access denied",
        "554 Transaction failed for 5.1.1.20",
        "552 5.3.4 Message too big",
        "",
    ],
}


@pytest.mark.parametrize(
    ("answer", "cause"), [(answer, cause) for cause, all_ in ANSWERS.items() for answer in all_]
)
def test_a_refusal_is_the_recipients_only_if_it_plainly_says_so(answer, cause):
    assert classify(answer) is cause
