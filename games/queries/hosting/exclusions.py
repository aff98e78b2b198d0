"""The games that a player is kept from, by a block or by having been removed."""

from django.db.models import Exists, OuterRef, Q

from accounts.models import Block, Player
from games.models import Game, Seat


def kept_from(player: Player) -> Q:
    """The games whose host, or one of whose players, has a block with this one, either way."""
    blocked = Block.objects.filter(blocker=player).values("blocked")
    blockers = Block.objects.filter(blocked=player).values("blocker")
    seats = Seat.objects.filter(game=OuterRef("pk"))
    found = Q()
    for others in (blocked, blockers):
        seated = Exists(seats.filter(Q(player__in=others) | Q(owner__in=others)))
        found |= Q(host__in=others) | Q(seated)
    return found


def is_kept_from(game: Game, player: Player) -> bool:
    """Never tell the player that this is why: they may be the one who is blocked."""
    return Game.objects.filter(kept_from(player), pk=game.pk).exists()


def was_removed(name: str, player: Player) -> bool:
    """From a game that has yet to start, or that they would otherwise be unable to open."""
    shut = Q(game__public=False) | Q(game__status=Game.Status.OPEN)
    return player.removals.filter(shut, game__name=name.lower()).exists()
