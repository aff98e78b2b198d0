"""The evidence that a finished game's luck was fair."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from games.engines.core import dice
from games.engines.core.record import Difference, Record, check_rolls


@dataclass(frozen=True)
class Example:
    """One roll, with the digest that it came from."""

    roll: dice.Roll
    name: str
    digest: str


@dataclass(frozen=True)
class FaceCounts:
    name: str
    counts: list[int]  # by face, from 1

    @property
    def total(self) -> int:
        return sum(self.counts)

    @property
    def mean(self) -> float:
        return sum(face * n for face, n in enumerate(self.counts, 1)) / (self.total or 1)


@dataclass(frozen=True)
class Tally:
    """How often each face of one kind of die came up."""

    sides: int
    rows: list[FaceCounts]  # each seat, then everyone

    @property
    def everyone(self) -> FaceCounts:
        return self.rows[-1]

    @property
    def expected(self) -> float:
        return self.everyone.total / self.sides


@dataclass(frozen=True)
class Proof:
    rolls: int
    difference: str  # empty when every check passed
    example: Example | None
    tallies: list[Tally]


def proof(record: Record) -> Proof:
    rolls = [roll for phase in record.phases for event in phase.events for roll in event.rolls]
    try:
        check_rolls(record)
        difference = ""
    except Difference as error:
        difference = str(error)
    kinds = sorted({roll.sides for roll in rolls})
    return Proof(
        rolls=len(rolls),
        difference=difference,
        example=_example(record, rolls[0]) if rolls else None,
        tallies=[_tally([r for r in rolls if r.sides == n], record.seats) for n in kinds],
    )


def _example(record: Record, roll: dice.Roll) -> Example:
    # No digest reaches this bound, so the draw is the digest itself.
    digest = dice.draw(record.seed, roll.seat, roll.purpose, roll.counter, below=2**256)
    name = "the table" if roll.seat == dice.TABLE else record.seats[roll.seat]
    return Example(roll, name, f"{digest:064x}")


def _tally(rolls: Sequence[dice.Roll], names: Sequence[str]) -> Tally:
    sides = rolls[0].sides

    def row(name: str, seat: int | None) -> FaceCounts:
        faces = Counter(roll.face for roll in rolls if seat in (None, roll.seat))
        return FaceCounts(name, [faces[face] for face in range(1, sides + 1)])

    return Tally(sides, [*(row(name, n) for n, name in enumerate(names)), row("Everyone", None)])
