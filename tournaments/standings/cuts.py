"""Who goes on when only some can, and what settled a tie for the last of those places."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from tournaments.standings.records import Standing
from tournaments.standings.tiebreaks import TIEBREAKS

POINTS, LOT = "points", "lot"
_LABELS = {POINTS: "Points", LOT: "The lot"} | {key: t.label for key, t in TIEBREAKS.items()}


@dataclass(frozen=True)
class Cut:
    """`tied` were level for the last place that goes on. Without `decided_by`, they still are."""

    through: frozenset[int] = frozenset()
    tied: frozenset[int] = frozenset()
    decided_by: str = ""  # `POINTS`, a key of `TIEBREAKS` or `LOT`

    @property
    def label(self) -> str:
        """What decided, as in "Strength of opponents"."""
        return _LABELS.get(self.decided_by, "")


def by_place(places: Mapping[int, int], going: int) -> Cut:
    """As far as the places alone settle it."""
    order = sorted(places.values())
    if len(order) <= going:
        return Cut(frozenset(places))
    first_out = order[going]
    through = frozenset(entrant for entrant, place in places.items() if place < first_out)
    level = frozenset(entrant for entrant, place in places.items() if place == first_out)
    return Cut(through, level if len(through) < going else frozenset())


def explained(
    through: Collection[int],
    level: Collection[int],
    standings: Sequence[Standing],
    tiebreaks: Sequence[str],
) -> Cut:
    """Name what parted the entrants who were `level`, if the standings did part them so."""
    rows = [row for row in standings if row.entrant in level]
    going = sum(row.entrant in through for row in rows)
    if not 0 < going < len(rows) or any(row.entrant in through for row in rows[going:]):
        return Cut(frozenset(through))
    last_in, first_out = rows[going - 1], rows[going]
    measures = zip(tiebreaks, last_in.tiebreaks, first_out.tiebreaks, strict=True)
    differing = [POINTS] * (last_in.points != first_out.points)
    differing += [name for name, one, other in measures if one.points != other.points]
    return Cut(frozenset(through), frozenset(level), differing[0] if differing else LOT)
