"""Delete an account, and leave every game that it shared whole.

One short transaction closes the account. The rest is done in steps, each of which looks for what
is left to do, so a deletion that is cut off or run twice ends the same.
"""

import logging
import time
from collections.abc import Iterator
from datetime import datetime
from functools import partial
from typing import Any

from celery import shared_task
from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from accounts import erasure, players
from accounts.batches import batches, pausing_for_other_writers
from accounts.models import FORMER_PLAYER, Player
from games.announcements import Announcement, Kind
from games.lobby import leaving
from games.models import Deletion, Delivery, Game, Remark
from games.packs import uploads
from games.play.locking import locked, set_aside_on_failure
from mailroom import enqueue, readdressing

logger = logging.getLogger(__name__)

UNNAMED_PACK = "Unnamed"
TASK = "games.finish_deletions"
# How long the player's request works on a deletion, and then each run of the task.
REQUEST_SECONDS, TASK_SECONDS = 5.0, 0.5

# Both are sent with `player`, so that other apps can delete their data or return it for an export.
# `deleting` is sent outside any transaction, and may be sent more than once.
deleting, exporting = Signal(), Signal()


@transaction.atomic
def delete_account(player: Player, now: datetime) -> None:
    player = players.lock(player)
    if not player.is_deleted:
        erasure.close(player)
        Deletion.objects.create(player=player)
        transaction.on_commit(partial(_work_on, player.pk, now, REQUEST_SECONDS))


def on_deletion_requested(player: Player, **signal: Any) -> None:
    delete_account(player, timezone.now())


def enqueue_unfinished() -> None:
    if Deletion.objects.exists():
        enqueue.after_commit(TASK)


@shared_task(name=TASK)
def finish_deletions() -> None:
    # Chosen at random, so that a deletion that keeps failing holds up no other.
    if deletion := Deletion.objects.order_by("?").first():
        _work_on(deletion.player_id, timezone.now(), TASK_SECONDS)


def _work_on(player_id: int, now: datetime, seconds: float) -> None:
    player, end = Player.objects.get(pk=player_id), time.perf_counter() + seconds
    try:
        with pausing_for_other_writers():
            for _ in _steps(player, now):
                if time.perf_counter() > end:
                    break
    except Exception:
        logger.exception("The deletion of player %s stopped. A sweep will go on with it", player_id)
    else:
        enqueue_unfinished()


def _steps(player: Player, now: datetime) -> Iterator[None]:
    """Yields wherever the work can stop, to be begun again later."""
    addresses = players.addresses(player)
    deleting.send(Player, player=player)
    _remove_addresses_from_unsent_mail(addresses)
    with_pack = player.games_with_own_pack.values_list("pk", flat=True)
    for game_id in sorted({*leaving.games_to_leave(player, addresses), *with_pack}):
        with set_aside_on_failure(game_id):
            with locked(game_id) as game:
                _remove_pack_name(game, player)
                _leave(game, player, addresses, now)
            # A game that failed does not yield, or every run might run out of time on it.
            yield
    for games in batches(player.hosted_games.all()):
        games.update(host=None)
        yield
    for seats in batches(player.seats.exclude(queue={})):
        seats.update(queue={})
        yield
    for seats in batches(player.seats.exclude(vacation_until=None)):
        seats.update(vacation_until=None)
        yield
    for rows in (
        Remark.objects.filter(speaker=player),
        Delivery.objects.filter(seat__player=player),
        player.notes.all(),
        player.mentions.all(),
        player.guide_progress.all(),
        player.unmailed_remarks.all(),
        player.vacations.all(),
        player.covers.all(),
        player.former_seats.all(),
        player.removals.all(),
    ):
        for batch in batches(rows):
            batch.delete()
            yield
    for pack in player.packs.all():
        uploads.delete(pack)
        yield
    yield from erasure.erase_mail(player)
    with transaction.atomic():
        erasure.erase(player)
        Deletion.objects.filter(player=player).delete()


def _remove_pack_name(game: Game, player: Player) -> None:
    """A game keeps its cards, but a pack's name may well hold its owner's."""
    if game.pack_owner_id == player.pk:
        Game.objects.filter(pk=game.pk).update(pack_owner=None)
        series = [game.pk]
        while series:
            Game.objects.filter(pk__in=series).update(pack_name=UNNAMED_PACK)
            series = list(Game.objects.filter(rematch_of__in=series).values_list("pk", flat=True))


def _leave(game: Game, player: Player, addresses: list[str], now: datetime) -> None:
    leaving.leave_game(game, player, addresses, Announcement(Kind.ACCOUNT_DELETED), now)
    Game.objects.filter(pk=game.pk, host=player).update(host=None)


def _remove_addresses_from_unsent_mail(addresses: list[str]) -> None:
    """A notice that an invitation was declined holds the address that declined it."""
    unsent = readdressing.may_yet_leave()
    refusals = unsent.filter(facts__announcement__arguments__address__in=addresses)
    for pk, facts in list(refusals.values_list("pk", "facts")):
        facts["announcement"]["arguments"]["address"] = FORMER_PLAYER
        unsent.filter(pk=pk).update(facts=facts)
