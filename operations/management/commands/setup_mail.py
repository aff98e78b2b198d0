import getpass
import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from django.conf import settings
from django.core.mail.backends.smtp import EmailBackend
from django.core.management import BaseCommand, CommandError, CommandParser

from mailroom import network
from mailroom.inbound.mailbox import mailbox_hosts, setup_check
from mailroom.inbound.mailbox.imap_account import ImapAccount, is_valid_credential
from mailroom.network import is_loopback
from rally.config import environment, mail_settings, rehearsal

# For each protocol: the port that starts with TLS, and its schemes for TLS, STARTTLS and neither.
_PROTOCOLS = {
    "smtp": (465, "smtp+ssl", "smtp+tls", "smtp"),
    "imap": (993, "imaps", "imap+tls", "imap"),
}


class Command(BaseCommand):
    help = "Send and receive the site's mail through an ordinary mailbox, once a test mail passes."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        usable = [key for key, host in mailbox_hosts.HOSTS.items() if host.smtp]
        add = parser.add_argument
        add("--address", help="the mailbox's address")
        add("--password-file", metavar="FILE", help="holds its app password; - is standard input")
        add("--password", help="refused, because other users could see it")
        add("--host", choices=usable, help="who hosts it, for an address on your own domain")
        add("--smtp", metavar="HOST[:PORT]", help="the sending server; a scheme may come first")
        add("--imap", metavar="HOST[:PORT]", help="the reading server; a scheme may come first")
        add("--user", help="the login, if it is not the address")
        add("--per-day", type=int, metavar="N", help="the most mails a day; 0 for no limit")
        add("--per-hour", type=int, metavar="N", help="the most mails an hour; 0 for no limit")
        add("--wait", type=int, default=90, metavar="SECONDS", help="for the test mail (90)")
        add("--forget", action="store_true", help="delete the saved settings")

    def handle(self, *args: Any, **options: Any) -> None:
        # Even to forget: the data folder may be the live site's too.
        if settings.RALLY_REHEARSAL:
            raise CommandError(f"A rehearsal uses no real mailbox. {rehearsal.HOW_TO_END}")
        if options["forget"]:
            mail_settings.forget(settings.RALLY_DATA_DIR)
            self.stdout.write("No mailbox is saved now. Restart the site if it is running.")
            return
        if options["password"]:
            raise CommandError("Other users can see a command's words. Use --password-file.")
        limits = (options["per_day"] or 0, options["per_hour"] or 0)
        if min(*limits, options["wait"]) < 0 or max(limits) > mail_settings.MOST_PER_DAY:
            raise CommandError(
                "--per-day, --per-hour or --wait is out of range. Give a number such as 100."
            )
        if not options["address"] and mail_settings.awaits_password(settings.RALLY_DATA_DIR):
            options |= {name: was for name, was in _restored().items() if options[name] is None}
            self.stdout.write(f"The restored site's mailbox is {options['address']}.")
        address = _address(options["address"])
        host = _host(address, options)
        smtp, imap = (_server(name, options[name] or getattr(host, name)) for name in _PROTOCOLS)
        user = options["user"] or address
        if host.smtp and not options["password_file"]:
            self.stdout.write(f"{host.name}: {host.advice}")
        password = _password(options["password_file"])
        if host.name == "Gmail":
            password = password.replace(" ", "")  # Google shows it in groups of four.
        if not is_valid_credential(user):
            raise CommandError("The login must be plain ASCII. Check --user.")
        login = f"://{quote(user, safe='')}:{quote(password, safe='')}@"
        if options["per_day"] is not None:
            host = replace(host, per_day=options["per_day"])
        per_hour = host.per_hour if options["per_hour"] is None else options["per_hour"]
        values = {
            "EMAIL_URL": smtp.replace("://", login),
            "IMAP_URL": imap.replace("://", login),
            "RALLY_MAIL_PER_DAY": str(host.per_day),
            "RALLY_MAIL_PER_HOUR": str(per_hour),
        }
        if user != address:
            values["RALLY_REPLY_ADDRESS"] = address
        try:
            setup_check.run(
                address=address,
                smtp=_connection(values["EMAIL_URL"]),
                account=ImapAccount.from_url(values["IMAP_URL"]),
                seconds=options["wait"],
                tell=self.stdout.write,
            )
        except setup_check.Failed as error:
            raise CommandError(f"{error} Nothing was saved.") from None
        self._save(values)

    def _save(self, values: dict[str, str]) -> None:
        path = mail_settings.save(settings.RALLY_DATA_DIR, values)
        self.stdout.write(f"Saved in {path}, which only you can read.")
        for name, span in (("RALLY_MAIL_PER_DAY", "a day"), ("RALLY_MAIL_PER_HOUR", "an hour")):
            if most := int(values[name]):
                self.stdout.write(f"The site will send at most {most} mails {span}.")
        for name in (*mail_settings.SAVED, "RALLY_FROM_EMAIL", "RALLY_MAIL_PROVIDER"):
            if os.environ.get(name, "").strip():
                self.stderr.write(f"{name} is set and wins over what was saved. Unset it.")
        self.stdout.write("Start or restart `rally serve`, and friends can play by mail.")


