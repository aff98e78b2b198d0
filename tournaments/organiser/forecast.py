"""Say who would go on or win after a ruling, before it is made. It writes nothing."""

from collections.abc import Collection, Mapping

from games.engines.core.phrases import count, listed
from tournaments.models import Table, Tournament
from tournaments.results import Results
from tournaments.standings.cuts import Cut

_NAMED = 8


def of_ruling(
    tournament: Tournament, tables: Collection[Table], places: Mapping[int, int] | None
) -> str:
    """`places` is by seat: empty for a restoration, and None for a void. The caller holds no lock.

    It is empty if nothing is at stake yet, as in the middle of a Swiss.
    """
    if tournament.status == Tournament.Status.CANCELLED:
        return ""
    before, after = Results(tournament), Results(tournament)
    ruled = [t for round in after.published for t in after.tables[round.pk] if t in tables]
    for table in ruled:
        table.settled, table.void = True, places is None
        for assignment in after.assignments(table):
            assignment.corrected_place = (places or {}).get(assignment.seat)
    if not ruled:
        return ""
    parts = []
    if any(after.round_after(table.round) for table in ruled):
        parts.append("Who went on does not change, as the next round is published.")
    last = after.published[-1]
    is_knockout = tournament.format == Tournament.Format.KNOCKOUT
    all_played = _all_played(after)
    is_last = not is_knockout and len(after.published) >= tournament.round_count
    if all_played and (last.is_final or (is_last and not tournament.has_final)):
        outcome = "share the title" if len(_title(after).through) > 1 else "win the event"
        parts.append(_change(after, outcome, _title(before), _title(after)))
    elif all_played and is_last:
        parts.append(_change(after, "be in the final", before.cut_to_final, after.cut_to_final))
    elif is_knockout and not last.is_final:
        # A ruling feeds the tiebreaks, so it can turn a tie at another table.
        for table, changed in zip(before.tables[last.pk], after.tables[last.pk], strict=True):
            was, now = before.cut(table), after.cut(changed)
            if (changed in ruled or was.through != now.through) and (now.through or now.tied):
                outcome = "go on" if ruled == [changed] else f"go on from table {table.number}"
                parts.append(_change(after, outcome, was, now))
    more = len(parts) - _NAMED
    return " ".join(parts[:_NAMED]) + f" And so on at {count(more, 'more table')}." * (more > 0)


def _all_played(results: Results) -> bool:
    return all(t.settled for round in results.published for t in results.tables[round.pk])


def _title(results: Results) -> Cut:
    """Nobody has it while a table is playing."""
    last = results.published[-1]
    if last.is_final:
        return results.cut(results.tables[last.pk][0])
    if not _all_played(results):
        return Cut()
    return Cut(frozenset(row.entrant for row in results.standings if row.rank == 1))


def _change(results: Results, outcome: str, was: Cut, now: Cut) -> str:
    def who(entrants: Collection[int]) -> str:
        if len(entrants) > _NAMED:
            return count(len(entrants), "entrant")
        return listed(sorted(results.entrants[pk].name for pk in entrants))

    sentences = []
    if now.through:
        still = "still " * (now.through == was.through)
        displaced = was.through - now.through - (frozenset() if now.decided_by else now.tied)
        instead = f", and {who(displaced)} would not" if displaced else ""
        sentences.append(f"{who(now.through)} would {still}{outcome}{instead}.")
    if now.decided_by:
        sentences.append(f"{now.label.capitalize()} would decide the tie.")
    elif now.tied:
        sentences.append(f"{who(now.tied)} would be tied for a place until the round ends.")
    return " ".join(sentences)
