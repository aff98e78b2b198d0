"""Announce who won a tournament, and tell the same people whenever that changes."""

from typing import TypedDict

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import Player
from games.engines.core.phrases import Phrase, phrase
from tournaments import channel, notices
from tournaments.locking import last_logged, locked
from tournaments.models import Entrant, LoggedAction, Tournament
from tournaments.results import Results
from tournaments.standings.points import format_points


class Told(TypedDict):
    """As kept in `Tournament.champions_told`."""

    winners: list[int]  # ids of entrants
    entrants: list[int]
    organisers: list[int]  # ids of players, who may since have stopped organising


def announce(results: Results, seen: int | None) -> None:
    """`seen` is the last logged action that `results` allows for. The caller holds the lock."""
    tournament, told = results.tournament, _audience(results, None)
    _tell(results, told, "finished", "placed", phrase("finished", winners=told["winners"]))
    channel.post(tournament, channel.RESULT)
    _remember(tournament, told, seen)


def to_check() -> QuerySet[Tournament]:
    """Everything that can change a finished tournament's standings is in its log."""
    newer = LoggedAction.objects.filter(tournament=OuterRef("pk"), pk__gt=OuterRef("log_checked"))
    finished = Tournament.objects.filter(status=Tournament.Status.FINISHED, fault="")
    return finished.filter(Q(champions_told__isnull=True) | Q(Exists(newer))).order_by("-pk")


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
            _tell(results, told, f"champion:{seen}", "placed-again", news)
            channel.post(tournament, channel.CHAMPION, seen or 0)
        _remember(tournament, told, seen)


def _audience(results: Results, before: Told | None) -> Told:
    entrants = {entrant.pk for entrant in results.field}
    organisers = set(results.tournament.organisers.values_list("player", flat=True))
    if before:
        entrants.update(before["entrants"])
        organisers.update(before["organisers"])
    winners = [entrant.pk for entrant in results.champions]
    return {"winners": winners, "entrants": sorted(entrants), "organisers": sorted(organisers)}


def _tell(results: Results, told: Told, cause: str, with_rank: str, news: Phrase) -> None:
    """An organiser who played gets only the entrant's mail, since both have one cause."""
    tournament, entrants = results.tournament, set(told["entrants"])
    for row in results.standings:
        if row.entrant in entrants:
            entrant, points = results.entrants[row.entrant], format_points(row.points)
            own = {"rank": row.rank, "points": points, "entrants": len(results.standings)}
            notice = phrase(with_rank, **news["arguments"], **own)
            is_ranked = entrant.status == Entrant.Status.ENTERED
            notices.to_entrants(tournament, [entrant], cause, notice if is_ranked else news)
    for organiser in Player.objects.filter(pk__in=told["organisers"]):
        notices.to_player(tournament, organiser, cause, news)


def _remember(tournament: Tournament, told: Told, seen: int | None) -> None:
    Tournament.objects.filter(pk=tournament.pk).update(champions_told=told, log_checked=seen or 0)
