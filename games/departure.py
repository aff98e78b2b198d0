"""Delete an account, and leave every game that it shared whole."""

import re
from collections.abc import Callable, Collection
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.dispatch import Signal

from accounts import erasure, players
from accounts.models import Player
from games import invitations, lobby, packs
from games.models import Delivery, Game, Remark, Seat
from games.notices import posting
from games.play import control
from games.play.locking import locked
from games.reading import export
from mailroom.models import OutgoingMail

# The facts of a queued mail that hold sentences, as opposed to ids and keys.
_PROSE = {"by", "text", "told", "notes", "message"}

UNNAMED_PACK = "Unnamed"

# Both are sent with `player`, for what other apps keep: to forget it, and to answer with it.
deleting, exporting = Signal(), Signal()


@transaction.atomic
def delete_account(player: Player, now: datetime) -> None:
    player = Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    deleting.send(Player, player=player)
    addresses = players.addresses(player)
    invited = Seat.objects.filter(invited__in=addresses).values_list("game", flat=True)
    game_ids = export.games_with(player) | set(invited)
    # In order, as everything that locks several games takes them.
    for game_id in sorted(game_ids):
        with locked(game_id) as game:
            _unname_pack(game, player)
            _leave(game, player, addresses, now)
    _unname(player, addresses, game_ids)
    Remark.objects.filter(speaker=player).delete()
    Delivery.objects.filter(seat__player=player).delete()
    player.seats.update(queue={})
    for pack in player.packs.all():
        packs.delete(pack)
    player.notes.all().delete()
    player.mentions.all().delete()
    player.unmailed_remarks.all().delete()
    player.vacations.all().delete()
    player.former_seats.all().delete()
    erasure.erase(player)


def _unname_pack(game: Game, player: Player) -> None:
    """A game keeps its cards, but a pack's name may well hold its owner's."""
    if game.pack_name and game.host_id == player.pk and not game.rematch_of_id:
        series = [game.pk]
        while series:
            Game.objects.filter(pk__in=series).update(pack_name=UNNAMED_PACK)
            series = list(Game.objects.filter(rematch_of__in=series).values_list("pk", flat=True))


def _leave(game: Game, player: Player, addresses: list[str], now: datetime) -> None:
    offers = list(game.seats.filter(invited__in=addresses))
    for offer in offers:
        invitations.withdraw(offer)
    # Their substitute now has the seat for good.
    game.seats.filter(owner=player).update(owner=None)
    seat = game.seats.filter(player=player).first()
    if game.status == Game.Status.OPEN:
        _leave_open(game, player, seat, had_a_seat=bool(seat or offers))
    elif game.status == Game.Status.RUNNING and seat:
        control.resign(game, player, now)
    Game.objects.filter(pk=game.pk, host=player).update(host=None)


def _leave_open(game: Game, player: Player, seat: Seat | None, *, had_a_seat: bool) -> None:
    if seat:
        lobby.leave(game, seat, tell_host=False)
    others = [s.player for s in game.seats.select_related("player") if s.player]
    if game.host_id == player.pk and not others:
        lobby.cancel(game, player)
    elif had_a_seat:
        # Nobody inherits the game, because a host sees the addresses that were invited.
        told = [game.host] if game.host and game.host != player else others
        text = "A player has deleted their account. The game's page has a link to their seat."
        for other in told:
            posting.note(other, game, f"deleted:{player.pk}", "a seat is free", text)


def _unname(player: Player, addresses: list[str], game_ids: set[int]) -> None:
    """Take the player out of the sentences that are already written."""
    seats = Seat.objects.filter(game__in=game_ids)
    names = {player.name, *player.former_names, *addresses}
    company = Player.objects.filter(Q(seats__in=seats) | Q(lent_seats__in=seats))
    without_name = _replacer(names, keep=set(company.values_list("name", flat=True)) - names)
    for remark in Remark.objects.filter(game__in=game_ids, seat=None):
        if (text := without_name(remark.text)) != remark.text:
            Remark.objects.filter(pk=remark.pk).update(text=text)

    seat_ids = set(seats.values_list("pk", flat=True))
    game_names = set(Game.objects.filter(pk__in=game_ids).values_list("name", flat=True))
    without_address = _replacer(addresses, keep=())
    unsent = OutgoingMail.objects.filter(
        status__in=(OutgoingMail.Status.WAITING, OutgoingMail.Status.SET_ASIDE)
    )
    for pk, facts in list(unsent.values_list("pk", "facts")):
        about = {facts.get("game"), *facts.get("report", {}).get("outcomes", ())}
        shared = facts.get("seat") in seat_ids or about & game_names
        if (clean := _reworded(facts, without_name if shared else without_address)) != facts:
            unsent.filter(pk=pk).update(facts=clean)


def _replacer(words: Collection[str], *, keep: Collection[str]) -> Callable[[str], str]:
    """Longest first, so that Ada's leaving does not rename Ada Lovelace."""
    known = sorted({*words, *keep}, key=len, reverse=True)
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, known))})(?!\w)")
    return lambda text: pattern.sub(lambda m: erasure.NAME if m[0] in words else m[0], text)


def _reworded(value: Any, reword: Callable[[str], str], key: str = "") -> Any:
    if isinstance(value, dict):
        return {name: _reworded(inner, reword, name) for name, inner in value.items()}
    if isinstance(value, list):
        return [_reworded(inner, reword, key) for inner in value]
    return reword(value) if key in _PROSE and isinstance(value, str) else value
