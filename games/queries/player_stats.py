"""A player's finished games: the totals, and those that a viewer may open."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import Player
from games.engines import registry
from games.engines.core.contract import Title
from games.models import Game, Seat
from games.queries import listings, wins

FAVOURITES = 3


@dataclass(frozen=True)
class Favourite:
    character: str
    played: int
    won: int


@dataclass(frozen=True)
class TitleStats:
    title: Title
    played: int
    won: int
    favourites: list[Favourite]


@dataclass(frozen=True)
class FinishedGame:
    name: str
    url: str
    title: str
    at: datetime | None
    place: int
    won: bool
    void: bool
    by_bot: bool
    character: str
    rivals: list[listings.ListedSeat]

    @property
    def seats(self) -> int:
        return len(self.rivals) + 1


def is_newcomer(title_id: str, player: Player) -> bool:
    """Whether they have yet to finish a game of this title."""
    finished = player.seats.filter(game__title=title_id, game__status=Game.Status.FINISHED)
    return not finished.exists()


def stats(player: Player) -> list[TitleStats]:
    """The most played first. Solo and void games do not count."""
    played: defaultdict[str, Counter[str]] = defaultdict(Counter)
    won: defaultdict[str, Counter[str]] = defaultdict(Counter)
    seats = player.seats.filter(game__status=Game.Status.FINISHED, game__solo=False)
    of_game = (f"game__{name}" for name in ("title", "result", "corrected_places", "void"))
    seats = seats.select_related("game").only("player", "number", "bot", *of_game)
    for seat in seats.filter(game__void=False):
        title, character = seat.game.title, _character(seat.game, seat)
        played[title][character] += 1
        won[title][character] += wins.is_win(seat.game, seat)
    records = (_title_stats(registry.find(title), played[title], won[title]) for title in played)
    return sorted(records, key=lambda record: (-record.played, record.title.id))


def _title_stats(title: Title, played: Counter[str], won: Counter[str]) -> TitleStats:
    best = sorted(filter(None, played), key=lambda name: (-played[name], -won[name], name))
    favourites = [Favourite(name, played[name], won[name]) for name in best[:FAVOURITES]]
    return TitleStats(title, played.total(), won.total(), favourites)


def finished_games(player: Player, *, viewer: Player) -> QuerySet[Game]:
    """Only those that `access.find` would open to the viewer."""
    theirs = Seat.objects.filter(Q(player=viewer) | Q(owner=viewer), game=OuterRef("pk"))
    games = Game.objects.filter(status=Game.Status.FINISHED, solo=False, seats__player=player)
    visible = games.filter(Q(public=True) | Q(host=viewer) | Exists(theirs))
    return listings.with_players(visible.order_by("-finished_at", "-pk"))


def finished_game(game: Game, player: Player) -> FinishedGame:
    seats = list(game.seats.all())
    seat = next(seat for seat in seats if seat.player_id == player.pk)
    return FinishedGame(
        name=game.name,
        url=game.get_absolute_url(),
        title=registry.find(game.title).name,
        at=game.finished_at,
        place=wins.place(game, seat),
        won=wins.is_win(game, seat),
        void=game.void,
        by_bot=bool(seat.bot),
        character=_character(game, seat),
        rivals=[other for other in listings.listed_seats(seats, player.pk) if not other.is_me],
    )


def _character(game: Game, seat: Seat) -> str:
    return str(next(row["character"] for row in game.standings if row["seat"] == seat.number))
