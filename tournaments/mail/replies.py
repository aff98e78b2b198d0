"""A reply to a mail about an event, and `organiser TEXT` from one of its games."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts import players
from accounts.models import Player
from games.engines.core import lines
from games.errors import RequestError
from games.models import Game
from games.replies import handlers, invitations
from games.replies.parsing import reply_text
from mailroom.consent import opt_outs
from mailroom.inbound import answer_limit
from mailroom.inbound.inbox import Reply
from mailroom.outbound import outbox
from tournaments import entries
from tournaments.models import Entrant, Tournament

_WORDS = {"enter": "join", "check in": "check in", "checkin": "check in", "withdraw": "decline"}
_HELP = 'Reply "join", "check in" or "withdraw", or start a line with "organiser" to reach them.'


def on_reply(reply: Reply) -> None:
    event = Tournament.objects.get(pk=reply.target.partition(":")[2])
    invited = reply.facts.get("invited", "")
    player = players.find(invited) if invited else Player.objects.get(pk=reply.facts["player"])
    if player and not player.is_active:
        return None
    address = invited or (player.email if player else "")
    who: dict[str, Any] = {
        key: reply.facts[key] for key in ("invited", "player") if key in reply.facts
    }
    doubt = handlers.doubt_about(reply, address)
    theirs = doubt is None
    if not (theirs or reply.facts.get("any_sender")):
        # Only the addressee gets this token, so an answer to it may come from anywhere.
        text = f"A reply came from {reply.sender}, so nothing was done. "
        if doubt is handlers.Doubt.FORGED:
            text += "It failed DMARC, the check that a mail comes from the address that it names. "
        text += "If it was yours, send it again in reply to this mail."
        return _answer(event, reply, address, who | {"any_sender": True}, "was that you?", text)
    verb, calls = _verb(reply.text), lines.read(reply.text, lambda line: None).calls
    if player and theirs and not (verb or calls) and reply_text.verbs(reply.text):
        return handlers.apply_unless_stale(
            replace(reply, facts={"player": player.pk, "games": {}}), None, player.email
        )
    notes, confirming = _obey(event, reply, player, verb, calls)
    who |= {"confirming": confirming}
    return _answer(event, reply, address, who, "about your reply", "\n\n".join(notes) or _HELP)


def on_call(game: Game, player: Player, text: str, **signal: Any) -> str:
    event = Tournament.objects.get(rounds__tables__game=game)
    return _said(entries.call, event, player, text, timezone.now())


def _said(deed: Callable[..., str], *arguments: object) -> str:
    """Its answer, or why it was refused. Each part of a reply stands or fails alone."""
    try:
        with transaction.atomic():
            return deed(*arguments)
    except RequestError as error:
        return str(error)


def _verb(text: str) -> str:
    written = {lines.tidy(line) for line in text.splitlines()}
    found = reply_text.verbs(text) | {_WORDS[line] for line in written if line in _WORDS}
    found |= {"never"} if invitations.NEVER & written else set()
    found |= {"join"} if invitations.says_yes(text) else set()
    return next((v for v in ("check in", "join", "never", "decline", "confirm") if v in found), "")


def _obey(
    event: Tournament, reply: Reply, player: Player | None, verb: str, calls: list[str]
) -> tuple[list[str], bool]:
    now, invited = timezone.now(), reply.facts.get("invited", "")
    entrant = (
        entries.entry_of(event, player)
        if player
        else event.entrants.filter(invited=invited).first()
    )
    if player is None and (calls or verb in ("join", "check in")):
        player = players.get_or_create_verified(invited, entrant.invited_name if entrant else "")
        player.time_zone = event.time_zone
        player.save(update_fields=["time_zone"])
    notes = [_said(entries.call, event, player, text, now) for text in calls if player]
    if player and verb in ("join", "check in"):
        notes.append(_said(entries.enter, event, player, now))
    elif entrant and (verb in ("decline", "never") or (verb and reply.facts.get("confirming"))):
        if verb == "never":
            opt_outs.stop(entrant.address, "invitations")
        playing = (
            event.status == Tournament.Status.RUNNING and entrant.status == Entrant.Status.ENTERED
        )
        if playing and not reply.facts.get("confirming"):
            text = 'Withdrawing resigns your games in this event. If you mean it, reply "confirm".'
            return [*notes, text], True
        notes.append(_said(entries.withdraw, event, entrant, now))
    return notes, False


def _answer(
    event: Tournament, reply: Reply, address: str, who: dict[str, Any], news: str, text: str
) -> None:
    if answer_limit.may_answer(address):
        offers = ["confirm"] if who.get("confirming") else []
        facts = {
            "event": event.pk,
            "news": news,
            "text": text,
            "offers": offers,
            "token_facts": who,
        }
        facts |= {"player": who["player"]} if "player" in who else {}
        outbox.post(kind="event", cause=f"event-answer:{reply.id}", to=address, facts=facts)
