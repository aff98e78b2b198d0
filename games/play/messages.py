"""A message of orders, and how to recognise one that comes twice or out of order."""

import hashlib
from dataclasses import dataclass
from datetime import datetime, timedelta

import msgspec
from django.db.models import Q
from django.utils import timezone

from games import stored
from games.engines.core.free_text.message import MessageText
from games.engines.core.lines import Reading
from games.models import Channel, Delivery, Game, Hand, Seat
from games.queries.outcome import Outcome, Verdict

# Hosts' clocks differ a little. A delivery stamped further ahead than this is really an old one,
# from before the system clock was set back. It is short, as until then replies would be refused.
_FUTURE_MARGIN = timedelta(seconds=30)


@dataclass(frozen=True, kw_only=True)
class Message:
    reading: Reading
    channel: Channel
    # The phase, and the order's revision, that the sender was looking at.
    phase: int
    revision: int | None = None
    arrived_at: datetime
    written_at: datetime | None = None
    idempotency_key: str = ""
    # A mail's free text. Its meaning depends on the position, so it is read under the lock.
    wording: MessageText | None = None
    # Whether a turn that has nothing left to decide waits for `done` all the same.
    keep_open: bool = False
    # Whether a lone `undo` opens a submitted turn again, and does not take back its last step.
    reopens: bool = False

    @property
    def by_a_person(self) -> bool:
        return self.channel in Channel.of_people()

    @property
    def identity(self) -> str:
        """The same for a call that is retried, or a held mail that is confirmed twice."""
        return self.arrived_at.isoformat() if self.channel == Channel.MAIL else self.idempotency_key

    @property
    def digest(self) -> str:
        lines = [str(self.phase), *self.reading.transcript]
        lines += self.reading.prose if self.wording else []
        return hashlib.sha256("\n".join(lines).encode(errors="replace")).hexdigest()[:32]


def answer_if_repeat(seat: Seat, message: Message, hand: Hand | None) -> Outcome | None:
    """What to say if the seat has sent this message before. `hand` is its current one."""
    key = message.idempotency_key
    if key and (first := seat.deliveries.filter(idempotency_key=key).first()):
        if first.digest != message.digest:
            return Outcome(Verdict.KEY_REUSED)
        return msgspec.convert(first.outcome, Outcome)
    if message.revision is None or (hand and _is_up_to_date(hand, message)):
        return None
    # The same lines are a repeat unless the sender had already seen their first result.
    unseen = seat.deliveries.filter(phase_number=message.phase, revision__gt=message.revision)
    return Outcome(Verdict.REPEAT) if unseen.filter(digest=message.digest).exists() else None


def _is_up_to_date(hand: Hand, message: Message) -> bool:
    return (message.phase, message.revision) == (hand.phase.number, stored.revision(hand))


def is_superseded(seat: Seat, message: Message) -> bool:
    """Whether the seat has sent newer orders than this mail, which was held up on its way."""
    newer = Q(arrived_at__gt=message.arrived_at, arrived_at__lte=timezone.now() + _FUTURE_MARGIN)
    if message.written_at:
        # A sender's clock may be wrong, so a mail's date is compared only with other mails'.
        newer |= Q(channel=Channel.MAIL, written_at__gt=message.written_at)
    return seat.deliveries.filter(newer, phase_number=message.phase).exists()


def record_delivery(seat: Seat, message: Message, outcome: Outcome) -> None:
    Delivery.objects.create(
        seat=seat,
        phase_number=message.phase,
        revision=outcome.revision,
        digest=message.digest,
        channel=message.channel,
        arrived_at=message.arrived_at,
        written_at=message.written_at or message.arrived_at,
        idempotency_key=message.idempotency_key,
        outcome=msgspec.to_builtins(outcome) if message.idempotency_key else None,
    )


def delete_old_deliveries(game: Game) -> None:
    """Once a game is over, a repeat of any but its last orders can simply be called late."""
    past = Delivery.objects.filter(seat__game=game, phase_number__lt=game.phase_number - 1)
    past.filter(idempotency_key="").delete()
