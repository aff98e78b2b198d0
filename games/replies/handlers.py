"""Where a reply comes in. One from a doubtful sender is held until the player confirms it."""

from dataclasses import replace
from datetime import datetime, timedelta
from enum import StrEnum

from django.utils import timezone

from accounts import players
from accounts.models import Player
from games.announcements import Announcement, Kind
from games.models import Seat
from games.notices import notify
from games.replies import dispatch, invitations
from games.replies.parsing import confirmations, reply_text
from mailroom import addresses, tokens
from mailroom.inbound import answer_limit
from mailroom.inbound.inbox import Reply

# A token this old is stale: old mail gets forwarded, leaked and left on lost phones.
STALE_AFTER = timedelta(days=30)

_MAX_HELD_LENGTH = 20_001  # one over the limit, so that a long reply is still refused
_MAX_QUOTED_WHOLE = 400
# What a stale token may still ask for. Any other request is held, so a new verb is safe by default.
_READ_ONLY = {"games", "card", "rules", "show"}
_ANSWERS_TO_INVITATION = {"join", "decline"}


class Doubt(StrEnum):
    STRANGER = "stranger"
    FORGED = "forged"
    STALE = "stale"


def on_reply(reply: Reply) -> None:
    seat = _seat(reply)
    if not (address := _addressee(reply, seat)):
        return
    doubt = doubt_about(reply, address)
    if reply.reaction:
        # An emoji reaction does nothing, but an invitee may think that it took the seat.
        if seat and seat.invited == address and not doubt:
            invitations.answer(reply, seat, address)
    elif doubt:
        _hold(reply, seat, address, doubt)
    else:
        apply_unless_stale(reply, seat, address)


def doubt_about(reply: Reply, address: str) -> Doubt | None:
    """Why the reply may not be from whoever reads that address."""
    if reply.failed_dmarc:
        return Doubt.FORGED
    if addresses.same(reply.sender, address):
        return None
    player = players.find(address)
    return None if player and players.may_reply_from(player, reply.sender) else Doubt.STRANGER


def apply_unless_stale(reply: Reply, seat: Seat | None, address: str) -> None:
    """A stale token can still ask questions, and its orders are checked against the phase."""
    harmless = _READ_ONLY | (_ANSWERS_TO_INVITATION if "invited" in reply.facts else set())
    if _is_stale(reply, seat) and _possible_verbs(reply) - harmless:
        _hold(reply, seat, address, Doubt.STALE)
    else:
        _apply(reply, seat, address)


def _possible_verbs(reply: Reply) -> set[str]:
    """With those that the mail offered, since "yes" or a number would ask for one."""
    asked = [reply.facts, *reply.facts.get("games", {}).values()]
    offered = [line for facts in asked for line in facts.get("offered", [])]
    offered += ["confirm" for facts in asked if facts.get("resigning") or facts.get("calling_off")]
    return {v for text in (reply.text, *offered) for v in reply_text.verbs(text, any_name=True)}


def on_confirmation(reply: Reply) -> None:
    """The answer to "was this you?". Only the player has its token, so any address may send it."""
    facts, seat = reply.facts, _seat(reply)
    held = replace(
        reply,
        facts=facts["facts"],
        sender=facts["sender"],
        text=facts["text"],
        # It keeps its own times, so that it cannot replace orders sent since.
        received_at=datetime.fromisoformat(facts["received_at"]),
        written_at=datetime.fromisoformat(facts["written_at"]),
    )
    if not (address := _addressee(held, seat)):
        return
    doubt, answer = Doubt(facts.get("why", Doubt.STRANGER)), confirmations.read(reply.text)
    if answer is None:
        if answer_limit.may_answer(address):
            notify.answer(address, reply, facts["about"], Announcement(Kind.STILL_HELD))
    elif _is_stale(reply, None):
        _hold(held, seat, address, doubt)
    else:
        _apply(held, seat, address)
        trusts = answer is confirmations.Answer.TRUST and doubt is Doubt.STRANGER
        if trusts and (player := players.find(address)):
            players.trust(player, held.sender)


def _is_stale(reply: Reply, seat: Seat | None) -> bool:
    long_ago = timezone.now() - STALE_AFTER
    ended = seat.game.finished_at if seat else None
    return (ended is not None and ended < long_ago) or tokens.issued_at(reply.token) < long_ago


def _hold(reply: Reply, seat: Seat | None, address: str, doubt: Doubt) -> None:
    if answer_limit.may_answer(address):
        held = replace(reply, text=reply.text[:_MAX_HELD_LENGTH])
        about = seat.game.name if seat else ""
        notify.held(address, held, about, _lines_to_quote(held.text), doubt.value)


def _lines_to_quote(text: str) -> list[str]:
    """Its order lines, or all of a short reply that has loose words, which may be orders too."""
    orders = reply_text.transcript(text)[0]
    written = [" ".join(line.split()) for line in text.splitlines() if line.strip()]
    only_orders = [line.lower() for line in written] == orders
    return orders if only_orders or len(text) > _MAX_QUOTED_WHOLE else written


def _seat(reply: Reply) -> Seat | None:
    kind, _, number = reply.target.partition(":")
    seats = Seat.objects.select_related("game__host", "player")
    return seats.get(pk=number) if kind == "seat" else None


def _addressee(reply: Reply, seat: Seat | None) -> str:
    """The address that the token is for. Empty if its player is inactive or has lost the seat."""
    if invited := str(reply.facts.get("invited", "")):
        player = players.find(invited)
        return "" if player and not player.is_active else invited
    player = Player.objects.filter(pk=reply.facts["player"], is_active=True).first()
    return player.email if player and (seat is None or seat.player == player) else ""


def _apply(reply: Reply, seat: Seat | None, address: str) -> None:
    player = players.find(address)
    if seat and (player is None or seat.player != player):
        invitations.answer(reply, seat, address)
    elif player:
        dispatch.apply_reply(reply, player, seat)
