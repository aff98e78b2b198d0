from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser

from accounts import names, players
from accounts.auth import api_tokens
from accounts.forms import AddressField
from operations import database


class Command(BaseCommand):
    help = "Make a verified account, or rename the one at this address, and print a new API token."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email", metavar="EMAIL")
        parser.add_argument("--name", required=True, help="what other players will see")
        parser.add_argument("--staff", action="store_true", help="give full use of /admin/")

    def handle(self, *args: Any, email: str, name: str, staff: bool, **options: Any) -> None:
        name = name.strip()
        try:
            email = AddressField().clean(email)
            names.validate(name)
        except ValidationError as error:
            raise CommandError(f"No player was added. {error.messages[0]}") from error
        database.migrate()
        known = players.find(email)
        if known and not known.is_active:
            raise CommandError(f"{email} is barred. Lift the bar on the staff pages first.")
        if known and known.name_locked and name != known.name:
            raise CommandError(
                f"Staff have locked the name of {email}. "
                f"Give --name '{known.name}', or unlock it on the staff pages first."
            )
        player = players.get_or_create_verified(email, name, by_staff=True)
        players.set_name(player, name, locked=player.name_locked)
        if staff:
            player.is_staff = player.is_superuser = True
        player.save()
        role = ", staff" if player.is_staff else ""
        done = f"{'Updated' if known else 'Added'} {name} <{email}>{role}"
        self.stdout.write(f"{done}, in {database.location()}. API token:")
        self.stdout.write(api_tokens.issue(player))
