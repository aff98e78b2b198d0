"""Change or erase the words that a tournament's organisers put on its games."""

from collections.abc import Mapping

from django.db.models import Q, QuerySet

from accounts.models import Player
from games.announcements import Kind
from games.models import Game, Remark, Seat

_WITH_REASONS = (Kind.ACT.value, Kind.ACT_AT_OWN_TABLE.value)


def rename(games: QuerySet[Game], name: str) -> None:
    games.exclude(tournament_name="").update(tournament_name=name)


def number_namesakes(games: QuerySet[Game], numbers: Mapping[int, int]) -> None:
    """`numbers` is by player. Anyone else loses theirs."""
    seats = Seat.objects.filter(Q(starter__in=numbers) | ~Q(namesake_number=0), game__in=games)
    for pk, starter, had in seats.values_list("pk", "starter", "namesake_number"):
        if (number := numbers.get(starter, 0)) != had:
            Seat.objects.filter(pk=pk).update(namesake_number=number)


def readdress(games: QuerySet[Game], url: str) -> None:
    games.exclude(tournament_name="").update(tournament_url=url)


def erase(games: QuerySet[Game], *, name: str, url: str) -> None:
    """A running game takes `name` and `url` until `refereeing.detach_from_tournament` frees it."""
    labelled = games.exclude(tournament_name="")
    labelled.update(tournament_name=name, tournament_url=url)
    labelled.exclude(status=Game.Status.RUNNING).update(tournament_name="", tournament_url="")
    erase_reasons(games)


def erase_reasons(games: QuerySet[Game], by: Player | None = None) -> None:
    """Those of one organiser, or of all."""
    given = Remark.objects.filter(game__in=games, kind__in=_WITH_REASONS)
    remarks = list(given.filter(about=by) if by else given)
    for remark in remarks:
        remark.arguments["why"] = ""
    Remark.objects.bulk_update(remarks, ["arguments"], batch_size=200)
