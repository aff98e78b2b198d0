"""The people whom a player has played with, and so may invite by name."""

from django.db.models import Max, QuerySet

from accounts.models import Player
from games.models import Game

OFFERED = 40


def of(player: Player) -> QuerySet[Player]:
    """The latest first. Someone who has blocked the player is kept, or their going would tell."""
    games = Game.objects.filter(seats__player=player, phase_number__gt=0)
    others = Player.objects.filter(seats__game__in=games, is_active=True).exclude(pk=player.pk)
    others = others.exclude(pk__in=player.blocks.values("blocked"))
    return others.annotate(last_game=Max("seats__game")).order_by("-last_game", "pk")


def removed_by(host: Player) -> QuerySet[Player]:
    """From games that have yet to start. A guest has no address to be invited back by."""
    removed = Player.objects.filter(
        removals__game__host=host, removals__game__status=Game.Status.OPEN, is_active=True
    )
    return removed.exclude(pk__in=host.blocks.values("blocked")).distinct().order_by("pk")


def choices(player: Player, *, not_at: Game | None = None) -> list[tuple[int, str]]:
    """Ids and names, for a form. A name that two people have comes with their last game's."""
    others = of(player)
    if not_at:
        others = others.exclude(pk__in=not_at.seats.exclude(player=None).values("player"))
    rows = list(others.values_list("pk", "name", Max("seats__game"))[:OFFERED])
    names = [name.casefold() for _, name, _ in rows]
    shared = {last for _, name, last in rows if names.count(name.casefold()) > 1}
    games = dict(Game.objects.filter(pk__in=shared).values_list("pk", "name"))
    offered = {
        pk: f"{name} (from {games[last]})" if names.count(name.casefold()) > 1 else name
        for pk, name, last in rows
    }
    if not_at and not_at.status == Game.Status.OPEN:
        removed = removed_by(player).filter(removals__game=not_at)
        offered |= {other.pk: f"{other.name} (whom you removed)" for other in removed}
    return list(offered.items())
