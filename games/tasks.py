"""Celery tasks. Each looks in the database for its work, so a lost or doubled one does no harm."""

from datetime import timedelta

from celery import shared_task
from django.db.models import Exists, OuterRef
from django.utils import timezone

from games import account_deletion, bot_levels, enqueue
from games.clock import ticking
from games.models import Hand, Phase
from games.play import bots, phases, thinking
from games.play.locking import set_aside_on_failure

SWEEP_BATCH = 200
# A quick bot that has been due for less than this is probably playing already.
BOT_GRACE = timedelta(seconds=2)


@shared_task(name="games.resolve")
def resolve(game_id: int) -> None:
    with set_aside_on_failure(game_id):
        phases.resolve(game_id, timezone.now())


@shared_task(name="games.bots")
def play_bots(game_id: int) -> None:
    with set_aside_on_failure(game_id):
        bots.take_quick_turns(game_id)


@shared_task(name="games.think")
def think() -> None:
    """Beat runs this too, so it needs no sweep."""
    thinking.run_next_job(timezone.now())


@shared_task(name="games.clock")
def clock() -> None:
    ticking.tick(timezone.now())


@shared_task(name="games.sweep")
def sweep() -> None:
    """Do the work of any task that was lost."""
    live = Phase.objects.filter(game__fault="").values_list("game_id", flat=True)
    closed = live.filter(closed_at__isnull=False, resolved_at=None).order_by("closed_at")
    for game_id in list(closed[:SWEEP_BATCH]):
        resolve(game_id)
    now = timezone.now()
    due = live.filter(bots_due=True).exclude(opened_at__range=(now - BOT_GRACE, now))
    quick = Hand.objects.filter(phase=OuterRef("pk"), awaited=True, seat__bot__in=bot_levels.QUICK)
    for game_id in due.filter(Exists(quick)).order_by("opened_at")[:SWEEP_BATCH]:
        enqueue.bots(game_id)
    account_deletion.enqueue_unfinished()
