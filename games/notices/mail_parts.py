"""What every letter about a game has in common: its deadline, its token's facts and its ending."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import F

from accounts.auth import mail_links
from accounts.hours import Hours
from accounts.models import FORMER_PLAYER, Player
from games.queries import access
from games.queries.outcome import Outcome
from games.queries.table import TableView
from mailroom.consent import opt_outs

OTHERS_LISTED = 12


@dataclass(frozen=True)
class Waiting:
    name: str
    url: str
    label: str
    by: str


def by(player: Player, deadline: datetime | None, now: datetime) -> str:
    """As in " by Tue 18:00", ready to follow "your move"."""
    if deadline is None:
        return ""
    return f" by {Hours.of(player).in_words(deadline, now)}" if deadline > now else " now"


def facts(seen: TableView, outcome: Outcome | None) -> dict[str, Any]:
    """What a reply token must remember of a game that its mail showed."""
    position = {"phase": seen.phase, "revision": seen.revision}
    return (
        position
        | ({"listed": seen.listed} if seen.listed else {})
        | answer_facts(outcome or Outcome())
    )


def answer_facts(outcome: Outcome) -> dict[str, Any]:
    """What it must remember of the questions that its mail asked."""
    offers = {"offered": outcome.offered} if outcome.offered else {}
    return {"resigning": outcome.resigning, **offers}


def name_of(player_id: int | None) -> str:
    names = Player.objects.filter(pk=player_id or 0).values_list("name", flat=True)
    return names.first() or FORMER_PLAYER


def topic(player: Player, *, asked_for: bool) -> str:
    """Someone who has unsubscribed still gets the answer to a reply."""
    return "" if asked_for and opt_outs.is_stopped(player.email, "games") else "games"


def other_games(player: Player, but: Collection[int], now: datetime) -> list[Waiting]:
    hands = access.awaited_hands(player).exclude(seat__game__in=but).filter(seat__game__solo=False)
    hands = hands.select_related("phase__game").defer("phase__state", "phase__events")
    return [
        Waiting(game.name, link, hand.phase.label, by(player, hand.deadline, now))
        for hand in hands.order_by(F("deadline").asc(nulls_last=True), "pk")[:OTHERS_LISTED]
        for game in [hand.phase.game]
        for link in [mail_links.to_page(player, game.get_absolute_url())]
    ]
