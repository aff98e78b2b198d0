"""Notice that the site was down, and move every running deadline by as long."""

import logging
import math
from datetime import datetime, timedelta

from django.db import transaction

from games.models import Game, Hand, Heartbeat, MovedBy
from games.play import deadlines
from games.play.locking import locked
from games.reading import timing

logger = logging.getLogger(__name__)

# A shorter gap is a restart or a busy queue, which the grace covers.
OUTAGE = timedelta(minutes=10)
_MINUTE = timedelta(minutes=1)
_BEAT = timedelta(seconds=30)


def beat(now: datetime) -> None:
    last = Heartbeat.objects.get_or_create(pk=1, defaults={"at": now})[0].at
    if now - last < _BEAT:
        return
    # One transaction: a second clock waits here, and so sees no deadline before it has moved.
    with transaction.atomic():
        if Heartbeat.objects.filter(at=last).update(at=now) and now - last > OUTAGE:
            logger.warning("The clock stood still for %s. Deadlines move by as much.", now - last)
            timed = Hand.objects.filter(awaited=True, deadline__isnull=False)
            for game_id in sorted(set(timed.values_list("seat__game", flat=True))):
                with locked(game_id) as game:
                    _give_back(game, last, now)


def _give_back(game: Game, since: datetime, now: datetime) -> None:
    """Return the time in which nobody could play. The caller holds the lock."""
    timed = Hand.objects.filter(phase__game=game, phase__number=game.phase_number)
    for hand in timed.select_related("seat__player"):
        if hand.deadline is None or hand.seat.player is None:
            continue
        start = max(since, deadlines.clock_start(game, hand))
        if start < now:
            lost = _MINUTE * math.ceil(game.pace.time_between(start, now) / _MINUTE)
            hand.extra_time += lost
            later = game.pace.later(hand.deadline - hand.extension, lost)
            if later + hand.extension != hand.deadline:
                hand.deadline, hand.moved_by = later + hand.extension, MovedBy.OUTAGE
            if hand.reminder:
                # It is not sent twice, so the waking hours that it promised start again.
                rested = timing.time_to_act(hand.seat.player, now)
                hand.due_at = max(later + timing.GRACE, rested)
            hand.save()
    deadlines.reset(game, now, MovedBy.OUTAGE)
