"""What each of the site's processes checks, or puts right, before it does any work."""

from django.conf import settings
from django.core.management import CommandError
from django.db import transaction

from mailroom.network import is_this_machine
from notifications.push import vapid
from operations import database
from operations.identity.models import Identity, key_check
from operations.serving import processes
from rally.config import environment, mail_settings, rehearsal


def prepare() -> None:
    if processes.is_child():
        return
    require_working_mail()
    database.migrate()
    with database.short_connection():
        _check_key_and_rehearsal()
        vapid.private_key()


def require_working_mail() -> None:
    """Not checked with the other settings, since `setup_mail` and `backup` must still run."""
    if not settings.RALLY_LOCAL_MAILBOX:
        _require_a_reply_domain()
    elif not settings.RALLY_REHEARSAL and mail_settings.awaits_password(settings.RALLY_DATA_DIR):
        raise CommandError(
            "This site was restored without its mailbox's password, so players would get no mail. "
            "Run `rally setup_mail` to give it, or `rally setup_mail --forget` to do without."
        )


def _require_a_reply_domain() -> None:
    domain = settings.RALLY_REPLY_DOMAIN
    if settings.RALLY_IMAP or not is_this_machine(domain):
        return
    # A mail catcher on this machine can answer such a domain, but a relay looks just the same.
    chosen = environment.text("RALLY_REPLY_DOMAIN") or environment.text("RALLY_REPLY_ADDRESS")
    if chosen and environment.text("EMAIL_URL") and is_this_machine(settings.EMAIL_HOST):
        return
    raise CommandError(
        f"Mail would ask for replies at {domain}, which no player can write to. Set "
        "RALLY_REPLY_DOMAIN to a domain whose mail reaches this site, or run `rally setup_mail`."
    )


@transaction.atomic
def _check_key_and_rehearsal() -> None:
    site = Identity.objects.select_for_update().get()
    if site.key_check not in ("", key_check()):
        raise CommandError(f"{database.ANOTHER_KEY} {database.USE_ITS_KEY}")
    if site.is_rehearsal and not settings.RALLY_REHEARSAL and not settings.RALLY_LOCAL_MAILBOX:
        raise CommandError(
            "This database was restored as a rehearsal, and would now mail real players. Use the "
            f"RALLY_DATA_DIR that it was restored with. {rehearsal.HOW_TO_END}"
        )
    site.key_check = key_check()
    # Written every time, so that a database that is read-only stops the start and not a move.
    site.save(update_fields=["key_check"])


def record_mail() -> None:
    """The pages' settings count as the site's."""
    with database.short_connection():
        Identity.objects.update(has_real_mail=not settings.RALLY_LOCAL_MAILBOX)


def require_the_sites_mail() -> None:
    """For a mail worker, which may be on a host that was not given the mail settings."""
    if processes.is_child() or settings.RALLY_REHEARSAL or not settings.RALLY_LOCAL_MAILBOX:
        return
    with database.short_connection():
        if Identity.objects.get().has_real_mail:
            raise CommandError(
                "This site sends real mail, but none is set up here, so this worker would lose it. "
                "Give it the site's mail settings. If mail is now off, restart `rally serve` first."
            )
