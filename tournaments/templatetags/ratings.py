"""Ratings for the pages of `games`, which does not know of them."""

from typing import Any

from django import template

from games.queries.table import TableView
from ratings import leaderboards

register = template.Library()


@register.simple_tag
def ratings_of(player_id: int) -> list[leaderboards.PlayerRating]:
    return leaderboards.ratings_of(player_id)


@register.simple_tag
def rated_result(table: TableView) -> dict[str, object]:
    """Each standing of a finished game, with what it did to a rating."""
    changes = leaderboards.changes(table.id)
    result: Any = table.result
    by_place = [(changes or {}).get(row["seat"]) for row in result["standings"]]
    return {
        "rows": list(zip(table.standings, by_place, strict=True)),
        "pending": changes is None,
    }
