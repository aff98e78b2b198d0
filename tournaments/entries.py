"""Entering, the waiting list, check-in and withdrawal."""

from collections.abc import Sequence
from datetime import datetime

from django.db.models import Q

from accounts import limits, names, players
from accounts.models import Player
from games.engines.core.lines import MAX_SAY
from games.errors import RequestError
from games.models import Game
from games.pace import DAY
from games.play import control
from games.queries import reliability
from mailroom.consent import opt_outs
from tournaments import draws, posting
from tournaments.entrant_list import Listed
from tournaments.models import Entrant, Round, Table, Tournament
from tournaments.results import locked

Status = Entrant.Status
INVITATIONS_A_DAY = 2000
CALLS_A_DAY = 10


def entry_of(event: Tournament, player: Player) -> Entrant | None:
    theirs = Q(player=player) | Q(player=None, invited__in=players.addresses(player))
    return event.entrants.filter(theirs).order_by("status").first()


def takes_entries(event: Tournament) -> bool:
    if event.status != Tournament.Status.RUNNING:
        return event.status == Tournament.Status.ENTRY
    begun = event.rounds.exclude(status=Round.Status.DRAFT).count()
    rounds = 1 if event.format == Tournament.Format.KNOCKOUT else event.round_count
    return event.late_entry and begun < rounds


def enter(event: Tournament, player: Player, now: datetime) -> str:
    with locked(event) as event:
        entrant = event.entrants.filter(player=player).first() or entry_of(event, player)
        if entrant and entrant.status in (Status.ENTERED, Status.WAITING):
            return check_in(event, player) if event.check_in_open else _standing_of(entrant)
        if entrant and entrant.barred:
            raise RequestError(
                f"An organiser has taken you out of {event}. Write to them about it."
            )
        if not takes_entries(event):
            raise RequestError(f"{event} takes no more entries.")
        # Whom an organiser has asked by name need show no record.
        if not (entrant and entrant.invited):
            reliability.require_reliability(player, event.least_reliability, event.name)
        entrant = entrant or Entrant(tournament=event)
        entrant.player, entrant.entered_at, entrant.checked_in = player, now, event.check_in_open
        entrant.status = Status.ENTERED if _room(event) > 0 else Status.WAITING
        entrant.save()
        if entrant.status == Status.ENTERED:
            draws.redraw(event)
        return _standing_of(entrant)


def check_in(event: Tournament, player: Player) -> str:
    if not event.check_in_open:
        raise RequestError(f"Check-in for {event} is not open. You will be mailed if it is needed.")
    entered = event.entrants.filter(player=player, status__in=(Status.ENTERED, Status.WAITING))
    if not entered.update(checked_in=True):
        raise RequestError(f"You have not entered {event}. Enter it first.")
    return f"You are checked in for {event}."


def open_check_in(event: Tournament) -> None:
    """The caller holds the lock."""
    event.check_in_open = True
    event.save(update_fields=["check_in_open"])
    text = f'{event} is about to start. Reply "check in" to keep your place, or "withdraw".'
    present = event.entrants.filter(status__in=(Status.ENTERED, Status.WAITING))
    for entrant in present.select_related("player"):
        if entrant.player:
            offers = ("check in", "withdraw")
            posting.notice(event, entrant.player, "check-in", "please check in", text, offers)


def close_check_in(event: Tournament) -> None:
    """The caller holds the lock."""
    if not event.check_in_open:
        return
    event.check_in_open = False
    event.save(update_fields=["check_in_open"])
    absent = event.entrants.filter(status__in=(Status.ENTERED, Status.WAITING), checked_in=False)
    late = ' Reply "join" to enter late.' if event.late_entry else ""
    text = f"You did not check in, so {event} starts without you.{late}"
    posting.notify(
        event, list(absent.select_related("player")), "absent", "started without you", text
    )
    absent.update(status=Status.WITHDRAWN)
    promote(event)


