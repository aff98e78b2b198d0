"""Announce who won a tournament, and tell the same people whenever that changes."""

from typing import TypedDict

from django.db.models import QuerySet

from accounts.models import Player
from games.engines.core.phrases import Phrase, phrase
from tournaments import channel, notices
from tournaments.locking import last_logged, locked
from tournaments.models import Entrant, Tournament
from tournaments.results import Results
from tournaments.standings.points import format_points

# The kinds of each notice that add the reader's rank: with their points, and without.
_WITH_RANK = {
    "finished": ("placed", "ranked"),
    "champion-changed": ("placed-again", "ranked-again"),
}


class Told(TypedDict):
    """As kept in `Tournament.champions_told`."""

    winners: list[int]  # ids of entrants
    entrants: list[int]
    organisers: list[int]  # ids of players, who may since have stopped organising


def announce(results: Results) -> None:
    """The caller holds the lock."""
    tournament, told = results.tournament, _audience(results, None)
    _tell(results, told, "finished", phrase("finished", winners=told["winners"]))
    channel.post(tournament, channel.RESULT)
    _remember(tournament, told)


def put_in_doubt(tournament: Tournament) -> None:
    """Call it, under the lock, after any act that may change a finished tournament's standings."""
    finished = Tournament.objects.filter(pk=tournament.pk, status=Tournament.Status.FINISHED)
    finished.update(champions_in_doubt=True)


def to_check() -> QuerySet[Tournament]:
    in_doubt = Tournament.objects.filter(champions_in_doubt=True, fault="")
    return in_doubt.filter(status=Tournament.Status.FINISHED).order_by("-pk")


def check(tournament: Tournament) -> None:
    """The caller holds no lock. A tournament with no record of what was told only gets one."""
    seen, results = last_logged(tournament), Results(tournament)
    with locked(tournament) as fresh:
        if last_logged(fresh) != seen:
            return  # The next sweep looks again.
        before: Told | None = fresh.champions_told
        told = _audience(results, before)
        if before and set(before["winners"]) != set(told["winners"]):
            news = phrase("champion-changed", winners=told["winners"], former=before["winners"])
            _tell(results, told, f"champion:{seen}", news)
            channel.post(tournament, channel.CHAMPION, seen or 0)
        _remember(tournament, told)


def _audience(results: Results, before: Told | None) -> Told:
    entrants = {entrant.pk for entrant in results.field}
    organisers = set(results.tournament.organisers.values_list("player", flat=True))
    if before:
        entrants.update(before["entrants"])
        organisers.update(before["organisers"])
    winners = [entrant.pk for entrant in results.champions]
    return {"winners": winners, "entrants": sorted(entrants), "organisers": sorted(organisers)}


def _tell(results: Results, told: Told, cause: str, news: Phrase) -> None:
    """An organiser who played gets only the entrant's mail, since both have one cause."""
    tournament, entrants = results.tournament, set(told["entrants"])
    for row in results.standings:
        if row.entrant in entrants:
            entrant, points = results.entrants[row.entrant], format_points(row.points)
            own: dict[str, int | str] = {"rank": row.rank, "entrants": len(results.standings)}
            with_points, without = _WITH_RANK[news["kind"]]
            notice = phrase(without, **news["arguments"], **own)
            if results.is_ranked_by_points(row.entrant):
                notice = phrase(with_points, **notice["arguments"], points=points)
            is_ranked = entrant.status == Entrant.Status.ENTERED
            notices.to_entrants(tournament, [entrant], cause, notice if is_ranked else news)
    for organiser in Player.objects.filter(pk__in=told["organisers"]):
        notices.to_player(tournament, organiser, cause, news)


def _remember(tournament: Tournament, told: Told) -> None:
    Tournament.objects.filter(pk=tournament.pk).update(
        champions_told=told, champions_in_doubt=False
    )
