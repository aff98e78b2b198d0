"""Table chat, and the site's own announcements in it."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.dispatch import Signal

from games import rations
from games.errors import TooOften
from games.models import Game, Remark, Seat
from games.notices import chat
from games.reading.outcome import Outcome

# From one player: at one table, and at all of theirs.
REMARKS_AN_HOUR = 60
REMARKS_IN_ALL = 600

# Sent with `game`, `player` and `text`. The receiver answers with a note for the player.
organiser_called = Signal()


def say(game: Game, seat: Seat, remarks: Sequence[str], outcome: Outcome, now: datetime) -> None:
    """Adds a note for the speaker about each remark."""
    notes = outcome.notes
    if game.solo:
        notes += ["Not said: a solo game has no table talk."] * bool(remarks)
        return
    for text in remarks:
        if game.remarks.filter(seat=seat, phase_number=game.phase_number, text=text).exists():
            notes.append(f"You have just said: {text}")
            continue
        try:
            _count(seat)
        except TooOften as refusal:
            notes.append(f"{refusal}: {text}")
            outcome.chat_wait = refusal.seconds
        else:
            _add(game, seat, text, now)
            notes.append(f"You said: {text}")


def call_organiser(game: Game, seat: Seat, text: str) -> str:
    if not game.event_name:
        return f"{game} is part of no event, so it has no organiser. 'say' reaches the table."
    answers = organiser_called.send(Game, game=game, player=seat.player, text=text)
    return " ".join(str(answer) for _, answer in answers)


def announce(game: Game, text: str, now: datetime) -> None:
    _add(game, None, text, now)


@transaction.atomic
def _count(seat: Seat) -> None:
    caps = {f"say:{seat.pk}": REMARKS_AN_HOUR, f"say-all:{seat.player_id}": REMARKS_IN_ALL}
    for key, most in caps.items():
        refusal = f"Not said, as you are over {most} lines this hour"
        rations.spend(key, limit=most, per=timedelta(hours=1), refusal=refusal)


def _add(game: Game, seat: Seat | None, text: str, now: datetime) -> None:
    remark = Remark.objects.create(
        game=game,
        seat=seat,
        speaker=seat.player if seat else None,
        phase_number=game.phase_number,
        text=text,
        said_at=now,
    )
    chat.post(game, [remark])
