"""What an organiser can do. Each act is logged, and told to those whom it touches.

The caller holds the lock of the order's event.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal

from django.db import transaction

from accounts import limits, players
from accounts.models import Player
from games.announcements import TOURNAMENT_SENTENCES, Announcement, Kind
from games.engines.core.phrases import count, in_words, phrase
from games.errors import RequestError
from games.lobby import invitations
from games.models import Game
from games.pace import DAY, HOUR
from games.play import refereeing
from tournaments import draws, entries, posting
from tournaments.models import Call, Chair, Entrant, Round, Table, Tournament

ANNOUNCEMENTS_A_DAY = 20
_BETWEEN_NUDGES = timedelta(hours=6)


@dataclass(frozen=True)
class Action:
    event: Tournament
    by: Player
    why: str
    now: datetime


def nudge(order: Action, table: Table) -> None:
    if not limits.allow(f"organiser-nudge:{table.pk}", limit=1, per=_BETWEEN_NUDGES):
        raise RequestError("It was nudged in the last six hours.")
    refereeing.nudge(_game(order, table), order.by, order.now)
    _log(order, table, "nudged", mail=False)


def extend(order: Action, table: Table, hours: int) -> None:
    refereeing.extend(_game(order, table), hours * HOUR, order.now)
    _log(order, table, "extended", hours=hours)


def pause(order: Action, table: Table, days: int) -> None:
    refereeing.pause(_game(order, table), order.now + days * DAY, order.now)
    _log(order, table, "paused" if days else "resumed", days=days)


def force(order: Action, table: Table, phase: int | None) -> None:
    """`phase` is the one that the organiser was looking at, so that a second press does no harm."""
    refereeing.force_turns(_game(order, table), phase, order.now)
    _log(order, table, "forced", mail=False)  # The stand-in's receipt is the mail.


def substitute(order: Action, table: Table, seat: int, email: str) -> None:
    if (player := players.find(email)) and order.event.organisers.filter(player=player).exists():
        raise RequestError("An organiser cannot be a substitute, as that would show them a hand.")
    invitations.replace_player(_game(order, table), seat, order.by, email, order.now)
    _log(order, table, "substitute-invited", seat=seat + 1)


def fill_from_waiting_list(order: Action, table: Table) -> None:
    """Each seat that a bot is minding is offered to whoever has been asked least, and is free."""
    seats = [s for s in _game(order, table).seats.all() if s.is_left and not s.invited]
    if not seats:
        raise RequestError("No seat there needs a substitute.")
    live = Game.objects.filter(event_table__round__tournament=order.event, status="running")
    waiting = order.event.entrants.filter(status=Entrant.Status.WAITING)
    free = waiting.exclude(player__email__in=live.values("seats__invited"))
    free = free.exclude(player__seats__game__in=live).order_by("seats_offered", "entered_at")
    for seat in seats:
        if not any(_offer(order, table, seat.number, spare) for spare in free.all()):
            raise RequestError("Nobody on the waiting list is free. Invite someone from its page.")


def _offer(order: Action, table: Table, seat: int, spare: Entrant) -> bool:
    try:
        with transaction.atomic():
            substitute(order, table, seat, spare.address)
    except RequestError:
        return False  # Its words may hold an address that the organiser was never given.
    spare.seats_offered += 1
    spare.save(update_fields=["seats_offered"])
    return True


def correct(order: Action, table: Table, places: Mapping[int, int]) -> None:
    """`places` is by seat. With none, the game's own result stands again."""
    _check_settled(table)
    chairs = list(table.chairs.all())
    if places and not all(1 <= places.get(chair.seat, 0) <= len(chairs) for chair in chairs):
        raise RequestError(
            f"Give every seat a place from 1 to {len(chairs)}. Equal places are shared."
        )
    if not places and chairs[0].place is None:
        raise RequestError("Its game never finished, so it has no result of its own.")
    for chair in chairs:
        chair.corrected_place = places.get(chair.seat)
    Chair.objects.bulk_update(chairs, ["corrected_place"])
    Table.objects.filter(pk=table.pk).update(void=False)
    _log(order, table, "corrected" if places else "restored", public=True)
    _standings_changed(order.event)


def void(order: Action, table: Table) -> None:
    """A game that is still running is ended too."""
    refereeing.play_out(_game(order, table), order.now, Announcement(Kind.VOID))
    Table.objects.filter(pk=table.pk).update(void=True)
    # A game that is set aside may never finish, and its round must not wait for it.
    Table.objects.filter(pk=table.pk).exclude(game__fault="").update(settled=True)
    posting.wake()
    _log(order, table, "voided", public=True)
    _standings_changed(order.event)


