"""How reliably and how quickly people play their turns. Nothing here is a secret."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Window
from django.db.models.functions import RowNumber

from accounts.models import Player
from games.engines import registry
from games.errors import RequestError
from games.models import Channel, Hand, Order, Seat

# Reliability is judged on this many recent games, once they hold this many turns.
RECENT_GAMES = 20
MIN_TURNS = 20


@dataclass(frozen=True)
class Awaited:
    label: str
    seat: int
    player: int
    name: str
    since: datetime
    deadline: datetime | None
    vacation_until: datetime | None
    covered_until: datetime | None


def reliability(player: Player) -> int | None:
    """The percentage of turns in games with other people that the player made themselves."""
    return reliabilities([player.pk]).get(player.pk)


def reliabilities(player_ids: Collection[int]) -> dict[int, int]:
    """The same for many players at once. Those with too short a record are left out."""
    seats = Seat.objects.filter(starter__in=player_ids, game__rated=True, turns__gt=0)
    aged = seats.annotate(age=Window(RowNumber(), partition_by="starter", order_by="-pk"))
    recent = aged.filter(age__lte=RECENT_GAMES).values_list("starter", "turns", "turns_by_others")
    asked: Counter[int] = Counter()
    made: Counter[int] = Counter()
    for player, turns, missed in recent:
        asked[player] += turns
        made[player] += turns - missed
    return {who: 100 * made[who] // turns for who, turns in asked.items() if turns >= MIN_TURNS}


def require_reliability(player: Player, least: int, what: str) -> None:
    """Someone with no record yet is let in, or they could never earn one."""
    if least and (figure := reliability(player)) is not None and figure < least:
        raise RequestError(
            f"{what} asks for a reliability of {least}%, and yours is {figure}%. "
            "Turns made on time in other games will raise it."
        )


def seats(games: Collection[int]) -> dict[int, list[Seat]]:
    found = defaultdict(list)
    for seat in Seat.objects.filter(game__in=games).select_related("player"):
        found[seat.game_id].append(seat)
    return found


def awaited(games: Collection[int]) -> dict[int, list[Awaited]]:
    """The people whom each game is waiting for."""
    hands = Hand.objects.filter(awaited=True, seat__game__in=games, seat__bot="")
    columns = ("seat__number", "seat__player", "seat__player__name", "asked_at", "deadline")
    away = ("seat__vacation_until", "seat__covered_until")
    rows = hands.values_list(
        "seat__game", "seat__game__title", "phase__label_phrase", *columns, *away
    )
    found = defaultdict(list)
    for game, title, label, *row in rows:
        found[game].append(Awaited(registry.find(title).in_words(label), *row))
    return found


def response_times(games: Collection[int], most: int) -> list[tuple[int, timedelta]]:
    """Each recent turn's player and how long they took. A missed turn took all its time."""
    channels = [*Channel.of_people(), Channel.DEADLINE]
    made = Order.objects.filter(hand__seat__game__in=games, channel__in=channels).order_by("-pk")
    rows = made.values_list("hand__seat__player", "hand__asked_at", "submitted_at")[:most]
    return [(who, max(end - start, timedelta(0))) for who, start, end in rows if who and end]
