"""Table chat, and the site's own announcements in it."""

import hashlib
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal

from games import rate_limits
from games.announcements import Announcement
from games.errors import RateLimited
from games.models import Game, Remark, Seat
from games.notices import notify, unmailed_chat
from games.queries.outcome import Outcome

# Lines of chat from one player.
HOURLY_LIMIT_PER_GAME = 60
HOURLY_LIMIT = 600

# Sent with `game`, `player` and `text`. The receiver answers with a note for the player.
organiser_called = Signal()


def say(
    game: Game, seat: Seat, remarks: Sequence[str], identity: str, outcome: Outcome, now: datetime
) -> None:
    """Adds a note for the speaker about each remark. `identity` shows a repeated message."""
    notes = outcome.notes
    if game.solo or game.status == Game.Status.CANCELLED:
        why = "a solo game has no table talk" if game.solo else f"{game} was called off"
        notes += [f"Not said: {why}."] * bool(remarks)
        return
    for number, text in enumerate(remarks):
        digest = _digest(identity, text, remarks[:number].count(text))
        if digest and game.remarks.filter(seat=seat, digest=digest).exists():
            notes.append(f"You said: {text}")
            continue
        try:
            _spend_allowance(seat)
        except RateLimited as refusal:
            notes.append(f"{refusal}: {text}")
            outcome.chat_wait = refusal.seconds
        else:
            _add(game, now, seat=seat, speaker=seat.player, text=text, digest=digest)
            notify.chat(seat, now)
            notes.append(f"You said: {text}")


def set_hidden(remarks: QuerySet[Remark], at: datetime | None) -> int:
    """Hide these lines from everyone or, with None, show them again. Gives how many changed."""
    return remarks.filter(hidden_at__isnull=at is not None).update(hidden_at=at)


def call_organiser(game: Game, seat: Seat, text: str) -> str:
    if not game.tournament_name:
        return f"{game} is part of no event, so it has no organiser. 'say' reaches the table."
    answers = organiser_called.send(Game, game=game, player=seat.player, text=text)
    return " ".join(str(answer) for _, answer in answers)


def announce(game: Game, announcement: Announcement, now: datetime) -> None:
    people = {"about": announcement.player, "other": announcement.other}
    _add(game, now, kind=announcement.kind.value, arguments=announcement.arguments, **people)


def _digest(identity: str, text: str, copies_before: int) -> str:
    line = f"{identity}\n{copies_before}\n{text}".encode(errors="replace")
    return hashlib.sha256(line).hexdigest()[:32] if identity else ""


@transaction.atomic
def _spend_allowance(seat: Seat) -> None:
    limits = {f"say:{seat.pk}": HOURLY_LIMIT_PER_GAME, f"say-all:{seat.player_id}": HOURLY_LIMIT}
    for key, limit in limits.items():
        refusal = f"Not said, as you are over {limit} lines this hour"
        rate_limits.spend(key, limit=limit, per=timedelta(hours=1), refusal=refusal)


def _add(game: Game, now: datetime, **fields: Any) -> None:
    remark = Remark.objects.create(game=game, phase_number=game.phase_number, said_at=now, **fields)
    unmailed_chat.add(game, [remark])
