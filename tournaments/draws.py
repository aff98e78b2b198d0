"""Draw the seating of draft rounds, which are not yet published, and let an organiser edit it.

A large league takes seconds to plan and to store. So a change only marks the drafts as out of
date, which hides them, and `redraw_if_due` replaces them later without keeping the lock.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from random import Random

from django.db.models import F
from django.utils import timezone

from accounts.models import Block
from games.engines import registry
from games.errors import RequestError
from ratings import updates as ratings
from tournaments import enqueue
from tournaments.locking import last_logged, locked, locked_briefly
from tournaments.models import Assignment, Entrant, Round, Table, Tournament
from tournaments.results import Results
from tournaments.seating import knockout, league, swiss
from tournaments.seating.tables import Seating
from tournaments.standings import cuts

Format = Tournament.Format
_LAST_SEAT = 99  # Sorts after any real seat, until the table is numbered again.

# After this long, whoever began a draw is presumed dead.
LEASE = timedelta(minutes=2)
# A large field is drawn once for all the changes of a minute.
LARGE_FIELD, BATCH_DELAY = 200, timedelta(minutes=1)


def draw(tournament: Tournament) -> None:
    """Have the drafts replaced with whatever can be seated. The caller holds the lock."""
    _supersede(tournament, timezone.now())
    enqueue.sweep()


def mark_outdated(tournament: Tournament) -> None:
    """Call it after a change to the entrants or to a result, which drafts may depend on."""
    tournament.refresh_from_db(fields=["redraw_at"])
    if not (tournament.redraw_at or tournament.rounds.filter(status=Round.Status.DRAFT).exists()):
        return
    if tournament.entrants.filter(status=Entrant.Status.ENTERED).count() < LARGE_FIELD:
        draw(tournament)
    else:
        soon = timezone.now() + BATCH_DELAY
        _supersede(tournament, min(tournament.redraw_at or soon, soon))


def redraw_if_due(tournament: Tournament, *, at_once: bool = False) -> None:
    """Replace drafts that are out of date, a round to a transaction. The caller holds no lock.

    It stops if `Tournament.draws` changes, since a newer draw has then been asked for.
    """
    if (claimed := _claim(tournament, at_once=at_once)) is None:
        return
    seen, results = last_logged(claimed), Results(claimed)
    seatings, is_final = _next(results, Random(f"{claimed.key}/{claimed.draws}"))
    ties = _ties(results, is_final) if seatings else []
    for old in list(tournament.rounds.filter(status=Round.Status.DRAFT)):
        with locked_briefly(tournament) as fresh:
            if fresh.draws != claimed.draws:
                return
            old.delete()
    for number, seating in enumerate(seatings, len(results.rounds) + 1):
        with locked_briefly(tournament) as fresh:
            if fresh.draws != claimed.draws:
                return
            _store(tournament.rounds.create(number=number, is_final=is_final, ties=ties), seating)
    with locked(tournament) as fresh:
        if fresh.draws != claimed.draws:
            return
        if is_final and last_logged(fresh) != seen:
            draw(fresh)  # A result was corrected meanwhile, and may change the finalists.
        else:
            Tournament.objects.filter(pk=tournament.pk).update(redraw_at=None)


def _claim(tournament: Tournament, *, at_once: bool) -> Tournament | None:
    now = timezone.now()
    stale = Tournament.objects.filter(pk=tournament.pk, status="running", redraw_at__isnull=False)
    # A time beyond any lease was written before the system clock was set back.
    due = stale if at_once else stale.exclude(redraw_at__gt=now, redraw_at__lte=now + 2 * LEASE)
    if not due.exists():
        return None
    with locked(tournament) as fresh:
        if not due.exists():
            return None
        _supersede(fresh, now + LEASE)
        return fresh


def _supersede(tournament: Tournament, redraw_at: datetime) -> None:
    """Any draw that is under way stops when it sees the new count."""
    Tournament.objects.filter(pk=tournament.pk).update(draws=F("draws") + 1, redraw_at=redraw_at)
    tournament.refresh_from_db(fields=["draws", "redraw_at"])


def swap(assignments: Sequence[Assignment]) -> list[Table]:
    if len(assignments) != 2:
        raise RequestError("Tick exactly two people to swap them.")
    one, other = assignments
    one.table, other.table, one.seat, other.seat = other.table, one.table, other.seat, one.seat
    Assignment.objects.bulk_update(assignments, ["table", "seat"])
    return [a.table for a in assignments if a.table]


def move(round: Round, assignments: Sequence[Assignment], number: int | None) -> list[Table]:
    target = round.tables.filter(number=number or 0).first()
    if target is None or not assignments:
        raise RequestError(
            "Tick the people to move, and give the number of one of this round's tables."
        )
    touched = list({target, *(a.table for a in assignments if a.table)})
    round.assignments.filter(pk__in=[a.pk for a in assignments]).update(
        table=target, seat=_LAST_SEAT
    )
    fewest, most = registry.find(round.tournament.title).seats[0], round.tournament.table_size
    for table in touched:
        seated = list(table.assignments.order_by("seat", "pk"))
        if not fewest <= len(seated) <= most:
            raise RequestError(
                f"Table {table.number} would have {len(seated)}, and a table takes {fewest} to "
                f"{most}. Swap two people instead."
            )
        for seat, assignment in enumerate(seated):
            assignment.seat = seat
        Assignment.objects.bulk_update(seated, ["seat"])
    return touched


def _next(results: Results, rng: Random) -> tuple[list[Seating], bool]:
    """The rounds that can be seated now, and whether that is the final."""
    tournament, done, blocked = results.tournament, results.rounds, _blocked_pairs(results)
    # Not in `results.terms`, which is shown to organisers, who must not learn of a block.
    terms = replace(results.terms, apart=results.terms.apart | blocked)
    busy = bool(results.rounds_that_are(Round.Status.RUNNING))
    field, earlier = results.ranked_field, [results.seating(round) for round in done]
    left = tournament.round_count - len(done)
    if done and done[-1].is_final:
        return [], False
    if tournament.format == Format.KNOCKOUT:
        seeds = {} if busy else _survivors(results) if done else _by_rating(results)
        if not seeds:
            return [], False
        seating = knockout.seat(list(seeds), results.terms, rng)
        return [knockout.swap_equal_seeds(seating, seeds, terms)], len(seeds) <= terms.size
    if len(field) < terms.smallest:
        return [], False
    if left > 0 and tournament.format == Format.LEAGUE:
        return league.plan(field, left, terms, rng, earlier), False
    if busy:
        return [], False
    if left > 0:
        return [swiss.seat(field, earlier, terms, rng, left - 1)], False
    return [Seating([field[: terms.size]], [])] if tournament.has_final else [], True


def _blocked_pairs(results: Results) -> frozenset[frozenset[int]]:
    """As at the start. After it, an entrant could block the leaders to get an easy table."""
    entrant_of = {e.player_id: e.pk for e in results.field if e.player_id}
    made = Block.objects.filter(blocker__in=entrant_of, created__lte=results.tournament.starts_at)
    return frozenset(
        frozenset((entrant_of[one], entrant_of[other]))
        for one, other in made.values_list("blocker", "blocked")
        if other in entrant_of
    )


def _by_rating(results: Results) -> dict[int, int]:
    """Each entrant's rating, best first."""
    figures = ratings.figures(
        [e.player_id for e in results.field if e.player_id], results.tournament.title
    )
    rated = {e: figures.get(e.player_id or 0, ratings.START) for e in results.field}
    return {e.pk: rated[e] for e in sorted(rated, key=lambda e: (-rated[e], e.lot))}


