"""Everything that was set aside after failing, and the way to try each again."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.urls import reverse

from games.models import Game
from games.play.locking import clear_fault
from mailroom.inbound import handling
from mailroom.models import IncomingMail, OutgoingMail
from mailroom.outbound import sending
from operations.staff.mail_problems import masked
from tournaments.models import Tournament

SHOWN = 10


@dataclass(frozen=True)
class Failure:
    id: int
    name: str
    url: str
    reason: str
    at: datetime | None = None


@dataclass(frozen=True)
class Kind:
    label: str
    rows: QuerySet[Any]
    describe: Callable[[Any], Failure]
    retry: Callable[[QuerySet[Any]], int]

    @cached_property
    def count(self) -> int:
        return self.rows.count()

    @cached_property
    def newest(self) -> list[Failure]:
        return [self.describe(row) for row in self.rows.order_by("-pk")[:SHOWN]]


def _game(game: Game) -> Failure:
    # Being staff opens no private game's own page.
    url = reverse("admin:games_game_change", args=[game.pk])
    return Failure(game.pk, game.name, url, game.fault)


def _tournament(tournament: Tournament) -> Failure:
    return Failure(tournament.pk, tournament.name, tournament.get_absolute_url(), tournament.fault)


def _outgoing(mail: OutgoingMail) -> Failure:
    url = reverse("admin:mailroom_outgoingmail_change", args=[mail.pk])
    name = f"Mail {mail.pk} ({mail.kind})"
    return Failure(mail.pk, name, url, masked(mail.note), mail.finished_at)


def _incoming(mail: IncomingMail) -> Failure:
    url = reverse("admin:mailroom_incomingmail_change", args=[mail.pk])
    return Failure(mail.pk, f"Reply {mail.pk}", url, masked(mail.note), mail.finished_at)


def _retry_games(games: QuerySet[Game]) -> int:
    ids = list(games.values_list("pk", flat=True))
    for game_id in ids:
        clear_fault(game_id)
    return len(ids)


def kinds() -> dict[str, Kind]:
    games, tournaments = Game.objects.exclude(fault=""), Tournament.objects.exclude(fault="")
    unsent = OutgoingMail.objects.filter(status=OutgoingMail.Status.SET_ASIDE).defer("facts")
    unread = IncomingMail.objects.filter(status=IncomingMail.Status.SET_ASIDE).defer("raw")
    return {
        "game": Kind("Games", games.only("name", "fault"), _game, _retry_games),
        "tournament": Kind(
            "Tournaments", tournaments, _tournament, lambda rows: rows.update(fault="")
        ),
        "outgoing": Kind("Outgoing mail", unsent, _outgoing, sending.try_again),
        "incoming": Kind("Incoming mail", unread, _incoming, handling.try_again),
    }
