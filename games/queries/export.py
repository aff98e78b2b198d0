"""A player's own part in every game, for the download of their data."""

from collections import defaultdict
from typing import Any

import msgspec
from django.db.models import Q

from accounts.models import Player
from games import stored
from games.engines import registry
from games.models import Game, Order, Remark, Seat
from games.queries import listings, solo
from games.queries.names import names_with_levels


def player_data(player: Player) -> dict[str, object]:
    said = Remark.objects.filter(speaker=player, seat__isnull=False).order_by("pk")
    notes = player.notes.order_by("pk").values_list("game__name", "text")
    covers = player.covers.order_by("starts_at").values_list(
        "game__name", "starts_at", "ends_at", "except_in"
    )
    return {
        "games": _games(player),
        "personal_bests": [
            {"title": best.title.id, "options": best.options, "with_auto": best.used_auto}
            | {"score": best.score, "game": best.game, "at": best.at}
            for best in solo.bests(player.pk)
        ],
        "packs": [
            {"name": pack.name, "title": pack.title, "uploaded_at": pack.uploaded_at}
            | {"content": msgspec.json.decode(bytes(pack.content.document))}
            for pack in player.packs.select_related("content")
        ],
        "chat": [
            {"game": game, "at": at, "text": text}
            for game, at, text in said.values_list("game__name", "said_at", "text")
        ],
        "removed_from": list(player.removals.order_by("pk").values_list("game__name", flat=True)),
        "notes": [{"game": game, "text": text} for game, text in notes],
        "guides": list(player.guide_progress.order_by("pk").values("title", "progress")),
        "vacations": list(player.vacations.order_by("starts_at").values("starts_at", "ends_at")),
        "cover": [
            {"game": game, "starts_at": starts_at, "ends_at": ends_at, "except_in": except_in}
            for game, starts_at, ends_at, except_in in covers
        ],
    }


def games_with(player: Player) -> set[int]:
    """Every game that the player hosts, sits in, has lent a seat in, or once sat in."""
    seats = Seat.objects.filter(Q(player=player) | Q(owner=player))
    return {
        *seats.values_list("game", flat=True),
        *player.former_seats.values_list("seat__game", flat=True),
        *player.hosted_games.values_list("pk", flat=True),
    }


def _games(player: Player) -> list[dict[str, object]]:
    orders = _orders(player)
    games = listings.with_players(Game.objects.filter(pk__in=games_with(player)).order_by("pk"))
    return [_game(game, player, orders[game.pk]) for game in games]


def _game(game: Game, player: Player, orders: list[dict[str, Any]]) -> dict[str, object]:
    seats = list(game.seats.all())
    mine = next((seat for seat in seats if player.pk in (seat.player_id, seat.owner_id)), None)
    return {
        "name": game.name,
        "title": game.title,
        "options": game.options,
        "pack": game.pack_name or None,
        "pace": game.pace.in_words(),
        "status": game.status,
        "listed": game.public,
        "hosted": game.host_id == player.pk,
        "created_at": game.created_at,
        "finished_at": game.finished_at,
        "seats": names_with_levels(seats),
        "my_seat": mine.number if mine else None,
        "early_orders": mine.early_orders.splitlines() if mine else [],
        "queue": msgspec.to_builtins(stored.queue_in_words(game, mine))
        if mine and mine.player_id == player.pk
        else {},
        "orders": orders,
        "result": game.result_in_words(),
        "seed_hash": game.seed_hash,
        "seed": game.seed if game.status == Game.Status.FINISHED else None,
    }


def _orders(player: Player) -> dict[int, list[dict[str, Any]]]:
    """A seat that someone else now plays keeps its secrets until the game is over."""
    once = Q(owner=player) | Q(pk__in=player.former_seats.values("seat"))
    seats = Seat.objects.filter(Q(player=player) | (once & Q(game__status=Game.Status.FINISHED)))
    rows = Order.objects.filter(hand__seat__in=seats).order_by("hand__phase__number")
    found = defaultdict(list)
    of_phase = ("hand__phase__game", "hand__phase__game__title", "hand__phase__label_phrase")
    of_order = ("steps", "channel", "submitted_at")
    for game, title, label, steps, channel, at in rows.values_list(*of_phase, *of_order):
        phase = registry.find(title).in_words(label)
        found[game].append({"phase": phase, "lines": steps, "by": channel, "submitted_at": at})
    return found
