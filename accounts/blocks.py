"""Private block lists. A block keeps two players apart both ways, and only its maker may know."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q, QuerySet
from django.dispatch import Signal

from accounts import players
from accounts.models import Block, Player

MAX_PER_PLAYER = 200

# Sent with `player` and `other`, who may share a table that they should not. `player` gives way.
parting = Signal()


class BlockError(Exception):
    """Its message is for the player who tried to block."""


@transaction.atomic
def block(player: Player, *, other: Player) -> None:
    if player == other:
        raise BlockError("You cannot block yourself.")
    players.lock(player)
    if player.blocks.exclude(blocked=other).count() >= MAX_PER_PLAYER:
        raise BlockError(
            f"You can block up to {MAX_PER_PLAYER} players. Unblock someone on your profile first."
        )
    _, is_new = player.blocks.get_or_create(blocked=other)
    if is_new:
        parting.send(Block, player=player, other=other)


def unblock(player: Player, *, other: Player) -> None:
    player.blocks.filter(blocked=other).delete()


def blocked_ids(player: Player) -> set[int]:
    """Whom this player has blocked."""
    return set(player.blocks.values_list("blocked", flat=True))


def kept_apart_ids(player: Player) -> set[int]:
    """Whom this player has blocked or is blocked by. Never show the player who is in it."""
    pairs = _involving(player).values_list("blocker", "blocked")
    return {pk for pair in pairs for pk in pair} - {player.pk}


def pairs_among(player_ids: Iterable[int]) -> set[frozenset[int]]:
    """The pairs of these players who are kept apart, without saying who blocked whom."""
    ids = set(player_ids)
    pairs = Block.objects.filter(blocker__in=ids).values_list("blocker", "blocked")
    return {frozenset(pair) for pair in pairs if pair[1] in ids}


def hand_over(*, guest: Player, account: Player) -> None:
    """Copy a merging guest's blocks both ways, so that signing in escapes none.

    Call this once the guest's seats are the account's, since some may be beside a blocked player.
    """
    for old in _involving(guest):
        blocker, blocked = (
            account.pk if pk == guest.pk else pk for pk in (old.blocker_id, old.blocked_id)
        )
        if blocker != blocked:
            Block.objects.get_or_create(
                blocker_id=blocker, blocked_id=blocked, defaults={"created": old.created}
            )
    for other in Player.objects.filter(pk__in=kept_apart_ids(account) - {guest.pk}).order_by("pk"):
        parting.send(Block, player=account, other=other)


def erase(player: Player) -> None:
    _involving(player).delete()


def _involving(player: Player) -> QuerySet[Block]:
    return Block.objects.filter(Q(blocker=player) | Q(blocked=player))
