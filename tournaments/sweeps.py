"""Find whatever any event has due. Running it twice, or two at once, does no harm."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone

from accounts import limits
from games.errors import RequestError
from games.models import Game
from games.play.locking import describe_fault
from tournaments import draws, entries, posting, rounds
from tournaments.models import Call, Round, Table, Tournament
from tournaments.organiser import cancellation
from tournaments.organiser.overview import Concern, Health
from tournaments.results import Results, locked

logger = logging.getLogger(__name__)

CHECK_IN = timedelta(days=2)
BATCH = 25
_ROUND_UP, _WEEK = timedelta(hours=1), timedelta(days=7)
# These hold up the whole event or a person, so they do not wait for the day's one mail.
_PRESSING = ("seating", "start", "message")


def sweep(now: datetime) -> None:
    live = Tournament.objects.filter(fault="", status__in=("entry", "running"))
    due = Q(game=None) | Q(game__status=Game.Status.FINISHED)
    due |= Q(round__hard_end__lte=now, game__played_out=False)
    open_tables = Table.objects.filter(settled=False, round__status=Round.Status.RUNNING)
    tables = open_tables.filter(due, round__tournament__in=live).order_by("pk")
    batch = list(tables.select_related("round__tournament", "game")[:BATCH])
    for table in batch:
        with _set_aside_on_failure(event := table.round.tournament):
            if table.game is None:
                rounds.open_table(event, table, now)
            elif table.game.status == Game.Status.FINISHED:
                rounds.settle(event, table)
            else:
                rounds.call_time(table, now)
    if len(batch) == BATCH:
        posting.wake()  # To the back of the queue, so that bots and the clock keep their turn.

    for event in Tournament.objects.filter(fault="", redraw_at__isnull=False):
        with _set_aside_on_failure(event):
            if event.status == Tournament.Status.CANCELLED:
                cancellation.clear_up(event, now)
            else:
                draws.catch_up(event)

    idle = live.filter(status="running").exclude(
        Exists(open_tables.filter(round__tournament=OuterRef("pk")))
    )
    of_event = Round.objects.filter(tournament=OuterRef("pk"))
    awaits_organiser = Exists(of_event.filter(status="draft")) & ~Exists(
        of_event.filter(status="running")
    )
    for event in idle.filter(Q(self_starting=True) | Q(publish_at__lte=now) | ~awaits_organiser):
        with _set_aside_on_failure(event):
            rounds.move_on(event, now)

    unheard = Exists(Call.objects.filter(tournament=OuterRef("pk"), passed_on=False))
    for event in Tournament.objects.filter(Q(pk__in=live, look_at__lte=now) | Q(unheard, fault="")):
        with _set_aside_on_failure(event):
            with locked(event) as event:
                _start_when_due(event, now)
            _tell_organisers(event, now)


def put_back_hard_ends(span: timedelta, **signal: object) -> None:
    """Or bots would play out the games that nobody could play while the site was down."""
    Round.objects.filter(status=Round.Status.RUNNING).update(hard_end=F("hard_end") + span)


def _start_when_due(event: Tournament, now: datetime) -> None:
    if event.status != Tournament.Status.ENTRY:
        return
    if event.needs_check_in and not event.check_in_open and now >= event.starts_at - CHECK_IN:
        # Everyone is owed the whole time to answer, even if that puts the start back.
        event.starts_at = max(event.starts_at, now + CHECK_IN - _ROUND_UP)
        event.save(update_fields=["starts_at"])
        entries.open_check_in(event)
    if event.self_starting and now >= event.starts_at:
        # With too few entrants it waits, and the organisers are told that the date has come.
        with suppress(RequestError), locked(event) as fresh:
            rounds.start(fresh, now)
        event.refresh_from_db()


def _tell_organisers(event: Tournament, now: datetime) -> None:
    calls = list(event.calls.filter(passed_on=False).values_list("pk", flat=True))
    # The clock deals with an overdue turn within hours, so that alone is worth no mail.
    concerns = [c for c in Health(Results(event), now).concerns if c.kind != "overdue"]
    with locked(event):
        # Unless something has asked for another look since this one began.
        unchanged = Tournament.objects.filter(pk=event.pk, look_at=event.look_at)
        unchanged.update(look_at=now + _ROUND_UP)
        event.calls.filter(pk__in=calls).update(passed_on=True)
        _post_round_ups(event, concerns, now)


def _post_round_ups(event: Tournament, concerns: list[Concern], now: datetime) -> None:
    week = (now - event.starts_at) // _WEEK if event.status == Tournament.Status.RUNNING else 0
    for organiser in event.organisers.select_related("player"):
        if week > 0:
            posting.round_up(organiser, f"week:{week}", weekly=True)
        new = [concern for concern in concerns if concern.key not in organiser.told_of]
        pressing = any(concern.kind in _PRESSING for concern in new)
        daily = f"round-up:{organiser.pk}"
        if new and (pressing or limits.allow(daily, limit=1, per=timedelta(hours=23))):
            posting.round_up(organiser, f"{now:%FT%T}:{new[0].key}", weekly=False)
            organiser.told_of = [concern.key for concern in concerns]
            organiser.save(update_fields=["told_of"])


@contextmanager
def _set_aside_on_failure(event: Tournament) -> Iterator[None]:
    try:
        yield
    except (OperationalError, InterfaceError):
        raise
    except Exception as error:
        logger.exception("Event %s is set aside", event.pk)
        Tournament.objects.filter(pk=event.pk).update(fault=describe_fault(error))
        text = "Something went wrong, and the event waits for the site's staff. Its games go on."
        for organiser in event.organisers.select_related("player"):
            cause = f"fault:{timezone.now():%F}"
            posting.notice(event, organiser.player, cause, "set aside", text)
