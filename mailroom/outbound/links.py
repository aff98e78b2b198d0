"""Whether a mail's reader could open a link to the site."""

from urllib.parse import urlsplit

from django.conf import settings

from mailroom.inbound.mailbox.imap_account import is_loopback


def base_url() -> str:
    """What links in mail start with. Empty if they would lead to the reader's own device."""
    url: str = settings.RALLY_BASE_URL
    # The Mailbox page is read in a browser that has already reached the site.
    if settings.RALLY_LOCAL_MAILBOX or not is_this_machine(urlsplit(url).hostname or ""):
        return url
    return ""


def is_this_machine(host: str) -> bool:
    return is_loopback(host) or host.endswith(".localhost") or host in ("0.0.0.0", "::")
