"""Mail that shows no turn: invitations, notices, "was this you?" and short answers."""

from dataclasses import replace

from django.urls import reverse
from django.utils import timezone

from accounts import players
from accounts.auth import mail_links
from accounts.models import Player
from games.announcements import Announcement
from games.models import player_target
from games.notices import mail_parts, relevance, unmailed_chat
from games.notices.tips import Tips
from games.queries.table import table
from mailroom import tokens
from mailroom.models import OutgoingMail
from mailroom.outbound import outbox
from mailroom.outbound.letters import Letter
from notifications import policy

_WHY_HELD = {
    "stranger": "A reply about {game} is on hold. It came from {sender}, "
    "which we do not know as yours.",
    "forged": "A reply about {game} is on hold. It failed DMARC, "
    "the check that it really came from {sender}.",
    "stale": "A reply about {game} is on hold. It answered an old mail, or one about a game "
    "that ended long ago, and it would change your account or your games.",
}


def with_chat(composer: outbox.Composer) -> outbox.Composer:
    """Add the reader's unmailed chat to a letter whose templates include `mail/others`."""

    def compose(row: OutgoingMail) -> Letter | None:
        if (letter := composer(row)) is None or (player := players.find(row.to)) is None:
            return letter
        context = letter.context
        chat = unmailed_chat.take(row, player, about=(), announcement=context.get("announcement"))
        tips = Tips(row, player).choose(games=context.get("others"))
        return replace(letter, context=context | {"chat_elsewhere": [*chat.values()], "tips": tips})

    return compose


@with_chat
def invitation(row: OutgoingMail) -> Letter | None:
    if (seat := relevance.offered_seat(row.facts)) is None:
        return None
    game, host, player = seat.game, mail_parts.inviter(row.facts["by"]), players.find(seat.invited)
    if player and not policy.admits_mail(row, player, timezone.now()):
        return None
    view = table(game, None)
    token = tokens.issue(kind="seat", target=seat.target, facts={"invited": seat.invited})
    leaver = seat.player.name if seat.player else ""
    offer = f"take over from {leaver} in" if leaver else "play"
    return Letter(
        subject=f"{game.name}: {host} invites you to {offer} {view.title.name}",
        template="mail/invitation",
        context={
            "table": view,
            "host": host,
            "leaver": leaver,
            "chat_elsewhere": [],
            "tips": (),
            "link": reverse("invitation", args=[mail_links.with_proof(seat.key, seat.invited)]),
            "cards_link": reverse("invitation_cards", args=[seat.key]),
            "reply_to": tokens.address(token),
            "others": mail_parts.other_games(player, [], timezone.now()) if player else [],
        },
        reply_token=token,
        headers={"X-Rally-Game": game.name},
        thread=f"{seat.pk}:0",
        topic="invitations",
    )


@with_chat
def notice(row: OutgoingMail) -> Letter | None:
    player = Player.objects.filter(pk=row.facts["player"]).first()
    if player is None or not policy.admits_mail(row, player, timezone.now()):
        return None
    if not relevance.request_stands(row.facts):
        return None
    game, announcement = row.facts["game"], Announcement.from_json(row.facts["announcement"])
    # A bare "yes" or "no" answers only a mail that asks nothing else.
    asked = {"request": row.facts["request"], "is_question": True} if "request" in row.facts else {}
    facts = {"player": player.pk, "games": {game: asked}}
    token = tokens.issue(kind="player", target=player_target(player.pk), facts=facts)
    return Letter(
        subject=f"{game}: {announcement.subject}",
        template="mail/answer",
        context={
            "text": announcement.in_words(reader=player),
            "offer": "agree" if asked else announcement.button,
            "chat_elsewhere": [],
            "tips": (),
            "reply_to": tokens.address(token),
            "others": mail_parts.other_games(player, [], timezone.now()),
            "announcement": announcement,
        },
        reply_token=token,
        headers={"X-Rally-Game": game},
        topic="games",
    )


def uninvited(row: OutgoingMail) -> Letter:
    """To an address with no account, so there is nothing to reply."""
    announcement = Announcement.from_json(row.facts["announcement"])
    return Letter(
        subject=f"{row.facts['game']}: {announcement.subject}",
        template="mail/answer",
        context={"text": announcement.in_words(), "offer": "", "others": [], "chat_elsewhere": []},
        topic="invitations",
    )


def held(row: OutgoingMail) -> Letter:
    # A row that an early release queued has no reason.
    game, why = row.facts["about"], row.facts.get("why", "stranger")
    question = "did you write from another address?" if why == "stranger" else "was this you?"
    token = tokens.issue(kind="held", target=row.facts["target"], facts=row.facts)
    return Letter(
        subject=f"{game or 'Rally Post'}: {question}",
        template="mail/held",
        context={
            "reason": _WHY_HELD[why].format(
                game=game or "your games", sender=row.facts["sender"] or "an unreadable address"
            ),
            "can_trust": why == "stranger" and bool(row.facts["sender"]),
            "lines": row.facts["lines"],
            "reply_to": tokens.address(token),
        },
        reply_token=token,
        headers={"X-Rally-Game": game} if game else {},
    )


def answer(row: OutgoingMail) -> Letter:
    announcement = Announcement.from_json(row.facts["announcement"])
    return Letter(
        subject=f"{row.facts['game'] or 'Rally Post'}: {announcement.subject}",
        template="mail/answer",
        context={"text": announcement.in_words(), "offer": "", "others": [], "chat_elsewhere": []},
        kind="receipt",
        reply_token=row.facts["token"],
        in_reply_to=row.facts["answers"],
    )
