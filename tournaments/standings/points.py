"""The points that each place, bye and penalty is worth."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from games.engines.core.phrases import listed, ordinal
from tournaments.standings.records import Line, Mark, SeatResult, Standing, TableResult


def tally(
    entrants: Sequence[int],
    table_results: Sequence[TableResult],
    *,
    scale: Sequence[Fraction],
    penalties: Mapping[int, Sequence[tuple[Fraction, str]]],
) -> list[Standing]:
    """Each entrant's points, not yet ranked. `scale` has the points by place at a full table."""
    rows = {entrant: Standing(entrant) for entrant in entrants}
    for table in table_results:
        placed = places(table.seats)
        for seat in table.seats:
            row = rows[seat.entrant]
            row.lines.append(_line(table, seat, placed, scale))
            if not table.is_final:
                row.table_results.append(table)
            elif not table.void:
                row.final_place = placed[seat.entrant]
    for entrant, row in rows.items():
        for lost, why in penalties.get(entrant, ()):
            row.lines.append(Line("Penalty", -lost, why, [Mark.PENALTY]))
    return list(rows.values())


def places(seats: Sequence[SeatResult]) -> dict[int, int]:
    """By entrant. All who forfeited come last, so that none gains by another's absence."""
    order = {s.entrant: s.corrected_place or s.place for s in seats if not s.forfeited}
    played = {e: 1 + sum(other < own for other in order.values()) for e, own in order.items()}
    return {seat.entrant: played.get(seat.entrant, len(seats)) for seat in seats}


def moved_by_correction(seats: Sequence[SeatResult]) -> set[int]:
    """The entrants whose place a correction has changed."""
    if not any(seat.corrected_place for seat in seats):
        return set()
    as_played = places([replace(seat, corrected_place=None) for seat in seats])
    return {entrant for entrant, place in places(seats).items() if place != as_played[entrant]}


def format_points(value: Fraction) -> str:
    return f"{float(value):.2f}".rstrip("0").rstrip(".")


def _worth(place: int, seats: int, scale: Sequence[Fraction]) -> Fraction:
    """At a smaller table, first and last earn what they always do, and the rest are spread."""
    index, part = divmod(Fraction((place - 1) * (len(scale) - 1), max(seats - 1, 1)), 1)
    return scale[index] + (part * (scale[index + 1] - scale[index]) if part else 0)


def _line(
    table: TableResult, seat: SeatResult, placed: dict[int, int], scale: Sequence[Fraction]
) -> Line:
    size, place, marks = len(table.seats), placed[seat.entrant], list(seat.marks)
    if size == 1:
        points, how, marks = scale[0], "A bye counts as a win", [Mark.BYE]
    elif table.void:
        points, marks = sum(scale, Fraction(0)) / len(scale), [Mark.VOID]
        how = "A void game counts as the average of all places"
    else:
        marks += [Mark.CORRECTED] * (seat.entrant in moved_by_correction(table.seats))
        sharing = 1 if seat.forfeited else sum(placed[s.entrant] == place for s in table.seats)
        values = [_worth(place + n, size, scale) for n in range(sharing)]
        points = sum(values, Fraction(0)) / sharing
        how = f"{ordinal(place)} of {size}"
        if place != seat.place:
            how += f" ({ordinal(seat.place)} in the game)"
        if sharing > 1:
            how += f", shared: ({' + '.join(map(format_points, values))}) ÷ {sharing}"
        if size != len(scale) and not table.is_final:
            spread = listed(format_points(_worth(n + 1, size, scale)) for n in range(size))
            how += f". A table of {size} earns {spread}"
    if table.is_final:
        points, how = Fraction(0), f"{how}. A final decides places, not points"
    return Line(table.label, points, f"{how}.", marks, table.url)
