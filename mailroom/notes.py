"""What happened to a mail, or went wrong with a server, as a kind and its arguments.

Rows store those two, and the sentence is made when it is shown. So code can test the kind, and a
sentence can be reworded with no migration. Renaming a kind or one of its blanks does need one.
"""

from enum import Enum, unique
from typing import Any


@unique
class Kind(Enum):
    VERBATIM = "{text}"  # a remote server's own words

    # Why an outgoing mail waits, was dropped, or did not reach a server
    SENT_LOCALLY = "It went to the Mailbox page."
    OVER_ALLOWANCE = "It waits for the daily allowance."
    OBSOLETE = "It no longer mattered."
    MERGED = "Sent as part of another mail."
    PLACEHOLDER = "The address is a placeholder."
    UNSUBSCRIBED = "The address has unsubscribed from {topic}."
    ADDRESS_REMOVED = "Its address was removed."
    READDRESSED = "It was sent afresh to its reader's new address."
    ACCOUNT_MERGED = "Its reader joined another account."
    ACCOUNT_DELETED = "Its reader deleted their account."
    COMPOSER_CRASHED = "The composer raised {error}. See the worker's log."
    DELIVERY_CRASHED = "Delivery raised {error}. See the worker's log."
    INVALID_RECIPIENT = "The recipient is not a valid address. Correct it at its source."

    # Reaching an SMTP or IMAP server
    HOST_NOT_FOUND = (
        "The {protocol} server {server} was not found. Check its spelling and this machine's "
        "network."
    )
    CONNECTION_REFUSED = (
        "The {protocol} server {server} refused the connection. Check the port, and that the "
        "server is up."
    )
    BAD_CERTIFICATE = (
        "The {protocol} server {server} has a certificate that cannot be trusted ({error}). "
        "Use the host name that it was issued for, or set SSL_CERT_FILE to your own authority."
    )
    TLS_MISMATCH = (
        "The {protocol} server {server} does not speak TLS in the way that was tried. Ports 465 "
        "and 993 start with TLS, and 587 and 143 use STARTTLS: check the port and the scheme."
    )
    TIMED_OUT = (
        "The {protocol} server {server} did not answer. Check the port, and that no firewall "
        "blocks it."
    )
    SERVER_FAILED = (
        "The {protocol} server {server} failed: {error}. Check that it is up, and that this is its "
        "{protocol} port."
    )

    # What an SMTP server or a provider made of a mail
    SMTP_LOGIN_REFUSED = (
        "The SMTP server refused the login of {user} ({answer}). "
        "Check the password; most mailboxes want an app password."
    )
    SMTP_SENDER_REFUSED = "The mail server refused the sender ({answer}). {advice}"
    SMTP_RECIPIENT_UNANSWERED = "The mail server gave no answer about the recipient ({error})."
    SMTP_BROKE_OFF = "The mail server broke off ({error}). Check its status and this network."
    SMTP_REFUSED = 'The mail server answered "{answer}".'
    SMTP_REFUSED_WITH_ADVICE = 'The mail server answered "{answer}". {advice}'
    PROVIDER_REFUSED = "The mail provider refused it: {answer}"
    PROVIDER_REFUSED_WITH_ADVICE = "The mail provider refused it: {answer}. {advice}"
    PROVIDER_SUPPRESSED = (
        "The mail provider refuses this address, as invalid or after an earlier bounce."
    )
    PROVIDER_BAD_RECIPIENT = "The mail provider cannot write to such an address."
    PROVIDER_BAD_SENDER = "{error} Check RALLY_FROM_EMAIL and RALLY_REPLY_ADDRESS."
    PROVIDER_UNREACHABLE = (
        "The mail provider does not answer: {error}. Check its status and this network."
    )
    PROVIDER_REFUSES_ALL = (
        "The mail provider takes no mail: {answer}. "
        "Check its key, quota and status, and that it has verified RALLY_FROM_EMAIL."
    )
    RETURNED = "Mail was accepted, then came back ({answer}). {advice}"
    RETURNED_UNEXPLAINED = "Mail was accepted, then came back (no reason given). {advice}"
    BOUNCED_UNEXPLAINED = "The mail came back with no reason given."
    REPORTED_AS_SPAM = "A mail from this site was reported as spam."
    SEVERAL_FAIL = "Mail to several addresses fails, and none has got through since. {latest}"

    # The host's next step, which fills an `advice` blank
    ADVICE_LIMIT = (
        "The site's mail account is over its sending limit. Mail goes on by itself when that "
        "lifts. To stay under it, lower RALLY_MAIL_PER_DAY or RALLY_MAIL_PER_HOUR."
    )
    ADVICE_BLOCKED = (
        "The site's mail account is blocked. Sign in at its host and have the block lifted, "
        "or send through another account."
    )
    ADVICE_SETTINGS = "Check the login in EMAIL_URL, and that it may send from RALLY_FROM_EMAIL."
    ADVICE_SENDER = "Check that the login may send from that address."
    ADVICE_POLICY = (
        "It was refused as spam or by a policy. Look for a warning in the site's mail account, "
        "and check the SPF, DKIM and DMARC records of the sender's domain."
    )
    ADVICE_UNCLEAR = (
        "Look for a warning in the site's mail account, or ask its host what this means."
    )

    # Polling a mailbox, and handling a reply
    IMAP_LOGIN_REFUSED = (
        "The IMAP server refused the login of {user} ({answer}). "
        "Check the app password, and that IMAP is turned on for the mailbox."
    )
    IMAP_NO_FOLDER = (
        "The mailbox has no folder {folder!r} that can be opened ({error}). "
        "Make it, or correct the end of IMAP_URL."
    )
    POLL_CRASHED = "Polling raised {error}. See the worker's log."
    HANDLER_CRASHED = "Handling it raised {error}. See the worker's log."
    AUTOMATIC = "It was sent by a machine."
    TOKEN_REVOKED = "Its token was revoked while it lay unread."

    # Why a reply was not applied. Its writer reads these.
    UNKNOWN_REPLY_ADDRESS = (
        "This reply address is unknown or no longer in use. "
        "Reply to the latest mail about your game, or play on the site."
    )
    UNREADABLE = "This mail could not be read. Send it again."
    ENCRYPTED = (
        "It was encrypted, and this site has no key to read it. "
        "Turn encryption off, and answer the mail about your game again."
    )
    DAMAGED_SIGNATURE = (
        "It was wrapped in an S/MIME signature that could not be opened. "
        "Turn signing off, and answer the mail about your game again."
    )
    OVER_LIMIT = "This mail has {excess}. Send your reply again without attachments or quoted mail."

    # These fill the `excess` blank.
    EXCESS_SIZE = "more than {limit} MB"
    EXCESS_TEXT = "more than {limit} MB of text"
    EXCESS_LINES = "more than {limit} lines"
    EXCESS_PARTS = "more than {limit} parts"
    EXCESS_DEPTH = "parts nested more than {limit} deep"
    EXCESS_HEADERS = "more than {limit} headers"
    EXCESS_HEADER_LENGTH = "a content header of more than {limit} characters"


class Note:
    def __init__(self, kind: Kind, **args: "str | int | Note") -> None:
        self.kind, self.args = kind, args

    def __str__(self) -> str:
        return self.kind.value.format(**self.args)

    def fields(self) -> dict[str, Any]:
        """As `models.Noted` stores it, for `update(**note.fields())`. It is also valid JSON."""
        args = {k: v.fields() if isinstance(v, Note) else v for k, v in self.args.items()}
        return {"note_kind": self.kind.name, "note_args": args}

    @classmethod
    def from_fields(cls, note_kind: str, note_args: dict[str, Any]) -> "Note":
        args = {k: cls.from_fields(**v) if isinstance(v, dict) else v for k, v in note_args.items()}
        return cls(Kind[note_kind], **args)


NO_NOTE: dict[str, Any] = {"note_kind": "", "note_args": {}}  # the fields of a row that has none


def verbatim(text: str) -> Note:
    return Note(Kind.VERBATIM, text=text)


class MailError(Exception):
    """An error whose message can be stored."""

    def __init__(self, note: Note) -> None:
        super().__init__(str(note))
        self.note = note
