"""How a firing that was tried out has ended, and which of several tries ended best."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from games.engines.steampunk_rally.content.dice import pips
from games.engines.steampunk_rally.content.track import Track
from games.engines.steampunk_rally.rules.actor import Actor


class Outcome(NamedTuple):
    """More is better in each number."""

    chosen: frozenset[tuple[int, str]]  # each fork and slash on the way, with the answer given
    exploded: bool
    space: int
    parts: int
    kept: int  # the parts that a Damage Phase would leave; below 1, the invention would explode
    gauge: int
    cogs: int
    strikes: Counter[tuple[str, int]]  # by kind and rival
    pool: Counter[str]  # pips by colour, an unrolled die as 1
    cleared: int  # minus the pips on the invention

    def is_as_good_as(self, other: "Outcome", track: Track) -> bool:
        """In every respect, after the same choices."""
        if self.exploded or other.exploded:
            return other.exploded
        return (
            self.chosen >= other.chosen
            and (self.space == other.space or track.is_ahead(self.space, other.space))
            and self.parts >= other.parts
            and self.parts + self.gauge >= other.parts + other.gauge
            and self.cogs >= other.cogs
            and self.strikes >= other.strikes
            and self.pool >= other.pool
            and self.cleared >= other.cleared
        )

    def merits(self, track: Track) -> tuple[int, ...]:
        """What the site weighs where the player has not chosen, the weightiest first."""
        if self.exploded:
            return (0,) * 7
        ground = -track[self.space].to_go
        return 1, self.kept, ground, self.gauge, self.strikes.total(), self.cogs, self.pool.total()


def outcome_of(actor: Actor, chosen: frozenset[tuple[int, str]], lost: int) -> Outcome:
    """`lost` counts parts that must still be torn off."""
    racer = actor.racer
    strikes: Counter[tuple[str, int]] = Counter()
    for strike in actor.turn_state.strikes:
        strikes.update({(strike.kind, seat): strike.amount for seat in strike.targets})
    pool: Counter[str] = Counter()
    for die in racer.pool:
        pool[die[0]] += pips(die) or 1
    parts = len(racer.parts) - lost
    return Outcome(
        chosen=chosen,
        exploded=racer.exploded or parts < 1,
        space=racer.space,
        parts=parts,
        kept=parts - racer.debt,
        gauge=racer.gauge - racer.owed,
        cogs=racer.cogs,
        strikes=strikes,
        pool=pool,
        cleared=-sum(pips(die) for part in racer.parts for die in part.dice),
    )


def unbeaten(tries: Sequence[Sequence[Outcome]], track: Track) -> list[int]:
    """The tries that no other is as good as, by their index. Of equals, the earliest stays.

    A try has an outcome for each way of answering the questions that it would still ask.
    """

    def covers(one: int, other: int) -> bool:
        return all(any(a.is_as_good_as(b, track) for a in tries[one]) for b in tries[other])

    kept: list[int] = []
    for index in range(len(tries)):
        if not any(covers(earlier, index) for earlier in kept):
            kept = [*(earlier for earlier in kept if not covers(index, earlier)), index]
    return kept


def best(tries: Sequence[Sequence[Outcome]], track: Track) -> int:
    """The index of the try that keeps most parts, then goes furthest, then spares the gauge."""

    def mean_merits(index: int) -> list[float]:
        merits = [outcome.merits(track) for outcome in tries[index]]
        return [sum(column) / len(merits) for column in zip(*merits, strict=True)]

    return max(unbeaten(tries, track), key=mean_merits)
