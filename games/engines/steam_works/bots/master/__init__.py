"""The `master` bot: it plays its likeliest turns out to the round's end, and takes the best.

Every seat plays on as `steady` would, so it sees which spaces will be taken, who will visit whom,
what its later mechanics can afford and whether the age ends. Like `steady`, it remembers nothing.
"""

from collections.abc import Sequence
from random import Random

from games.engines.core.contract import Step
from games.engines.core.search import Budget, BudgetSpent, Searcher, best_by_halving
from games.engines.steam_works.bots import steady
from games.engines.steam_works.bots.master.forecast import chances
from games.engines.steam_works.bots.valuation.averages import averages_for
from games.engines.steam_works.bots.valuation.evaluator import Evaluator
from games.engines.steam_works.bots.valuation.weights import STEADY
from games.engines.steam_works.content.box import POWERS
from games.engines.steam_works.engine import WorksEngine
from games.engines.steam_works.rules import steps
from games.engines.steam_works.rules.observation import Observation
from games.engines.steam_works.rules.state import State, TurnState

Candidate = tuple[Step, ...]  # how a turn goes on; `steady` finishes it

EFFORT = 200
BREADTH = 0.8  # a round holds little chance, so more candidates help more than more samples
# The share of the effort that a step gets once the mechanic is placed.
SHARES: dict[type[Step], float] = {steps.Build: 0.6, steps.Take: 0.4, steps.Add: 0.4}
SMALL_SHARE = 0.25
MOST_CANDIDATES = 24
VARIED = 3  # the best 3 placings are each also tried with 3 other next steps
SAMENESS = 0.25  # prestige taken off a step's rank for each better step that is like it


def think(
    engine: WorksEngine, seen: Observation, choices: Sequence[Step], rng: Random, effort: int
) -> Step:
    usual = steady.choose(engine, seen, choices, rng)
    if len(choices) == 1 or not seen.works.round:
        return usual
    share = max(SHARES.get(type(step), SMALL_SHARE) for step in choices) if seen.stage else 1
    search = Search(engine, seen, Budget(int(effort * share)), rng.getrandbits(64))
    try:
        candidates = search.candidates(usual, choices)
    except BudgetSpent:
        return usual
    return best_by_halving(candidates, search.trial, search.budget, breadth=BREADTH)[0]


choose = Searcher(think, EFFORT)


class Search:
    """The search for one choice. `luck` and a sample's number seed that sample's chance."""

    def __init__(self, engine: WorksEngine, seen: Observation, budget: Budget, luck: int) -> None:
        self.engine, self.seen, self.budget, self.luck = engine, seen, budget, luck
        self.averages = averages_for(engine.content, STEADY)

    def candidates(self, usual: Step, choices: Sequence[Step]) -> list[Candidate]:
        """The ways to go on that deserve a trial, starting with what `steady` would do."""
        ranked = self._ranked(self.seen, choices)
        candidates: list[tuple[float, Candidate]] = [(worth, (step,)) for worth, step in ranked]
        for worth, step in () if self.seen.stage else ranked[:VARIED]:
            candidates += [(worth - loss, (step, other)) for loss, other in self._other_uses(step)]
        candidates.sort(key=lambda pair: -pair[0])
        distinct = dict.fromkeys([(usual,), *(candidate for _, candidate in candidates)])
        return list(distinct)[:MOST_CANDIDATES]

    def _ranked(self, seen: Observation, choices: Sequence[Step]) -> list[tuple[float, Step]]:
        """Best first, with near copies held back so that unlike steps get a trial."""
        worths = zip(map(Evaluator(self.averages, seen).worth, choices), choices, strict=True)
        ranked, met = [], dict[object, int]()
        for worth, step in sorted(worths, key=lambda pair: -pair[0]):
            kind = _kind(step)
            ranked.append((worth - SAMENESS * met.get(kind, 0), step))
            met[kind] = met.get(kind, 0) + 1
        return sorted(ranked, key=lambda pair: -pair[0])

    def _other_uses(self, placing: Step) -> list[tuple[float, Step]]:
        """Next steps other than the usual one, with how much worse each looks."""
        rng = Random(self.luck)
        state, turn_state = self.engine.imagine(self.seen, rng)
        self._apply(state, turn_state, placing)
        seen, choices = self._sees(state, turn_state), self.engine.choices(state, turn_state)
        usual = steady.decide(self.averages, seen, choices, rng)
        ranked = self._ranked(seen, choices)
        others = [pair for pair in ranked if pair[1] != usual and type(pair[1]) is type(usual)]
        return [(ranked[0][0] - worth + SAMENESS, step) for worth, step in others[:VARIED]]

    def trial(self, candidate: Candidate, sample: int) -> float:
        """The seat's chance of winning, once the round has been played out after this candidate."""
        engine, rng = self.engine, Random(self.luck + sample)
        state, turn_state = engine.imagine(self.seen, rng)
        seat = turn_state.seat
        for step in candidate:
            self._apply(state, turn_state, step)
        while True:
            self._finish(state, turn_state, rng)
            engine.resolve(state, {turn_state.seat: turn_state})
            if state.works.ended or state.works.round > self.seen.works.round:
                break
            turn_state = engine.turn_state(state, state.works.turn)
        # Judging a seat takes about as long as a step.
        self.budget.spend(len(state.works.players))
        return chances(self.averages, engine.observe(state, None))[seat]

    def _finish(self, state: State, turn_state: TurnState, rng: Random) -> None:
        engine = self.engine
        while not (engine.submitted(turn_state) or engine.settled(state, turn_state)):
            choices = engine.choices(state, turn_state)
            step = steady.decide(self.averages, self._sees(state, turn_state), choices, rng)
            self._apply(state, turn_state, step)

    def _sees(self, state: State, turn_state: TurnState) -> Observation:
        return self.engine.observe(state, turn_state.seat, turn_state)

    def _apply(self, state: State, turn_state: TurnState, step: Step) -> None:
        self.budget.spend()
        self.engine.apply(state, turn_state, step)


def _kind(step: Step) -> object:
    """What steps have in common when they are much the same."""
    match step:
        case steps.Use():
            return step.space
        case steps.Take():
            return step.tile
        case steps.Build():
            return tuple(tile for tile in step.tiles if tile not in POWERS)
    return step
