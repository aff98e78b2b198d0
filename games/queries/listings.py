"""Listed games, as anyone may see them before sitting down or watching."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, Prefetch, QuerySet, Subquery

from accounts.models import Player
from games.engines import registry
from games.engines.core.options import described
from games.models import Game, Phase, Seat
from games.queries.hosting import exclusions
from games.queries.names import names_with_levels


@dataclass(frozen=True)
class ListedSeat:
    name: str
    profile: int | None
    filled: bool
    free: bool  # not filled, and not kept for someone who was invited
    is_me: bool


@dataclass(frozen=True)
class Listing:
    name: str
    url: str
    public: bool
    title: str
    settings: list[str]
    pace: str
    length: str
    label: str
    least_reliability: int
    seats: list[ListedSeat]

    @property
    def free(self) -> int:
        return sum(seat.free for seat in self.seats)

    @property
    def has_me(self) -> bool:
        return any(seat.is_me for seat in self.seats)


def open_tables(viewer: Player | None = None) -> QuerySet[Game]:
    free = Seat.objects.filter(game=OuterRef("pk"), player=None, bot="", invited="")
    games = _listed(viewer).filter(Exists(free), status=Game.Status.OPEN)
    return games.exclude(removals__player=viewer) if viewer else games


def running_tables(viewer: Player | None = None) -> QuerySet[Game]:
    return _listed(viewer).filter(status=Game.Status.RUNNING)


def _listed(viewer: Player | None) -> QuerySet[Game]:
    games = _games().filter(public=True)
    return games.exclude(exclusions.kept_from(viewer)) if viewer else games


def listing_by_id(game_id: int, viewer_id: int | None) -> Listing:
    """For a game that the viewer is already known to be allowed into."""
    return listing(_games().get(pk=game_id), viewer_id)


def listing(game: Any, viewer_id: int | None) -> Listing:
    """`game` comes from `open_tables` or `running_tables`."""
    title, seats = registry.find(game.title), list(game.seats.all())
    waits, bots = title.typical_waits(game.options, len(seats)), sum(bool(s.bot) for s in seats)
    settings = [value or label for label, value in described(title.options, game.options)]
    if (kind := title.kind(game.options)) and kind.name not in settings:
        settings.append(kind.name)
    return Listing(
        name=game.name,
        url=game.get_absolute_url(),
        public=game.public,
        title=title.name,
        settings=settings,
        pace=game.pace.in_words(),
        length=game.pace.length_in_words(waits, len(seats) - bots, bots),
        label=title.in_words(game.label or ""),
        least_reliability=game.least_reliability,
        seats=listed_seats(seats, viewer_id),
    )


def listed_seats(seats: list[Seat], viewer_id: int | None) -> list[ListedSeat]:
    return [
        ListedSeat(
            name=name,
            profile=seat.player.pk if seat.player and seat.player.is_active else None,
            filled=seat.filled,
            free=not seat.filled and not seat.invited,
            is_me=viewer_id is not None and seat.player_id == viewer_id,
        )
        for seat, name in zip(seats, names_with_levels(seats), strict=True)
    ]


def with_players(games: QuerySet[Game]) -> QuerySet[Game]:
    return games.prefetch_related(Prefetch("seats", Seat.objects.select_related("player")))


def _games() -> QuerySet[Game]:
    present = Phase.objects.filter(game=OuterRef("pk"), number=OuterRef("phase_number"))
    games = Game.objects.annotate(label=Subquery(present.values("label_phrase")))
    # By id alone, PostgreSQL would walk back through finished games, and not use `listed_games`.
    return with_players(games.order_by("-created_at", "-pk"))
