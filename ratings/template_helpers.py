"""Ratings for the pages of `games`, whose views may not import them."""

from games.queries.table import TableView
from ratings import leaderboards


def rated_result(table: TableView) -> dict[str, object]:
    """Each standing of a finished game, with what it did to a rating."""
    changes = leaderboards.changes(table.id)
    rows = [(standing, (changes or {}).get(standing.seat)) for standing in table.standings]
    corrected = any(standing.played_place for standing in table.standings)
    return {"rows": rows, "pending": changes is None, "corrected": corrected}


GLOBALS = {"rated_result": rated_result, "ratings_of": leaderboards.ratings_of}
