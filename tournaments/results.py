"""An event's rows, read in a fixed number of queries, and the standings that they give."""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from fractions import Fraction
from functools import cached_property

from django.db import connection, transaction
from django.utils import timezone

from games.pace import DAY
from tournaments import schedule, standings
from tournaments.models import Act, Chair, Entrant, Round, Table, Tournament
from tournaments.seating.tables import Seating, Terms
from tournaments.standings import SeatResult, Sitting, Standing

# SQLite's waiting writers try at least this often, in seconds.
_LONGEST_GAP = 0.1


@contextmanager
def locked(event: Tournament) -> Iterator[Tournament]:
    """Take this lock before any game's."""
    with transaction.atomic():
        yield Tournament.objects.select_for_update(no_key=True).get(pk=event.pk)


@contextmanager
def locked_briefly(event: Tournament) -> Iterator[Tournament]:
    """For each of a long run of writes. SQLite keeps no queue, so others get in only in a gap."""
    with locked(event) as fresh:
        began = time.monotonic()
        yield fresh
    if connection.vendor == "sqlite":
        time.sleep(min(time.monotonic() - began, _LONGEST_GAP))


def last_act(event: Tournament) -> int | None:
    """Work done without the lock compares this afterwards, to learn of a correction meanwhile."""
    return event.acts.values_list("pk", flat=True).first()


def stage_of(event: Tournament, round: Round) -> int:
    return 1 + round.is_final if event.at_once else round.number


class Results:
    """It takes a second for the largest events, so read it before taking the lock."""

    def __init__(self, event: Tournament) -> None:
        self.event = event
        rounds = event.rounds.all()
        self.rounds = list(rounds.exclude(status=Round.Status.DRAFT) if event.redraw_at else rounds)
        # After the rounds, so that whoever has a chair in them is here.
        self.entrants = {e.pk: e for e in event.entrants.select_related("player")}
        self.tables: dict[int, list[Table]] = {round.pk: [] for round in self.rounds}
        by_id = {round.pk: round for round in self.rounds}
        tables = Table.objects.filter(round__in=by_id).select_related("game")
        for table in tables.defer("game__seed", "game__options", "game__result"):
            table.round = by_id[table.round_id]
            self.tables[table.round_id].append(table)
        # By round and table; a bye has no table.
        self._chairs: dict[tuple[int, int | None], list[Chair]] = defaultdict(list)
        for chair in Chair.objects.filter(round__in=by_id):
            chair.entrant = self.entrants[chair.entrant_id]
            self._chairs[chair.round_id, chair.table_id].append(chair)

    def chairs(self, table: Table) -> list[Chair]:
        return self._chairs[table.round_id, table.pk]

    def byes(self, round: Round) -> list[Chair]:
        return self._chairs[round.pk, None]

    def having(self, status: str) -> list[Entrant]:
        return [entrant for entrant in self.entrants.values() if entrant.status == status]

    def rounds_that_are(self, *statuses: str) -> list[Round]:
        return [round for round in self.rounds if round.status in statuses]

    @property
    def field(self) -> list[Entrant]:
        return self.having(Entrant.Status.ENTERED)

    @property
    def published(self) -> list[Round]:
        return self.rounds_that_are(Round.Status.RUNNING, Round.Status.FINISHED)

    @cached_property
    def terms(self) -> Terms:
        pairs = self.event.kept_apart.values_list("one", "other")
        return schedule.terms(self.event, frozenset(map(frozenset, pairs)))

    @cached_property
    def stages(self) -> int:
        first = self.seating(self.rounds[0]) if self.published else None
        began = sum(map(len, first.tables)) + len(first.byes) if first else len(self.field)
        expected = self.event.capacity if self.event.status == Tournament.Status.ENTRY else began
        return schedule.stages(self.event, expected)

    @property
    def promised_end(self) -> datetime:
        """As promised at the start, unless late rounds or an organiser have put it out of reach."""
        length = self.event.round_days * DAY
        ends = [
            round.hard_end + (self.stages - stage_of(self.event, round)) * length / 2
            for round in self.rounds_that_are(Round.Status.RUNNING)
            if round.hard_end
        ]
        if self.event.status == Tournament.Status.ENTRY and not self.event.ends_by:
            ends.append(timezone.now() + self.stages * length)
        return max([self.event.starts_at + self.stages * length, *ends])

    def seating(self, round: Round) -> Seating:
        tables = [[c.entrant_id for c in self.chairs(table)] for table in self.tables[round.pk]]
        return Seating(tables, [chair.entrant_id for chair in self.byes(round)])

    def seats(self, table: Table) -> list[SeatResult]:
        return [
            SeatResult(c.entrant_id, c.place or 1, c.score, c.marks, c.corrected_place)
            for c in self.chairs(table)
        ]

    @cached_property
    def standings(self) -> list[Standing]:
        sittings, sat = [], set()
        reach: dict[int, int] = {}
        for round in self.published:
            seating = self.seating(round)
            present = [*(entrant for table in seating.tables for entrant in table), *seating.byes]
            sat.update(present)
            if round.is_final or self.event.format == Tournament.Format.KNOCKOUT:
                reach |= dict.fromkeys(present, round.number)
            sittings += [
                Sitting(str(round), [SeatResult(e)], False, round.is_final) for e in seating.byes
            ]
            sittings += [
                Sitting(str(t), self.seats(t), t.void, round.is_final, t.game.get_absolute_url())
                for t in self.tables[round.pk]
                if t.settled and t.game
            ]
        penalties = defaultdict(list)
        fined = Act.objects.filter(tournament=self.event).exclude(penalty=0).order_by("pk")
        for entrant, lost, why in fined.values_list("affected", "penalty", "why"):
            penalties[entrant].append((Fraction(lost), why))
        # Whoever was taken out of the event cannot win it on points already earned.
        reach |= {pk: -1 for pk, entrant in self.entrants.items() if entrant.barred}
        listed = sorted(sat | {e.pk for e in self.field}, key=lambda pk: self.entrants[pk].lot)
        return standings.standings(
            listed,
            sittings,
            points=[Fraction(points) for points in self.event.points],
            tiebreaks=self.event.tiebreaks,
            penalties=penalties,
            reach=reach,
        )

    @property
    def ranked_field(self) -> list[int]:
        still_in = {entrant.pk for entrant in self.field}
        return [row.entrant for row in self.standings if row.entrant in still_in]

    @property
    def champions(self) -> list[Entrant]:
        over = self.event.status == Tournament.Status.FINISHED
        return [self.entrants[row.entrant] for row in self.standings if over and row.rank == 1]
