"""The mail providers that the site can use through Anymail, with no further package."""

import re
from functools import partial
from typing import Any, NamedTuple

from django.conf import settings


class Provider(NamedTuple):
    name: str  # As Anymail's classes spell it.
    needs: tuple[str, ...]  # Anymail's settings, less the provider's name.
    tracks_per_message: bool = True  # Otherwise tracking is set in the provider's dashboard.
    options: tuple[tuple[str, bool], ...] = ()
    template_marks: str = ""  # Matches the first character of what it would run as a template.


KNOWN = {
    "brevo": Provider(
        "Brevo", ("API_KEY",), tracks_per_message=False, template_marks=r"\{(?=[{%#])"
    ),
    "mailgun": Provider(
        "Mailgun",
        ("API_KEY", "WEBHOOK_SIGNING_KEY"),
        template_marks=r"%(?=(recipient|\w*unsubscribe_url)[\w.]*%)",
    ),
    "mailjet": Provider("Mailjet", ("API_KEY", "SECRET_KEY"), template_marks=r"\[(?=\[)"),
    "postmark": Provider("Postmark", ("SERVER_TOKEN",)),
    "resend": Provider("Resend", ("API_KEY",), tracks_per_message=False),
    "sparkpost": Provider(
        "SparkPost",
        ("API_KEY",),
        options=(("perform_substitutions", False), ("transactional", True)),
    ),
}


def prepare(message: Any) -> None:
    """Have the provider send this message as it is written."""
    provider = KNOWN[settings.EMAIL_BACKEND.split(".")[2]]
    if provider.tracks_per_message:
        # A tracked link passes through the provider, and some of ours sign their reader in.
        message.track_clicks = message.track_opens = False
    if provider.options:
        message.esp_extra = {"options": dict(provider.options)}
    if provider.template_marks:
        # There is no switch for these, so a word joiner, which shows as nothing, breaks them up.
        defuse = partial(re.compile(provider.template_marks).sub, "\\g<0>\u2060")
        message.subject, message.body = defuse(message.subject), defuse(message.body)
        message.alternatives = [
            part._replace(content=defuse(part.content)) for part in message.alternatives
        ]