def penalise(order: Action, entrant: Entrant, points: Decimal) -> None:
    """Negative points give some back."""
    if not (entrant.status == Entrant.Status.ENTERED or entrant.chairs.exists()):
        raise RequestError("They are not in the standings.")
    what = f"{'Penalty' if points > 0 else 'Refund'} of {abs(points).normalize():f} points"
    event, by, why = order.event, order.by, order.why
    posting.log(event, by, what, why, [entrant], order.now, for_everyone=True, penalty=points)
    _standings_changed(event)


def remove(order: Action, entrant: Entrant) -> None:
    playing = Table.objects.filter(chairs__entrant=entrant, settled=False)
    beside = playing.filter(chairs__entrant__player=order.by).exists()
    entries.withdraw(order.event, entrant, order.now, barred=True)
    event, by, what = order.event, order.by, "Taken out of the event"
    posting.log(event, by, what, order.why, [entrant], order.now, own_table=beside)


def admit(order: Action, entrant: Entrant) -> None:
    """From the waiting list or after leaving, even past the event's capacity."""
    unanswered = entrant.status in (Entrant.Status.INVITED, Entrant.Status.DECLINED)
    if unanswered or entrant.player is None or not entrant.player.is_active:
        raise RequestError("They have not taken up an invitation.")
    if entrant.status != Entrant.Status.ENTERED and not entries.takes_entries(order.event):
        raise RequestError("The event takes no more entries.")
    joins = entrant.status != Entrant.Status.ENTERED
    entrant.status, entrant.barred, entrant.checked_in = Entrant.Status.ENTERED, False, True
    entrant.save()
    what = "Entered in the event" if joins else "Checked in"
    posting.log(order.event, order.by, what, order.why, [entrant], order.now, touches_play=False)
    if joins:
        draws.redraw(order.event)


def announce(order: Action, audience: Sequence[Entrant], *, to_all: bool) -> None:
    event = order.event
    if not limits.allow(f"announce:{event.pk}", limit=ANNOUNCEMENTS_A_DAY, per=DAY):
        raise RequestError(f"An event can send {ANNOUNCEMENTS_A_DAY} announcements a day.")
    posting.log(
        event,
        order.by,
        "Announcement",
        order.why,
        audience,
        order.now,
        for_everyone=to_all,
        touches_play=False,
    )


def answer(order: Action, call: Call) -> None:
    """With no words, the message is only put away."""
    if Call.objects.filter(pk=call.pk, answered=False).update(answered=True) and order.why:
        text = f"You wrote: “{call.text}”\n\n{order.by.name} answers: {order.why}"
        posting.notice(order.event, call.player, f"answer:{call.pk}", "an organiser answers", text)
        entrants = list(order.event.entrants.filter(player=call.player))
        posting.log(
            order.event,
            order.by,
            "Message answered",
            order.why,
            entrants,
            order.now,
            mail=False,
            touches_play=False,
        )


def move_hard_end(order: Action, days: int) -> None:
    running = list(order.event.rounds.filter(status=Round.Status.RUNNING))
    if not running:
        raise RequestError("No round is running.")
    for round in running:
        round.hard_end = max((round.hard_end or order.now) + days * DAY, order.now)
        round.save(update_fields=["hard_end"])
    playing = Entrant.objects.filter(chairs__round__in=running, chairs__table__settled=False)
    what = f"Hard end put back by {count(days, 'day')}"
    audience = list(playing.distinct().select_related("player"))
    posting.log(order.event, order.by, what, order.why, audience, order.now, for_everyone=True)


def _game(order: Action, table: Table) -> Game:
    if order.event.status == Tournament.Status.CANCELLED:
        raise RequestError("The event is called off, so its games are their players' own.")
    if table.game is None:
        raise RequestError("Its game has not started.")
    return table.game


def _check_settled(table: Table) -> None:
    if not table.settled:
        raise RequestError("Its game has not finished, so it has no result to correct.")


def _standings_changed(event: Tournament) -> None:
    # A league is planned without regard to results, and an organiser may have edited that plan.
    drafts = event.rounds.filter(status=Round.Status.DRAFT)
    if event.format != Tournament.Format.LEAGUE or drafts.filter(is_final=True).exists():
        draws.redraw(event)


def _log(
    order: Action,
    table: Table,
    kind: str,
    *,
    mail: bool = True,
    public: bool = False,
    **arguments: int,
) -> None:
    what = phrase(kind, table=table.name, **arguments)
    seated = [chair.entrant for chair in table.chairs.select_related("entrant__player")]
    act = posting.log(
        order.event,
        order.by,
        in_words(TOURNAMENT_SENTENCES, what),
        order.why,
        seated,
        order.now,
        for_everyone=public,
        mail=mail,
    )
    if kind != "nudged":
        said = Kind.ACT_AT_OWN_TABLE if act.own_table else Kind.ACT
        news = Announcement(said, order.by, what=what, why=" ".join(act.why.split()))
        refereeing.announce(_game(order, table), news, order.now)
