"""Whose word a reply is. One from a strange address is held until the player vouches for it."""

from dataclasses import replace
from datetime import datetime

from accounts import players
from accounts.models import Player
from games.models import Seat
from games.notices import posting
from games.replies import desk, invitations, script
from mailroom import inbox
from mailroom.inbox import Reply

_HELD_TEXT = 20_001  # just over what is read, so that a reply too long is still refused as such


def on_reply(reply: Reply) -> None:
    seat = _seat(reply)
    if not (address := _addressee(reply, seat)):
        return
    player = players.find(address)
    if reply.sender == address or (player and players.may_reply_from(player, reply.sender)):
        _obey(reply, seat, address)
    elif inbox.may_answer(address):
        held = replace(reply, text=reply.text[:_HELD_TEXT])
        posting.held(address, held, seat.game.name if seat else "", script.transcript(held.text)[0])


def on_confirmation(reply: Reply) -> None:
    """Only the player was sent this token, so the answer may come from any address."""
    kept, seat = reply.facts, _seat(reply)
    held = replace(
        reply,
        facts=kept["facts"],
        text=kept["text"],
        # As old as it was, so that it cannot replace orders sent since.
        received_at=datetime.fromisoformat(kept["received_at"]),
        written_at=datetime.fromisoformat(kept["written_at"]),
    )
    if not (address := _addressee(held, seat)):
        return
    verbs = script.verbs(reply.text)
    if not verbs & {"confirm", "trust"}:
        text = "Nothing was applied. Reply 'confirm' or 'trust' if those orders were yours."
        if inbox.may_answer(address):
            posting.answer(
                address, reply, f"{reply.facts['about'] or 'Rally Post'}: still held", text
            )
        return
    _obey(held, seat, address)
    if "trust" in verbs and (player := players.find(address)):
        players.trust(player, reply.facts["sender"])


def _seat(reply: Reply) -> Seat | None:
    kind, _, number = reply.target.partition(":")
    seats = Seat.objects.select_related("game__host", "player")
    return seats.get(pk=number) if kind == "seat" else None


def _addressee(reply: Reply, seat: Seat | None) -> str:
    """Whom the token was sent to; nobody, if they are barred or the seat is no longer theirs."""
    if invited := str(reply.facts.get("invited", "")):
        player = players.find(invited)
        return "" if player and not player.is_active else invited
    player = Player.objects.filter(pk=reply.facts["player"], is_active=True).first()
    return player.email if player and (seat is None or seat.player == player) else ""


def _obey(reply: Reply, seat: Seat | None, address: str) -> None:
    player = players.find(address)
    if seat and (player is None or seat.player != player):
        invitations.answer(reply, seat, address)
    elif player:
        desk.obey(reply, player, seat)
