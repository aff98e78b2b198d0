"""Slow work: hints, and the turns of bots that search. Nothing else waits behind it.

Whoever takes a piece leases its row first, so that no number of wake-ups or workers repeats it.
"""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Q, QuerySet

from games import levels, wake
from games.models import Hand, Hint
from games.play import bots, hints
from games.play.locking import set_aside_on_failure
from games.reading.outcome import Outcome

# After this long, whoever took a piece is presumed dead.
LEASE = timedelta(minutes=1)
_SWITCH_SECONDS = 0.001

_in_a_request = threading.Lock()
_usual_switch = sys.getswitchinterval()
_thinkers: set[int] = set()
_counting = threading.Lock()


def do_next(now: datetime) -> None:
    """One piece, so that games take turns. Hints go first, since a person is waiting."""
    if hint_id := _take(_hints(now), now):
        _call_for_more(now)
        with _giving_way():
            hints.work_out(hint_id)
    elif hand_id := _take(_hands(now), now):
        _call_for_more(now)
        hand = Hand.objects.select_related("phase__game", "seat", "order").get(pk=hand_id)
        with set_aside_on_failure(hand.phase.game_id), _giving_way():
            bots.take_turn(hand.phase.game, hand.phase, hand)
        Hand.objects.filter(pk=hand_id).update(leased_until=None)


def hurry(outcome: Outcome, now: datetime) -> None:
    """Work a hint out within its request. One at a time, so that pages keep their threads."""
    if not outcome.hint:
        return
    if not _in_a_request.acquire(blocking=False):
        wake.thinker()
        return
    try:
        if _take(_hints(now).filter(pk=outcome.hint), now):
            with _giving_way():
                hints.work_out(outcome.hint)
    finally:
        _in_a_request.release()


def _hints(now: datetime) -> QuerySet[Hint]:
    return Hint.objects.filter(_free(now), advice__isnull=True)


def _hands(now: datetime) -> QuerySet[Hand]:
    due = Hand.objects.filter(_free(now), awaited=True, phase__bots_due=True, phase__game__fault="")
    return due.exclude(seat__bot__in=("", *levels.QUICK))


def _free(now: datetime) -> Q:
    return Q(leased_until=None) | Q(leased_until__lte=now)


def _take(due: QuerySet[Any], now: datetime) -> int | None:
    while pk := due.order_by("asked_at", "pk").values_list("pk", flat=True).first():
        # With no join, so that the one UPDATE both checks and takes.
        if due.model._default_manager.filter(_free(now), pk=pk).update(leased_until=now + LEASE):
            return int(pk)
    return None


def _call_for_more(now: datetime) -> None:
    """Before thinking, so that an idle worker can start on the next piece."""
    if _hints(now).exists() or _hands(now).exists():
        wake.thinker()


@contextmanager
def _giving_way() -> Iterator[None]:
    """Other threads give up the GIL at each query, and would wait 5 ms each time to get it back."""
    with _counting:
        _thinkers.add(threading.get_ident())
        sys.setswitchinterval(_SWITCH_SECONDS)
    try:
        yield
    finally:
        with _counting:
            _thinkers.discard(threading.get_ident())
            if not _thinkers:
                sys.setswitchinterval(_usual_switch)
