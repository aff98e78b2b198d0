"""The turn that is offered for a queue: a first choice, and the fallbacks that cover it best.

The steady bot plays and prices each likely turn. Rivals may take the space or the tiles that one
needs, so the few that are offered are those with the highest expected worth together.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import prod
from random import Random
from typing import NamedTuple

from games.engines.core.contract import Step
from games.engines.core.lines import MAX_OPTION_LINES, MAX_OPTIONS
from games.engines.steam_works.bots import steady
from games.engines.steam_works.bots.valuation.averages import averages_for
from games.engines.steam_works.bots.valuation.evaluator import Evaluator
from games.engines.steam_works.bots.valuation.turn_worth import turn_worth
from games.engines.steam_works.bots.valuation.weights import STEADY
from games.engines.steam_works.engine import WorksEngine
from games.engines.steam_works.rules import mechanics, queued, steps
from games.engines.steam_works.rules.actor import Actor
from games.engines.steam_works.rules.state import State, TurnState

SPACES_TRIED = 8
TILES_TRIED = 2  # other tiles, for a turn that takes one
# The chance that one rival's turn takes a space, or a tile, that is good enough to be offered.
SPACE_RISK = 0.2
TILE_RISK = 0.1


class Candidate(NamedTuple):
    steps: list[Step]
    worth: float
    needs: dict[str, float]  # each space and tile that a rival could take: its chance of staying


def suggest(engine: WorksEngine, states: Sequence[State]) -> list[list[Step]]:
    """Best first, and none worse than passing. `states` are samples of one foreseen turn."""
    candidates, passing = _Finder(engine, queued.in_common(states)).candidates()
    chosen: list[Candidate] = []
    while len(chosen) < MAX_OPTIONS:
        lists = [
            [each for each in candidates if each is added or each in chosen]
            for added in candidates
            if added not in chosen
        ]
        lists = [options for options in lists if _each_has_a_chance(options)]
        if not lists:
            break
        chosen = max(lists, key=lambda options: _expected_gain(options, passing))
    return [candidate.steps for candidate in chosen]


def _each_has_a_chance(options: Sequence[Candidate]) -> bool:
    """A fallback is never played if it needs all that an earlier option does."""
    return not any(a.needs.keys() <= b.needs.keys() for a, b in combinations(options, 2))


def _expected_gain(options: Sequence[Candidate], passing: float) -> float:
    """Over passing, if the first option that still has all it needs is played."""
    gain = 0.0
    for index, option in enumerate(options):
        # By inclusion and exclusion, as options share needs.
        for size in range(index + 1):
            for earlier in combinations(options[:index], size):
                needs = {k: v for each in (option, *earlier) for k, v in each.needs.items()}
                gain += (-1) ** size * prod(needs.values()) * (option.worth - passing)
    return gain


class _Finder:
    def __init__(self, engine: WorksEngine, state: State) -> None:
        self.engine, self.state, self.seat = engine, state, state.works.turn
        self.averages = averages_for(engine.content, STEADY)
        self.evaluator = Evaluator(self.averages, engine.observe(state, self.seat))

    def candidates(self) -> tuple[list[Candidate], float]:
        """The turns that beat passing and the pass, best first; and the worth of that."""
        choices = self.engine.choices(self.state, self.engine.turn_state(self.state, self.seat))
        ranked = sorted(((self.evaluator.worth(s), s) for s in choices), key=lambda pair: -pair[0])
        passing, rest = next(pair for pair in ranked if isinstance(pair[1], steps.Pass))
        spaces: dict[str, tuple[float, steps.Use]] = {}
        for worth, step in ranked:
            if isinstance(step, steps.Use) and worth > passing:
                spaces.setdefault(step.space, (worth, step))
        found: list[Candidate] = []
        for index, (worth, use) in enumerate(spaces.values()):
            if index < SPACES_TRIED or use.space.startswith("p"):
                found += [turn for turn in self._turns(use, worth) if turn.worth > passing]
        found.sort(key=lambda candidate: -candidate.worth)
        return [*found, Candidate([rest], passing, {})], passing

    def _turns(self, use: steps.Use, estimate: float) -> Iterator[Candidate]:
        """The bot's turn at this space, and its turns if the tile that it wants has gone."""
        gone: set[str] = set()
        for _ in range(1 + TILES_TRIED):
            made, turn_state, loss = self._play(use, gone)
            if self._beats_passing(made, turn_state):
                if turn_state.drawn:  # The tile is invented, and the turn may go on.
                    worth = estimate - loss
                else:
                    worth = turn_worth(self.evaluator.outlook, use, turn_state.works)
                yield Candidate(made, worth, self._needs(made))
            if not (taken := [step.tile for step in made if isinstance(step, steps.Take)]):
                return
            gone.add(taken[0])

    def _play(self, use: steps.Use, gone: set[str]) -> tuple[list[Step], TurnState, float]:
        """Up to the first draw, which is invented. The loss is from doing without these tiles."""
        engine, state, rng = self.engine, self.state, Random(0)
        turn_state, made, loss = engine.turn_state(state, self.seat), list[Step](), 0.0
        step: Step = use
        while True:
            made.append(step)
            drew = engine.apply(state, turn_state, step).revealed
            over = engine.submitted(turn_state) or engine.settled(state, turn_state)
            if drew or over or len(made) == MAX_OPTION_LINES:
                return made, turn_state, loss
            seen = engine.observe(state, self.seat, turn_state)
            choices = engine.choices(state, turn_state)
            left = [c for c in choices if not (isinstance(c, steps.Take) and c.tile in gone)]
            step = steady.decide(self.averages, seen, left, rng)
            if len(left) < len(choices) and not loss:
                worth = Evaluator(self.averages, seen).worth
                best = max(worth(choice) for choice in choices if choice not in left)
                loss = max(0, best - worth(step) * isinstance(step, steps.Take))

    def _beats_passing(self, made: Sequence[Step], turn_state: TurnState) -> bool:
        """Whether the turn brings anything that passing would not, whatever it is thought worth."""
        # A block is played even if it has come to do nothing, so its gain must be a sure one.
        if queued.is_block(made) and all(event.kind != "gained" for event in turn_state.events):
            return False
        assert isinstance(made[0], steps.Use)
        passed = Actor(
            self.engine.content, self.state, self.engine.turn_state(self.state, self.seat)
        )
        mechanics.pass_turn(passed, steps.Pass(made[0].automaton))
        works, me, other = turn_state.works, turn_state.works.players[self.seat], passed.me
        return bool(
            turn_state.drawn
            or (works.devices, works.marker) != (passed.works.devices, passed.works.marker)
            or (me.automaton == "ready" and other.automaton != "ready")
            or me.money > other.money
            or me.chips > other.chips
            or Counter(me.sources) - Counter(other.sources)
            or Counter(me.tiles) - Counter(other.tiles)
        )

    def _needs(self, made: Sequence[Step]) -> dict[str, float]:
        works = self.state.works
        rivals, needs = len(works.players) - 1, {}
        for step in made:
            if isinstance(step, steps.Use) and steps.device_named(step):
                needs[step.space] = (1 - SPACE_RISK) ** rivals
            elif isinstance(step, steps.Take):
                needs[step.tile] = (1 - TILE_RISK) ** rivals
        return needs
