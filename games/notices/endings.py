"""Add waiting table talk to a short mail whose own composer knows nothing of it."""

from dataclasses import replace

from accounts import players
from games.notices import unmailed_chat
from games.notices.tips import Mentions
from mailroom.models import OutgoingMail
from mailroom.outbound.letters import Letter
from mailroom.outbound.outbox import Composer


def with_talk(composer: Composer) -> Composer:
    """The letter's templates must include `mail/others`."""

    def compose(row: OutgoingMail) -> Letter | None:
        if (letter := composer(row)) is None or (player := players.find(row.to)) is None:
            return letter
        talk = unmailed_chat.take(row, player, about=(), told=letter.context.get("text", ""))
        ending = {
            "talk_elsewhere": list(talk.values()),
            "tips": Mentions(row, player).tips(games=letter.context.get("others")),
        }
        return replace(letter, context=letter.context | ending)

    return compose
