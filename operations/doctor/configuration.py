"""Settings that each load, but do not add up to a working site."""

from collections.abc import Iterator
from urllib.parse import urlsplit

from django.conf import settings
from django.core import checks
from django.core.management import CommandError

from accounts import admission
from mailroom.network import is_loopback
from operations.backups.files import CARRIED
from operations.doctor.findings import Finding, Verdict
from operations.serving import startup

SUBJECT = "settings"


def examine() -> list[Finding]:
    found = [*_by_django(), *_of_mail(), *_of_the_folder(), *_of_the_address()]
    summary = f"The address is {settings.RALLY_BASE_URL}, and data is in {settings.RALLY_DATA_DIR}."
    if any(finding.verdict is Verdict.FAILED for finding in found):
        return found
    return [Finding(Verdict.OK, SUBJECT, summary), *found]


def examine_admission() -> Finding:
    """It needs the database, which holds staff's choice."""
    if admission.is_forced():
        text = "They need an invitation, because RALLY_INVITATION_ONLY is on."
    elif admission.is_invitation_only():
        text = "They need an invitation, as chosen on the staff pages."
    else:
        text = "They need no invitation."
    return Finding(Verdict.OK, "newcomers", text)


def _by_django() -> Iterator[Finding]:
    public = settings.RALLY_BASE_URL.startswith("https:")
    for message in checks.run_checks(include_deployment_checks=public):
        if message.level >= checks.WARNING and not message.is_silenced():
            verdict = Verdict.FAILED if message.is_serious() else Verdict.NOTE
            yield Finding(verdict, SUBJECT, f"{message.msg} ({message.id})", message.hint or "")


def _of_mail() -> Iterator[Finding]:
    try:
        startup.require_working_mail()
    except CommandError as error:
        yield Finding(Verdict.FAILED, SUBJECT, "The site would not start.", str(error))


def _of_the_folder() -> Iterator[Finding]:
    folder = settings.RALLY_DATA_DIR
    for path in (folder / name for name in (*CARRIED, "rally.sqlite3")):
        if path.exists() and folder.stat().st_mode & 0o001 and path.stat().st_mode & 0o004:
            text = f"Other users of this machine can read {path}."
            yield Finding(Verdict.NOTE, SUBJECT, text, f"Run `chmod 700 {folder}`.")
            return


def _of_the_address() -> Iterator[Finding]:
    url = urlsplit(settings.RALLY_BASE_URL)
    # A laptop that polls a mailbox is meant to be played by replies alone.
    mails_links = not settings.RALLY_LOCAL_MAILBOX and settings.RALLY_IMAP is None
    if mails_links and is_loopback(url.hostname or ""):
        yield Finding(
            Verdict.NOTE,
            SUBJECT,
            "Mail has no links to the site, since only this machine can open its address.",
            "Set RALLY_BASE_URL to the address that players use.",
        )
    if url.scheme == "https" and not settings.RALLY_PROXIES and not settings.RALLY_COUNT_PROXIES:
        yield Finding(
            Verdict.NOTE,
            SUBJECT,
            "The site is behind a proxy, and takes all its visitors for one in rate limits.",
            "Unset RALLY_PROXIES, or set it to the number of proxies.",
        )