def _survivors(results: Results) -> dict[int, int]:
    """Each one's rank, best first."""
    last = results.rounds[-1]
    through = {assignment.entrant_id for assignment in results.byes(last)}
    through.update(*(results.cut(table).through for table in results.tables[last.pk]))
    through.intersection_update(results.ranked_field)
    return {row.entrant: row.rank for row in results.standings if row.entrant in through}


def _ties(results: Results, is_final: bool) -> list[cuts.Tie]:
    """Those that drawing the next round settles."""
    if results.tournament.format != Format.KNOCKOUT:
        return cuts.settled_ties([results.cut_to_final] if is_final else [])
    tables = results.tables[results.rounds[-1].pk] if results.rounds else []
    return cuts.settled_ties(map(results.cut, tables))


def _store(round: Round, seating: Seating) -> None:
    numbers = range(1, len(seating.tables) + 1)
    tables = Table.objects.bulk_create(Table(round=round, number=number) for number in numbers)
    assignments = [
        Assignment(round=round, table=table, entrant_id=entrant, seat=seat)
        for table, entrants in zip(tables, seating.tables, strict=True)
        for seat, entrant in enumerate(entrants)
    ]
    Assignment.objects.bulk_create(
        [*assignments, *(Assignment(round=round, entrant_id=e) for e in seating.byes)]
    )
