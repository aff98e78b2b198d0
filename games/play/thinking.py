"""Slow work: hints, and the turns of bots that search. Nothing else waits behind it.

Whoever takes a piece leases its row first, so that no number of wake-ups or workers repeats it.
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
from games.play import bots, hints, shares
from games.play.locking import set_aside_on_failure
from games.queries.outcome import Outcome

# After this long, whoever took a piece is presumed dead.
LEASE = timedelta(minutes=1)
_SWITCH_SECONDS = 0.001
_ASKER, _HOST = "hand__seat__player", "phase__game__host"

_in_a_request = threading.Lock()
_usual_switch = sys.getswitchinterval()
_thinkers: set[int] = set()
_counting = threading.Lock()


class _Piece(NamedTuple):
    player_id: int | None  # who is charged for it
    is_hint: bool
    pk: int


def do_next(now: datetime) -> None:
    """One piece, for whoever has had least thinking lately, however many games they have."""
    while pieces := list(_first_of_each(now)):
        had = {piece.player_id: shares.used(piece.player_id) for piece in pieces}
        # Between equals a hint goes first, since a person is waiting.
        piece = min(pieces, key=lambda p: (had[p.player_id], not p.is_hint, p.pk))
        if _take(Hint if piece.is_hint else Hand, piece.pk, now):
            _call_for_more(now)
            (_give_hint if piece.is_hint else _play_turn)(piece.pk, piece.player_id)
            return


def hurry(outcome: Outcome, now: datetime) -> None:
    """Work a hint out within its request. One at a time, so that pages keep their threads."""
    if not outcome.hint:
        return
    if not _in_a_request.acquire(blocking=False):
        enqueue.thinker()
        return
    try:
        asker = _hints(now).filter(pk=outcome.hint).values_list(_ASKER, flat=True).first()
        if asker and _take(Hint, outcome.hint, now):
            _give_hint(outcome.hint, asker)
    finally:
        _in_a_request.release()


def _first_of_each(now: datetime) -> Iterator[_Piece]:
    """Each player's oldest hint, and the oldest turn in the games that they host."""
    for is_hint, due, player in ((True, _hints(now), _ASKER), (False, _hands(now), _HOST)):
        for player_id, pk in due.order_by().values_list(player).annotate(Min("pk")):
            yield _Piece(player_id, is_hint, pk)


def _give_hint(pk: int, player_id: int | None) -> None:
    with shares.charged_to(player_id), _giving_way():
        hints.work_out(pk)


def _play_turn(pk: int, player_id: int | None) -> None:
    hand = Hand.objects.select_related("phase__game", "seat", "order").get(pk=pk)
    with set_aside_on_failure(hand.phase.game_id), shares.charged_to(player_id), _giving_way():
        bots.take_turn(hand.phase.game, hand.phase, hand)
    Hand.objects.filter(pk=pk).update(leased_until=None)


def _hints(now: datetime) -> QuerySet[Hint]:
    return Hint.objects.filter(_free(now), advice__isnull=True)


def _hands(now: datetime) -> QuerySet[Hand]:
    due = Hand.objects.filter(_free(now), awaited=True, phase__bots_due=True, phase__game__fault="")
    return due.exclude(seat__bot__in=("", *bot_levels.QUICK))


def _free(now: datetime) -> Q:
    return Q(leased_until=None) | Q(leased_until__lte=now)


def _take(model: type[Hint | Hand], pk: int, now: datetime) -> bool:
    # With no join, so that the one UPDATE both checks and takes.
    return bool(model.objects.filter(_free(now), pk=pk).update(leased_until=now + LEASE))


def _call_for_more(now: datetime) -> None:
    """Before thinking, so that an idle worker can start on the next piece."""
    if _hints(now).exists() or _hands(now).exists():
        enqueue.thinker()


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