def _restored() -> dict[str, Any]:
    """The flags that would set up the mailbox that a backup named."""
    saved = mail_settings.read(settings.RALLY_DATA_DIR / mail_settings.WITHOUT_PASSWORD)
    smtp, imap = (urlsplit(saved.get(name, "")) for name in ("EMAIL_URL", "IMAP_URL"))
    user = unquote(imap.username or "")
    limits = {name: saved.get(f"RALLY_MAIL_{name.upper()}", "") for name in ("per_day", "per_hour")}
    return {
        "address": saved.get("RALLY_REPLY_ADDRESS", user),
        "user": user,
        "smtp": f"{smtp.scheme}://{smtp.netloc.rpartition('@')[2]}",
        "imap": f"{imap.scheme}://{imap.netloc.rpartition('@')[2]}",
        **{name: int(most) for name, most in limits.items() if most.isdecimal()},
    }


def _ask(question: str, flag: str) -> str:
    try:
        return input(f"{question}: ").strip()
    except EOFError:
        raise CommandError(f"Nobody answered {question!r}. In a script, give {flag}.") from None


def _address(given: str | None) -> str:
    address = (given or _ask("The mailbox's address", "--address")).strip().lower()
    if not mail_settings.can_take_tokens(address):
        raise CommandError(
            f"{address!r} cannot take replies. Give an address such as games@example.org, with no "
            f"plus sign and at most {mail_settings.LONGEST_NAME} characters before the @."
        )
    return address


def _host(address: str, options: dict[str, Any]) -> mailbox_hosts.Host:
    host = mailbox_hosts.HOSTS.get(options["host"]) or mailbox_hosts.for_address(address)
    if host and not host.smtp and not (options["smtp"] and options["imap"]):
        raise CommandError(f"{host.name} {host.advice}")
    return host or mailbox_hosts.Host("", "")


def _server(protocol: str, given: str) -> str:
    """SCHEME://HOST:PORT, with TLS unless it is on this machine and the scheme asks for none."""
    tls_port, tls, starttls, plain = _PROTOCOLS[protocol]
    text = given or _ask(f"Its {protocol.upper()} server, as HOST or HOST:PORT", f"--{protocol}")
    text = text.replace("smtps://", "smtp+ssl://")
    try:
        url = urlsplit(text if "://" in text else f"//{text}")
        host, port = url.hostname or "", url.port
        host.encode("idna")
        if not host or port == 0 or url.username or url.scheme not in ("", tls, starttls, plain):
            raise ValueError
    except ValueError:
        raise CommandError(
            f"That is not an {protocol.upper()} server. Write it like {protocol}.example.org or "
            f"{tls}://{protocol}.example.org:{tls_port}, with no password."
        ) from None
    scheme = url.scheme or (tls if port in (None, tls_port) else starttls)
    if scheme == plain and not is_loopback(host):
        scheme = starttls
    port = port or (tls_port if scheme == tls else {"smtp": 587, "imap": 143}[protocol])
    return f"{scheme}://{f'[{host}]' if ':' in host else host}:{port}"


def _password(file: str | None) -> str:
    try:
        if file and file != "-":
            password = Path(file).read_text(encoding="utf-8-sig", errors="replace")
        elif sys.stdin.isatty():
            password = getpass.getpass("Its app password (not shown): ")
        else:
            password = sys.stdin.readline()
    except OSError as error:
        # Not the path, in case the password itself was given as one.
        raise CommandError(f"Cannot read --password-file: {error.strerror}. Check it.") from None
    except EOFError:
        password = ""
    if not password.strip():
        raise CommandError("No password was given. Type it when asked, or give --password-file.")
    if not is_valid_credential(password.strip()):
        raise CommandError("The password must be one line of plain ASCII. Make an app password.")
    return password.strip()


def _connection(url: str) -> EmailBackend:
    """As the site will make it from the saved URL."""
    config = environment.mail_config(url)
    return EmailBackend(
        host=config["EMAIL_HOST"],
        port=config["EMAIL_PORT"],
        username=config["EMAIL_HOST_USER"],
        password=config["EMAIL_HOST_PASSWORD"],
        use_ssl=config.get("EMAIL_USE_SSL", False),
        use_tls=config.get("EMAIL_USE_TLS", False),
        timeout=network.TIMEOUT_SECONDS,
    )
