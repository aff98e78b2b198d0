"""A round's life: published, its games made, their results taken in, and the next one drawn."""

from datetime import datetime

from games.announcements import Announcement, Kind
from games.engines.core.phrases import listed, ordinal
from games.errors import RequestError
from games.lobby import creation
from games.lobby.joining import SeatRequest
from games.models import Game
from games.pace import DAY, HOUR
from games.play import control, refereeing
from tournaments import draws, entries, posting, schedule
from tournaments.models import Chair, Entrant, Round, Table, Tournament
from tournaments.results import Results, last_act, locked, locked_briefly, stage_of
from tournaments.standings import Mark, figure

# An organiser who is away must not hold the whole event up.
DRAFT_WAITS = 3 * DAY


def start(event: Tournament, now: datetime) -> None:
    """Close check-in and have the first round drawn. The caller holds the lock."""
    if event.status != Tournament.Status.ENTRY:
        raise RequestError(f"{event} has started already.")
    entries.close_check_in(event)
    fewest = schedule.terms(event).smallest
    if (field := event.entrants.filter(status=Entrant.Status.ENTERED).count()) < fewest:
        raise RequestError(f"{event} needs {fewest} entrants, checked in if check-in is open.")
    late = now - event.starts_at > DAY
    event.status, event.starts_at, event.publish_at = (
        Tournament.Status.RUNNING,
        now,
        now + DRAFT_WAITS,
    )
    if late and event.ends_by:
        schedule.fit(event, field, event.ends_by)
    # Whoever started it is looking at the draft, and needs no mail about it yet.
    event.look_at = now + HOUR
    event.save()
    draws.draw(event)


def publish(event: Tournament, now: datetime) -> list[Round]:
    """The next draft, or all of a league's that run at once. The caller holds the lock."""
    if event.rounds.filter(status=Round.Status.RUNNING).exists():
        raise RequestError("The next round can start when this one has finished.")
    due = list(event.rounds.filter(status=Round.Status.DRAFT)[: None if event.at_once else 1])
    began = Chair.objects.filter(round__tournament=event, round__number=1).count()
    for round in due:
        round.status, round.started_at = Round.Status.RUNNING, now
        stages, stage = schedule.stages(event, began), stage_of(event, round)
        round.hard_end = schedule.hard_end(event, stages, stage, now)
        round.save()
        byes = round.chairs.filter(table=None).select_related("entrant__player")
        resting = [chair.entrant for chair in byes]
        text = f"You have a bye in {round} of {event}. It counts as a win."
        posting.notify(event, resting, f"bye:{round.number}", "a bye", text)
    posting.wake()
    return due


def open_table(event: Tournament, table: Table, now: datetime) -> None:
    with locked_briefly(event) as event:
        table = Table.objects.select_related("round").get(pk=table.pk)
        if table.game_id or event.status != Tournament.Status.RUNNING:
            return
        seated = [chair.entrant for chair in table.chairs.select_related("entrant__player")]
        table.game = creation.create(
            None,
            title=event.title,
            options=event.options,
            seats=[SeatRequest(player=entrant.player) for entrant in seated],
            pace=event.pace,
            public=True,
            terms=creation.Terms(
                tournament_name=event.name,
                tournament_table=table.name,
                tournament_url=event.get_absolute_url(),
                aids=event.aids,
                heeds_vacations=event.heeds_vacations,
            ),
            now=now,
        )
        table.save(update_fields=["game"])
        for entrant in seated:
            if entrant.status != Entrant.Status.ENTERED and entrant.player:
                control.resign_any_seat(table.game, entrant.player, now)


def settle(event: Tournament, table: Table) -> None:
    """Copy a finished game's result to its chairs."""
    with locked_briefly(event):
        game = Game.objects.get(event_table=table)
        standings = {row["seat"]: row for row in (game.result or {})["standings"]}
        chairs = list(table.chairs.all())
        for chair, seat in zip(chairs, game.seats.all(), strict=True):
            chair.place, chair.score = (
                standings[chair.seat]["place"],
                standings[chair.seat]["score"],
            )
            marks = {
                Mark.RESIGNED: seat.starter_resigned,
                Mark.ABSENT: seat.starter_absent and not seat.starter_resigned,
                Mark.SUBSTITUTE: seat.had_substitute,
                Mark.PLAYED_OUT: game.played_out,
            }
            chair.marks = [mark for mark, holds in marks.items() if holds]
        Chair.objects.bulk_update(chairs, ["place", "score", "marks"])
        Table.objects.filter(pk=table.pk).update(settled=True)


def call_time(table: Table, now: datetime) -> None:
    if table.game:
        refereeing.play_out(table.game, now, Announcement(Kind.TIME_UP))


def is_void(game: Game, **signal: object) -> bool:
    return Table.objects.filter(game=game, void=True).exists()


def move_on(event: Tournament, now: datetime) -> None:
    """Finish the rounds whose tables are all settled, and begin whatever follows."""
    drafts = event.rounds.filter(status=Round.Status.DRAFT)
    with locked(event) as event:
        running = event.rounds.filter(status=Round.Status.RUNNING)
        complete = [round.pk for round in running.exclude(tables__settled=False)]
        event.rounds.filter(pk__in=complete).update(status=Round.Status.FINISHED)
        if event.status != Tournament.Status.RUNNING or running.exists():
            return
        if undrawn := not (event.redraw_at or drafts.exists()):
            draws.draw(event)
        if complete and not event.self_starting:
            Tournament.objects.filter(pk=event.pk).update(publish_at=now + DRAFT_WAITS)
    draws.catch_up(event, at_once=undrawn)
    with locked(event) as event:
        if not _is_between_rounds(event):
            return
        if drafts.exists():
            if event.self_starting or (event.publish_at and event.publish_at <= now):
                publish(event, now)
            elif complete:
                posting.look_soon(event, now)
            return
        if not event.rounds.exists():
            # Too few are left to play a first round, and a title must be earned.
            Tournament.objects.filter(pk=event.pk).update(
                status=Tournament.Status.ENTRY, look_at=now
            )
            return
    _finish(event, now)


def _is_between_rounds(event: Tournament) -> bool:
    """And with its drafts up to date, so that having none means that it is over."""
    running = event.rounds.filter(status=Round.Status.RUNNING)
    return event.status == Tournament.Status.RUNNING and not (event.redraw_at or running.exists())


def _finish(event: Tournament, now: datetime) -> None:
    event.status, event.finished_at = Tournament.Status.FINISHED, now
    seen, results = last_act(event), Results(event)
    won = f"{listed(entrant.name for entrant in results.champions) or 'Nobody'} won {event}."
    with locked(event) as fresh:
        if not _is_between_rounds(fresh) or (fresh.draws, last_act(fresh)) != (event.draws, seen):
            return  # The next sweep looks again.
        event.save(update_fields=["status", "finished_at"])
        for row in results.standings:
            entrant = results.entrants[row.entrant]
            if entrant.status == Entrant.Status.ENTERED:
                own = f"You came {ordinal(row.rank)} of {len(results.standings)}"
                text = f"{won} {own}, with {figure(row.points)} points."
                posting.notify(event, [entrant], "finished", "final standings", text)
        for organiser in event.organisers.select_related("player"):
            posting.notice(event, organiser.player, "finished", "final standings", won)
