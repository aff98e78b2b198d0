"""Find whatever any tournament has due. Running it twice, or two at once, does no harm."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts import limits
from games.announcements import Announcement, Kind
from games.engines.core.phrases import phrase
from games.errors import RequestError
from games.models import Game
from games.play import refereeing
from games.play.locking import describe_fault
from tournaments import draws, enqueue, entries, names, notices, rounds
from tournaments.locking import locked
from tournaments.models import OrganiserMessage, Round, Table, Tournament
from tournaments.news import champions, progress
from tournaments.organiser import cancellation
from tournaments.organiser.overview import Concern, Overview
from tournaments.results import Results
from tournaments.schedule import CHECK_IN, after_check_in

logger = logging.getLogger(__name__)

BATCH = 25
_CHECK_EVERY, _WEEK = timedelta(hours=1), timedelta(days=7)
# These hold up the whole tournament or a person, so they do not wait for the day's one mail.
_PRESSING = ("seating", "start", "message")


def sweep(now: datetime) -> None:
    live = Tournament.objects.filter(fault="", status__in=Tournament.LIVE)
    open_tables = Table.objects.filter(settled=False, round__status=Round.Status.RUNNING)
    _open_or_settle(open_tables.filter(round__tournament__in=live), now)
    # A game that was voided just before its event was called off can then still be restored.
    called_off = Tournament.objects.filter(fault="", status="cancelled")
    voided = Table.objects.filter(settled=False, void=True, game__status=Game.Status.FINISHED)
    _open_or_settle(voided.filter(round__tournament__in=called_off), now)
    _replace_drafts(now)
    playing = Exists(open_tables.filter(round__tournament=OuterRef("pk")))
    _advance(live.filter(status="running").exclude(playing), now)
    _tell_who_goes_on(live.filter(status="running", redraw_at=None).exclude(playing))
    _check(live, now)
    for tournament in champions.to_check()[:BATCH]:
        with _set_aside_on_failure(tournament):
            champions.check(tournament)


def _open_or_settle(tables: QuerySet[Table], now: datetime) -> None:
    due = Q(game=None) | Q(game__status=Game.Status.FINISHED)
    due |= Q(round__hard_end__lte=now, game__played_out=False)
    batch = tables.filter(due).order_by("pk").select_related("round__tournament", "game")[:BATCH]
    for table in batch:
        with _set_aside_on_failure(tournament := table.round.tournament):
            if table.game is None:
                rounds.open_table(tournament, table, now)
            elif table.game.status == Game.Status.FINISHED:
                rounds.settle(tournament, table)
            else:
                refereeing.play_out(table.game, now, Announcement(Kind.TIME_UP))
    if len(batch) == BATCH:
        enqueue.sweep()  # To the back of the queue, so that bots and the clock keep their turn.


def _replace_drafts(now: datetime) -> None:
    for tournament in Tournament.objects.filter(fault="", redraw_at__isnull=False):
        with _set_aside_on_failure(tournament):
            if tournament.status == Tournament.Status.CANCELLED:
                cancellation.release_games(tournament, now)
            else:
                draws.redraw_if_due(tournament)


def _advance(idle: QuerySet[Tournament], now: datetime) -> None:
    its_rounds = Round.objects.filter(tournament=OuterRef("pk"))
    has_draft, running = (Exists(its_rounds.filter(status=s)) for s in ("draft", "running"))
    awaits_organiser = has_draft & ~running
    due = Q(self_starting=True) | Q(publish_at__lte=now) | ~awaits_organiser
    for tournament in idle.filter(due):
        with _set_aside_on_failure(tournament):
            rounds.advance(tournament, now)


def _tell_who_goes_on(idle: QuerySet[Tournament]) -> None:
    """While a draft waits for its organiser, a correction or a withdrawal can change that."""
    for tournament in idle:
        if progress.is_due(tournament):
            with _set_aside_on_failure(tournament), locked(tournament) as fresh:
                progress.tell(fresh)


def _check(live: QuerySet[Tournament], now: datetime) -> None:
    """Once an hour, or when a player has written: start it if due, and mail its organisers."""
    new_messages = OrganiserMessage.objects.filter(tournament=OuterRef("pk"), passed_on=False)
    due = Q(pk__in=live, look_at__lte=now) | Q(Exists(new_messages), fault="")
    for tournament in Tournament.objects.filter(due):
        with _set_aside_on_failure(tournament):
            with locked(tournament) as tournament:
                _start_when_due(tournament, now)
            names.number_seats(tournament, tournament.games())  # An entrant may have a new name.
            _tell_organisers(tournament, now)


def postpone_hard_ends(span: timedelta, **signal: object) -> None:
    """After an outage. Otherwise bots would finish games that nobody was able to play."""
    Round.objects.filter(status=Round.Status.RUNNING).update(hard_end=F("hard_end") + span)


def _start_when_due(tournament: Tournament, now: datetime) -> None:
    if tournament.status != Tournament.Status.ENTRY:
        return
    awaits_check_in = tournament.needs_check_in and not tournament.check_in_open
    if awaits_check_in and now >= tournament.starts_at - CHECK_IN:
        # Everyone is owed the whole time to answer, even if that puts the start back.
        tournament.starts_at = max(tournament.starts_at, after_check_in(now))
        tournament.save(update_fields=["starts_at"])
        entries.open_check_in(tournament)
    if tournament.self_starting and now >= tournament.starts_at:
        # With too few entrants it waits, and the organisers are told that the date has come.
        with suppress(RequestError), locked(tournament) as fresh:
            rounds.start(fresh, now)
        tournament.refresh_from_db()


def _tell_organisers(tournament: Tournament, now: datetime) -> None:
    messages = list(tournament.messages.filter(passed_on=False).values_list("pk", flat=True))
    # The clock deals with an overdue turn within hours, so that alone is worth no mail.
    concerns = [c for c in Overview(Results(tournament), now).concerns if c.kind != "overdue"]
    with locked(tournament):
        # Unless something has asked for another check since this one began.
        unchanged = Tournament.objects.filter(pk=tournament.pk, look_at=tournament.look_at)
        unchanged.update(look_at=now + _CHECK_EVERY)
        tournament.messages.filter(pk__in=messages).update(passed_on=True)
        _queue_summaries(tournament, concerns, now)


def _queue_summaries(tournament: Tournament, concerns: list[Concern], now: datetime) -> None:
    week = (now - tournament.starts_at) // _WEEK
    for organiser in tournament.organisers.select_related("player"):
        if week > 0 and tournament.status == Tournament.Status.RUNNING:
            notices.summary(organiser, f"week:{week}", weekly=True)
        new = [concern for concern in concerns if concern.key not in organiser.told_of]
        pressing = any(concern.kind in _PRESSING for concern in new)
        daily = f"round-up:{organiser.pk}"
        if new and (pressing or limits.allow(daily, limit=1, per=timedelta(hours=23))):
            notices.summary(organiser, f"{now:%FT%T}:{new[0].key}", weekly=False)
            organiser.told_of = [concern.key for concern in concerns]
            organiser.save(update_fields=["told_of"])


@contextmanager
def _set_aside_on_failure(tournament: Tournament) -> Iterator[None]:
    try:
        yield
    except (OperationalError, InterfaceError):
        raise
    except Exception as error:
        logger.exception("Tournament %s is set aside", tournament.pk)
        Tournament.objects.filter(pk=tournament.pk).update(fault=describe_fault(error))
        notices.to_organisers(tournament, f"fault:{timezone.now():%F}", phrase("set-aside"))
