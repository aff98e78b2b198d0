"""Leaderboards in the JSON API."""

from django.http import HttpRequest
from ninja import Field, P, QueryEx, Router, Schema
from ninja.errors import HttpError

from games.api.schemas import Problem
from games.engines import registry
from games.engines.core.errors import OptionError
from ratings import leaderboards

router = Router()


class LeaderOut(Schema):
    rank: int | None = Field(..., description="Null while the rating is provisional.")
    player: int
    name: str
    rating: int
    games: int
    reliability: int | None = Field(..., description="A percentage; null with too few turns.")


class LeaderboardOut(Schema):
    title: str
    count: int
    players: list[LeaderOut]


@router.get("leaderboards/{title}", response={200: LeaderboardOut, 404: Problem})
def get_leaderboard(
    request: HttpRequest,
    title: str,
    provisional: bool = False,
    limit: QueryEx[int, P(ge=1, le=200)] = 100,
    offset: QueryEx[int, P(ge=0, lt=2**31)] = 0,
) -> dict[str, object]:
    """A title's ranked players, best first, or else those whose rating is provisional."""
    try:
        title = registry.find(title).id
    except OptionError as error:
        raise HttpError(404, str(error)) from error
    board = leaderboards.board(title, provisional=provisional)
    players = leaderboards.rows(board, offset=offset, limit=limit, signed_in=True)
    return {"title": title, "count": board.count(), "players": players}
