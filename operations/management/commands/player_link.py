from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from accounts.auth import private_links
from accounts.models import Player
from operations import database


class Command(BaseCommand):
    help = "Print the private sign-in link of a player who has no address and has lost theirs."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME", help="the player's name, or a part of it")
        parser.add_argument("--share", metavar="URL", help="as given to `rally serve`")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        database.require_the_sites_key()
        named = Player.objects.filter(name__icontains=name.strip()).order_by("joined")
        links = {player: link for player in named if (link := private_links.link(player))}
        if not links:
            raise CommandError(
                f"Nobody called '{name}' has a private link. Try a part of the name. "
                "Staff, and players whom mail can reach, sign in by code."
            )
        for player, link in links.items():
            games = ", ".join(player.seats.values_list("game__name", flat=True)) or "no game"
            self.stdout.write(f"{player.name}, in {games}:\n  {link}")
