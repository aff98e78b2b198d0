"""A short seeded race between bots on each track, for what the analysis cannot prove.

Its bounds are counts and not times, so that every computer gives a pack the same verdict.
"""

from collections import Counter
from random import Random

from games.engines.core.options import Options, check_options
from games.engines.steampunk_rally.bots import BOTS
from games.engines.steampunk_rally.engine import RallyEngine
from games.engines.steampunk_rally.options import OPTIONS
from games.engines.steampunk_rally.pack.findings import Findings
from games.engines.steampunk_rally.rules.state import ROUND_CAP, State, TurnState

SEATS, TRIES = 2, 2
# The built-in sets finish in about 7 rounds. A race this far behind is given up.
CHECKPOINT_ROUND, CHECKPOINT_SHARE = 12, 1 / 3
MOST_DICE, MOST_TURN_STEPS, MOST_CHOICES = 36, 150, 1000
# In all of a pack's races. A step costs more as the invention, its pool and its choices grow.
MOST_WORK = 50_000


class _Runaway(Exception):
    pass


class _OutOfWork(Exception):
    pass


def check(engine: RallyEngine, edition: str, findings: Findings) -> None:
    trial = _Trial(engine, findings)
    for track, data in engine.content.tracks.items():
        options = check_options(OPTIONS, {"edition": edition, "track": track})
        try:
            failure = trial.failure(options)
        except _Runaway as error:
            failure = str(error)
        except _OutOfWork:
            findings.note("long-trial", track=data.name)
            return
        if failure:
            findings.add(0, "", f"In a trial by bots on {data.name}, {failure}")
            return


class _Trial:
    def __init__(self, engine: RallyEngine, findings: Findings) -> None:
        self.engine, self.findings = engine, findings
        self.work = 0

    def failure(self, options: Options) -> str:
        races: list[tuple[int, int, int]] = []
        for attempt in range(TRIES):
            state = self.engine.setup(options, SEATS, f"trial/{options['track']}/{attempt}")
            try:
                if self._reaches_the_line(state):
                    return ""
            except _OutOfWork:
                # A race that has failed stands, unless another does better within the budget.
                if not races:
                    raise
                break
            races.append((*self._progress(state), min(state.round, ROUND_CAP)))
        covered, length, rounds = max(races)
        return (
            f"the leader was only at space {covered} of {length} in round {rounds}, and "
            f"a game stops after {ROUND_CAP} rounds. Give the cards more motion or reinforcement, "
            "or the track less terrain and fewer jumps."
        )

    def _reaches_the_line(self, state: State) -> bool:
        rng = Random(state.seed)
        while state.pending and not state.final_round:
            covered, length = self._progress(state)
            if state.round > CHECKPOINT_ROUND and covered < CHECKPOINT_SHARE * length:
                return False
            self.engine.resolve(state, {n: self._turn(state, n, rng) for n in state.pending})
        return bool(state.final_round)

    def _progress(self, state: State) -> tuple[int, int]:
        """How far the leader has come, and of how many spaces."""
        track = self.engine.content.track(state.route)
        to_go = min(track[racer.space].to_go for racer in state.racers)
        return track[0].to_go - to_go, track[0].to_go

    def _turn(self, state: State, seat: int, rng: Random) -> TurnState:
        engine, turn_state = self.engine, self.engine.turn_state(state, seat)
        while not turn_state.done:
            if len(turn_state.racer.pool) > MOST_DICE:
                raise _Runaway(f"a racer held over {MOST_DICE} dice. {self._advice(turn_state)}")
            if turn_state.steps > MOST_TURN_STEPS:
                raise _Runaway(
                    f"one turn took over {MOST_TURN_STEPS} steps. {self._advice(turn_state)}"
                )
            seen = engine.observe(state, seat, turn_state)
            choices = engine.choices(state, turn_state)
            if len(choices) > MOST_CHOICES:
                what = f"a racer had over {MOST_CHOICES:,} ways to place its dice"
                raise _Runaway(
                    f"{what}. Give parts fewer slots, or make the cards give fewer dice."
                )
            engine.apply(state, turn_state, BOTS["steady"](engine, seen, choices, rng))
            self.work += (
                len(turn_state.racer.parts) + len(turn_state.racer.pool) + len(choices) // 4
            )
            if self.work > MOST_WORK:
                raise _OutOfWork
        return turn_state

    def _advice(self, turn_state: TurnState) -> str:
        facts = Counter(fact for event in turn_state.events for fact in event.facts)
        used = [card for card in self.engine.content.cards.values() if facts[card.name]]
        used.sort(key=lambda card: -facts[card.name])
        return f"Make {self.findings.name(used[:3]) or 'the cards'} give less."
