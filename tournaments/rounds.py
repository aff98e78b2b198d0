"""A round's life: published, its games made, their results copied, and the next one drawn."""

from datetime import datetime

from games.engines.core.phrases import phrase
from games.errors import RequestError
from games.lobby import creation
from games.lobby.joining import SeatRequest
from games.models import Game
from games.pace import DAY, HOUR
from games.play import control
from tournaments import channel, draws, enqueue, entries, names, notices, schedule
from tournaments.locking import last_logged, locked, locked_briefly
from tournaments.models import Assignment, Entrant, Round, Table, Tournament
from tournaments.news import champions, progress
from tournaments.results import Results, stage_of
from tournaments.schedule import PUBLISH_AFTER
from tournaments.standings.records import Mark


def start(tournament: Tournament, now: datetime) -> None:
    """Close check-in and have the first round drawn. The caller holds the lock."""
    if tournament.status != Tournament.Status.ENTRY:
        raise RequestError(f"{tournament} has started already.")
    entries.close_check_in(tournament)
    fewest = schedule.terms(tournament).smallest
    if (field := tournament.entrants.filter(status=Entrant.Status.ENTERED).count()) < fewest:
        raise RequestError(f"{tournament} needs {fewest} entrants, checked in if check-in is open.")
    late = now - tournament.starts_at > DAY
    tournament.status = Tournament.Status.RUNNING
    tournament.starts_at, tournament.publish_at = now, now + PUBLISH_AFTER
    if late and tournament.ends_by:
        schedule.fit(tournament, field, tournament.ends_by)
    # Whoever started it is looking at the draft, and needs no mail about it yet.
    tournament.look_at = now + HOUR
    tournament.save()
    draws.draw(tournament)


def publish(tournament: Tournament, now: datetime) -> list[Round]:
    """The next draft, or all of a league's that run at once. The caller holds the lock."""
    if tournament.rounds.filter(status=Round.Status.RUNNING).exists():
        raise RequestError("The next round can start when this one has finished.")
    drafts = tournament.rounds.filter(status=Round.Status.DRAFT)
    due = list(drafts if tournament.at_once else drafts[:1])
    began = Assignment.objects.filter(round__tournament=tournament, round__number=1).count()
    for round in due:
        round.status, round.started_at = Round.Status.RUNNING, now
        stages, stage = schedule.stages(tournament, began), stage_of(tournament, round)
        round.hard_end = schedule.hard_end(tournament, stages, stage, now)
        round.save()
        byes = round.assignments.filter(table=None).select_related("entrant__player")
        resting = [a.entrant for a in byes]
        notice = phrase("bye", round=round.name)
        notices.to_entrants(tournament, resting, f"bye:{round.number}", notice)
        channel.post(tournament, channel.ROUND, round.pk)
    progress.tell(tournament)
    enqueue.sweep()
    return due


def open_table(tournament: Tournament, table: Table, now: datetime) -> None:
    with locked_briefly(tournament) as tournament:
        table = Table.objects.select_related("round").get(pk=table.pk)
        if table.game_id or tournament.status != Tournament.Status.RUNNING:
            return
        seated = [a.entrant for a in table.assignments.select_related("entrant__player")]
        table.game = creation.create(
            None,
            title=tournament.title,
            options=tournament.options,
            seats=[SeatRequest(player=entrant.player) for entrant in seated],
            pace=tournament.pace,
            public=True,
            terms=creation.Terms(
                tournament_name=tournament.name,
                tournament_table=table.name,
                tournament_url=tournament.get_absolute_url(),
                aids=tournament.aids,
                heeds_vacations=tournament.heeds_vacations,
            ),
            now=now,
        )
        table.save(update_fields=["game"])
        names.number_seats(tournament, Game.objects.filter(pk=table.game.pk))
        for entrant in seated:
            if entrant.status != Entrant.Status.ENTERED and entrant.player:
                control.resign_any_seat(table.game, entrant.player, now)
        # The first turn's mail tells the others. In a title played in turns, that is one seat.
        awaited = {hand.seat.player_id for hand in control.awaited_people(table.game)}
        untold = [entrant for entrant in seated if entrant.player_id not in awaited]
        notice = phrase("round-begun", round=table.round.name)
        notices.to_entrants(
            tournament, untold, f"begun:{stage_of(tournament, table.round)}", notice
        )


def settle(tournament: Tournament, table: Table) -> None:
    """Copy a finished game's result to its assignments."""
    with locked_briefly(tournament):
        game = Game.objects.get(table_record=table)
        standings = {row["seat"]: row for row in (game.result or {})["standings"]}
        assignments = list(table.assignments.all())
        for assignment, seat in zip(assignments, game.seats.all(), strict=True):
            standing = standings[assignment.seat]
            assignment.place, assignment.score = standing["place"], standing["score"]
            marks = {
                Mark.RESIGNED: seat.starter_resigned,
                Mark.ABSENT: seat.starter_absent and not seat.starter_resigned,
                Mark.SUBSTITUTE: seat.had_substitute,
                Mark.PLAYED_OUT: game.played_out,
            }
            assignment.marks = [mark for mark, holds in marks.items() if holds]
        Assignment.objects.bulk_update(assignments, ["place", "score", "marks"])
        Table.objects.filter(pk=table.pk).update(settled=True)


def advance(tournament: Tournament, now: datetime) -> None:
    """Finish the rounds whose tables are all settled, and begin whatever follows."""
    drafts = tournament.rounds.filter(status=Round.Status.DRAFT)
    with locked(tournament) as tournament:
        running = tournament.rounds.filter(status=Round.Status.RUNNING)
        complete = [round.pk for round in running.exclude(tables__settled=False)]
        tournament.rounds.filter(pk__in=complete).update(status=Round.Status.FINISHED)
        for pk in complete:
            channel.post(tournament, channel.STANDINGS, pk)
        if tournament.status != Tournament.Status.RUNNING or running.exists():
            return
        if undrawn := not (tournament.redraw_at or drafts.exists()):
            draws.draw(tournament)
        if complete and not tournament.self_starting:
            Tournament.objects.filter(pk=tournament.pk).update(publish_at=now + PUBLISH_AFTER)
    draws.redraw_if_due(tournament, at_once=undrawn)
    with locked(tournament) as tournament:
        if not _is_between_rounds(tournament):
            return
        if drafts.exists():
            if tournament.self_starting or (tournament.publish_at and tournament.publish_at <= now):
                publish(tournament, now)
            elif complete:
                Tournament.objects.filter(pk=tournament.pk).update(look_at=now)
                enqueue.sweep()
            return
        if not tournament.rounds.exists():
            # Too few are left to play a first round, so it goes back to taking entries.
            Tournament.objects.filter(pk=tournament.pk).update(
                status=Tournament.Status.ENTRY, look_at=now
            )
            return
    _finish(tournament, now)


def _is_between_rounds(tournament: Tournament) -> bool:
    """No round is running and the drafts are up to date. With no draft, then, it is over."""
    running = tournament.rounds.filter(status=Round.Status.RUNNING)
    return tournament.status == Tournament.Status.RUNNING and not (
        tournament.redraw_at or running.exists()
    )


def _finish(tournament: Tournament, now: datetime) -> None:
    tournament.status, tournament.finished_at = Tournament.Status.FINISHED, now
    seen, results = last_logged(tournament), Results(tournament)
    with locked(tournament) as fresh:
        changed = fresh.draws != tournament.draws or last_logged(fresh) != seen
        if changed or not _is_between_rounds(fresh):
            return  # The next sweep looks again.
        tournament.save(update_fields=["status", "finished_at"])
        champions.announce(results)
