"""Mail an announcement to a player. Like one at a table, it is worded only when it is sent."""

from copy import copy
from typing import Any

from accounts.models import Player
from games.announcements import Announcement, Kind
from games.models import Game
from games.notices import short_mail
from mailroom.models import OutgoingMail
from mailroom.outbound import outbox
from mailroom.outbound.letters import Letter

# The mail's subject, and a reply to make a button of.
_HEADINGS = {
    Kind.PAUSE_QUESTION: ("shall we pause?", "pause"),
    Kind.PAUSE_REFUSED: ("no pause", ""),
    Kind.PAUSED: ("paused", ""),
    Kind.DEADLINES_RUN: ("play resumes", ""),
    Kind.GAMES_WAIT: ("a vacation", ""),
    Kind.SEAT_LENT: ("a substitute has your seat", "back"),
    Kind.RELIEVED: ("its player is back", ""),
    Kind.LEFT: ("a seat is free", "invite a bot"),
    Kind.DECLINED: ("a seat is free", "invite a bot"),
    Kind.ADDRESS_DECLINED: ("a seat is free", "invite a bot"),
    Kind.ACCOUNT_DELETED: ("a seat is free", ""),
    Kind.CANCELLED: ("called off", ""),
    Kind.EXPIRED: ("called off", ""),
}


def post(player: Player, game: Game, cause: str, news: Announcement) -> None:
    people = [person.pk if person else None for person in (news.player, news.other)]
    stored = {"kind": news.kind.value, "people": people, "arguments": news.arguments}
    outbox.post(
        kind="notice",
        cause=f"notice:{game.pk}:{player.pk}:{cause}",
        to=player.email,
        facts={"player": player.pk, "game": game.name, "announcement": stored},
    )


def to_the_others(game: Game, player: Player, cause: str, news: Announcement) -> None:
    for seat in game.seats.exclude(player=player).select_related("player"):
        if seat.person:
            post(seat.person, game, cause, news)


def compose(row: OutgoingMail) -> Letter | None:
    if stored := row.facts.get("announcement"):
        row = copy(row)
        row.facts = row.facts | _in_words(stored)
    return short_mail.notice(row)


def _in_words(stored: dict[str, Any]) -> dict[str, str]:
    found = Player.objects.in_bulk(filter(None, stored["people"]))
    news = Announcement(stored["kind"], *map(found.get, stored["people"]), **stored["arguments"])
    subject, offer = _HEADINGS[news.kind]
    return {"news": subject, "text": news.in_words(), "offer": offer}
