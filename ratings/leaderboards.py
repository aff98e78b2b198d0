"""Ratings as anyone may see them: a title's leaderboard, a player's places, a game's changes."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet, Window
from django.db.models.functions import Rank

from games.engines import registry
from games.models import Game, Seat
from games.queries import reliability
from ratings.models import Rating

# With fewer games than this a rating is provisional, and has no rank.
SETTLED_AFTER = 5


@dataclass(frozen=True)
class Row:
    rank: int | None
    player: int
    name: str
    rating: int
    games: int
    reliability: int | None


@dataclass(frozen=True)
class PlayerRating:
    title: str
    rating: int
    games: int
    rank: int | None

    @property
    def games_to_go(self) -> int:
        return SETTLED_AFTER - self.games


@dataclass(frozen=True)
class Change:
    before: int
    after: int
    starter: str  # named only if someone else finished in the seat

    @property
    def signed(self) -> str:
        return f"{self.after - self.before:+}".replace("-", "\N{MINUS SIGN}")


def board(title: str, *, provisional: bool) -> QuerySet[Rating]:
    shown = Rating.objects.filter(title=title, player__is_active=True).order_by("-figure", "pk")
    if provisional:
        return shown.filter(games__lt=SETTLED_AFTER)
    return shown.filter(games__gte=SETTLED_AFTER)


def rows(ratings: QuerySet[Rating], *, offset: int, limit: int, signed_in: bool) -> list[Row]:
    """One page of a leaderboard. Equal figures share a rank, across pages too."""
    ranked = ratings.select_related("player").annotate(rank=Window(Rank(), order_by="-figure"))
    page: Iterable[Any] = ranked[offset : offset + limit]
    reliable = reliability.reliabilities([row.player_id for row in page])
    return [
        Row(
            rank=row.rank if row.games >= SETTLED_AFTER else None,
            player=row.player_id,
            # A name that nobody chose was guessed from the address, and could give it away.
            name=row.player.name if signed_in or row.player.chose_name else "Unnamed player",
            rating=row.figure,
            games=row.games,
            reliability=reliable.get(row.player_id),
        )
        for row in page
    ]


def ratings_of(player_id: int) -> list[PlayerRating]:
    ratings = Rating.objects.filter(player=player_id, title__in=registry.TITLES)
    return [
        PlayerRating(row.title, row.figure, row.games, _rank(row))
        for row in ratings.order_by("-games", "title")
    ]


def _rank(rating: Rating) -> int | None:
    if rating.games < SETTLED_AFTER:
        return None
    return 1 + board(rating.title, provisional=False).filter(figure__gt=rating.figure).count()


def changes(game_id: int) -> dict[int, Change] | None:
    """By seat, for a finished game. None until it has been rated as its result now stands."""
    record = ("rating_record__changes", "rating_record__rulings", "rating_record__stale")
    games = Game.objects.values_list("rated", "rulings", *record)
    rated, rulings, moved, rulings_seen, stale = games.get(pk=game_id)
    if rated and (rulings_seen != rulings or (stale and not moved)):
        return None
    if not moved:
        return {}
    found = {}
    for seat in Seat.objects.filter(game=game_id).select_related("starter"):
        if seat.starter and str(seat.number) in moved:
            before, after = moved[str(seat.number)]
            replaced = seat.starter_id != seat.player_id
            found[seat.number] = Change(before, after, seat.starter.name if replaced else "")
    return found
