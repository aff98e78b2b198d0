"""What an event adds to the mails of its games, so that it needs no mail of its own beside them."""

from typing import Any

from accounts.models import Player
from games.models import Game
from tournaments import rounds
from tournaments.models import Assignment, Tournament
from tournaments.news import next_up, progress
from tournaments.news.outlook import NextUp


def opening(game: Game, player: Player, **signal: Any) -> str:
    """The event, table and opponents, for a game's first turn."""
    if (assignment := _assignment(game, player)) is None:
        return ""
    found = next_up.of_entrant(assignment.entrant, player)
    if not (found and assignment.table in found.tables):
        return ""
    return f"{found.entrant.tournament}. {found.lines[found.tables.index(assignment.table)]}"


def outlook(game: Game | None, player: Player, **signal: Any) -> list[str]:
    """What is next in the game's event or, with no game, in each of the player's events."""
    found = _in_event_of(game, player) if game else next_up.of_player(player)
    return [f"{each.entrant.tournament}: {each.text}" for each in found]


def _in_event_of(game: Game, player: Player) -> list[NextUp]:
    if (assignment := _assignment(game, player)) is None or assignment.table is None:
        return []
    tournament = assignment.entrant.tournament
    is_knockout = tournament.format == Tournament.Format.KNOCKOUT
    if is_knockout and game.status == Game.Status.FINISHED and not assignment.table.settled:
        # The result's mail leaves before the next sweep, and must say who goes on.
        rounds.settle(tournament, assignment.table)
    if (found := next_up.of_entrant(assignment.entrant, player)) is None:
        return []
    progress.note_told(found)
    return [found]


def _assignment(game: Game, player: Player) -> Assignment | None:
    """None for a substitute."""
    theirs = Assignment.objects.filter(table__game=game, entrant__player=player)
    return theirs.select_related("entrant__tournament", "table").first()
