"""Who may be a substitute in a tournament's game."""

from accounts.models import Player
from games.errors import RequestError
from games.models import Game
from tournaments.models import Table

_WHO_CAN = "It takes someone with no part in this round, such as a player on the waiting list."


def check(table: Table, player: Player) -> None:
    if table.round.tournament.organisers.filter(player=player).exists():
        raise RequestError("An organiser cannot be a substitute, as that would show them a hand.")
    if table.round.assignments.filter(entrant__player=player).exists():
        raise RequestError(
            "An entrant in this round cannot be a substitute, as they could gain by how the seat "
            f"is played. {_WHO_CAN}"
        )
    if player.is_guest:
        raise RequestError("A substitute in an event needs an account. Sign in, then try again.")


def on_taking_seat(game: Game, player: Player, **signal: object) -> None:
    """Checked again, since a link can be passed on, and an invited address added to any account."""
    tables = Table.objects.select_related("round__tournament")
    # The games of a tournament that was called off are their players' own.
    if game.tournament_name and (table := tables.filter(game=game).first()):
        check(table, player)
