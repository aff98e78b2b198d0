"""What the mails about games share: deadlines in words, token facts and other waiting games."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import F

from accounts.auth import mail_links
from accounts.hours import Hours
from accounts.models import FORMER_PLAYER, Player
from games.announcements import HOW_TO_ANSWER
from games.queries import absences, access
from games.queries.outcome import Outcome
from games.queries.table import TableView
from mailroom.consent import opt_outs

OTHERS_LISTED = 12


@dataclass(frozen=True)
class WaitingGame:
    name: str
    url: str
    label: str
    by: str


def by_deadline(player: Player, deadline: datetime | None, now: datetime) -> str:
    """As in " by Tue 18:00 CET", ready to follow "your move"."""
    if deadline is None:
        return ""
    return f" by {Hours.of(player).in_words(deadline, now)}" if deadline > now else " now"


def _who_is_away(view: TableView, reader: Player) -> str:
    """A sentence for each other person who is awaited and away."""
    people = (seat for seat in view.awaited if not (seat.is_me or seat.by_bot))
    said = (absences.sentence(seat.short_name, seat, Hours.of(reader)) for seat in people)
    return " ".join(filter(None, said))


def asides(view: TableView, reader: Player) -> str:
    """Who is away, and any request that waits for the reader, which a reply can then answer."""
    said = _who_is_away(view, reader)
    if view.request and view.request.waits_for_me:
        said += f" {view.request.words} {HOW_TO_ANSWER}"
    return said.strip()


def token_facts(view: TableView, outcome: Outcome | None) -> dict[str, Any]:
    """What a reply token must remember of a game that its mail showed."""
    listed: dict[str, Any] = {"listed": view.listed} if view.listed else {}
    if view.waiting_on_me and view.board and (suggestion := view.board.suggestion):
        listed["suggested"] = suggestion
    questions = question_facts(outcome or Outcome())
    return {"phase": view.phase, "revision": view.revision, **listed, **questions}


def request_facts(view: TableView) -> dict[str, Any]:
    """For a mail that has the game's `asides`, which show a request to those who must answer."""
    return {"request": view.request.id} if view.request and view.request.waits_for_me else {}


def question_facts(outcome: Outcome) -> dict[str, Any]:
    """What a reply token must remember of the questions that its mail asked."""
    offers = {"offered": outcome.offered} if outcome.offered else {}
    asked = {"calling_off": outcome.calling_off, "request": outcome.request}
    return {"resigning": outcome.resigning, **{k: v for k, v in asked.items() if v}, **offers}


def name_of(player_id: int | None) -> str:
    names = Player.objects.filter(pk=player_id or 0).values_list("name", flat=True)
    return names.first() or FORMER_PLAYER


def inviter(player_id: int | None) -> str:
    player = Player.objects.filter(pk=player_id or 0).first()
    return player.name_as_inviter if player else FORMER_PLAYER


def topic(player: Player, *, asked_for: bool) -> str:
    """What the mail can be unsubscribed from. The answer to a reply is sent even so."""
    return "" if asked_for and opt_outs.is_stopped(player.email, "games") else "games"


def other_games(player: Player, excluding: Collection[int], now: datetime) -> list[WaitingGame]:
    hands = access.awaited_hands(player).filter(seat__game__solo=False)
    hands = hands.exclude(seat__game__in=excluding)
    hands = hands.select_related("phase__game").defer("phase__state", "phase__events")
    return [
        WaitingGame(game.name, link, hand.phase.label, by_deadline(player, hand.deadline, now))
        for hand in hands.order_by(F("deadline").asc(nulls_last=True), "pk")[:OTHERS_LISTED]
        for game in [hand.phase.game]
        for link in [mail_links.to_page(player, game.get_absolute_url())]
    ]
