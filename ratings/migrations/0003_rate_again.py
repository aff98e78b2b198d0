"""List who was rated in each stored game, and have the sweep work all ratings out again.

The ratings on show stay as they are until the sweep reaches each player's latest game.
"""

from collections import defaultdict
from typing import Any

from django.db import migrations

BATCH = 500
SEAT = ("game", "number", "player", "starter", "owner", "resigned")
TURNS = ("turns", "turns_by_others", "turns_covered")


def list_rated_seats(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    records = apps.get_model("ratings", "RatedGame").objects.using(database)
    seats = apps.get_model("games", "Seat").objects.using(database).exclude(starter=None)
    rated_seat = apps.get_model("ratings", "RatedSeat")
    columns = ("game", "finished_at", "changes", "game__title", "game__result", "game__void")
    done = 0
    while games := list(records.filter(game__gt=done).order_by("game").values(*columns)[:BATCH]):
        theirs = seats.filter(game__gt=done, game__lte=games[-1]["game"])
        by_game = defaultdict(list)
        for seat in theirs.values(*SEAT, *TURNS, "starter__email", "starter__joined"):
            by_game[seat["game"]].append(seat)
        rows = (row for game in games for row in _rows(game, by_game[game["game"]]))
        rated_seat.objects.using(database).bulk_create(rated_seat(**row) for row in rows)
        done = games[-1]["game"]
    records.update(stale=True)


def _rows(game: Any, seats: list[Any]) -> list[dict[str, Any]]:
    """Ranked as played. The sweep then finds the organisers' rulings."""
    places = {
        row["seat"]: row["place"] for row in (game["game__result"] or {}).get("standings", ())
    }
    rated = _rated(game, [seat for seat in seats if seat["number"] in places])
    return [
        {
            "game_id": game["game"],
            "number": seat["number"],
            "player_id": seat["starter"],
            "title": game["game__title"],
            "finished_at": game["finished_at"],
            "forfeited": forfeited,
            "rank": len(places) + 1 if forfeited else places[seat["number"]],
        }
        for seat in (rated if len(rated) > 1 else ())
        for forfeited in [_resigned(seat) or _absent(seat)]
    ]


def _rated(game: Any, seats: list[Any]) -> list[Any]:
    """Those with a change of rating, and those whose change was erased with their account."""
    deleted = [seat for seat in seats if seat["starter__email"].endswith("@deleted.invalid")]
    # Deleting an account resigns its running games, and sets `joined` to that time.
    since = [s for s in deleted if not _resigned(s) or s["starter__joined"] > game["finished_at"]]
    if game["changes"]:
        return [seat for seat in seats if str(seat["number"]) in game["changes"] or seat in since]
    if not game["game__void"]:
        return since
    # It was void before it ended, so nobody was rated, but it may yet be restored.
    unrated = ("@guest.invalid", "@deleted.invalid")
    return [seat for seat in seats if not seat["starter__email"].endswith(unrated)] + since


def _resigned(seat: Any) -> bool:
    in_own_seat = seat["player"] == seat["starter"]
    return bool(seat["resigned"] if in_own_seat else seat["owner"] != seat["starter"])


def _absent(seat: Any) -> bool:
    return bool(3 * seat["turns_by_others"] > seat["turns"] + seat["turns_covered"])


class Migration(migrations.Migration):
    dependencies = [("ratings", "0002_rated_seats"), ("games", "0022_stored_rulings")]

    operations = [migrations.RunPython(list_rated_seats, migrations.RunPython.noop)]
