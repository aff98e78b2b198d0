"""What an organiser can do. Each action is logged, and mailed to those whom it affects."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from decimal import Decimal

from django.db import transaction

from accounts import limits, players
from games.announcements import Announcement, Kind
from games.engines.core.phrases import phrase
from games.errors import RequestError
from games.lobby import invitations
from games.models import Game
from games.pace import DAY, HOUR
from games.play import refereeing
from tournaments import draws, enqueue, entries, log
from tournaments.log import Action
from tournaments.models import Assignment, Entrant, Round, Table, Tournament
from tournaments.news import champions
from tournaments.organiser import dismissals, substitutes
from tournaments.results import seat_result
from tournaments.standings import points as scoring

_BETWEEN_NUDGES = timedelta(hours=6)


def nudge(action: Action, table: Table) -> int:
    """Returns how many players it reached."""
    if not limits.allow(f"organiser-nudge:{table.pk}", limit=1, per=_BETWEEN_NUDGES):
        raise RequestError("It was nudged in the last six hours.")
    nudged = refereeing.nudge(_game(action, table), action.by, action.now, action.why)
    _log(action, table, "nudged", mail=False)
    _give_time(action, table, DAY)
    return nudged


def extend(action: Action, table: Table, hours: int) -> None:
    refereeing.extend(_game(action, table), hours * HOUR, action.now)
    _log(action, table, "extended", hours=hours)
    _give_time(action, table, hours * HOUR)


def _give_time(action: Action, table: Table, span: timedelta) -> None:
    """For so long, its being overdue or stalled needs no more attention."""
    key = dismissals.waiting_key(_game(action, table))
    dismissals.dismiss(action.tournament, key, action.now + span)


def pause(action: Action, table: Table, days: int) -> None:
    refereeing.pause(_game(action, table), action.now + days * DAY, action.now)
    _log(action, table, "paused" if days else "resumed", days=days)


def force(action: Action, table: Table, phase: int | None) -> None:
    """`phase` is the one that the organiser was looking at, so that a second press does no harm."""
    refereeing.force_turns(_game(action, table), phase, action.now)
    _log(action, table, "forced", mail=False)  # The stand-in's receipt is the mail.


def substitute(action: Action, table: Table, seat: int, email: str) -> None:
    if player := players.find(email):
        substitutes.check(table, player)
    invitations.replace_player(_game(action, table), seat, action.by, email, action.now)
    _log(action, table, "substitute-invited", seat=seat + 1)
    key = dismissals.offer_key(_game(action, table).pk, seat)
    dismissals.dismiss(action.tournament, key, action.now + dismissals.TO_ANSWER)


def fill_from_waiting_list(action: Action, table: Table) -> int:
    """Offer each seat that a bot has taken over to the free entrant who was asked least.

    Returns how many seats were offered.
    """
    seats = [s for s in _game(action, table).seats.all() if s.is_left and not s.invited]
    if not seats:
        raise RequestError("No seat there needs a substitute.")
    live = action.tournament.games().filter(status=Game.Status.RUNNING)
    waiting = action.tournament.entrants.filter(status=Entrant.Status.WAITING)
    free = waiting.exclude(player__email__in=live.values("seats__invited"))
    free = free.exclude(player__seats__game__in=live).order_by("seats_offered", "entered_at")
    offered = sum(
        any(_offer(action, table, seat.number, entrant) for entrant in free.all()) for seat in seats
    )
    if not offered:
        raise RequestError("Nobody on the waiting list is free. Invite someone from its page.")
    return offered


def _offer(action: Action, table: Table, seat: int, entrant: Entrant) -> bool:
    try:
        with transaction.atomic():
            substitute(action, table, seat, entrant.address)
    except RequestError:
        return False  # The refusal may hold an address that the organiser was never given.
    entrant.seats_offered += 1
    entrant.save(update_fields=["seats_offered"])
    return True


def correct(action: Action, table: Table, places: Mapping[int, int]) -> None:
    """`places` is by seat. With none, the game's own result stands again."""
    if not table.settled:
        raise RequestError("Its game has not finished, so it has no result to correct.")
    assignments = list(table.assignments.all())
    if places and not all(1 <= places.get(a.seat, 0) <= len(assignments) for a in assignments):
        raise RequestError(
            f"Give every seat a place from 1 to {len(assignments)}. Equal places are shared."
        )
    if not places and assignments[0].place is None:
        raise RequestError("Its game never finished, so it has no result of its own.")
    before = {} if table.void else scoring.places([seat_result(a) for a in assignments])
    if places and before == {a.entrant_id: places[a.seat] for a in assignments}:
        raise RequestError("Nothing was done: those are its places already.")
    if not (places or table.void or assignments[0].corrected_place):
        raise RequestError("Nothing was done: the game's own result stands already.")
    for assignment in assignments:
        assignment.corrected_place = places.get(assignment.seat)
    Assignment.objects.bulk_update(assignments, ["corrected_place"])
    Table.objects.filter(pk=table.pk).update(void=False)
    refereeing.rule(_game(action, table), places=[places[a.seat] for a in assignments if places])
    after = scoring.places([seat_result(a) for a in assignments])
    moves = [(pk, after[pk], before.get(pk)) for pk in sorted(after, key=after.__getitem__)]
    _log(action, table, "corrected" if places else "restored", public=True, places=moves)
    _standings_changed(action.tournament)


