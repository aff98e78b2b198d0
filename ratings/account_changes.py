"""A player's ratings, when they export their data or delete their account."""

from accounts.batches import batches
from accounts.models import Player
from ratings import recalculation
from ratings.models import RatedGame


def forget(player: Player, **_: object) -> None:
    """The account is closed by now, so a later sweep writes none of this again."""
    with recalculation.locked():
        player.ratings.all().delete()
    seats = _seat_keys(player)
    for records in batches(RatedGame.objects.filter(game__seats__starter=player)):
        with recalculation.locked():
            for record in records:
                if record.changes.pop(seats[record.game_id], None):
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
    seats = _seat_keys(player)
    records = RatedGame.objects.filter(game__seats__starter=player).select_related("game")
    return [
        (record, seats[record.game_id])
        for record in records.order_by("finished_at", "pk")
        if seats[record.game_id] in record.changes
    ]


def _seat_keys(player: Player) -> dict[int, str]:
    return {game: str(seat) for game, seat in player.started_seats.values_list("game", "number")}
