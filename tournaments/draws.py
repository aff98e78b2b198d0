"""Seat the rounds that are not yet published, and let an organiser change them.

A large league takes seconds to plan and to store. So a change only marks the drafts as out of
date, which hides them, and `catch_up` replaces them later without keeping the lock.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from random import Random

from django.db.models import F
from django.utils import timezone

from games.engines import registry
from games.errors import RequestError
from mailroom.enqueue import after_commit
from ratings import updates
from tournaments import standings
from tournaments.models import Chair, Entrant, Round, Table, Tournament
from tournaments.results import Results, last_act, locked, locked_briefly
from tournaments.seating import knockout, league, swiss
from tournaments.seating.tables import Seating

Format = Tournament.Format

# After this long, whoever began a draw is presumed dead.
LEASE = timedelta(minutes=2)
# A large field is drawn once for all the changes of a minute.
LARGE_FIELD, GATHERING = 200, timedelta(minutes=1)


def draw(event: Tournament) -> None:
    """Have the drafts replaced with whatever can be seated. The caller holds the lock."""
    _supersede(event, timezone.now())
    after_commit("tournaments.sweep")


def redraw(event: Tournament) -> None:
    """After a change to the field or to a result, which a draft may have rested on."""
    event.refresh_from_db(fields=["redraw_at"])
    if not (event.redraw_at or event.rounds.filter(status=Round.Status.DRAFT).exists()):
        return
    if event.entrants.filter(status=Entrant.Status.ENTERED).count() < LARGE_FIELD:
        draw(event)
    else:
        soon = timezone.now() + GATHERING
        _supersede(event, min(event.redraw_at or soon, soon))


def catch_up(event: Tournament, *, at_once: bool = False) -> None:
    """Replace drafts that are out of date, a round to a transaction. The caller holds no lock.

    It stops when a change or another caller supersedes it, and leaves the work to the next.
    """
    if (claimed := _claim(event, at_once=at_once)) is None:
        return
    seen, results = last_act(claimed), Results(claimed)
    seatings, is_final = _next(results, Random(f"{claimed.key}/{claimed.draws}"))
    for old in list(event.rounds.filter(status=Round.Status.DRAFT)):
        with locked_briefly(event) as fresh:
            if fresh.draws != claimed.draws:
                return
            old.delete()
    for number, seating in enumerate(seatings, len(results.rounds) + 1):
        with locked_briefly(event) as fresh:
            if fresh.draws != claimed.draws:
                return
            _store(event.rounds.create(number=number, is_final=is_final), seating)
    with locked(event) as fresh:
        if fresh.draws != claimed.draws:
            return
        if is_final and last_act(fresh) != seen:
            draw(fresh)  # A league's results call for a new draw only once its final is stored.
        else:
            Tournament.objects.filter(pk=event.pk).update(redraw_at=None)


def _claim(event: Tournament, *, at_once: bool) -> Tournament | None:
    now = timezone.now()
    stale = Tournament.objects.filter(pk=event.pk, status="running", redraw_at__isnull=False)
    # A time beyond any lease was written before the system clock was set back.
    due = stale if at_once else stale.exclude(redraw_at__gt=now, redraw_at__lte=now + 2 * LEASE)
    if not due.exists():
        return None
    with locked(event) as fresh:
        if not due.exists():
            return None
        _supersede(fresh, now + LEASE)
        return fresh


def _supersede(event: Tournament, redraw_at: datetime) -> None:
    """Any draw that is under way stops when it sees the new count."""
    Tournament.objects.filter(pk=event.pk).update(draws=F("draws") + 1, redraw_at=redraw_at)
    event.refresh_from_db(fields=["draws", "redraw_at"])


def swap(chairs: Sequence[Chair]) -> list[Table]:
    if len(chairs) != 2:
        raise RequestError("Tick exactly two people to swap them.")
    one, other = chairs
    one.table, other.table, one.seat, other.seat = other.table, one.table, other.seat, one.seat
    Chair.objects.bulk_update(chairs, ["table", "seat"])
    return [chair.table for chair in chairs if chair.table]


def move(round: Round, chairs: Sequence[Chair], number: int | None) -> list[Table]:
    target = round.tables.filter(number=number or 0).first()
    if target is None or not chairs:
        raise RequestError(
            "Tick the people to move, and give the number of one of this round's tables."
        )
    touched = list({target, *(chair.table for chair in chairs if chair.table)})
    round.chairs.filter(pk__in=[chair.pk for chair in chairs]).update(table=target, seat=99)
    fewest, most = registry.find(round.tournament.title).seats[0], round.tournament.table_size
    for table in touched:
        seated = list(table.chairs.order_by("seat", "pk"))
        if not fewest <= len(seated) <= most:
            raise RequestError(
                f"Table {table.number} would have {len(seated)}, and a table takes {fewest} to "
                f"{most}. Swap two people instead."
            )
        for seat, chair in enumerate(seated):
            chair.seat = seat
        Chair.objects.bulk_update(seated, ["seat"])
    return touched


def _next(results: Results, rng: Random) -> tuple[list[Seating], bool]:
    event, terms, done = results.event, results.terms, results.rounds
    busy = bool(results.rounds_that_are(Round.Status.RUNNING))
    field, earlier = results.ranked_field, [results.seating(round) for round in done]
    left = event.round_count - len(done)
    if done and done[-1].is_final:
        return [], False
    if event.format == Format.KNOCKOUT:
        ranked = [] if busy else _survivors(results) if done else _by_rating(results)
        return [knockout.seat(ranked, terms, rng)] if ranked else [], len(ranked) <= terms.size
    if len(field) < terms.smallest:
        return [], False
    if left > 0 and event.format == Format.LEAGUE:
        return league.plan(field, left, terms, rng, earlier), False
    if busy:
        return [], False
    if left > 0:
        return [swiss.seat(field, earlier, terms, rng)], False
    return [Seating([field[: terms.size]], [])] if event.has_final else [], True


def _by_rating(results: Results) -> list[int]:
    field = sorted(results.field, key=lambda entrant: entrant.lot)
    figures = updates.figures([e.player_id for e in field if e.player_id], results.event.title)
    return [
        e.pk for e in sorted(field, key=lambda e: -figures.get(e.player_id or 0, updates.START))
    ]


def _survivors(results: Results) -> list[int]:
    """A tie at a table goes to the better seed, and a leaver's place to the next in line."""
    last = results.rounds[-1]
    seating = results.seating(last)
    through, began = set(seating.byes), sum(map(len, seating.tables)) + len(seating.byes)
    for table in results.tables[last.pk]:
        placed = standings.places(results.seats(table))
        chairs = [c for c in results.chairs(table) if c.entrant.status == Entrant.Status.ENTERED]
        chairs.sort(key=lambda chair: (0 if table.void else placed[chair.entrant_id], chair.seat))
        going = knockout.places_that_advance(len(placed), began, results.terms)
        through.update(chair.entrant_id for chair in chairs[:going])
    return [entrant for entrant in results.ranked_field if entrant in through]


def _store(round: Round, seating: Seating) -> None:
    numbers = range(1, len(seating.tables) + 1)
    tables = Table.objects.bulk_create(Table(round=round, number=number) for number in numbers)
    chairs = [
        Chair(round=round, table=table, entrant_id=entrant, seat=seat)
        for table, entrants in zip(tables, seating.tables, strict=True)
        for seat, entrant in enumerate(entrants)
    ]
    Chair.objects.bulk_create([*chairs, *(Chair(round=round, entrant_id=e) for e in seating.byes)])