def void(action: Action, table: Table) -> None:
    """A game that is still running is ended too."""
    if table.void and table.settled:
        raise RequestError("It is void already.")
    refereeing.play_out(_game(action, table), action.now, Announcement(Kind.VOID))
    refereeing.rule(_game(action, table), void=True)
    Table.objects.filter(pk=table.pk).update(void=True)
    # A game that is set aside may never finish, and its round must not wait for it.
    Table.objects.filter(pk=table.pk).exclude(game__fault="").update(settled=True)
    enqueue.sweep()
    _log(action, table, "voided", public=True)
    _standings_changed(action.tournament)


def penalise(action: Action, entrant: Entrant, points: Decimal) -> None:
    """Negative points give some back."""
    if not (entrant.status == Entrant.Status.ENTERED or entrant.assignments.exists()):
        raise RequestError("They are not in the standings.")
    kind, size = "penalty" if points > 0 else "refund", f"{abs(points).normalize():f}"
    what = phrase(f"{kind}-of-one") if size == "1" else phrase(kind, points=size)
    log.record(action, what, [entrant], for_everyone=True, penalty=points)
    _standings_changed(action.tournament)


def remove(action: Action, entrant: Entrant) -> None:
    if entrant.barred:
        raise RequestError("They are taken out already.")
    if entrant.status == Entrant.Status.DECLINED:
        raise RequestError("They have declined already.")  # Or they could be invited again.
    playing = Table.objects.filter(assignments__entrant=entrant, settled=False)
    own = playing.filter(assignments__entrant__player=action.by).exists()
    entries.withdraw(action.tournament, entrant, action.now, barred=True)
    own |= entrant.player == action.by
    public = _changes_final_standings(action, entrant)
    log.record(action, phrase("removed"), [entrant], own_table=own, for_everyone=public)
    champions.put_in_doubt(action.tournament)


def admit(action: Action, entrant: Entrant) -> None:
    """From the waiting list or after leaving, even past the tournament's capacity."""
    unanswered = entrant.status in (Entrant.Status.INVITED, Entrant.Status.DECLINED)
    if unanswered or entrant.player is None or not entrant.player.is_active:
        raise RequestError("They have not taken up an invitation.")
    joins = entrant.status != Entrant.Status.ENTERED
    is_called_off = action.tournament.status == Tournament.Status.CANCELLED
    # Taking out someone who has played can be undone, however late it is.
    is_undoing = entrant.barred and not is_called_off and entrant.assignments.exists()
    if joins and not (is_undoing or entries.takes_entries(action.tournament)):
        raise RequestError("The event takes no more entries.")
    entrant.status, entrant.barred, entrant.checked_in = Entrant.Status.ENTERED, False, True
    entrant.save()
    what = phrase("admitted" if joins else "checked-in")
    public = _changes_final_standings(action, entrant)
    log.record(action, what, [entrant], own_table=False, for_everyone=public)
    champions.put_in_doubt(action.tournament)
    if joins:
        draws.mark_outdated(action.tournament)


def move_hard_end(action: Action, days: int) -> datetime:
    """Returns the new hard end."""
    running = list(action.tournament.rounds.filter(status=Round.Status.RUNNING))
    if not running:
        raise RequestError("No round is running.")
    for round in running:
        round.hard_end = max((round.hard_end or action.now) + days * DAY, action.now)
        round.save(update_fields=["hard_end"])
    playing = Entrant.objects.filter(
        assignments__round__in=running, assignments__table__settled=False
    )
    audience = list(playing.distinct().select_related("player"))
    log.record(action, phrase("hard-end-moved", days=days), audience, for_everyone=True)
    return max(round.hard_end or action.now for round in running)


def _changes_final_standings(action: Action, entrant: Entrant) -> bool:
    return action.tournament.status == Tournament.Status.FINISHED and entrant.assignments.exists()


def _game(action: Action, table: Table) -> Game:
    # A result can still be put right, or calling the event off would make a false one permanent.
    if action.tournament.status == Tournament.Status.CANCELLED and not table.settled:
        raise RequestError("The event is called off, so its games are their players' own.")
    if table.game is None:
        raise RequestError("Its game has not started.")
    return table.game


def _standings_changed(tournament: Tournament) -> None:
    champions.put_in_doubt(tournament)
    # A league is planned without regard to results, and an organiser may have edited that plan.
    drafts = tournament.rounds.filter(status=Round.Status.DRAFT)
    if tournament.format != Tournament.Format.LEAGUE or drafts.filter(is_final=True).exists():
        draws.mark_outdated(tournament)


def _log(
    action: Action,
    table: Table,
    kind: str,
    *,
    mail: bool = True,
    public: bool = False,
    places: Sequence[tuple[int, int, int | None]] = (),
    **arguments: int,
) -> None:
    what = phrase(kind, table=table.name, **arguments)
    seated = [a.entrant for a in table.assignments.select_related("entrant__player")]
    logged = log.record(action, what, seated, for_everyone=public, mail=mail)
    if places:
        logged.places = places
        logged.save(update_fields=["places"])
    if kind != "nudged":
        said = Kind.ACT_AT_OWN_TABLE if logged.own_table else Kind.ACT
        news = Announcement(said, action.by, what=what, why=" ".join(action.why.split()))
        refereeing.announce(_game(action, table), news, action.now)
