"""The settings that `rally serve --dev` refuses.

Django's debug pages show source code and every local variable, and so secret hands and seeds.
`rally.middleware.local_only` checks each request as well.
"""

from django.core.exceptions import ImproperlyConfigured

from mailroom.network import is_loopback
from rally.config import addresses, environment

# `rally.cli` sets this variable for `--dev`, and removes it otherwise.
FLAG = "RALLY_DEV"
DATA_DIR = ".dev-site"


def require_private_address(host: str) -> None:
    if environment.text(addresses.SHARE):
        cause, advice = "--share lets other people in", "Leave it out"
    elif environment.text("RALLY_BASE_URL"):
        cause, advice = "RALLY_BASE_URL gives the site a public address", "Unset it"
    elif environment.text("RALLY_PROXIES", "0") != "0":
        cause, advice = "RALLY_PROXIES puts the site behind a proxy", "Unset it"
    elif not is_loopback(host):
        cause, advice = f"RALLY_HOST is {host}, which is not a loopback address", "Unset it"
    else:
        return
    raise ImproperlyConfigured(
        f"--dev shows debug pages, which are for this machine alone, but {cause}. "
        f"{advice}, or run without --dev."
    )


def require_no_services(*, redis: bool, real_mail: bool) -> None:
    if redis:
        raise ImproperlyConfigured(
            "--dev runs its own workers, which would take the tasks of any other site on that "
            "Redis. Unset REDIS_URL, or use `make dev`."
        )
    if real_mail:
        raise ImproperlyConfigured(
            "--dev sends no real mail, but mail is set up in the environment or the data folder. "
            "Unset EMAIL_URL, IMAP_URL, RALLY_MAIL_PROVIDER and RALLY_DATA_DIR. If the mailbox "
            f"was saved in {DATA_DIR}, delete its mail.json."
        )
