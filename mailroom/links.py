"""Whether a mail's reader could open a link to the site."""

from urllib.parse import urlsplit

from django.conf import settings

from mailroom.network import is_this_machine


def base_url() -> str:
    """What links in mail start with. Empty if they would lead to the reader's own device."""
    url: str = settings.RALLY_BASE_URL
    # The Mailbox page is read in a browser that has already reached the site.
    if settings.RALLY_LOCAL_MAILBOX or not is_this_machine(urlsplit(url).hostname or ""):
        return url
    return ""
