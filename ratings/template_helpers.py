"""Ratings for the pages of `games`, whose views may not import them."""

from typing import Any

from games.queries.table import TableView
from ratings import leaderboards


def rated_result(table: TableView) -> dict[str, object]:
    """Each standing of a finished game, with what it did to a rating."""
    changes = leaderboards.changes(table.id)
    result: Any = table.result
    by_place = [(changes or {}).get(row["seat"]) for row in result["standings"]]
    return {
        "rows": list(zip(table.standings, by_place, strict=True)),
        "pending": changes is None,
    }


GLOBALS = {"rated_result": rated_result, "ratings_of": leaderboards.ratings_of}
