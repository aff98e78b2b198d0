"""A reply to a mail about a tournament, and `organiser TEXT` from one of its games."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts import admission, players
from accounts.models import Player
from games.engines.core import lines
from games.engines.core.phrases import Phrase, phrase
from games.errors import RequestError
from games.models import Game
from games.replies import handlers, invitations
from games.replies.parsing import reply_text
from games.replies.parsing.request_lines import Request, read_request
from mailroom.consent import opt_outs
from mailroom.inbound import answer_limit
from mailroom.inbound.inbox import Reply
from mailroom.outbound import outbox
from tournaments import entries, notices
from tournaments.models import Entrant, Tournament

_WORDS = {"enter": "join", "check in": "check in", "checkin": "check in", "withdraw": "decline"}


def on_reply(reply: Reply) -> None:
    tournament = Tournament.objects.get(pk=reply.target.partition(":")[2])
    invited = reply.facts.get("invited", "")
    player = players.find(invited) if invited else Player.objects.get(pk=reply.facts["player"])
    if player and not player.is_active:
        return None
    address = invited or (player.email if player else "")
    token_facts: dict[str, Any] = {
        key: reply.facts[key] for key in ("invited", "player", "conversation") if key in reply.facts
    }
    doubt = handlers.doubt_about(reply, address)
    theirs = doubt is None
    if not (theirs or reply.facts.get("any_sender")):
        # Only the addressee gets this token, so an answer to it may come from anywhere.
        kind = "forged-sender" if doubt is handlers.Doubt.FORGED else "other-sender"
        answers = [phrase(kind, sender=reply.sender)]
        return _answer(tournament, reply, address, token_facts | {"any_sender": True}, answers)
    verb, messages = _verb(reply.text), lines.read(reply.text, lambda line: None).calls
    if reply.facts.get("conversation") and not messages and _is_prose(reply.text):
        # It answers an organiser, so even its "yes, please" is for them.
        verb, messages = "", [" ".join(reply.text.split())]
    if player and theirs and not (verb or messages) and reply_text.verbs(reply.text):
        return handlers.apply_unless_stale(
            replace(reply, facts={"player": player.pk, "games": {}}), None, player.email
        )
    notes, confirming = _obey(tournament, reply, player, verb, messages)
    if lines.Command.STATUS.value in map(lines.tidy, reply.text.splitlines()):
        notes.append(phrase("status"))
    token_facts |= {"confirming": confirming}
    return _answer(tournament, reply, address, token_facts, notes or [phrase("help")])


def on_message(game: Game, player: Player, text: str, **signal: Any) -> str:
    tournament = Tournament.objects.get(rounds__tables__game=game)
    answer = _attempt(entries.message_organisers, tournament, player, text, timezone.now(), game)
    return notices.worded(tournament, answer).text


def _attempt(request: Callable[..., Phrase], *arguments: object) -> Phrase | str:
    """Its answer, or why it was refused. Each part of a reply succeeds or fails alone."""
    try:
        with transaction.atomic():
            return request(*arguments)
    except RequestError as error:
        return str(error)


def _is_prose(text: str) -> bool:
    """Whether it starts with anything but a command, written exactly."""
    first = text.strip().partition("\n")[0]
    is_command = lines.tidy(first) in {"", "status", "help", *_WORDS, *invitations.NEVER}
    return not (is_command or isinstance(read_request(first, leading=True), Request))


def _verb(text: str) -> str:
    written = {lines.tidy(line) for line in text.splitlines()}
    found = reply_text.verbs(text) | {_WORDS[line] for line in written if line in _WORDS}
    found |= {"never"} if invitations.NEVER & written else set()
    found |= {"join"} if invitations.says_yes(text) else set()
    return next((v for v in ("check in", "join", "never", "decline", "confirm") if v in found), "")


def _obey(
    tournament: Tournament, reply: Reply, player: Player | None, verb: str, messages: list[str]
) -> tuple[list[Phrase | str], bool]:
    """The answers, and whether the player must now confirm a withdrawal."""
    now, invited = timezone.now(), reply.facts.get("invited", "")
    entrant = (
        entries.entry_of(tournament, player)
        if player
        else tournament.entrants.filter(invited=invited).first()
    )
    if player is None and (messages or verb in ("join", "check in")):
        try:
            player = players.get_or_create_verified(invited, likely_zone=tournament.time_zone)
        except admission.NotInvitedError as error:
            return [str(error)], False
    notes = [
        _attempt(entries.message_organisers, tournament, player, text, now)
        for text in messages
        if player
    ]
    if player and verb in ("join", "check in"):
        notes.append(answer := _attempt(entries.enter, tournament, player, now))
        if not (isinstance(answer, str) or player.chose_name or player.name_locked):
            notes.append(phrase("listed-as", by=player.pk))
    elif entrant and (verb in ("decline", "never") or (verb and reply.facts.get("confirming"))):
        if verb == "never":
            opt_outs.stop(entrant.address, "invitations")
        playing = (
            tournament.status == Tournament.Status.RUNNING
            and entrant.status == Entrant.Status.ENTERED
        )
        if playing and not reply.facts.get("confirming"):
            return [*notes, phrase("confirm-withdrawal")], True
        notes.append(_attempt(entries.withdraw, tournament, entrant, now))
    return notes, False


def _answer(
    tournament: Tournament,
    reply: Reply,
    address: str,
    token_facts: dict[str, Any],
    answers: Sequence[Phrase | str],
) -> None:
    if answer_limit.may_answer(address):
        facts = {"event": tournament.pk, "notices": answers, "token_facts": token_facts}
        facts |= {"player": token_facts["player"]} if "player" in token_facts else {}
        outbox.post(kind=notices.NOTICE, cause=f"event-answer:{reply.id}", to=address, facts=facts)
