"""What searching bots share: a budget of engine steps, and a way to spend it on candidates."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, TypeVar

from games.engines.core.contract import Step

Candidate = TypeVar("Candidate")


@dataclass(frozen=True)
class Searcher:
    """A bot whose `think` is also told its effort: the most engine steps for one choice."""

    think: Callable[[Any, Any, Sequence[Step], Random, int], Step]
    effort: int

    def __call__(self, engine: Any, seen: Any, choices: Sequence[Step], rng: Random) -> Step:
        return self.think(engine, seen, choices, rng, self.effort)

    def at(self, effort: int) -> "Searcher":
        return Searcher(self.think, effort)


class BudgetSpent(Exception):
    """The budget has run out. Raising it ends a trial at any depth."""


class Budget:
    """Counts steps and not seconds, so that a bot gives the same answer on any machine."""

    def __init__(self, steps: int) -> None:
        self.left = steps

    def spend(self, steps: int = 1) -> None:
        """Call before the work, which then never goes beyond the budget."""
        if steps > self.left:
            raise BudgetSpent
        self.left -= steps


def best_by_halving(
    candidates: Sequence[Candidate],
    trial: Callable[[Candidate, int], float],
    budget: Budget,
    *,
    breadth: float = 0.5,
) -> Candidate:
    """The best by successive halving; the first if it is not beaten, or there is no time to tell.

    Candidates come likeliest first, and are let in until `breadth` of the budget is gone. Then
    the worse half is dropped and the samples are doubled, again and again. `trial` scores a
    candidate on a numbered sample, and spends from the budget. It should give all candidates
    the same luck for the same number: they are compared only on samples that all have had.
    """
    if len(candidates) == 1:
        return candidates[0]
    totals: dict[int, float] = {}
    reserve, samples = budget.left * (1 - breadth), 1
    try:
        for index, candidate in enumerate(candidates):
            if index > 1 and budget.left <= reserve:
                break
            totals[index] = trial(candidate, 0)
        while len(totals) > 2 or (samples == 1 and len(totals) == 2):
            kept = _ranked(totals)[: max(2, (len(totals) + 1) // 2)]
            for sample in range(samples, samples * 2):
                totals = {i: totals[i] + trial(candidates[i], sample) for i in kept}
            samples *= 2
    except BudgetSpent:
        pass
    return candidates[_ranked(totals)[0] if totals else 0]


def blend(stages: Sequence[float], at: float) -> tuple[int, float]:
    """Where `at` lies among `stages`: the index at or below it, and the fraction to the next."""
    stage = sum(at > above for above in stages[1:-1])
    return stage, min(1, (at - stages[stage]) / (stages[stage + 1] - stages[stage]))


def _ranked(totals: dict[int, float]) -> list[int]:
    return sorted(totals, key=lambda index: (-totals[index], index))
