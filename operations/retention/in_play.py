"""Which old mail still matters, because its game or tournament is not over."""

import re
from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import Any

from django.db.models import Min, QuerySet

from games.models import Game, Hand, Seat
from mailroom.models import IncomingMail, LocalMail, OutgoingMail
from tournaments.models import Entrant, Organiser, Tournament

_GAMES = Game.objects.filter(status__in=Game.LIVE)
_SEATS = Seat.objects.filter(game__status__in=Game.LIVE)
_HANDS = Hand.objects.filter(seat__game__status__in=Game.LIVE)

# An outgoing mail's cause, and a reply's target, start with KIND:NAME. For each kind, this has
# the rows that are still in play and the field that NAME is a value of.
_NAMED: dict[str, tuple[QuerySet[Any], str]] = {
    "seat": (_SEATS, "pk"),
    "turn": (_SEATS, "pk"),
    "receipt": (_SEATS, "pk"),
    "result": (_SEATS, "pk"),
    "cover-ended": (_SEATS, "pk"),
    "invitation": (_SEATS, "key"),
    "reminder": (_HANDS, "pk"),
    "nudge": (_HANDS, "pk"),
    "notice": (_GAMES, "pk"),
    "event": (Tournament.objects.filter(status__in=Tournament.LIVE), "pk"),
    "event-invitation": (Entrant.objects.filter(tournament__status__in=Tournament.LIVE), "pk"),
    "organiser": (Organiser.objects.filter(tournament__status__in=Tournament.LIVE), "pk"),
}
# These causes name a moment or one reply, and nothing looks them up afterwards.
_SHORT_LIVED = {
    "code",
    "digest",
    "uninvited",
    "report",
    "answer",
    "answer-cap",
    "held",
    "consent",
    "not-taken",
    "event-answer",
    "stopped",
    "staff-notice",
    "reports",
}


def outgoing(rows: QuerySet[OutgoingMail]) -> set[int]:
    """The ids to keep. A row stops its cause from being mailed again, and dates a reminder.

    A cause of a kind that is not listed here is kept too, since that only costs disk space.
    """
    causes = dict(rows.values_list("pk", "cause"))
    known = _NAMED.keys() | _SHORT_LIVED
    unknown = {pk for pk, cause in causes.items() if cause.partition(":")[0] not in known}
    return unknown | _naming_something_in_play(causes)


def incoming(rows: QuerySet[IncomingMail]) -> set[int]:
    """The ids to keep. A row stops its mail from being obeyed again if it is delivered again.

    A reply can give orders in any of its sender's games, so it is kept until those are over.
    """
    kept = _naming_something_in_play(dict(rows.values_list("pk", "target")))
    mails = [
        (pk, at, facts.get("player") or facts.get("facts", {}).get("player"))
        for pk, at, facts in rows.values_list("pk", "received_at", "token__facts")
    ]
    since = _playing_since({player for _, _, player in mails if player})
    return kept | {pk for pk, at, player in mails if player in since and since[player] <= at}


def local(rows: QuerySet[LocalMail]) -> set[int]:
    """The Mailbox page cannot tell what was read, so it keeps all that names a game in play."""
    named = {
        pk: set(re.findall(r"\w+(?:-\w+)+", subject))
        for pk, subject in rows.values_list("pk", "subject")
    }
    games = _GAMES.filter(name__in=set().union(*named.values()))
    live = set(games.values_list("name", flat=True))
    return {pk for pk, names in named.items() if names & live}


def _naming_something_in_play(texts: dict[int, str]) -> set[int]:
    by_kind: dict[str, dict[int, str]] = defaultdict(dict)
    for pk, text in texts.items():
        kind, name, *_ = f"{text}:".split(":")
        by_kind[kind][pk] = name
    kept: set[int] = set()
    for kind in by_kind.keys() & _NAMED.keys():
        rows, field = _NAMED[kind]
        names = {name for name in by_kind[kind].values() if field != "pk" or name.isdecimal()}
        live = set(map(str, rows.filter(**{f"{field}__in": names}).values_list(field, flat=True)))
        kept |= {pk for pk, name in by_kind[kind].items() if name in live or name not in names}
    return kept


def _playing_since(players: Collection[int]) -> dict[int, datetime]:
    """When the oldest unfinished game of each was made."""
    seats = _SEATS.filter(player__in=players).order_by().values_list("player")
    return dict(seats.annotate(since=Min("game__created_at")))
