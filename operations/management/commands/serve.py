import os
import sys
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection

from accounts.auth import owner
from operations import database
from operations.serving import background, ports, processes, reloader, server, startup
from rally.config import environment


class Command(BaseCommand):
    help = "Run the site: pages, workers, clock and mail receiver."

    def add_arguments(self, parser: CommandParser) -> None:
        # `rally.cli` has read --share and --dev already. It would miss an abbreviation.
        parser.allow_abbrev = False
        parser.add_argument(
            "--share",
            metavar="URL",
            help="let friends in at this address: this machine's on your network, or a tunnel's",
        )
        mode = parser.add_mutually_exclusive_group()
        mode.add_argument(
            "--dev",
            action="store_true",
            help="for developers: restart when the source changes, and show debug pages",
        )
        mode.add_argument(
            "--web-only",
            action="store_true",
            help="serve only the pages; run worker, clock and receive_mail yourself",
        )
        parser.add_argument(
            "--web-workers",
            type=int,
            default=settings.RALLY_WEB_WORKERS,
            metavar="N",
            help="how many processes serve pages (RALLY_WEB_WORKERS; 2 on Redis, or else 1)",
        )

    def handle(self, *args: Any, web_only: bool, web_workers: int, **options: Any) -> None:
        if web_only:
            background.require_redis("serve --web-only")
        _check_web_workers(web_workers)
        if options["dev"] and not reloader.is_child():
            reloader.run()
            return
        reloader.stop_with_parent()

        # A proxy, or workers started by hand, could not follow the pages to another port.
        pinned = web_only or bool(settings.RALLY_SHARED or environment.text("RALLY_BASE_URL"))
        host = settings.RALLY_PAGES_HOST
        if self._settle_port(host, "RALLY_PORT", "pages are served", pinned=pinned):
            settings.RALLY_BASE_URL = environment.local_url(host, settings.RALLY_PORT)
        if not web_only:
            self._settle_port(
                settings.RALLY_HOST,
                "RALLY_SMTP_PORT",
                "mail is received",
                avoid=settings.RALLY_PORT,
            )
        startup.prepare()
        startup.record_mail()
        greeting = _greeting(web_only=web_only, web_workers=web_workers)
        if settings.REDIS_URL and not web_only:
            processes.supervise(processes.whole_site(web_workers), lambda: self._greet(greeting))
        else:
            server.run(web_workers=web_workers, greeting=greeting)

    def _greet(self, greeting: str) -> None:
        ports.wait_for_pages(settings.RALLY_PAGES_HOST, settings.RALLY_PORT)
        ports.wait_for_receiver(settings.RALLY_HOST, settings.RALLY_SMTP_PORT)
        self.stdout.write(f"{greeting}\n")

    def _settle_port(
        self, host: str, name: str, use: str, *, pinned: bool = False, avoid: int = 0
    ) -> bool:
        """Returns whether the port moved."""
        wanted = getattr(settings, name)
        may_move = not (pinned or environment.text(name))
        # On a network the port is the shared address's, and RALLY_PORT would mean a proxy.
        on_network = name == "RALLY_PORT" and settings.RALLY_SHARED == "network"
        variable = "the port in --share" if on_network else name
        port = ports.choose(host, wanted, variable=variable, may_move=may_move, avoid=avoid)
        if port == wanted:
            return False
        self.stdout.write(f"Port {wanted} is busy, so {use} on port {port}.")
        setattr(settings, name, port)
        # Child processes read their settings afresh.
        os.environ[name] = str(port)
        return True


def _check_web_workers(count: int) -> None:
    if not 1 <= count <= environment.MOST_WEB_WORKERS:
        raise CommandError(
            f"--web-workers is {count}. "
            f"Give a whole number from 1 to {environment.MOST_WEB_WORKERS}."
        )
    if count > 1 and not settings.REDIS_URL:
        raise CommandError(
            "More than one web worker needs REDIS_URL, to share the work between them. "
            "Set it, or leave out --web-workers and RALLY_WEB_WORKERS."
        )


def _greeting(*, web_only: bool, web_workers: int) -> str:
    facts = {
        "Games": "kept in PostgreSQL"
        if connection.vendor == "postgresql"
        else f"kept in {connection.settings_dict['NAME']}",
        "Mail out": "to the Mailbox page; `rally setup_mail` connects a real mailbox"
        if settings.RALLY_LOCAL_MAILBOX
        else f"from {settings.RALLY_FROM_EMAIL}",
    }
    if settings.RALLY_REHEARSAL:
        facts["Mail out"] = "to the Mailbox page only, since this is a rehearsal"
    if settings.DEBUG:
        facts["Mail out"] = "to the Mailbox page only"
        facts["Dev mode"] = "restarts when the source changes, and shows debug pages"
    if web_workers > 1:
        facts["Pages"] = f"served by {web_workers} processes"
    if web_only:
        facts["Also run"] = "rally worker, rally clock and rally receive_mail"
    else:
        ways_in = [
            settings.RALLY_IMAP and f"the mailbox {settings.RALLY_REPLY_ADDRESS}",
            settings.RALLY_MAIL_PROVIDER and f"webhooks from {settings.RALLY_MAIL_PROVIDER}",
            f"SMTP on {settings.RALLY_HOST}, port {settings.RALLY_SMTP_PORT}",
        ]
        facts["Mail in"] = "; ".join(str(way) for way in ways_in if way)
        facts["Workers"] = "separate processes, on Redis" if settings.REDIS_URL else "built in"
    if settings.RALLY_SHARED == "proxy":
        inside = environment.local_url(settings.RALLY_PAGES_HOST, settings.RALLY_PORT)
        facts["Shared"] = f"through your tunnel or proxy, which must lead to {inside}"
    elif settings.RALLY_SHARED:
        facts["Shared"] = f"on your network, if the firewall allows port {settings.RALLY_PORT}"
    if settings.RALLY_SHARED:
        facts["Friends"] = "make a game with open seats and send them its link, not the one below"
    return "\n".join(
        [
            f"Rally Post is running at {settings.RALLY_BASE_URL}/ (Ctrl-C stops it).",
            *(f"  {label:<10}{fact}" for label, fact in facts.items()),
            "",
            _how_to_sign_in(),
            "",
        ]
    )


def _how_to_sign_in() -> str:
    with database.short_connection():
        # Anything but a terminal is likely to be a log, which is kept and passed round.
        if owner.has_signed_in() and not (sys.stdout.isatty() or settings.DEBUG):
            return f"To sign in as the owner again, run `{_owner_link_command()}`."
        return (
            "Open this private link to sign in as the owner "
            f"(it works once, within {owner.LINK_HOURS} hours):\n  {owner.link()}"
        )


def _owner_link_command() -> str:
    """With whatever it needs to print this address, since the port may have moved."""
    if settings.RALLY_SHARED:
        return f"rally owner_link --share {settings.RALLY_BASE_URL}"
    if environment.text("RALLY_PORT") and not environment.text("RALLY_BASE_URL"):
        return f"RALLY_PORT={settings.RALLY_PORT} rally owner_link"
    return "rally owner_link"