def withdraw(event: Tournament, entrant: Entrant, now: datetime, *, barred: bool = False) -> str:
    with locked(event) as event:
        entrant.refresh_from_db()
        if not event.is_live:
            raise RequestError(f"{event} is over.")
        was = entrant.status
        entrant.status = (
            Status.DECLINED if was in (Status.INVITED, Status.DECLINED) else Status.WITHDRAWN
        )
        entrant.barred |= barred
        entrant.save(update_fields=["status", "barred"])
        if was != Status.ENTERED:
            return f"You are not in {event}, and will hear no more of it."
        playing = Table.objects.filter(chairs__entrant=entrant, game__status=Game.Status.RUNNING)
        for table in playing.select_related("game").order_by("game"):
            if table.game and entrant.player:
                control.resign_any_seat(table.game, entrant.player, now)
        promote(event)
        draws.redraw(event)
        posting.wake()
        return f"You have withdrawn from {event}."


def promote(event: Tournament) -> bool:
    """Fill free places from the waiting list. The caller holds the lock, and redraws."""
    waiting = event.entrants.filter(status=Status.WAITING).select_related("player")
    promoted = list(waiting[: max(_room(event), 0)]) if takes_entries(event) else []
    waiting.filter(pk__in=[entrant.pk for entrant in promoted]).update(status=Status.ENTERED)
    for entrant in promoted:
        entrant.status = Status.ENTERED
        cause = f"promoted:{entrant.entered_at:%FT%T}"
        posting.notify(event, [entrant], cause, "you are in", _standing_of(entrant))
    return bool(promoted)


def objections(event: Tournament, listed: Sequence[Listed]) -> dict[str, str]:
    """Why each of these addresses would not be invited."""
    known = {
        address
        for pair in event.entrants.values_list("invited", "player__email")
        for address in pair
    }
    found = {e.email: "Already on this event's list." for e in listed if e.email in known}
    stopped = opt_outs.stopped_among([e.email for e in listed], "invitations")
    return dict.fromkeys(stopped, "Has asked not to be invited by mail. Send the link.") | found


def invite(event: Tournament, by: Player, listed: Sequence[Listed]) -> int:
    """The mail waits its turn within the site's daily allowance."""
    with locked(event) as event:
        if not takes_entries(event):
            raise RequestError(f"{event} takes no more entries.")
        skipped = objections(event, listed)
        wanted = [entry for entry in listed if entry.email not in skipped]
        daily, uses = f"event:{by.pk}", len(wanted)
        if uses and not limits.allow(daily, limit=INVITATIONS_A_DAY, per=DAY, uses=uses):
            raise RequestError(
                f"That would pass {INVITATIONS_A_DAY:,} invitations today, so none was sent. "
                "Import fewer, or share the link."
            )
        made = Entrant.objects.bulk_create(
            Entrant(
                tournament=event,
                invited=entry.email,
                invited_name=names.tidy(entry.name) or names.guess(entry.email),
                status=Status.INVITED,
            )
            for entry in wanted
        )
        for entrant in made:
            posting.invitation(entrant, by)
        return len(wanted)


def call(event: Tournament, player: Player, text: str, now: datetime) -> str:
    if not 0 < len(text := text.replace("\0", "").strip()) <= MAX_SAY:
        raise RequestError(f"A message to the organisers has 1 to {MAX_SAY} characters.")
    if not limits.allow(f"call:{player.pk}", limit=CALLS_A_DAY, per=DAY):
        raise RequestError(f"Not sent: you have written {CALLS_A_DAY} times today. Try tomorrow.")
    event.calls.create(player=player, text=text, at=now)
    posting.wake()
    return f"Sent to the organisers of {event}: {text}"


def _room(event: Tournament) -> int:
    return event.capacity - event.entrants.filter(status=Status.ENTERED).count()


def _standing_of(entrant: Entrant) -> str:
    event = entrant.tournament
    if entrant.status == Status.ENTERED:
        return f"You are entered in {event}. Your first turn comes by mail when your table starts."
    ahead = event.entrants.filter(status=Status.WAITING, entered_at__lt=entrant.entered_at).count()
    return f"{event} is full, so you are number {ahead + 1} on its waiting list."
