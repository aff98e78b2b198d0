"""Slow work: hints, and the turns of bots that search. Nothing else waits behind it.

Whoever takes a job leases its row first, so that no number of wake-ups or workers repeats it.
"""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Min, Q, QuerySet

from games import bot_levels, enqueue
from games.models import Hand, Hint
from games.play import bots, cpu_usage, hints
from games.play.locking import set_aside_on_failure
from games.queries.outcome import Outcome

# After this long, whoever took a job is presumed dead.
LEASE = timedelta(minutes=1)
_SWITCH_SECONDS = 0.001
_ASKER, _HOST = "hand__seat__player", "phase__game__host"

_in_a_request = threading.Lock()
_usual_switch = sys.getswitchinterval()
_thinkers: set[int] = set()
_thinkers_lock = threading.Lock()


class _Job(NamedTuple):
    player_id: int | None  # who is charged for it
    is_hint: bool
    pk: int


def run_next_job(now: datetime) -> None:
    """One job, for whoever has used least CPU time lately, however many games they have."""
    while jobs := list(_oldest_jobs(now)):
        used = {job.player_id: cpu_usage.used(job.player_id) for job in jobs}
        # Between equals a hint goes first, since a person is waiting.
        job = min(jobs, key=lambda j: (used[j.player_id], not j.is_hint, j.pk))
        if _lease(Hint if job.is_hint else Hand, job.pk, now):
            _enqueue_if_more(now)
            (_give_hint if job.is_hint else _play_turn)(job.pk, job.player_id)
            return


def give_hint_now(outcome: Outcome, now: datetime) -> None:
    """Work a hint out within its request. One at a time, to leave threads free for pages."""
    if not outcome.hint:
        return
    if not _in_a_request.acquire(blocking=False):
        enqueue.thinker()
        return
    try:
        asker = _due_hints(now).filter(pk=outcome.hint).values_list(_ASKER, flat=True).first()
        if asker and _lease(Hint, outcome.hint, now):
            _give_hint(outcome.hint, asker)
    finally:
        _in_a_request.release()


def _oldest_jobs(now: datetime) -> Iterator[_Job]:
    """Each player's oldest hint, and the oldest turn in the games that they host."""
    for is_hint, due, player in ((True, _due_hints(now), _ASKER), (False, _due_hands(now), _HOST)):
        for player_id, pk in due.order_by().values_list(player).annotate(Min("pk")):
            yield _Job(player_id, is_hint, pk)


def _give_hint(pk: int, player_id: int | None) -> None:
    with _thinking_for(player_id):
        hints.compute(pk)


def _play_turn(pk: int, player_id: int | None) -> None:
    hand = Hand.objects.select_related("phase__game", "seat", "order").get(pk=pk)
    game = hand.phase.game
    with set_aside_on_failure(game.pk), _thinking_for(player_id):
        bots.take_turn(game, hand.phase, hand)
    Hand.objects.filter(pk=pk).update(leased_until=None)


def _due_hints(now: datetime) -> QuerySet[Hint]:
    return Hint.objects.filter(_unleased(now), advice__isnull=True)


def _due_hands(now: datetime) -> QuerySet[Hand]:
    due = Hand.objects.filter(
        _unleased(now), awaited=True, phase__bots_due=True, phase__game__fault=""
    )
    return due.exclude(seat__bot__in=("", *bot_levels.QUICK))


def _unleased(now: datetime) -> Q:
    return Q(leased_until=None) | Q(leased_until__lte=now)


def _lease(model: type[Hint | Hand], pk: int, now: datetime) -> bool:
    # With no join, so that the one UPDATE both checks and takes.
    return bool(model.objects.filter(_unleased(now), pk=pk).update(leased_until=now + LEASE))


def _enqueue_if_more(now: datetime) -> None:
    """Before thinking, so that an idle worker can start on the next job."""
    if _due_hints(now).exists() or _due_hands(now).exists():
        enqueue.thinker()


@contextmanager
def _thinking_for(player_id: int | None) -> Iterator[None]:
    """Charge the time to the player, and have Python switch threads more often meanwhile.

    Other threads give up the GIL at each query, and would wait 5 ms each time to get it back.
    """
    with _thinkers_lock:
        _thinkers.add(threading.get_ident())
        sys.setswitchinterval(_SWITCH_SECONDS)
    try:
        with cpu_usage.charged_to(player_id):
            yield
    finally:
        with _thinkers_lock:
            _thinkers.discard(threading.get_ident())
            if not _thinkers:
                sys.setswitchinterval(_usual_switch)
