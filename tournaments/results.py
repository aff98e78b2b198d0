"""A tournament's rows, read in a fixed number of queries, and the standings that they give."""

from collections import defaultdict
from datetime import datetime
from fractions import Fraction
from functools import cached_property

from django.utils import timezone

from games.pace import DAY
from tournaments import names, schedule
from tournaments.models import Assignment, Entrant, Round, Table, Tournament
from tournaments.seating import knockout
from tournaments.seating.tables import Seating, Terms
from tournaments.standings import cuts, tiebreaks
from tournaments.standings.cuts import Cut
from tournaments.standings.points import tally
from tournaments.standings.records import SeatResult, Standing, TableResult


def stage_of(tournament: Tournament, round: Round) -> int:
    """Rounds that are played at once make up one stage."""
    return 1 + round.is_final if tournament.at_once else round.number


def seat_result(a: Assignment) -> SeatResult:
    return SeatResult(a.entrant_id, a.place or 1, a.score, a.marks, a.corrected_place)


class Results:
    """Loading takes a second for the largest tournaments, so do it before taking the lock."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        rounds = tournament.rounds.all()
        self.rounds = list(
            rounds.exclude(status=Round.Status.DRAFT) if tournament.redraw_at else rounds
        )
        # Read after the rounds, so that everyone assigned in them is included.
        self.entrants = names.entrants_of(tournament)
        self.tables: dict[int, list[Table]] = {round.pk: [] for round in self.rounds}
        by_id = {round.pk: round for round in self.rounds}
        tables = Table.objects.filter(round__in=by_id).select_related("game")
        for table in tables.defer("game__seed", "game__options", "game__result"):
            table.round = by_id[table.round_id]
            self.tables[table.round_id].append(table)
        # By round and table; a bye has no table.
        self._assignments: dict[tuple[int, int | None], list[Assignment]] = defaultdict(list)
        for assignment in Assignment.objects.filter(round__in=by_id):
            assignment.entrant = self.entrants[assignment.entrant_id]
            self._assignments[assignment.round_id, assignment.table_id].append(assignment)
        self._present: dict[int, frozenset[int]] = {}

    def assignments(self, table: Table) -> list[Assignment]:
        return self._assignments[table.round_id, table.pk]

    def byes(self, round: Round) -> list[Assignment]:
        return self._assignments[round.pk, None]

    def entrants_that_are(self, status: str) -> list[Entrant]:
        return [entrant for entrant in self.entrants.values() if entrant.status == status]

    def rounds_that_are(self, *statuses: str) -> list[Round]:
        return [round for round in self.rounds if round.status in statuses]

    @property
    def field(self) -> list[Entrant]:
        """Those who are entered now."""
        return self.entrants_that_are(Entrant.Status.ENTERED)

    @property
    def published(self) -> list[Round]:
        return self.rounds_that_are(Round.Status.RUNNING, Round.Status.FINISHED)

    @cached_property
    def terms(self) -> Terms:
        pairs = self.tournament.kept_apart.values_list("one", "other")
        return schedule.terms(self.tournament, frozenset(map(frozenset, pairs)))

    @cached_property
    def stages(self) -> int:
        began = len(self.present(self.rounds[0]) if self.published else self.field)
        expected = (
            self.tournament.capacity if self.tournament.status == Tournament.Status.ENTRY else began
        )
        return schedule.stages(self.tournament, expected)

    @property
    def promised_end(self) -> datetime:
        """As promised at the start, unless late rounds or an organiser have put it out of reach."""
        length = self.tournament.round_days * DAY
        ends = [
            round.hard_end + (self.stages - stage_of(self.tournament, round)) * length / 2
            for round in self.rounds_that_are(Round.Status.RUNNING)
            if round.hard_end
        ]
        if self.tournament.status == Tournament.Status.ENTRY and not self.tournament.ends_by:
            ends.append(timezone.now() + self.stages * length)
        return max([self.tournament.starts_at + self.stages * length, *ends])

    def seating(self, round: Round) -> Seating:
        tables = [
            [a.entrant_id for a in self.assignments(table)] for table in self.tables[round.pk]
        ]
        return Seating(tables, [a.entrant_id for a in self.byes(round)])

    def present(self, round: Round) -> frozenset[int]:
        """The entrants who have a seat or a bye in it."""
        if round.pk not in self._present:
            seating = self.seating(round)
            self._present[round.pk] = frozenset(seating.byes).union(*seating.tables)
        return self._present[round.pk]

    def seats(self, table: Table) -> list[SeatResult]:
        return [seat_result(assignment) for assignment in self.assignments(table)]

    @cached_property
    def standings(self) -> list[Standing]:
        table_results: list[TableResult] = []
        played: set[int] = set()
        reached: dict[int, int] = {}
        for round in self.published:
            present = self.present(round)
            played.update(present)
            if round.is_final or self.tournament.format == Tournament.Format.KNOCKOUT:
                reached |= dict.fromkeys(present, round.number)
            table_results += [
                TableResult(str(round), [SeatResult(a.entrant_id)], False, round.is_final)
                for a in self.byes(round)
            ]
            table_results += [
                TableResult(
                    str(t), self.seats(t), t.void, round.is_final, t.game.get_absolute_url()
                )
                for t in self.tables[round.pk]
                if t.settled and t.game
            ]
        penalties = defaultdict(list)
        penalised = self.tournament.log.exclude(penalty=0).order_by("pk")
        for entrant, lost, why in penalised.values_list("affected", "penalty", "why"):
            penalties[entrant].append((Fraction(lost), why))
        # Whoever was taken out of the tournament cannot win it on points already earned.
        reached |= {pk: -1 for pk, entrant in self.entrants.items() if entrant.barred}
        # The lot orders those whom no tiebreak separates.
        listed = sorted(played | {e.pk for e in self.field}, key=lambda pk: self.entrants[pk].lot)
        scale = [Fraction(points) for points in self.tournament.points]
        rows = tally(listed, table_results, scale=scale, penalties=penalties)
        return tiebreaks.rank(rows, self.tournament.tiebreaks, reached)

    @property
    def ranked_field(self) -> list[int]:
        still_in = {entrant.pk for entrant in self.field}
        return [row.entrant for row in self.standings if row.entrant in still_in]

    def round_after(self, round: Round) -> Round | None:
        """The published round whose seats were earned in this one, if not everyone has one."""
        is_knockout = self.tournament.format == Tournament.Format.KNOCKOUT
        later = (each for each in self.published if each.number > round.number)
        return next((each for each in later if is_knockout or each.is_final), None)

    def cut(self, table: Table) -> Cut:
        """Who goes on from a knockout's table or, from any final, to the title.

        A tie waits for the end of its round, as other tables' results feed the tiebreaks. Once
        the next round is published, those who are in it went on, whatever was corrected since.
        """
        round, seated = table.round, [a.entrant for a in self.assignments(table)]
        if not table.settled:
            return Cut()
        if following := self.round_after(round):
            return cuts.as_drawn({e.pk for e in seated}, self.present(following), following.ties)
        if round.is_final:
            still_in = {entrant.pk for entrant in seated if not entrant.barred}
            placed = cuts.contenders(self.seats(table), still_in, void=table.void)
            through = {row.entrant for row in self.standings if row.rank == 1} & still_in
        else:
            still_in = {e.pk for e in seated if e.status == Entrant.Status.ENTERED}
            placed = cuts.contenders(self.seats(table), still_in, void=table.void)
            going = knockout.places_that_advance(len(seated), len(self.present(round)), self.terms)
            cut = cuts.by_place(placed, going)
            if not cut.tied or not all(each.settled for each in self.tables[round.pk]):
                return cut
            tied = [row.entrant for row in self.standings if row.entrant in cut.tied]
            through = {*cut.through, *tied[: going - len(cut.through)]}
        last_place = max((placed[pk] for pk in through), default=0)
        level = {pk for pk, place in placed.items() if place == last_place}
        return cuts.explained(through, level, self.standings, self.tournament.tiebreaks)

    @property
    def cut_to_final(self) -> Cut:
        """A Swiss's or a league's finalists: as seated, or else as the standings have them now."""
        if final := next((round for round in self.published if round.is_final), None):
            return cuts.as_drawn(self.entrants, self.present(final), final.ties)
        field = self.ranked_field
        through, points = field[: self.terms.size], {r.entrant: r.points for r in self.standings}
        level = {pk for pk in field if points[pk] == points[through[-1]]}
        return cuts.explained(through, level, self.standings, self.tournament.tiebreaks)

    def is_ranked_by_points(self, entrant: int) -> bool:
        """Not in a knockout, nor for a finalist."""
        in_final = any(entrant in self.present(r) for r in self.published if r.is_final)
        return not (in_final or self.tournament.format == Tournament.Format.KNOCKOUT)

    @property
    def champions(self) -> list[Entrant]:
        over = self.tournament.status == Tournament.Status.FINISHED
        return [self.entrants[row.entrant] for row in self.standings if over and row.rank == 1]
