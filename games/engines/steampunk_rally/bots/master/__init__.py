"""The `master` bot: it plays its likeliest steps out to the round's end, and takes the best.

A trial drafts the later picks, vents, rolls and races as `steady` would, so it shows what a card
does in this machine on this stretch of track. Like `steady`, it remembers nothing.
"""

from collections.abc import Sequence
from math import log2
from random import Random

from games.engines.core.contract import Step
from games.engines.core.thinking import Budget, Searcher, Spent, halve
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
LONG_TURN = 6  # beyond so many steps the share shrinks, or a big machine's Race would take long
TRUST = 2.0  # `steady`'s opinion counts as this many trials


def think(
    engine: steady.Rules, seen: Observation, choices: Sequence[Step], rng: Random, effort: int
) -> Step:
    usual = steady.choose(engine, seen, choices, rng)
    if len(choices) == 1 or not (seen.picking or seen.racing):
        return usual
    view = Outlook(engine.content, seen, STEADY)
    if len(tried := candidates(view, usual, choices)) == 1:
        return usual
    small = SMALL_SHARE * LONG_TURN / max(view.turn_state.steps, LONG_TURN)
    share = 1 if isinstance(usual, steps.PICKS) else small
    try:
        return Search(view, Budget(int(effort * share)), rng.getrandbits(64)).best(tried).step
    except Spent:
        return usual


choose = Searcher(think, EFFORT)


class Search:
    """For one choice."""

    def __init__(self, view: Outlook, budget: Budget, luck: int) -> None:
        self.view, self.budget, self.rng = view, budget, Random(luck)
        self.worlds: list[World] = []
        self.forecast = Forecast(view, self._world(0).state)
        self.known: dict[tuple[Candidate, int], float] = {}
        self.certain: dict[Candidate, float] = {}

    def best(self, tried: Sequence[Candidate]) -> Candidate:
        before = self.budget.left
        self.worth(tried[0], 0)
        # Halving makes about this many trials, and each may be of as many worlds as will fit.
        trials = len(tried) * (1 + log2(len(tried)) / 2)
        size = max(int(before / (before - self.budget.left) / trials), 1)

        def trial(line: Candidate, number: int) -> float:
            worlds = range(number * size, (number + 1) * size)
            doubt = 0 if number else TRUST * line.handicap
            return sum([self.worth(line, world) for world in worlds]) - doubt

        return halve(tried, trial, self.budget, breadth=0.7)

    def worth(self, line: Candidate, world: int) -> float:
        if (worth := self.certain.get(line, self.known.get((line, world)))) is None:
            content, budget = self.view.content, self.budget
            ending = play_round(content, self._world(world), line.step, line.style, budget)
            budget.spend()  # judging takes about as long as a step
            worth = self.known[line, world] = self._judged(ending)
            if not ending.by_chance:
                self.certain[line] = worth
        return worth

    def _judged(self, ending: Ending) -> float:
        view = self.view
        worth = self.forecast.standing(ending.racer)
        for strike in ending.strikes:
            each = STRIKING[strike.kind].landed_worth(view.prices)
            worth += each * strike.amount * len(strike.targets) / max(len(view.rivals), 1)
        return worth - view.peril(ending.spare) if ending.spare >= 0 else worth

    def _world(self, number: int) -> World:
        while (made := len(self.worlds)) <= number:
            world = World.guess(self.view.content, self.view.seen, self.rng)
            self.worlds.append(world.mirrored(self.worlds[-1]) if made % 2 else world)
        return self.worlds[number]
