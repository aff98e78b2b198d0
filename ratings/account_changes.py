"""A player's ratings, when they export their data or delete their account."""

from accounts.models import Player
from ratings.models import RatedGame


def forget(player: Player, **_: object) -> None:
    player.ratings.all().delete()
    for record, seat in _records(player):
        del record.changes[seat]
        record.save(update_fields=["changes"])


def export(player: Player, **_: object) -> dict[str, object]:
    ratings = player.ratings.order_by("title").values("title", "figure", "mu", "sigma", "games")
    changes = [
        {
            "game": record.game.name,
            "before": record.changes[seat][0],
            "after": record.changes[seat][1],
        }
        for record, seat in _records(player)
    ]
    return {"ratings": list(ratings), "rating_changes": changes}


def _records(player: Player) -> list[tuple[RatedGame, str]]:
    """Each game that moved the player's rating, with their key in its changes."""
    seats = {game: str(seat) for game, seat in player.started_seats.values_list("game", "number")}
    records = RatedGame.objects.filter(game__seats__starter=player).select_related("game")
    return [
        (record, seats[record.game_id])
        for record in records.order_by("finished_at", "pk")
        if seats[record.game_id] in record.changes
    ]
