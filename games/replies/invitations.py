"""A reply to an invitation, from someone who may have no account."""

import re
from dataclasses import replace

from django.db import transaction
from django.utils import timezone

from accounts import players
from accounts.models import Player
from games import lobby
from games.engines import registry
from games.engines.core.lines import tidy
from games.errors import TableError
from games.models import Seat
from games.notices import posting
from games.replies import desk, script
from mailroom import consent, inbox
from mailroom.inbox import Reply

_ASSENT = r"(?:yes|sure|count me in|im in|id love to)(?:,? (?:please|thanks))?"
_YES = re.compile(rf"{_ASSENT}(?:,? {_ASSENT})?")
NEVER = {"never", "decline all", "decline forever", "stop", "unsubscribe", "invitations off"}


def says_yes(tidied_lines: set[str]) -> bool:
    return any(map(_YES.fullmatch, tidied_lines))


def answer(reply: Reply, seat: Seat, address: str) -> None:
    game, verbs = seat.game, script.verbs(reply.text)
    written, known = set(map(tidy, reply.text.splitlines())), players.find(address)
    never = "join" not in verbs and NEVER & written
    answered = verbs & {"join", "decline"}
    if known and verbs and not (answered or never):
        return desk.obey(replace(reply, facts={"games": {game.name: {}}}), known, None)
    try:
        if never:
            consent.stop(address, "invitations")
            if seat.invited == address:
                lobby.decline(game, seat)
            news, text = "declined", "You have declined, and will get no more invitations."
        elif seat.invited != address:
            raise TableError("This invitation has lapsed. Ask the host for a new one.")
        elif "join" in verbs or (says_yes(written) and not answered):
            player = _join(reply, seat, address)
            return desk.obey(reply, player, game.seats.get(player=player), joined=True)
        elif "decline" in verbs:
            lobby.decline(game, seat)
            news, text = "declined", "You have declined, and will hear no more about this game."
        else:
            news = "you have not joined yet"
            text = "To take your seat, reply with 'join' on a line by itself. Or reply 'decline'."
            if "rules" in verbs:
                text += f"\n\n{registry.find(game.title).rules_in_brief()}"
    except TableError as error:
        news, text = "you have not joined", str(error)
    if inbox.may_answer(address):
        posting.answer(address, reply, f"{game}: {news}", text)
    return None


@transaction.atomic
def _join(reply: Reply, seat: Seat, address: str) -> Player:
    is_new = players.find(address) is None
    player = players.get_or_create_verified(address, reply.sender_name)
    if is_new and (host := seat.game.host):
        # A friend of the host more likely shares their clock than keeps UTC.
        player.time_zone = host.time_zone
        player.save(update_fields=["time_zone"])
    lobby.join(seat.game, player, key=seat.key, now=timezone.now())
    return player
