"""Who goes on when only some can, and what settled a tie for the last of those places."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypedDict

from tournaments.standings.points import places
from tournaments.standings.records import SeatResult, Standing
from tournaments.standings.tiebreaks import TIEBREAKS

POINTS, LOT = "points", "lot"
_LABELS = {POINTS: "Points", LOT: "The lot"} | {key: t.label for key, t in TIEBREAKS.items()}


class Tie(TypedDict):
    """A settled tie, as stored. A later correction or withdrawal must not change its story."""

    tied: list[int]
    decided_by: str


@dataclass(frozen=True)
class Cut:
    """`tied` were level for the last place that goes on. Without `decided_by`, they still are."""

    through: frozenset[int] = frozenset()
    tied: frozenset[int] = frozenset()
    decided_by: str = ""  # `POINTS`, a key of `TIEBREAKS` or `LOT`

    @property
    def label(self) -> str:
        """What decided, as in "strength of opponents"."""
        return _LABELS.get(self.decided_by, "").lower()


def settled_ties(cuts: Iterable[Cut]) -> list[Tie]:
    return [{"tied": sorted(c.tied), "decided_by": c.decided_by} for c in cuts if c.decided_by]


def as_drawn(among: Collection[int], seated: Collection[int], ties: Iterable[Tie]) -> Cut:
    """What became of those `among`, given who is `seated` in the next round and its `ties`."""
    through = frozenset(entrant for entrant in among if entrant in seated)
    for tie in ties:
        if tied := frozenset(entrant for entrant in tie["tied"] if entrant in among):
            return Cut(through, tied, tie["decided_by"])
    return Cut(through)


def contenders(
    seats: Sequence[SeatResult], still_in: Collection[int], *, void: bool
) -> dict[int, int]:
    """Their places. A leaver's goes to the next in line, and a void leaves everyone level."""
    return {pk: 1 if void else place for pk, place in places(seats).items() if pk in still_in}


def by_place(placed: Mapping[int, int], going: int) -> Cut:
    """As far as the places alone settle it."""
    order = sorted(placed.values())
    if len(order) <= going:
        return Cut(frozenset(placed))
    first_out = order[going]
    through = frozenset(entrant for entrant, place in placed.items() if place < first_out)
    level = frozenset(entrant for entrant, place in placed.items() if place == first_out)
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
