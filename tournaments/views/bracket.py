"""Where each entrant went from each table, and what settled a tie, for the public pages."""

from dataclasses import dataclass

from games.engines.core.phrases import count, in_words, listed
from tournaments.models import Entrant, Round, Table, Tournament
from tournaments.presenters import TableRow
from tournaments.results import Results
from tournaments.standings.cuts import Cut
from tournaments.wording.log import LOG, RULINGS

_NAMED_IN_A_TIE = 6


@dataclass(frozen=True)
class Step:
    label: str
    goes_on: bool = False
    anchor: str = ""  # of their next table, once that is published


class Bracket:
    def __init__(self, results: Results) -> None:
        self._results = results
        is_knockout = results.tournament.format == Tournament.Format.KNOCKOUT
        self._rounds = {r.number: r for r in results.published if is_knockout or r.is_final}
        tables = [table for round in self._rounds.values() for table in results.tables[round.pk]]
        self._cuts = {table.pk: results.cut(table) for table in tables}
        self._tables: dict[tuple[int, int], Table | None] = {
            (table.round.number, a.entrant_id): table
            for table in tables
            for a in results.assignments(table)
        }
        for round in self._rounds.values():
            self._tables |= {(round.number, a.entrant_id): None for a in results.byes(round)}
        rulings = results.tournament.log.filter(what_phrase__kind__in=RULINGS).order_by("pk")
        self._last_ruled = {
            in_words(LOG, what["arguments"]["table"]): at
            for what, at in rulings.values_list("what_phrase", "at")
        }

    @staticmethod
    def anchor(round: Round, table: Table | None) -> str:
        return f"round-{round.number}-{f'table-{table.number}' if table else 'byes'}"

    def in_order(self, table: Table, rows: list[TableRow]) -> list[TableRow]:
        """Of those who share a place, whoever went on comes first."""
        through = self._cuts.get(table.pk, Cut()).through
        return sorted(rows, key=lambda r: (r.place or 0, r.assignment.entrant_id not in through))

    def step(self, round: Round, entrant: Entrant) -> Step | None:
        """None where nobody is cut, and while their table is playing."""
        if round.number not in self._rounds:
            return None
        if (round.number + 1, entrant.pk) in self._tables:
            return self._step_to(self._rounds[round.number + 1], entrant)
        if (table := self._tables[round.number, entrant.pk]) is None:
            gone = round.number + 1 in self._rounds or entrant.status != Entrant.Status.ENTERED
            return _out(entrant) if gone else Step("through", goes_on=True)
        if not table.settled:
            return None
        cut = self._cuts[table.pk]
        if entrant.pk in cut.through:
            return Step("champion" if round.is_final else "through", goes_on=True)
        if entrant.pk in cut.tied and not cut.decided_by:
            return Step("tied")
        return None if round.is_final and not entrant.barred else _out(entrant)

    def _step_to(self, round: Round, entrant: Entrant) -> Step:
        table = self._tables[round.number, entrant.pk]
        label = f"to table {table.number}" if table else "to a bye"
        return Step("to the final" if round.is_final else label, True, self.anchor(round, table))

    def note(self, table: Table) -> str:
        """Whatever the places alone do not explain."""
        following = self._results.round_after(table.round) if table.pk in self._cuts else None
        tie, ruled = self._tie(table), self._last_ruled.get(str(table))
        if following and following.started_at and ruled and ruled > following.started_at:
            name = "the final" if following.is_final else f"round {following.number}"
            late = f"This result was changed after {name} was published, so who went on stands."
            return f"{late} Before the change, {tie}" if tie else late
        return f"As the game is void, {tie}" if tie and table.void else tie

    def _tie(self, table: Table) -> str:
        cut = self._cuts.get(table.pk, Cut())
        if not cut.tied:
            return ""
        who = _who(self._results, cut)
        if table.round.is_final:
            return f"{who} tied for first. Decided by: {cut.label}."
        if cut.decided_by:
            return f"{who} tied for a place in the next round. Decided by: {cut.label}."
        return f"{who} are tied for a place. The tiebreaks decide when the round ends."


def _out(entrant: Entrant) -> Step:
    if entrant.status == Entrant.Status.ENTERED:
        return Step("out")
    return Step("taken out" if entrant.barred else "withdrew")


def tie_for_the_final(results: Results) -> str:
    """In a Swiss or a league, once its final is drawn."""
    is_knockout = results.tournament.format == Tournament.Format.KNOCKOUT
    if is_knockout or not any(round.is_final for round in results.rounds):
        return ""
    if not (cut := results.cut_to_final).decided_by:
        return ""
    who = _who(results, cut)
    return f"{who} were level on points for a place in the final. Decided by: {cut.label}."


def _who(results: Results, cut: Cut) -> str:
    if len(cut.tied) > _NAMED_IN_A_TIE:
        return count(len(cut.tied), "entrant")
    order = sorted(cut.tied, key=lambda pk: (pk not in cut.through, pk))
    return listed(results.entrants[pk].name for pk in order)
