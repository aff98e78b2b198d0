"""The `master` bot: it plays its likeliest steps out to the round's end, and takes the best.

A trial drafts the later picks, vents, rolls and races as `steady` would, so it shows what a card
does in this invention on this stretch of track. Like `steady`, it remembers nothing.
"""

from collections.abc import Sequence
from math import log2
from random import Random

from games.engines.core.contract import Step
from games.engines.core.search import Budget, BudgetSpent, Searcher, best_by_halving
from games.engines.steampunk_rally.bots import steady
from games.engines.steampunk_rally.bots.master.candidates import Candidate, candidates
from games.engines.steampunk_rally.bots.master.forecast import Forecast
from games.engines.steampunk_rally.bots.master.rollout import Ending, World, play_round
from games.engines.steampunk_rally.bots.valuation.outlook import Outlook
from games.engines.steampunk_rally.bots.valuation.styles import STEADY
from games.engines.steampunk_rally.effects import STRIKING
from games.engines.steampunk_rally.rules import steps
from games.engines.steampunk_rally.rules.observation import Observation

EFFORT = 2400
SMALL_SHARE = 0.2  # of the effort, for a step other than a pick: a turn has several
LONG_TURN = 6  # beyond so many steps the share shrinks, or a big invention's Race would take long
TRUST = 2.0  # `steady`'s opinion counts as this many trials


def think(
    engine: steady.Rules, seen: Observation, choices: Sequence[Step], rng: Random, effort: int
) -> Step:
    usual = steady.choose(engine, seen, choices, rng)
    if len(choices) == 1 or not (seen.picking or seen.racing):
        return usual
    position = Outlook(engine.content, seen, STEADY)
    if len(tried := candidates(position, usual, choices)) == 1:
        return usual
    small = SMALL_SHARE * LONG_TURN / max(position.turn_state.steps, LONG_TURN)
    share = 1 if isinstance(usual, steps.PICKS) else small
    try:
        return Search(position, Budget(int(effort * share)), rng.getrandbits(64)).best(tried).step
    except BudgetSpent:
        return usual


choose = Searcher(think, EFFORT)


class Search:
    """Compares the candidates for one choice, each in the same guessed worlds."""

    def __init__(self, position: Outlook, budget: Budget, luck: int) -> None:
        self.position, self.budget, self.rng = position, budget, Random(luck)
        self.worlds: list[World] = []
        self.forecast = Forecast(position, self._world(0).state)
        self.known: dict[tuple[Candidate, int], float] = {}
        self.certain: dict[Candidate, float] = {}

    def best(self, tried: Sequence[Candidate]) -> Candidate:
        before = self.budget.left
        self.worth(tried[0], 0)
        # Halving makes about this many trials, and each may be of as many worlds as will fit.
        trials = len(tried) * (1 + log2(len(tried)) / 2)
        size = max(int(before / (before - self.budget.left) / trials), 1)

        def trial(candidate: Candidate, number: int) -> float:
            worlds = range(number * size, (number + 1) * size)
            doubt = 0 if number else TRUST * candidate.handicap
            return sum([self.worth(candidate, world) for world in worlds]) - doubt

        return best_by_halving(tried, trial, self.budget, breadth=0.7)

    def worth(self, candidate: Candidate, world: int) -> float:
        if (worth := self.certain.get(candidate, self.known.get((candidate, world)))) is None:
            content, budget = self.position.content, self.budget
            ending = play_round(
                content, self._world(world), candidate.step, candidate.style, budget
            )
            budget.spend()  # judging takes about as long as a step
            worth = self.known[candidate, world] = self._judged(ending)
            if not ending.by_chance:
                self.certain[candidate] = worth
        return worth

    def _judged(self, ending: Ending) -> float:
        position = self.position
        worth = self.forecast.standing(ending.racer)
        for strike in ending.strikes:
            each = STRIKING[strike.kind].landed_worth(position.prices)
            worth += each * strike.amount * len(strike.targets) / max(len(position.rivals), 1)
        return worth - position.explosion_risk(ending.spare) if ending.spare >= 0 else worth

    def _world(self, number: int) -> World:
        while (made := len(self.worlds)) <= number:
            world = World.guess(self.position.content, self.position.seen, self.rng)
            self.worlds.append(world.mirrored(self.worlds[-1]) if made % 2 else world)
        return self.worlds[number]
